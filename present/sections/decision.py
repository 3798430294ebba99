"""Why the threshold is where it is, and what the ranking offers at any other."""

from collections.abc import Iterator

from cutline.analysis.model_result import BinaryResult
from cutline.metrics.formatting import format_decimal, format_threshold
from cutline.present import figures
from cutline.present.blocks import Blocks, Columns, Figure, Points, Section, Slot
from cutline.present.text import tables
from cutline.present.text.reasons import Reasons


def how_sure(result: BinaryResult) -> Iterator[Section]:
    def blocks(reasons: Reasons) -> Blocks:
        capacity = reasons.capacity()
        is_priced = capacity and reasons.decision.goal.limits == ["max_flagged"]
        yield Points(
            [
                reasons.aim(),
                reasons.floors(),
                capacity,
                *([] if is_priced else reasons.advice.prices()),
                *reasons.how_stable(),
            ]
        )
        yield Slot("confirm")

    if found := Reasons.of(result):
        yield Section("How sure is this?", blocks(found))


def gains(result: BinaryResult) -> Iterator[Section]:
    if result.has_curves:
        yield Section(
            "Gains, lift and the decision curve", _gains(result), is_slow=True, is_folded=True
        )


def _gains(result: BinaryResult) -> Blocks:
    model, (gap, widest) = result.model, result.ks or (0, 0)
    first = "lowest" if model.ranking.low_is_positive else "highest"
    yield (
        f"Work down the list from the {first} score. Gains show how many of the positives you "
        "have caught by then, and lift how much better that is than picking at random. The "
        f"classes lie furthest apart at {format_threshold(widest)}, where the KS statistic is "
        f"{format_decimal(gap)}."
    )
    gains = Figure("gains", "Cumulative gains", lambda: figures.decision.gains_figure(model))
    lift = Figure("lift", "Cumulative lift", lambda: figures.decision.lift_figure(model))
    yield Columns([1, 1], [[gains], [lift]])
    yield tables.deciles(model)
    if model.ranking.is_probability:
        yield (
            "Is the model worth using at all? Pick the risk at which you would just be willing to "
            "act. This decision curve counts catches, less false alarms weighed by that risk. The "
            "model helps wherever its line lies above both others."
        )
        yield Figure(
            "decision_curve", "Decision curve", lambda: figures.decision.net_benefit_figure(model)
        )
