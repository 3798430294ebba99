"""Numbers as people read them. live/assets/format.js follows the same rules."""

import math
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Context, Decimal

from .intervals import Estimate
from .metric import Metric


def format_count(amount: float) -> str:
    """Format a count, which under weights may have a fraction.

    >>> format_count(1200), format_count(1200.25), format_count(0.01234)
    ('1,200', '1,200.3', '0.0123')
    """
    if amount == round(amount):
        return f"{amount:,.0f}"
    return _fixed(amount, 1 if amount >= 10 else 2 - Decimal(amount).adjusted())


def format_cases(amount: float) -> str:
    """Format a count in whole cases, unless weights or a what-if make it less than one.

    >>> format_cases(1200.5), format_cases(2.4), format_cases(0.25)
    ('1,201', '2', '0.250')
    """
    return format_count(math.floor(amount + 0.5) if amount >= 1 else amount)


def format_percent(share: float) -> str:
    """Format a share with one decimal, but never as 0% or 100% if it only comes close.

    >>> format_percent(94 / 144), format_percent(1), format_percent(0.99999)
    ('65.3%', '100%', '>99.9%')
    """
    if share in (0, 1):
        return f"{share:.0%}"
    text = _fixed(100 * share, 1)
    return {"0.0": "<0.1", "100.0": ">99.9"}.get(text, text) + "%"


def format_confidence(level: float) -> str:
    return f"{100 * level:.6g}%"


def format_decimal(value: float) -> str:
    """Format a value with three decimals, but never as 1.000 if it only comes close."""
    text = _fixed(value, 3).replace("-", "−")
    return ">0.999" if text == "1.000" and value < 1 else text


def format_digits(value: float) -> str:
    """Format a value of any size with three significant digits, or more before the point.

    >>> [format_digits(value) for value in (3.2613, 0.00032757, 1240.2, 0)]
    ['3.26', '0.000328', '1,240', '0']
    """
    return _fixed(value, max(2 - Decimal(f"{value:.2e}").adjusted(), 0)) if value else "0"


def format_threshold(threshold: float) -> str:
    """Format a threshold with every digit, so that typing it back makes the same cut.

    >>> format_threshold(0.5), format_threshold(0.999999993), format_threshold(42.0)
    ('0.50', '0.999999993', '42')
    """
    # Adding zero turns -0.0 into 0.0.
    text = repr(float(threshold) + 0.0).removesuffix(".0")
    return text + "0" if abs(threshold) < 1 and text[-2:-1] == "." else text


def format_money(amount: float, currency: str = "", beside: Sequence[float] = ()) -> str:
    """Format an amount, with or without cents like the amounts that it stands `beside`.

    >>> format_money(36915.4, "$"), format_money(-12.5, "CHF"), format_money(15)
    ('$36,915', '−12.50 CHF', '15')
    """
    sizes = [abs(each) for each in (amount, *beside)]
    is_whole = max(sizes) >= 1000 or all(size == round(size) for size in sizes)
    digits = _fixed(sizes[0], 0 if is_whole else 2)
    sign = "−" if amount < 0 and digits.strip("0.") else ""
    if currency[-1:].isalpha():
        return f"{sign}{digits} {currency}"
    return f"{sign}{currency}{digits}"


def format_p(p: float | None) -> str:
    return "undefined" if p is None else "<0.001" if p < 0.001 else _fixed(p, 3)


def format_value(
    metric: Metric, value: float | None, currency: str = "", beside: Sequence[float] = ()
) -> str:
    if value is None:
        return "undefined"
    if metric.as_money:
        return format_money(value, currency, beside)
    if metric.in_digits:
        return format_digits(value)
    return format_percent(value) if metric.as_percent else format_decimal(value)


def format_interval(metric: Metric, estimate: Estimate, currency: str = "") -> str:
    """Return the interval's two ends, or nothing if it has none."""
    ends = [end for end in (estimate.low, estimate.high) if end is not None]
    return " to ".join(format_value(metric, end, currency, ends) for end in ends)


def format_uncertainty(metric: Metric, estimate: Estimate, currency: str = "") -> str:
    """Return what stands beside a value: its interval, or why there is no value."""
    return estimate.reason or format_interval(metric, estimate, currency) or "no interval"


def format_range(metric: Metric) -> str:
    better = f"{'more' if metric.higher_is_better else 'less'} is better"
    if math.isinf(metric.lowest):
        return f"any amount; {better}"
    if math.isinf(metric.highest):
        return f"{metric.lowest:g} or more; {better}"
    ends = "0% to 100%" if metric.as_percent else f"{metric.lowest:g} to {metric.highest:g}"
    return f"{ends}; {better}".replace("-", "−")


def _fixed(value: float, decimals: int) -> str:
    # Halves round up, as in a browser; Python's own formatting rounds them to even.
    exact = Context(prec=400, rounding=ROUND_HALF_UP)
    return f"{exact.quantize(Decimal(value), Decimal(1).scaleb(-decimals)):z,f}"
