"""Results as plain data, in the shape of `cutline evaluate --json`."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from functools import partial
from typing import Any

import pandas as pd

from cutline.analysis.comparison import Comparison
from cutline.analysis.confirming import Confirming
from cutline.analysis.label_result import LabelResult
from cutline.analysis.model_result import BinaryResult, ClassResult, ModelResult
from cutline.analysis.results import Results
from cutline.analysis.spec import LIMITS
from cutline.metrics.calibration import Calibration
from cutline.metrics.calibration.wording import why_unsure
from cutline.metrics.catalogue import PREVALENCE, SHARE_FLAGGED
from cutline.metrics.confirming.confirmation import Confirmation
from cutline.metrics.core.score import NOBODY
from cutline.metrics.core.threads import parallel_map
from cutline.metrics.decision.assessment import Assessment
from cutline.metrics.decision.decision import Decision
from cutline.metrics.decision.gains import gains_table
from cutline.metrics.errors import Note
from cutline.metrics.intervals import Estimate
from cutline.metrics.metric import NO_COSTS
from cutline.metrics.model import Model
from cutline.metrics.multilabel.catalogue import RATES
from cutline.metrics.post_test import post_test
from cutline.metrics.segmentation.gaps import Breakdown, as_record
from cutline.metrics.segmentation.segments import Segment

from .text.labels import held

FORMAT_VERSION = 1
_MOST_PAIRS = 20


def to_dict(results: Results) -> dict[str, Any]:
    models = results.of_each_model(partial(_model, results))
    data = results.predictions
    notes, task = results.notes, "multiclass" if results.has_many_classes else "binary"
    return {
        "format_version": FORMAT_VERSION,
        "task": "multilabel" if results.has_labels else task,
        "rows": results.cases,
        "dropped": len(data.dropped),
        "label": data.roles.label,
        "notes": notes_of(notes),
        "positives": results.positives,
        "positive": results.positive,
        "per": results.spec.per,
        **({"classes": list(data.classes)} if results.has_many_classes else {}),
        **({"labels": list(results.parts)} if results.has_labels else {}),
        "models": models,
        "comparisons": _comparisons(results),
        "options": _options(results),
    }


def notes_of(notes: Iterable[Note]) -> list[dict[str, Any]]:
    return [{"code": n.code, "message": n.message, "warning": n.warning} for n in notes]


def _model(results: Results, result: ModelResult) -> dict[str, Any]:
    has_cut = result.observed.has_scores and result.has_one_threshold
    threshold = result.threshold if has_cut else None
    head: dict[str, Any] = {"name": result.name, "threshold": threshold}
    head["flags_nobody"] = result.rule.threshold == NOBODY and has_cut
    if isinstance(result, BinaryResult):
        aside = {"set_aside": result.name in results.set_aside}
        return head | aside | _binary_model(result) | _confirming(results.confirming[result.name])
    if isinstance(result, LabelResult):
        return head | _label_model(results, result)
    assert isinstance(result, ClassResult)
    return head | _class_model(result)


def _binary_model(result: BinaryResult) -> dict[str, Any]:
    decision, calibration, ks = result.decision, result.calibration, result.ks
    other = result.other_ranking if decision else None
    return {
        "confusion": asdict(result.assessment.counts),
        "metrics": _estimates(result.metrics),
        "decision": decision and _decision(decision, result),
        "savings": _estimates(result.assessment.savings),
        "held_out_savings": _estimates(result.assessment.held_out_savings) if result.gain else None,
        "rank_by": "value" if result.gain else "score",
        "other_ranking": other and _other_ranking(other),
        "bands": None if result.review_from is None else _bands(result.assessment),
        "post_test": _post_test(result),
        "cases_needed": [asdict(needed) for needed in result.cases_needed],
        "ks": ks and ks[0],
        "deciles": _records(gains_table(result.model)) if result.has_curves else [],
        "calibration": calibration and _calibration(calibration),
        "segments": [
            _segment(segment, result) | _gaps(segment, breakdown)
            for breakdown in result.breakdowns
            for segment in breakdown.segments
        ],
        "weak_segments": [_segment(segment, result) for segment in result.weak_segments],
        "not_scanned": {} if result.segment_columns else result.rows.predictions.unscanned,
    }


def _post_test(result: BinaryResult) -> dict[str, Any] | None:
    if not 0 < (share := result.model.prevalence) < 1:
        return None
    return {"prevalence": share} | _estimates(post_test(result.assessment, share))


def _other_ranking(other: BinaryResult) -> dict[str, Any]:
    found = other.assessment
    counts = {"confusion": asdict(found.counts), "savings": _estimates(found.held_out_savings)}
    return {"rank_by": other.spec.rank_by, **_cuts(found), **counts}


def _confirming(confirming: Confirming) -> dict[str, Any]:
    found, timeline = confirming.confirmation, confirming.timeline
    periods = [
        {"start": period.start, **_part(period.assessment.model, period.assessment)}
        | {"changed": bool(period.changes), "changes": period.changes}
        | {"reference": period.is_reference, "labelled": period.labelled}
        | {"incomplete": period.is_incomplete}
        for period in (timeline.periods if timeline else [])
    ]
    folds = [
        {"value": fold.value, **_cuts(fold.assessment), "reason": fold.reason}
        | _part(fold.model, fold.assessment)
        for fold in confirming.folds
    ]
    return {
        "confirmation": found and _confirmation(found),
        "periods": periods,
        "drift": timeline and {k: getattr(timeline, k) for k in ("every", "against", "causes")},
        "folds": folds,
    }


def _cuts(assessed: Assessment | None) -> dict[str, float | None]:
    if assessed is None or not assessed.model.has_scores:
        return {"threshold": None, "review_from": None}
    return {"threshold": assessed.threshold, "review_from": assessed.rule.review_from}


def _part(model: Model, assessed: Assessment | None) -> dict[str, Any]:
    return {
        "rows": model.ranking.sample.cases,
        "confusion": assessed and asdict(assessed.counts),
        "metrics": assessed and _estimates(assessed.estimates),
    }


def _confirmation(found: Confirmation) -> dict[str, Any]:
    metrics = {
        key: {"expected": each.reference.value, "observed": each.value.value}
        | {name: getattr(each, name) for name in ("difference", "low", "high", "p_adjusted")}
        for key, each in (found.changes or {}).items()
        if each.value.reason != NO_COSTS
    }
    return {"held": found.held, "reason": found.reason, "causes": found.causes, "metrics": metrics}


def _comparisons(results: Results) -> list[dict[str, Any]]:
    at, comparison = {}, results.comparison or results.class_comparison
    if isinstance(comparison, Comparison):
        at = {each.model.name: _cuts(each)["threshold"] for each in comparison.assessed}
    return [
        each.to_dict() | {"threshold_a": at.get(each.a), "threshold_b": at.get(each.b)}
        for each in (comparison.differences if comparison else results.label_differences)
    ]


def _bands(assessed: Assessment) -> dict[str, Any]:
    bands = assessed.bands
    low, high = sorted((bands.review_from, bands.threshold))
    counts = {
        name: {"cases": positives + negatives, "positives": positives, "negatives": negatives}
        for name, (positives, negatives) in bands.counts.items()
    }
    return {"low": low, "high": high, "cost": assessed.cost.value, **counts}


def _options(results: Results) -> list[dict[str, Any]]:
    if not results.binary or not (results.spec.pins or results.spec.baseline is not None):
        return []
    choices = results.choices
    return [
        {"name": option.name, "model": option.rule.model or None, **_cuts(option.assessment)}
        | {"column": option.column}
        | {
            "selected": option is choices.selected,
            "confusion": asdict(option.assessment.counts),
            "reviewed": option.assessment.reviews,
            "cost": _estimate(option.assessment.cost),
            "saving": choices.today
            and _estimate(option.assessment.saving(choices.today.assessment)),
        }
        for option in choices.for_the_meeting
    ]


def _decision(decision: Decision, result: BinaryResult) -> dict[str, Any]:
    """Return the search's results, all of which are of the rows that it was tuned on."""
    limits = *LIMITS, "cost_review"
    goal = {name: getattr(decision.goal, name) for name in (*limits, "max_reviewed")}
    return {
        "objective": decision.goal.objective.key,
        **goal,
        "value": decision.value,
        "savings": _estimates((result.tuned or result).assessment.savings),
        "out_of_bag": decision.stability and asdict(decision.stability),
        "cost_ratio": decision.tolerance and asdict(decision.tolerance),
        "price_of_limits": decision.prices,
        "more_capacity": [asdict(extension) for extension in decision.extensions],
    }


