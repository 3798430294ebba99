"""Cuts that cannot be meant for the scale that a model's scores are on."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import scipy

from cutline.metrics.confirming.performance import share_has_moved
from cutline.metrics.core.arrays import Floats, complement, divide
from cutline.metrics.core.score import NOBODY
from cutline.metrics.decision.rule import DecisionRule
from cutline.metrics.errors import Answer, InputError, quote

from .model_rows import QUANTILES, BinaryRows
from .saved import Reference, SavedAnalysis
from .spec import Spec

# Fewer scores than this may all lie within 0 and 1 by chance.
FEWEST, _STRAYS = 20, 0.01
_FACTORS = [10.0**power for power in range(-4, 5) if power]
_LEAST_OVERLAP = 0.6
SAME_SCALE = Answer("The scale is the same", same_scale=True)
REMEDY = "If they are, open the analysis on labelled rows of that kind, and save it again."


def check_scale(
    rule: DecisionRule,
    scores: Floats,
    spec: Spec,
    saved: SavedAnalysis | None,
    *,
    is_alone: bool,
    is_whole: bool = True,
) -> None:
    """Ask about scores that changed their scale, and about a percentage on probabilities.

    A model that `is_alone` takes the common threshold for its answer, and others their own.
    Unless it `is_whole`, this is the start of a file, which may be sorted.
    """
    scores = scores[np.isfinite(scores)]
    if spec.same_scale or not (len(scores) and rule.score.has_numbers):
        return
    cuts = _Cuts(rule, spec, is_alone)
    then = next((r for r in saved.reference if r.model == rule.model), None) if saved else None
    if then and then.score and rule.score.scale == "softmax" != then.score.scale:
        raise InputError(
            f"The scores of {quote(rule.model)} were probabilities when the analysis was saved, "
            "but now fall outside 0 to 1. Are they logits? If not, scale them as they were.",
            option="score",
            answers=[Answer("They are logits", same_scale=True)],
        )
    outside = float(np.mean((scores < 0) | (scores > 1)))
    if rule.score.gain:
        if then and is_whole and has_other_range(rule, scores, then):
            raise InputError(
                f"The expected gains of {quote(rule.model)} now run from {scores.min():.4g} to "
                f"{scores.max():.4g}, far from the saved ones. Are the scores or the amounts on "
                f"another scale? {REMEDY}",
                option="score",
                answers=[SAME_SCALE],
            )
        return
    if saved and then and then.in_unit_range is not None:
        old = {*_numbers(saved.spec, rule.model), then.counted_at} - {None, NOBODY}
        if then.in_unit_range and outside > _STRAYS:
            _ask_if_widened(cuts, scores, old)
        if not (then.in_unit_range or outside):
            _ask_if_narrowed(cuts, scores, old, then)
        if is_whole and rule.threshold == then.counted_at and has_other_range(rule, scores, then):
            _ask_about_range(cuts, scores, old, then)
    # A threshold a little past 1 is a way to flag nothing, and no slip.
    if 2 <= (at := rule.threshold) < NOBODY and not (outside or rule.score.low_is_positive):
        cause = (
            f"The scores of {quote(rule.model)} lie between 0 and 1, so {at:g} would flag nothing."
        )
        meant = {"Use 0.5": 0.5, "Flag none": NOBODY}
        if at <= 100:
            cause += f" For {at:g}%, give {at / 100:g}."
            meant = {f"It is {at:g}%": at / 100} | meant
        answers = [cuts.moved(text, {at}, {at: cut}.__getitem__) for text, cut in meant.items()]
        is_own = rule.model in dict(spec.model_thresholds)
        raise InputError(
            cause, option="model_threshold" if is_own else "threshold", answers=answers
        )


class _Cuts:
    """Every number in a Spec that is on one model's scale."""

    def __init__(self, rule: DecisionRule, spec: Spec, is_alone: bool) -> None:
        self.rule, self._spec, self._is_alone = rule, spec, is_alone
        self.every = {*_numbers(spec, rule.model), rule.threshold} - {NOBODY}

    def moved(self, text: str, stale: set[float], how: Callable[[float], float]) -> Answer:
        spec, name = self._spec, self.rule.model

        def new(cut: Any) -> Any:
            return float(f"{how(cut):.15g}") if cut in stale else cut

        threshold, own = new(self.rule.threshold), dict(spec.model_thresholds)
        changes: dict[str, Any] = {
            "review_from": tuple(
                (n, new(c) if n in ("", name) else c) for n, c in spec.review_from
            ),
            "pins": tuple(
                (pin, n, new(at), new(low)) if n in ("", name) else (pin, n, at, low)
                for pin, n, at, low in spec.pins
            ),
            "baseline": new(spec.baseline)
            if spec.baseline_model in (None, name)
            else spec.baseline,
        }
        if self._is_alone and name not in own:
            changes["threshold"] = threshold
        else:
            changes["model_thresholds"] = tuple((own | {name: threshold}).items())
        return Answer(text, **{k: v for k, v in changes.items() if v != getattr(spec, k)})


