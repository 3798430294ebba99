"""The shortest number that makes a cut."""

from decimal import ROUND_FLOOR, Context, Decimal

_DECIMALS = Context(prec=40, rounding=ROUND_FLOOR)


def shortest_decimal(above: float, at_most: float) -> float:
    """Return the number with the fewest digits that is greater than `above` and at most `at_most`.

    >>> shortest_decimal(0.4871, 0.5203), shortest_decimal(0.512, 0.5203)
    (0.5, 0.52)
    """
    if above < 0 <= at_most:
        return 0.0
    top = Decimal(repr(float(at_most)))
    width = _DECIMALS.subtract(top, Decimal(repr(float(above))))
    # A step wider than the gap has at most one multiple inside it; the next finer has one.
    for exponent in (width.adjusted() + 1, width.adjusted()):
        candidate = float(top.quantize(Decimal(1).scaleb(exponent), context=_DECIMALS))
        if candidate > above:
            return candidate
    return float(at_most)