def _calibration(calibration: Calibration) -> dict[str, Any]:
    fits = {"slope": calibration.slope, "intercept": calibration.intercept}
    reason = why_unsure(calibration)
    return _estimates(fits) | {
        "calibrated": calibration.calibrated,
        "reason": reason,
        "gap": asdict(calibration.gap) | ({} if reason else {"needed": None}),
        "p": calibration.p,
        "certain": calibration.certain,
        "decomposition": asdict(calibration.decomposition),
        "cost_of_trusting": calibration.cost_of_trusting,
        "bins": _records(calibration.bins()),
    }


def _segment(segment: Segment, result: BinaryResult) -> dict[str, Any]:
    own = result.as_observed.on(segment.model)
    names = ("column", "value", "rows", "weak", "too_small", "others_auc", "p", "p_adjusted")
    return {name: getattr(segment, name) for name in (*names, "restates", "mean_score")} | {
        "confusion": asdict(own.counts),
        "metrics": _estimates(own.measure([PREVALENCE, SHARE_FLAGGED, *result.parameters.metrics])),
    }


def _gaps(segment: Segment, breakdown: Breakdown) -> dict[str, Any]:
    gaps = breakdown.gaps.get(segment.value)
    return {
        "reference": segment is breakdown.reference,
        "gaps": gaps and {key: as_record(gap) for key, gap in gaps.items()},
    }


