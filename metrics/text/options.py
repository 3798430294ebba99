"""Options side by side, and the three bands of two cuts, as tables of text."""

from collections.abc import Sequence

from ..core.whole_cases import whole
from ..decision.bands import Bands
from ..decision.option import Option
from ..errors import quote
from ..uncertainty.intervals import Estimate
from .advice import Advice
from .number_formats import format_cases, format_threshold
from .tables import Entry, TextTable
from .terms import Words

BEFORE_REVIEWS = "These metrics are of the flagged cases alone, before any review."


def name_of(option: Option) -> str:
    """With the letter of its marker, if it was pinned."""
    name = quote(option.name, 30)[1:-1]
    return name if option.mark in ("", "T", "R") else f"{option.mark}: {name}"


def rule_of(option: Option, *, with_model: bool) -> str:
    if option.column is not None:
        return f"as in {quote(option.column, 30)}"
    parts = [quote(option.model, 30)] * (with_model or option.threshold is None)
    if option.threshold is not None:
        parts.append(f"at {format_threshold(option.threshold)}")
    if option.review_from is not None:
        parts.append(f"with reviews from {format_threshold(option.review_from)}")
    return " ".join(parts)


def side_by_side(
    options: Sequence[Option], today: Option | None, selected: Option, advice: Advice, status: str
) -> TextTable:
    """Each figure stands over its change from today. `status` is said of the selected option."""
    words, with_model = advice.words, len({each.model for each in options} - {None}) > 1
    has_reviews = any(each.review_from is not None for each in options)
    has_costs = advice.model.cost_model is not None

    # In the meeting, the recommendation is there only as the proposal.
    marked = {each.mark for each in options} - ({"", "R"} if status == "proposed" else {""})

    def amounts(option: Option) -> list[float]:
        counts = whole(option.course.counts)
        reviews = [option.course.reviews] * has_reviews
        outright = option.course.outright if option.course.reviews else counts.flagged
        return [outright, *reviews, counts.tp, counts.fn, counts.fp]

    # Totals are read against each other, so they are rounded as their differences would be.
    errors = (each.course.saving(selected.course).se for each in options if today is None)
    se, rows = min(filter(None, errors), default=selected.course.cost.se), []
    for option in options:
        name = name_of(option)
        if option is selected:
            name = f"{name} ({status})" if option.mark in marked else status.capitalize()
        breach = "; breaks the limits" * (not advice.keeps_limits(option.course))
        row = [Entry(name, rule_of(option, with_model=with_model) + breach)]
        for now, before in zip(amounts(option), amounts(today or option), strict=True):
            row.append(Entry(format_cases(now), _signed(now - before) if now != before else ""))
        if has_costs and today is None:
            row.append(Entry(words.rough_money(option.course.cost.value or 0, se)))
        if has_costs and today is not None:
            saving = option.course.saving(today.course)
            row.append(Entry("") if option is today else _saving(saving, words))
        rows.append(row)
    heads = ["Option", f"You {words.action}", *["A person checks"] * has_reviews]
    money = ["Total cost" if today is None else "Saving on today"] * has_costs
    return TextTable([*heads, "Caught", "Missed", "False alarms", *money], rows)


def _signed(change: float) -> str:
    return f"{'+' if change > 0 else '−'}{format_cases(abs(change))}"


def _saving(saving: Estimate, words: Words) -> Entry:
    ends = [words.rough_money(e, saving.se) for e in (saving.low, saving.high) if e is not None]
    likely = f"likely {' to '.join(ends)}" * bool(ends)
    return Entry(words.rough_money(saving.value or 0, saving.se), likely)


def three_bands(bands: Bands) -> TextTable:
    model, counts = bands.model, [bands.counts[band] for band in ("flag", "review", "pass")]
    rows = [
        [Entry(f"actually {quote(name, 30)}"), *(Entry(format_cases(c[side])) for c in counts)]
        for side, name in enumerate((model.positive, model.negative))
    ]
    return TextTable(["", "flagged", "reviewed", "passed"], rows)
