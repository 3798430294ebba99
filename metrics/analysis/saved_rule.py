"""The decision rule that a saved analysis holds, which needs no data."""

from dataclasses import replace

import msgspec

from cutline.readers.roles.coding import numbers_among

from ..core.score import PLUS, Score
from ..decision.rule import DecisionRule
from ..errors import InputError, quote, quote_all
from .saved import Reference, SavedAnalysis, SavedScore
from .spec import Spec

_AGAIN = "Open it on labelled rows, and save it again."


def saved_rule(saved: SavedAnalysis, spec: Spec | None = None) -> tuple[DecisionRule, Reference]:
    """Return the rule of the model in view, and what it did when it was saved.

    `spec` is the saved one, with any other model, threshold, filter or names of columns.
    """
    spec = spec or saved.spec
    known = {_name(each, saved.spec): each for each in saved.reference}
    if (reference := known.get(name := spec.model or next(iter(known), ""))) is None:
        message = f"There is no model {quote(spec.model)}. Choose one of {quote_all(known)}."
        raise InputError(message, option="model")
    if (stored := reference.score) is None:
        raise InputError(f"The analysis has no rule for new rows. {_AGAIN}")
    if (stored.positive, stored.scores_for) != (spec.positive, spec.scores_for):
        raise InputError(f"The analysis's classes were changed after it was saved. {_AGAIN}")
    if not stored.where and name in (scores := saved.spec.scores or ()) and stored.is_one_column:
        # The list of scores may have been put in another order.
        stored = msgspec.structs.replace(stored, columns=((scores.index(name),),))
    score = _score(stored, saved.spec, spec)
    threshold = dict(spec.model_thresholds).get(name, spec.threshold)
    if reference.counted_at is None or threshold is None:
        threshold = 0.5 if reference.counted_at is None else reference.counted_at
    lower = dict(spec.review_from)
    rows = (*spec.case_filters, *stored.where)
    return DecisionRule(threshold, lower.get(name, lower.get("")), score, rows, name), reference


def _name(reference: Reference, spec: Spec) -> str:
    """Return a model's name. One that is named after its column follows an edit of the settings."""
    stored, scores = reference.score, spec.scores or ()
    if stored is None or stored.where or not stored.is_one_column or reference.model in scores:
        return reference.model
    return scores[at] if (at := stored.columns[0][0]) < len(scores) else reference.model


def _score(stored: SavedScore, own: Spec, spec: Spec) -> Score:
    places = [at for parts in stored.columns for at in parts]
    scores = _names(places, own.scores or (), spec.scores or (), "score")
    answers = [] if stored.answer is None else [stored.answer]
    answer = _names(answers, own.predictions or (), spec.predictions or (), "prediction")
    parts = [[scores[at] for at in each] for each in stored.columns]
    each = len(stored.classes)
    sizes = {"difference": [2], "answer": [0, 1], "share": [each], "highest": [each]}
    # A saved file may have been edited.
    if (
        spec.positive not in ((None, *stored.classes) if each else ())
        or len(parts) not in sizes.get(stored.kind, [1])
        or not all(parts)
        or (not answer and stored.kind in ("answer", "confidence"))
    ):
        raise InputError(f"The analysis has no rule for new rows. {_AGAIN}")
    score = Score(
        stored.kind,
        tuple(map(PLUS.join, parts)),
        next(iter(answer.values()), None),
        stored.scale,
        stored.classes,
        spec.positive,
        renamings=(spec.map_prediction, spec.map),
        missing=numbers_among(spec.missing),
        sums=tuple(PLUS.join(each) for each in parts if each[1:]),
    )
    return replace(score, low_is_positive=bool(spec.low_is_positive) and score.has_numbers)


def _names(
    places: list[int], saved: tuple[str, ...], given: tuple[str, ...], option: str
) -> dict[int, str]:
    """Return the column at each place. Other names stand in for all those saved, or for these."""
    if any(at >= len(saved) for at in places):
        raise InputError(f"The analysis lacks a column that its rule needs. {_AGAIN}")
    if not places or len(given) == len(saved):
        return {at: given[at] for at in places}
    if len(given) != len(places):
        own = quote_all(saved[at] for at in places)
        raise InputError(f"Name a column in place of each of {own}.", option=option)
    return dict(zip(places, given, strict=True))
