"""New Specs from Results, in which what was inferred or searched for is written out."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import astuple

from cutline.metrics.core.score import NOBODY
from cutline.metrics.errors import InputError
from cutline.metrics.multilabel.sweep import moved
from cutline.readers.roles.filters import filter_on

from .label_result import LabelResult
from .label_thresholds import OF_THE_OPEN_LABEL, as_keys, pinned, without_labels
from .model_result import BinaryResult
from .parameters import goal_of, has_goal, implied_aim
from .results import Results
from .spec import LIMITS, Spec


def resolve_roles(results: Results, spec: Spec) -> Spec:
    """Write out the inferred roles, so that another file is read alike."""
    data = results.predictions
    roles, table = data.roles, data.table
    # Without a score for each, a class that a later file lacks could leave it with just two.
    classes = data.real_classes if results.has_many_classes and not data.class_order else None
    return spec.replace(
        label=None if roles.labels else roles.label,
        labels=roles.labels,
        scores=roles.scores,
        predictions=roles.predictions,
        positive=roles.positive,
        scores_for=roles.scores_for,
        model_columns=roles.model_columns,
        classes=spec.classes or (roles.classes if roles.labels else classes),
        sheet=table.sheet if len(table.sheets) > 1 else None,
        labels_sheet=table.join.chosen_sheet if table.join else None,
        only=tuple(filter_on(table, *each) for each in spec.only),
        tune_on=spec.tune_on and filter_on(table, *spec.tune_on),
        model=results.chosen.name if len(results.models) > 1 else None,
    )


def resolve_thresholds(results: Results) -> Spec:
    """Write out the cuts, which then give the same numbers here and no search elsewhere."""
    spec, scored = results.spec, [each for each in results.models if each.observed.has_scores]
    is_aimed = spec.optimize or spec.aim or any(getattr(spec, name) is not None for name in LIMITS)
    spec = spec.replace(aim=goal_of(spec).objective.key) if is_aimed else spec
    if results.has_labels:
        return pinned(spec, _cuts_of_labels(results))
    spec = _at(results, spec, {each.name: each.rule.cuts for each in scored})
    fitted = ((each.name, each.gain.platt) for each in results.binary if each.gain)
    return spec.replace(recalibrations=tuple((name, *astuple(line)) for name, line in fitted))


def resolve_search(results: Results) -> Spec:
    """Replace a search by its cuts, so that a threshold moves only when someone moves it."""
    is_searching = results.spec.optimize is not None or results.spec.top is not None
    return resolve_thresholds(results) if is_searching else results.spec


def retuned(before: Results, new: Spec) -> Spec:
    """Search again on newly named tuning rows, unless the rule was set by hand.

    The filter that picked the rows to judge goes with the split that it belongs to.
    """
    old, chosen = before.spec, before.chosen
    if old.tune_on not in (None, new.tune_on) and new.only == old.only:
        new = new.replace(only=old.case_filters)
    if new.tune_on in (None, old.tune_on) or (
        isinstance(chosen, BinaryResult) and chosen.is_set_by_hand
    ):
        return new
    return new.overridden(optimize=goal_of(new).objective.key)


def resolve_all(results: Results) -> Spec:
    """Return the Spec that is saved, or carried over to a new file."""
    spec = resolve_thresholds(results).without("same_scale", "new_reference")
    if results.family is not None and not results.has_labels:
        # The labels that are not open must not take this one's threshold in a later file.
        others = {k: own for k, own in results.per_label.items() if own is not results}
        cuts = {
            each.name: {k: own.named(each.name).rule.threshold for k, own in others.items()}
            for each in results.models
            if each.observed.has_scores
        }
        spec = spec.replace(label_thresholds=tuple(as_keys(cuts).items()))
    return resolve_roles(results, spec)


def at_recommendation(results: Results) -> Spec:
    """Put each model at its best cuts. One that has none stays where it is."""
    if results.has_labels:
        best = {each.name: each.cuts | each.recommended for each in _of_labels(results)}
        return pinned(results.spec.replace(aim=goal_of(results.spec).objective.key), best)
    cuts = {}
    for result in results.binary:
        if result.observed.has_scores:
            cuts[result.name] = result.rule.cuts
            with suppress(InputError):
                cuts[result.name] = result.recommendation.rule.cuts
    return _at(results, results.spec.replace(aim=goal_of(results.spec).objective.key), cuts)


def with_goal_changed(spec: Spec, changes: Mapping[str, object]) -> Spec:
    """Apply the changes. An aim that only followed from the costs and limits still does."""
    unaimed = spec.replace(aim=None) if spec.aim == implied_aim(spec) else spec
    new = unaimed.overridden(**changes)
    if goal_of(spec).cost_review is not None and goal_of(new).cost_review is None:
        new = new.without("review_from")
    return new.replace(aim=goal_of(new).objective.key if has_goal(new) else None)


def with_pin(results: Results, name: str) -> Spec:
    """Pin or rename the selected option, or with no name unpin it."""
    option, pins = results.choices.selected, list(results.spec.pins)
    pinned = results.choices.pinned
    at = pinned.index(option) if option in pinned else len(pins)
    new = name, option.rule.model, *option.rule.cuts
    pins[at : at + 1] = [new] if name else []
    return results.spec.replace(pins=tuple(pins))


def with_review_from(results: Results, cut: float | None) -> Spec:
    """Set the lower cut of the model in view. None leaves it no reviews."""
    spec, cut = results.spec, None if cut == results.chosen.threshold else cut
    others = tuple(each for each in spec.review_from if each[0] not in ("", results.chosen.name))
    return spec.replace(
        review_from=others if cut is None else (*others, (results.chosen.name, cut))
    )


def with_threshold(results: Results, threshold: float) -> Spec:
    """Move the model in view. Models of probabilities move together, unless one has its own."""
    spec, chosen = results.spec, results.chosen
    if isinstance(chosen, LabelResult):
        cuts, new = _cuts_of_labels(results), moved(chosen.model, chosen.in_order, threshold)
        of_chosen = dict(zip(chosen.cuts, new, strict=True))
        return pinned(
            spec, {k: of_chosen if own == chosen.cuts else own for k, own in cuts.items()}
        )
    own, best = dict(spec.model_thresholds), None
    if results.binary and threshold == chosen.observed.threshold_in_force(NOBODY):
        best = results.choices.best
    # To flag nobody has a place on the slider, but is no threshold at that place.
    for known in (chosen.assessment, best and best.assessment):
        threshold = known.rule.threshold if known and threshold == known.threshold else threshold
    if len(results.models) > 1 and (chosen.name in own or not chosen.rows.is_probability):
        return spec.replace(model_thresholds=tuple((own | {chosen.name: threshold}).items()))
    others = [each for each in results.models if each is not chosen]
    own |= {each.name: each.rule.threshold for each in others if not each.rows.is_probability}
    own.pop(chosen.name, None)
    return spec.replace(threshold=threshold, model_thresholds=tuple(own.items()))


def with_label_opened(before: Results, spec: Spec) -> Spec:
    """Go to the label that `spec` names, or to them all. Each label keeps its threshold."""
    cuts, label = _cuts_of_labels(before), before.spec.positive
    if label is not None:
        # A cut of the expected gain is none of the scores.
        kept = [each for each in before.binary if each.observed.has_scores and not each.gain]
        cuts = {each.name: {label: each.rule.threshold} for each in kept}
    spec = spec.without(*OF_THE_OPEN_LABEL)
    keys = without_labels(spec, list(before.parts) if label is None else [label], before.names)
    spec = spec.without("threshold", "top", "optimize", "model_thresholds")
    return spec.replace(label_thresholds=tuple((keys | as_keys(cuts)).items()))


def _of_labels(results: Results) -> list[LabelResult]:
    return [m for m in results.models if isinstance(m, LabelResult) and m.model.has_scores]


def _cuts_of_labels(results: Results) -> dict[str, dict[str, float]]:
    return {each.name: each.cuts for each in _of_labels(results)}


def _at(results: Results, spec: Spec, cuts: Mapping[str, tuple[float, float | None]]) -> Spec:
    chosen = results.chosen.name
    common = cuts[chosen][0] if chosen in cuts else None
    return spec.overridden(
        threshold=common,
        model_thresholds=tuple((name, at) for name, (at, _) in cuts.items() if at != common),
        review_from=tuple((name, low) for name, (_, low) in cuts.items() if low is not None),
        pins=tuple((name, model or chosen, at, low) for name, model, at, low in spec.pins),
        model=spec.model if chosen == results.names[0] else chosen,
    )