def _numbers(spec: Spec, model: str) -> set[float]:
    """Return the model's cuts for reviews, its pins' cuts and today's threshold."""
    pinned = (cut for _, name, *cuts in spec.pins if name in ("", model) for cut in cuts)
    today = [spec.baseline] if spec.baseline_model in (None, model) else []
    lower = (cut for name, cut in spec.review_from if name in ("", model))
    return {cut for cut in (*pinned, *today, *lower) if isinstance(cut, int | float)}


def _ask_if_widened(cuts: _Cuts, scores: Floats, old: set[Any]) -> None:
    low, high, stale = scores.min(), scores.max(), cuts.every & old
    if low >= 0:
        # On such a scale, a share that was typed is hardly meant either, and 0 stays 0.
        shares = {cut for cut in cuts.every if 0 < cut <= 1}
        stale = (stale | shares) - {0, *(float(f"{100 * cut:.15g}") for cut in old)}
    if not stale:
        return
    answers = []
    cause = (
        f"The threshold of {max(stale):g} is for scores between 0 and 1, but those of "
        f"{quote(cuts.rule.model)} now run from {low:.4g} to {high:.4g}. Are they on another "
        "scale?"
    )
    if cuts.rule.score.kind == "score" and 0 <= low <= high <= 100:
        answers.append(cuts.moved("They are percentages", stale, lambda cut: 100 * cut))
    elif cuts.rule.score.kind == "score" and low < 0 < min(stale) <= max(stale) < 1:
        answers.append(cuts.moved("They are logits", stale, scipy.special.logit))
    cause += "" if answers else f" {REMEDY}"
    raise InputError(cause, option="threshold", answers=[*answers, SAME_SCALE])


def _ask_if_narrowed(cuts: _Cuts, scores: Floats, old: set[Any], then: Reference) -> None:
    # A percentage that became a share may equal another of the old cuts.
    stale = cuts.every & old - {float(f"{cut / 100:.15g}") for cut in old if cut}
    if not stale or (len(scores) < FEWEST and max(stale) < 2):
        return
    at = max(stale)
    ways: dict[str, Callable[[float], float]] = {"The thresholds are logits": scipy.special.expit}
    ways |= (
        {"The thresholds are percentages": lambda cut: cut / 100}
        if 0 <= min(stale) <= at <= 100
        else {}
    )

    def misfit(text: str) -> float:
        return float(abs(cuts.rule.reaches(scores, ways[text](at)).mean() - then.share_flagged))

    raise InputError(
        f"The threshold of {at:g} is for scores outside 0 to 1, but those of "
        f"{quote(cuts.rule.model)} are now all within that range. Are they on another scale?",
        option="threshold",
        answers=[*(cuts.moved(t, stale, ways[t]) for t in sorted(ways, key=misfit)), SAME_SCALE],
    )


def has_other_range(rule: DecisionRule, scores: Floats, then: Reference) -> bool:
    """Return whether the scores lie elsewhere than the saved ones did, by more than chance."""
    if (cut := then.counted_at) in (None, NOBODY) or not then.size:
        return False

    def has_moved(factor: float) -> bool:
        now = float(rule.reaches(scores, factor * (cut or 0)).mean())
        return share_has_moved(then.share_flagged, now, then.size, len(scores))

    if (old := then.score_quantiles) is None:
        # An analysis of version 1 has only the share that it flagged to go by.
        return not then.in_unit_range and has_moved(1) and not all(map(has_moved, _FACTORS))
    # Probabilities have a scale of their own, so anything but a shrinking is a change in the cases.
    is_probability = then.in_unit_range and scores.min() >= 0 and scores.max() <= 1
    if is_probability and scores.max() > _LEAST_OVERLAP / 10 * old[-1]:
        return False
    if _overlap(old[::4], (scores.min(), scores.max())) > _LEAST_OVERLAP:
        return False
    # A long tail moves the ends by chance, so the bulk must have moved too.
    if _overlap(old[1::2], np.quantile(scores, QUANTILES[1::2]).tolist()) > _LEAST_OVERLAP:
        return False
    return has_moved(1) or any(
        share_has_moved(level, nearest, then.size, len(scores))
        for level, at in zip(QUANTILES[1:-1], old[1:-1], strict=True)
        for nearest in [float(np.clip(level, np.mean(scores < at), np.mean(scores <= at)))]
    )


