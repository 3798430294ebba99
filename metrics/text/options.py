"""Options side by side, and the three bands of two cuts, as tables of text."""

from collections.abc import Sequence

from ..core.whole_cases import whole
from ..decision.assessment import Assessment
from ..decision.option import Option
from ..errors import quote
from ..uncertainty.intervals import Estimate
from .advice import Advice
from .number_formats import format_cases
from .rules import at_cuts
from .tables import Entry, TextTable
from .terms import Words


def name_of(option: Option) -> str:
    """With the letter of its marker, if it was pinned."""
    name = quote(option.name, 30)[1:-1]
    return name if option.mark in ("", "T", "R") else f"{option.mark}: {name}"


def rule_of(option: Option, *, with_model: bool) -> str:
    if option.column is not None:
        return f"as in {quote(option.column, 30)}"
    rule, cuts = option.rule, at_cuts(option.rule)
    is_free = rule.review_from is not None and not option.assessment.review_cost
    named = quote(rule.model, 30) if with_model or not cuts else ""
    return " ".join(filter(None, [named, cuts, "at no cost" if is_free else ""]))


def side_by_side(
    options: Sequence[Option], today: Option | None, selected: Option, advice: Advice, status: str
) -> TextTable:
    """Each figure stands over its change from today. `status` is said of the selected option."""
    words, with_model = advice.words, len({each.rule.model for each in options} - {""}) > 1
    has_reviews = any(each.rule.review_from is not None for each in options)
    has_costs = advice.model.cost_model is not None

    # In the meeting, the recommendation is there only as the proposal.
    marked = {each.mark for each in options} - ({"", "R"} if status == "proposed" else {""})

    def amounts(option: Option) -> list[float]:
        counts = whole(option.assessment.counts)
        reviews = [option.assessment.reviews] * has_reviews
        outright = whole(option.assessment.before_reviews).flagged
        return [outright, *reviews, counts.tp, counts.fn, counts.fp]

    # Totals are read against each other, so they are rounded as their differences would be.
    errors = (each.assessment.saving(selected.assessment).se for each in options if today is None)
    se, rows = min(filter(None, errors), default=selected.assessment.cost.se), []
    for option in options:
        name = name_of(option)
        if option is selected:
            name = f"{name} ({status})" if option.mark in marked else status.capitalize()
        breach = "; breaks the limits" * (not advice.keeps_limits(option.assessment))
        row = [Entry(name, rule_of(option, with_model=with_model) + breach)]
        for now, before in zip(amounts(option), amounts(today or option), strict=True):
            row.append(Entry(format_cases(now), _signed(now - before) if now != before else ""))
        if advice.model.defined_at is not None:
            row[-2] = Entry("unknown")
        if has_costs and today is None:
            row.append(Entry(words.rough_money(option.assessment.cost.value or 0, se)))
        if has_costs and today is not None:
            saving = option.assessment.saving(today.assessment)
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


def three_bands(assessed: Assessment) -> TextTable:
    model, counts = assessed.model, [assessed.bands.counts[b] for b in ("flag", "review", "pass")]
    rows = [
        [Entry(f"actually {quote(name, 30)}"), *(Entry(format_cases(c[side])) for c in counts)]
        for side, name in enumerate((model.positive, model.negative))
    ]
    return TextTable(["", "flagged", "reviewed", "passed"], rows)