def _class_model(result: ClassResult) -> dict[str, Any]:
    model, rightness, counts = result.model, result.thresholded, result.assessment.counts
    support = model.matrix.sum(axis=1).tolist()
    kept = {
        "kept": counts.flagged,
        "to_a_person": counts.passed,
        "accuracy": _estimate(rightness.metric("precision", result.threshold)),
    }
    return {
        "matrix": model.matrix.to_numpy().tolist(),
        "metrics": _estimates(model.metrics()),
        "per_class": [
            {"class": name, "support": cases, "metrics": _estimates(estimates)}
            for (name, estimates), cases in zip(model.per_class.items(), support, strict=True)
        ],
        "confident": kept if rightness.has_scores else None,
        "segments": [],
    }


def _label_model(results: Results, result: LabelResult) -> dict[str, Any]:
    model, unseen = result.model, result.out_of_sample
    tested = {k: own.confirming[result.name].confirmation for k, own in results.per_label.items()}
    verdicts = {label: found for label, found in tested.items() if found is not None}

    def of_label(at: int) -> dict[str, Any]:
        own = result.each[label := model.labels[at]]
        rates = unseen and {rate.key: unseen.of_label(at, rate) for rate in RATES}
        return {
            "label": label,
            "rows": own.observed.ranking.sample.cases,
            "support": own.assessment.counts.positives,
            "threshold": own.threshold if model.has_scores else None,
            "flags_nobody": own.rule.threshold == NOBODY,
            "confusion": asdict(own.assessment.counts),
            "metrics": _estimates(own.metrics | result.by_label[label]),
            "tuned": label in result.tuned,
            "why_not_tuned": untunable[label].cause if label in untunable else None,
            "out_of_sample": _estimates(rates) if rates else None,
            "confirmation": _confirmation(verdicts[label]) if label in verdicts else None,
        }

    untunable, _ = result.untunable, result.by_label
    return {
        "metrics": _estimates(result.metrics),
        "averaged_over": model.truth.named(model.truth.is_covered),
        "per_label": parallel_map(
            of_label, range(len(model.labels)), model.truth.has.size, "Labels"
        ),
        "out_of_sample": unseen and _estimates(unseen.metrics),
        "substitutions": [asdict(each) for each in result.tagging.substitutions(_MOST_PAIRS)],
        "confirmation": {"held": held(verdicts)} if verdicts else None,
        "segments": [],
    }


def _records(table: pd.DataFrame) -> list[dict[Any, Any]]:
    return table.to_dict("records")


def _estimates(estimates: Mapping[str, Estimate]) -> dict[str, Any]:
    return {key: _estimate(estimate) for key, estimate in estimates.items()}


def _estimate(estimate: Estimate) -> dict[str, Any]:
    always = ("value", "low", "high")
    return {k: v for k, v in asdict(estimate).items() if k in always or v is not None}
