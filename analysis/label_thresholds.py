"""Each label's threshold in a Spec. A key is a label, or "model/label" for one model alone."""

from collections.abc import Mapping, Sequence

from cutline.metrics.errors import InputError, quote, quote_all
from cutline.readers.vocabulary import normalize_name

from .spec import OF_ONE_LABEL, WHAT_IF, Spec

# These are on one label's scale, and go when another is opened.
OF_THE_OPEN_LABEL = (
    *("rank_by", "recalibrations", "pins", "baseline", "baseline_model", *WHAT_IF),
    *("cost_review", "max_reviewed", "review_from"),
)
# By model, and then by label.
Cuts = Mapping[str, Mapping[str, float]]


def with_labels_found(spec: Spec, labels: Sequence[str], models: Sequence[str]) -> Spec:
    """Return the Spec with each label spelled as the data spells it."""
    known = {normalize_name(label): label for label in labels} | {each: each for each in labels}

    def found(name: str, option: str) -> str:
        if (label := known.get(name, known.get(normalize_name(name)))) is not None:
            return label
        for model in models if option == "label_threshold" else ():
            if name.startswith(f"{model}/"):
                return f"{model}/{found(name[len(model) + 1 :], option)}"
        context = f"Choose one of {quote_all(labels, 20)}."
        raise InputError(f"There is no label {quote(name)}.", option=option, context=context)

    own = {found(key, "label_threshold"): at for key, at in spec.label_thresholds}
    positive = spec.positive and found(spec.positive, "positive")
    return spec.replace(positive=positive, label_thresholds=tuple(own.items()))


def opened(spec: Spec, label: str, models: Sequence[str]) -> Spec:
    """Return the Spec of one label, whose thresholds are now the Spec's own."""
    own = dict(spec.label_thresholds)
    common = own.pop(label, None)
    each = {name: own.pop(f"{name}/{label}") for name in models if f"{name}/{label}" in own}
    spec = spec.replace(positive=label, label_thresholds=tuple(own.items()))
    if common is not None:
        spec = spec.without("optimize", "top", "model_thresholds").replace(
            threshold=common, aim=spec.optimize or spec.aim
        )
    return spec.replace(model_thresholds=tuple((dict(spec.model_thresholds) | each).items()))


def in_overview(spec: Spec, label: str, models: Sequence[str]) -> Spec:
    """Return the same for one label among all, which no other label's threshold concerns."""
    return opened(spec.without(*OF_ONE_LABEL), label, models).without("label_thresholds")


def as_keys(cuts: Cuts) -> dict[str, float]:
    """Return the first model's thresholds by label, and the others' where they differ."""
    first, *_ = [*cuts.values(), {}]
    others = ((model, label, at) for model, own in cuts.items() for label, at in own.items())
    return {**first, **{f"{m}/{label}": at for m, label, at in others if at != first.get(label)}}


def without_labels(spec: Spec, labels: Sequence[str], models: Sequence[str]) -> dict[str, float]:
    """Return the Spec's thresholds for any other labels."""
    own = {*labels, *(f"{model}/{label}" for model in models for label in labels)}
    return {key: at for key, at in spec.label_thresholds if key not in own}


def pinned(spec: Spec, cuts: Cuts) -> Spec:
    """Return the Spec with these thresholds written out: as one, if they are all the same."""
    labels = list({label for own in cuts.values() for label in own})
    keys = without_labels(spec, labels, list(cuts)) | as_keys(cuts)
    spec = spec.without("threshold", "top", "optimize", "model_thresholds", "label_thresholds")
    if len(every := {*keys.values()}) == 1:
        return spec.replace(threshold=every.pop())
    return spec.replace(label_thresholds=tuple(keys.items()))
