"""How many cases it would take, in words and as a table."""

from collections.abc import Sequence

from cutline.analysis.model_result import BinaryResult, ClassResult
from cutline.metrics.catalogue import CATALOGUE, RECALL
from cutline.metrics.confusion import Confusion
from cutline.metrics.difference import Difference
from cutline.metrics.errors import quote
from cutline.metrics.formatting import format_digits
from cutline.metrics.intervals import Z
from cutline.metrics.model import Model
from cutline.metrics.planning import Needed, times_to_narrow, times_to_settle

_MOST_TIMES = 100


def in_points(width: float) -> str:
    return f"{100 * width:.3g} points (about {50 * width:.3g} either way)"


def as_labels(model: Model) -> str:
    """Say that a number of cases is one of labels, where the cases are a labelled sample."""
    is_sample = (model.observed or model).ranking.sample.strata is not None
    return "Those are cases to label, drawn as this sample was." if is_sample else ""


def narrowing(result: BinaryResult) -> str:
    """Say what the widest of the main intervals calls for, if any is too wide."""
    if not (needed := result.cases_needed):
        return ""
    most = max(needed, key=lambda each: each.cases)
    return (
        f"To narrow the interval of {CATALOGUE[most.metric].in_sentence} to "
        f"{in_points(result.parameters.interval_width)} would take about {most} in all"
        f"{in_which_mix(result)}. {as_labels(result.model)}"
    ).strip()


def in_which_mix(result: BinaryResult) -> str:
    is_what_if = result.spec.prevalence is not None
    return ", if they come in the data's mix and not the what-if's" if is_what_if else ""


def narrowing_of_classes(result: ClassResult) -> str:
    """Say the same of the class whose recall is least sure."""
    model, width = result.model, result.parameters.interval_width
    recalls = {name: found[RECALL.key] for name, found in model.per_class.items()}
    spans = {name: (each.high or 0) - (each.low or 0) for name, each in recalls.items()}
    if spans[name := max(spans, key=spans.__getitem__)] <= width:
        return ""
    recall, sample = recalls[name].value or 0, model.rightness.ranking.sample
    times = times_to_narrow(RECALL, Confusion(recall, 0, 1 - recall, 0), spans[name], width)
    own = sample.among(model.truth == model.classes.index(name)).cases
    needed = Needed.of("", times * own, times * sample.cases)
    return (
        f"The recall of {quote(name)} has the widest interval. To narrow it to "
        f"{in_points(width)} would take about {needed.positives:,} cases of that class, or "
        f"{needed.negatives:,} in all."
    )


def of_assumed(needed: Sequence[Needed], width: float) -> str:
    most = max(needed, key=lambda each: each.cases)
    return (
        f"About {most} give each of these a 95% interval of {in_points(width)}, if the "
        "assumed rates are right and the cases are independent."
    )


def settling(gap: Difference, model: Model, *, by_class: bool = True) -> str:
    """Say what would settle a difference between two models that is not clear."""
    size, high, adjusted = gap.difference, gap.high, gap.high_adjusted
    if size is None or high is None or adjusted is None or gap.low_adjusted is None or gap.is_clear:
        return ""
    reach = max(adjusted - size, size - gap.low_adjusted)
    times = times_to_settle(size, reach, Z * reach / (high - size)) if size else _MOST_TIMES
    if times >= _MOST_TIMES:
        return (
            f"A gap this small would take over {_MOST_TIMES} times as many cases to show. It is "
            f"unlikely to be more than {format_digits(abs(size) + reach)}."
        )
    needed = Needed.like(model, max(times, 1.2))
    cases = needed if by_class else f"{Needed.of('', needed.cases, 0).cases:,} cases"
    said = f"If the gap is as large as it looks, about {cases} would show it four times in five."
    return f"{said} {as_labels(model)}".strip()
