"""Results as plain data, in the shape of `cutline evaluate --json`."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any

import pandas as pd

from .analysis import Analysis
from .class_analysis import ClassAnalysis
from .decision import Decision, gains_table, ks_statistic
from .errors import Note
from .findings import Findings, Judged
from .multiclass import ClassModel
from .settings import Settings
from .trust import Calibration, Segment
from .uncertainty.intervals import Estimate

FORMAT_VERSION = 1


def to_dict(analysis: Analysis | ClassAnalysis, settings: Settings) -> dict[str, Any]:
    if isinstance(analysis, ClassAnalysis):
        return _head(analysis, "multiclass", analysis.data_notes) | {
            "positives": None,
            "positive": None,
            "classes": list(analysis.predictions.classes),
            "models": [_class_model(result.model, settings) for result in analysis.results],
            "comparisons": [],
        }
    findings = Findings(analysis, settings)
    return _head(analysis, "binary", findings.notes) | {
        "positives": analysis.positives,
        "positive": analysis.predictions.positive,
        "models": [_model(judged) for judged in findings.models],
        "comparisons": [asdict(difference) for difference in findings.comparisons],
    }


def _head(analysis: Analysis | ClassAnalysis, task: str, notes: Iterable[Note]) -> dict[str, Any]:
    return {
        "format_version": FORMAT_VERSION,
        "task": task,
        "rows": analysis.cases,
        "dropped": len(analysis.predictions.dropped),
        "label": analysis.predictions.roles.label,
        "notes": [{"code": note.code, "message": note.message} for note in notes],
    }


def _model(judged: Judged) -> dict[str, Any]:
    model, threshold = judged.model, judged.threshold
    decision, calibration = judged.decision, judged.calibration
    has_curves = model.roc_auc.value is not None
    return {
        "name": model.name,
        "threshold": threshold if model.has_scores else None,
        "confusion": asdict(model.at(threshold)),
        "metrics": _estimates(model.metrics(threshold)),
        "decision": decision and _decision(decision),
        "ks": ks_statistic(model)[0] if has_curves else None,
        "deciles": _records(gains_table(model)) if has_curves else [],
        "calibration": calibration and _calibration(calibration),
        "segments": [_segment(segment, threshold) for segment in judged.segments],
        "weak_segments": [_segment(segment, threshold) for segment in judged.weak_segments],
    }


def _decision(decision: Decision) -> dict[str, Any]:
    return asdict(decision.goal) | {
        "value": decision.value,
        "savings": _estimates(decision.savings),
        "out_of_bag": decision.stability and asdict(decision.stability),
        "cost_ratio": decision.tolerance and asdict(decision.tolerance),
        "more_capacity": [asdict(extension) for extension in decision.extensions],
    }


def _calibration(calibration: Calibration) -> dict[str, Any]:
    fits = {"slope": calibration.slope, "intercept": calibration.intercept}
    return _estimates(fits) | {
        "p": calibration.p,
        "decomposition": asdict(calibration.decomposition),
        "cost_of_trusting": calibration.cost_of_trusting,
        "bins": _records(calibration.bins()),
    }


def _segment(segment: Segment, threshold: float) -> dict[str, Any]:
    names = ("column", "value", "rows", "weak", "too_small", "others_auc", "p", "p_adjusted")
    return {name: getattr(segment, name) for name in names} | {
        "confusion": asdict(segment.model.at(threshold)),
        "metrics": _estimates(segment.metrics(threshold)),
    }


def _class_model(model: ClassModel, settings: Settings) -> dict[str, Any]:
    support, rightness = model.matrix.sum(axis=1).tolist(), model.rightness
    threshold = rightness.threshold_in_force(settings.threshold) if rightness.has_scores else None
    counts = rightness.at(threshold)
    kept = {
        "kept": counts.flagged,
        "to_a_person": counts.passed,
        "accuracy": _estimate(rightness.metric("precision", threshold)),
    }
    return {
        "name": model.name,
        "threshold": threshold,
        "matrix": model.matrix.to_numpy().tolist(),
        "metrics": _estimates(model.metrics()),
        "per_class": [
            {"class": name, "support": cases, "metrics": _estimates(estimates)}
            for (name, estimates), cases in zip(model.per_class.items(), support, strict=True)
        ],
        "confident": kept if rightness.has_scores else None,
        "segments": [],
    }


def _records(table: pd.DataFrame) -> list[dict[Any, Any]]:
    return table.to_dict("records")


def _estimates(estimates: Mapping[str, Estimate]) -> dict[str, Any]:
    return {key: _estimate(estimate) for key, estimate in estimates.items()}


def _estimate(estimate: Estimate) -> dict[str, Any]:
    always = ("value", "low", "high")
    return {k: v for k, v in asdict(estimate).items() if k in always or v is not None}
