"""New Specs from Results, in which what was inferred or searched for is written out."""

from collections.abc import Mapping
from contextlib import suppress

from cutline.readers.roles.filters import filter_on

from ..core.options import NOBODY
from ..errors import InputError
from ..text.reading import real_classes
from .arguments import goal_of, has_goal, implied_aim
from .model_result import BinaryResult
from .results import Results
from .spec import LIMITS, Spec


def with_roles_fixed(results: Results, spec: Spec) -> Spec:
    """Another file is then read alike, even if its rarer class or its likeliest sheet differs."""
    data = results.predictions
    roles, table = data.roles, data.table
    # Without a score for each, a class that a later file lacks could leave it with just two.
    classes = real_classes(data) if results.has_many_classes and not data.class_order else None
    return spec.but(
        label=roles.label,
        scores=roles.scores,
        predictions=roles.predictions,
        positive=roles.positive,
        scores_for=roles.scores_for,
        model_columns=roles.model_columns,
        classes=spec.classes or classes,
        sheet=table.sheet if len(table.sheets) > 1 else None,
        labels_sheet=table.join.chosen_sheet if table.join else None,
        only=tuple(filter_on(table, *each) for each in spec.only),
        tune_on=spec.tune_on and filter_on(table, *spec.tune_on),
        model=results.chosen.name if len(results.models) > 1 else None,
    )


def with_thresholds_fixed(results: Results) -> Spec:
    """The same numbers on this data, and no search on any other."""
    spec, scored = results.spec, [each for each in results.models if each.observed.has_scores]
    is_aimed = spec.optimize or spec.aim or any(getattr(spec, name) is not None for name in LIMITS)
    spec = spec.but(aim=goal_of(spec).objective) if is_aimed else spec
    return _at(results, spec, {each.name: each.rule.cuts for each in scored})


def with_search_done(results: Results) -> Spec:
    """For the dashboard, where a threshold moves only when someone moves it."""
    is_searching = results.spec.optimize is not None or results.spec.top is not None
    return with_thresholds_fixed(results) if is_searching else results.spec


def retuned(before: Results, new: Spec) -> Spec:
    """Naming other rows to tune on asks for the search to be made on them, unless the rule was
    set by hand.

    The filter that picked the rows to judge goes with the split that it belongs to.
    """
    old, chosen = before.spec, before.chosen
    if old.tune_on not in (None, new.tune_on) and new.only == old.only:
        new = new.but(only=old.case_filters)
    if new.tune_on in (None, old.tune_on) or (
        isinstance(chosen, BinaryResult) and chosen.is_set_by_hand
    ):
        return new
    return new.overridden(optimize=goal_of(new).objective)


def with_all_fixed(results: Results) -> Spec:
    """What is saved, or carried over to a new file."""
    spec = with_thresholds_fixed(results).without("same_scale", "new_reference")
    return with_roles_fixed(results, spec)


def at_recommendation(results: Results) -> Spec:
    """Each model at its best cuts. One that has none stays where it is."""
    cuts = {}
    for result in results.binary:
        if result.observed.has_scores:
            cuts[result.name] = result.rule.cuts
            with suppress(InputError):
                cuts[result.name] = result.recommendation.rule.cuts
    return _at(results, results.spec.but(aim=goal_of(results.spec).objective), cuts)


def with_goal_changed(spec: Spec, changes: Mapping[str, object]) -> Spec:
    """An aim that only followed from the costs and limits goes on following from them."""
    unaimed = spec.but(aim=None) if spec.aim == implied_aim(spec) else spec
    new = unaimed.overridden(**changes)
    if goal_of(spec).cost_review is not None and goal_of(new).cost_review is None:
        new = new.without("review_from")
    return new.but(aim=goal_of(new).objective if has_goal(new) else None)


def with_pin(results: Results, name: str) -> Spec:
    """The selected option, pinned or renamed. With no name, it is pinned no longer."""
    option, pins = results.choices.selected, list(results.spec.pins)
    pinned = results.choices.pinned
    at = pinned.index(option) if option in pinned else len(pins)
    new = name, option.rule.model, *option.rule.cuts
    pins[at : at + 1] = [new] if name else []
    return results.spec.but(pins=tuple(pins))


def with_review_from(results: Results, cut: float | None) -> Spec:
    """Of the model in view. None leaves it no reviews."""
    spec, cut = results.spec, None if cut == results.chosen.threshold else cut
    others = tuple(each for each in spec.review_from if each[0] not in ("", results.chosen.name))
    return spec.but(review_from=others if cut is None else (*others, (results.chosen.name, cut)))


def with_threshold(results: Results, threshold: float) -> Spec:
    """Moves the model in view. Models of probabilities move together, unless one has its own."""
    spec, chosen = results.spec, results.chosen
    own, best = dict(spec.model_thresholds), None
    if results.binary and threshold == chosen.observed.threshold_in_force(NOBODY):
        best = results.choices.best
    # To flag nobody has a place on the slider, but is no threshold at that place.
    for known in (chosen.assessment, best and best.assessment):
        threshold = known.rule.threshold if known and threshold == known.threshold else threshold
    if len(results.models) > 1 and (chosen.name in own or not chosen.rows.is_probability):
        return spec.but(model_thresholds=tuple((own | {chosen.name: threshold}).items()))
    others = [each for each in results.models if each is not chosen]
    own |= {each.name: each.rule.threshold for each in others if not each.rows.is_probability}
    own.pop(chosen.name, None)
    return spec.but(threshold=threshold, model_thresholds=tuple(own.items()))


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
