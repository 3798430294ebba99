"""Options side by side, and the three bands of two cuts, as tables of text."""

from collections.abc import Sequence

from cutline.analysis.choices import Choices
from cutline.analysis.model_result import BinaryResult
from cutline.metrics.confusion import OUTCOMES
from cutline.metrics.decision.option import Option
from cutline.metrics.decision.wording import at_cuts
from cutline.metrics.errors import quote
from cutline.metrics.formatting import format_cases, format_count
from cutline.metrics.rounding import round_counts

from .advice import Advice
from .tables import Entry, TextTable


def name_of(option: Option) -> str:
    """Return an option's name, with the letter of its marker if it was pinned."""
    name = quote(option.name, 30)[1:-1]
    return name if option.mark in ("", "T", "R") else f"{option.mark}: {name}"


def rule_of(option: Option, *, with_model: bool, plain: bool) -> str:
    if option.column is not None:
        return "as decided now" if plain else f"as in {quote(option.column, 30)}"
    rule, cuts = option.rule, at_cuts(option.rule)
    is_free = rule.review_from is not None and not option.assessment.review_cost
    named = quote(rule.model, 30) if with_model or not cuts else ""
    return " ".join(filter(None, [named, cuts, "at no cost" if is_free else ""]))


def options_table(
    choices: Choices, status: str, options: Sequence[Option] = (), *, plain: bool = False
) -> TextTable:
    """Return each figure over its change from today. `status` is said of the selected option.

    The options are the meeting's, unless others are given.
    """
    options, today, selected = options or choices.for_the_meeting, choices.today, choices.selected
    advice = Advice(choices.chosen, plain)
    words, with_model = advice.words, len({each.rule.model for each in options} - {""}) > 1
    has_reviews = any(each.rule.review_from is not None for each in options)
    has_costs = advice.model.cost_model is not None

    # In the meeting, the recommendation is there only as the proposal.
    marked = {each.mark for each in options} - ({"", "R"} if status == "proposed" else {""})

    def amounts(option: Option) -> list[float]:
        counts = round_counts(option.assessment.counts)
        reviews = [option.assessment.reviews] if has_reviews else []
        return [counts.flagged, *reviews, counts.tp, counts.fn, counts.fp]

    # Totals are read against each other, so they are rounded as their differences would be.
    errors = (each.assessment.saving(selected.assessment).se for each in options if today is None)
    se, rows = min(filter(None, errors), default=selected.assessment.cost.se), []
    for option in options:
        name = name_of(option)
        if option is selected:
            name = f"{name} ({status})" if option.mark in marked else status.capitalize()
        breach = "; breaks the limits" if not advice.keeps_limits(option.assessment) else ""
        row = [Entry(name, rule_of(option, with_model=with_model, plain=plain) + breach)]
        for now, before in zip(amounts(option), amounts(today or option), strict=True):
            row.append(Entry(format_cases(now), _signed(now - before) if now != before else ""))
        if advice.model.defined_at is not None:
            row[-2] = Entry("unknown")
        if has_costs and today is None:
            row.append(Entry(words.rough_money(option.assessment.cost.value or 0, se)))
        if has_costs and today is not None:
            saving = option.assessment.saving(today.assessment)
            row.append(
                Entry("")
                if option is today
                else Entry(
                    words.rough_money(saving.value or 0, saving.se), advice.interval(saving), saving
                )
            )
        rows.append(row)
    heads = ["Option", f"You {words.action}", *(["Reviews"] if has_reviews else [])]
    money = ["Total cost" if today is None else "Saving against today's rule"] if has_costs else []
    cells = (
        OUTCOMES[c].plain if plain else OUTCOMES[c].name.capitalize() for c in ("tp", "fn", "fp")
    )
    return TextTable([*heads, *cells, *money], rows, key="options")


def _signed(change: float) -> str:
    return f"{'+' if change > 0 else '−'}{format_cases(abs(change))}"


def matrix(result: BinaryResult) -> TextTable:
    """Return the counts by truth and decision, with a column for any reviews."""
    model, bands = result.model, result.assessment.bands.counts
    heads = {"flag": "flagged", "review": "reviewed", "pass": "passed"}
    heads = (
        {"flag": "predicted positive", "pass": "predicted negative"}
        if result.review_from is None
        else heads
    )
    rows = [
        [
            Entry(f"actually {quote(name, 30)}"),
            *(Entry(format_count(bands[b][side])) for b in heads),
        ]
        for side, name in enumerate((model.positive, model.negative))
    ]
    return TextTable(["", *heads.values()], rows, key="matrix")


def rankings_table(result: BinaryResult) -> TextTable | None:
    """Return the lowest cost by score and by value, where a cost is a column."""
    if (other := result.other_ranking) is None:
        return None
    advice, rows = Advice(result), []
    name, reference = advice.reference
    own = result.assess(result.rule_at(*result.recommendation.rule.cuts))
    for each in sorted((own, other.assessment), key=lambda each: each.model.ranking.is_gain):
        counts, saving = round_counts(each.counts), each.saving(reference)
        title = "Ranked by value" if each.model.ranking.is_gain else "Ranked by score"
        money = Entry(
            advice.words.rough_money(saving.value or 0, saving.se), advice.interval(saving), saving
        )
        numbers = (Entry(format_cases(n)) for n in (counts.flagged, counts.tp))
        rows.append([Entry(title, "in use" if each is own else ""), *numbers, money])
    heads = "Best list", f"You {advice.words.action}", "True positives", f"Saving against {name}"
    return TextTable(heads, rows, key="rankings")
