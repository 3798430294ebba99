"""The decision rule that a saved analysis holds, which needs no data."""

from dataclasses import replace

import msgspec

from cutline.metrics.core.score import PLUS, Score
from cutline.metrics.decision.rule import DecisionRule
from cutline.metrics.errors import InputError, quote, quote_all
from cutline.readers.roles.coding import numbers_among

from .label_thresholds import in_overview, opened, with_labels_found
from .parameters import gain_of
from .saved import Reference, SavedAnalysis, SavedScore
from .spec import Spec

BEYOND_THRESHOLD = (
    "The review threshold is past the decision threshold, which leaves nothing to review. Swap "
    "the two."
)
NO_RULE_OF_LABELS = "Predicted labels have no threshold, and so make no rule. Give their scores."
_AGAIN = "Open it on labelled rows, and save it again."


def each_label(saved: SavedAnalysis, spec: Spec) -> dict[str, tuple[SavedAnalysis, Spec]]:
    """Return the analysis and the Spec of each label, if several are decided on together."""
    if not saved.labels or spec.positive is not None:
        return {}
    spec = with_labels_found(spec, list(saved.labels), saved.models)
    return {k: (saved.of_label(k), in_overview(spec, k, saved.models)) for k in saved.labels}


def of_open_label(saved: SavedAnalysis, spec: Spec) -> tuple[SavedAnalysis, Spec]:
    """Return the same for the label that is open, or else the two as they are."""
    if not saved.labels:
        return saved, spec
    if spec.positive is None:
        example = quote(next(iter(saved.labels)))
        raise InputError(f"This needs one label. Open one, such as {example}.", option="positive")
    if spec.positive not in saved.labels:
        spec = with_labels_found(spec, list(saved.labels), saved.models)
    label = spec.positive or ""
    return saved.of_label(label), opened(spec, label, saved.models)


def saved_rule(saved: SavedAnalysis, spec: Spec | None = None) -> tuple[DecisionRule, Reference]:
    """Return the rule of the model in view, and what it did when it was saved.

    `spec` is the saved one, with any other model, threshold, filter or names of columns.
    """
    saved, spec = of_open_label(saved, spec or saved.spec)
    known = {each.model: each for each in saved.reference}
    for option, cuts in (
        ("model_threshold", spec.model_thresholds),
        ("review_from", spec.review_from),
    ):
        for name, _ in cuts:
            _find(name or next(iter(known), ""), known, option)
    # To name a saved model's column is to choose that model.
    named = [
        name for name in spec.scores or () if name in known and spec.scores != saved.spec.scores
    ]
    is_kept = spec.model and (not named or spec.model in named or spec.model != saved.spec.model)
    name = str(spec.model) if is_kept else next(iter([*named, *known]), "")
    reference = _find(name, known, "model")
    if (stored := reference.score) is None:
        raise InputError(f"The analysis has no rule for new rows. {_AGAIN}")
    if saved.spec.labels and stored.kind == "answer":
        raise InputError(NO_RULE_OF_LABELS)
    if (stored.positive, stored.scores_for) != (spec.positive, spec.scores_for):
        raise InputError(f"The analysis's classes were changed after it was saved. {_AGAIN}")
    if not stored.where and name in (scores := saved.spec.scores or ()) and stored.is_one_column:
        # The list of scores may have been put in another order.
        stored = msgspec.structs.replace(stored, columns=((scores.index(name),),))
    score = _score(stored, saved.spec, spec)
    if spec.rank_by != "score" and score.has_numbers:
        if (gain := gain_of(spec, name)) is None:
            raise InputError(
                "The analysis lacks the costs or the recalibration needed to rank by value. "
                f"{_AGAIN}"
            )
        score = replace(score, gain=gain, low_is_positive=False)
    threshold = dict(spec.model_thresholds).get(name, spec.threshold)
    if (threshold := threshold if score.has_numbers else 0.5) is None:
        raise InputError("The analysis has no threshold. Give one.", option="threshold")
    lowers = dict(spec.review_from)
    lower = lowers.get(name, lowers.get(""))
    rule = DecisionRule(threshold, lower, score, (*spec.case_filters, *stored.where), name)
    if lower not in (rule.review_from, threshold, dict(saved.spec.review_from).get(name)):
        raise InputError(BEYOND_THRESHOLD, option="review_from")
    return rule, reference


def _find(name: str, known: dict[str, Reference], option: str) -> Reference:
    if name not in known:
        message = f"There is no model {quote(name)}. Choose one of {quote_all(known)}."
        raise InputError(message, option=option)
    return known[name]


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
    if all(saved[at] in given for at in places):
        return {at: saved[at] for at in places}
    if len(given) == len(saved):
        new = iter(name for name in given if name not in saved)
        names = [name if name in given else next(new, name) for name in saved]
        return {at: names[at] for at in places}
    if len(given) != len(places):
        own = quote_all(saved[at] for at in places)
        raise InputError(f"Name a column in place of each of {own}.", option=option)
    return dict(zip(places, given, strict=True))
