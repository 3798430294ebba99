"""Cuts that cannot be meant for the scale that a model's scores are on."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.special import expit, logit

from ..core.arrays import Floats
from ..core.options import NOBODY
from ..decision.rule import DecisionRule
from ..errors import Answer, InputError, quote
from .saved import Reference, SavedAnalysis
from .spec import Spec

# Fewer scores than this may all lie within 0 and 1 by chance.
FEWEST, _STRAYS = 20, 0.01
SAME_SCALE = Answer("The scale is the same", same_scale=True)
REMEDY = "If they are, open the analysis on labelled rows of that kind, and save it again."


def check_scale(
    rule: DecisionRule, scores: Floats, spec: Spec, saved: SavedAnalysis | None, *, is_alone: bool
) -> None:
    """Asks about scores that changed their scale, and about a percentage on probabilities.

    A model that `is_alone` takes the common threshold for its answer, and others their own.
    """
    scores = scores[np.isfinite(scores)]
    if spec.same_scale or not (len(scores) and rule.score.has_numbers):
        return
    cuts = _Cuts(rule, spec, is_alone)
    then = next((r for r in saved.reference if r.model == rule.model), None) if saved else None
    outside = float(np.mean((scores < 0) | (scores > 1)))
    if saved and then and then.in_unit_range is not None:
        old = {*_numbers(saved.spec, rule.model), then.counted_at} - {None, NOBODY}
        if then.in_unit_range and outside > _STRAYS:
            _ask_if_widened(cuts, scores, old)
        if not (then.in_unit_range or outside):
            _ask_if_narrowed(cuts, scores, old, then)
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
        f"The cut at {max(stale):g} is for scores between 0 and 1, but those of "
        f"{quote(cuts.rule.model)} now run from {low:.4g} to {high:.4g}. Are they on another scale?"
    )
    if cuts.rule.score.kind == "score" and 0 <= low <= high <= 100:
        answers.append(cuts.moved("They are percentages", stale, lambda cut: 100 * cut))
    elif cuts.rule.score.kind == "score" and low < 0 < min(stale) <= max(stale) < 1:
        answers.append(cuts.moved("They are logits", stale, logit))
    cause += "" if answers else f" {REMEDY}"
    raise InputError(cause, option="threshold", answers=[*answers, SAME_SCALE])


def _ask_if_narrowed(cuts: _Cuts, scores: Floats, old: set[Any], then: Reference) -> None:
    # A percentage that became a share may equal another of the old cuts.
    stale = cuts.every & old - {float(f"{cut / 100:.15g}") for cut in old if cut}
    if not stale or (len(scores) < FEWEST and max(stale) < 2):
        return
    at, counts = max(stale), then.counts
    flagged = counts.tp + counts.fp - then.reviewed[0]
    ways: dict[str, Callable[[float], float]] = {"The cuts are logits": expit}
    ways |= (
        {"The cuts are percentages": lambda cut: cut / 100} if 0 <= min(stale) <= at <= 100 else {}
    )

    def misfit(text: str) -> float:
        share = cuts.rule.reaches(scores, ways[text](at)).mean()
        return float(abs(share * (counts.tp + counts.fp + counts.fn + counts.tn) - flagged))

    raise InputError(
        f"The cut at {at:g} is for scores beyond 0 and 1, but those of {quote(cuts.rule.model)} "
        "now all lie between them. Are they on another scale?",
        option="threshold",
        answers=[*(cuts.moved(t, stale, ways[t]) for t in sorted(ways, key=misfit)), SAME_SCALE],
    )


def is_converted(then: float, now: float) -> bool:
    """Return whether a threshold is another's equal on the scale of percentages or of logits."""
    pairs = (then, now), (now, then)
    with np.errstate(over="ignore"):
        return any(np.isclose([100 * a, expit(a)], b, rtol=1e-12, atol=0).any() for a, b in pairs)