def _overlap(one: Sequence[float], other: Sequence[float]) -> float:
    """Return what two ranges share, as a part of what they span."""
    lows, highs = zip(one, other, strict=True)
    return float(divide(min(highs) - max(lows), max(highs) - min(lows), otherwise=0))


def _ask_about_range(cuts: _Cuts, scores: Floats, old: set[Any], then: Reference) -> None:
    rule, answers = cuts.rule, []

    def misfit(factor: float) -> float:
        now = rule.reaches(scores, factor * rule.threshold).mean()
        if then.score_quantiles is None:
            return float(abs(now - then.share_flagged))
        ends = factor * np.array(then.score_quantiles[::4])
        return float(np.abs(ends - [scores.min(), scores.max()]).sum())

    factor = min(_FACTORS, key=misfit)
    now = float(rule.reaches(scores, factor * rule.threshold).mean())
    ends = [factor * end for end in (then.score_quantiles or ())[::4]]
    is_like = not ends or _overlap(ends, (scores.min(), scores.max())) > _LEAST_OVERLAP
    if is_like and (
        abs(now - then.share_flagged) < 0.05
        or not share_has_moved(then.share_flagged, now, then.size, len(scores))
    ):
        how = f"{factor:,g} times as large" if factor > 1 else f"{1 / factor:,g} times as small"
        answers.append(cuts.moved(f"They are {how}", old, lambda cut: factor * cut))
    before = ends and f"scores from {ends[0] / factor:.4g} to {ends[1] / factor:.4g}"
    raise InputError(
        f"The threshold of {rule.threshold:g} was saved for {before or 'other scores'}, but those "
        f"of {quote(rule.model)} now run from {scores.min():.4g} to {scores.max():.4g}. Are they "
        f"on another scale?{'' if answers else f' {REMEDY}'}",
        option="threshold",
        answers=[*answers, SAME_SCALE],
    )


def check_precision(rule: DecisionRule, rows: BinaryRows, spec: Spec) -> None:
    """Ask about a cut so close to 1 that 1 minus the column cannot tell its two sides apart."""
    cuts = [cut for cut in rule.cuts if cut is not None and 1 - 1e-6 < cut <= 1]
    if rule.score.kind != "one_minus" or not cuts:
        return
    data, name = rows.predictions, rule.score.columns[0]
    cells = data.table.find(name, "score").numbers.values[data.positions_of(rows.output)]
    if np.array_equal(rule.decide(rule.score.of([cells])), rule.decide(rows.scores)):
        return

    def flipped(cut: Any) -> Any:
        is_cut = isinstance(cut, int | float) and cut != NOBODY
        return float(complement(np.array([float(cut)]))[0]) if is_cut else cut

    cuts_in = {
        "threshold": flipped(spec.threshold),
        "baseline": flipped(spec.baseline),
        "model_thresholds": tuple((name, flipped(at)) for name, at in spec.model_thresholds),
        "review_from": tuple((name, flipped(at)) for name, at in spec.review_from),
        "pins": tuple((pin, n, flipped(at), flipped(low)) for pin, n, at, low in spec.pins),
    }
    moved = {name: value for name, value in cuts_in.items() if value != getattr(spec, name)}
    own_scale = Answer("Keep the file's own scale", low_is_positive=True, scores_for=None, **moved)
    # The direction is one for all the models.
    are_alike = all(each.formula.kind == "one_minus" for each in data.outputs)
    raise InputError(
        f"Near the threshold, the values of {quote(name)} are so small that subtracting them from "
        "1 rounds away their differences, so the threshold could not be applied to other rows. "
        "Use the column as it is, with low values as positive.",
        option="threshold",
        answers=[own_scale] if are_alike else [],
    )


def is_converted(then: float, now: float) -> bool:
    """Return whether a threshold is another's equal, but for a power of ten or as a logit."""
    with np.errstate(over="ignore"):
        equals = [*(factor * then for factor in _FACTORS), scipy.special.expit(then)]
        return bool(
            np.isclose(
                [*equals, scipy.special.expit(now)], [*[now] * len(equals), then], 1e-12, 0
            ).any()
        )


@contextmanager
def about_label(label: str, *, has_own_threshold: bool = True) -> Iterator[None]:
    """Name the label in an error. An answer that sets one threshold for all would not reach it."""
    try:
        yield
    except InputError as error:
        answers = [each for each in error.answers if each == SAME_SCALE or not has_own_threshold]
        message, context = f"For {quote(label)}: {error.cause}", error.context
        raise InputError(message, option=error.option, context=context, answers=answers) from error
