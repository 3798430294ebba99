"""The arithmetic: judge a classifier from its labels and scores. docs/library.md is the guide."""

from .calibration import Calibration
from .catalogue import CATALOGUE
from .comparison.binary import compare
from .confusion import Confusion
from .costs import Costs
from .decision.decision import Decision, decide
from .errors import InputError, Note
from .evaluation import evaluate
from .intervals import Estimate
from .model import Model
from .multiclass.evaluation import evaluate_classes
from .multiclass.model import ClassModel
from .parametric import f_beta, partial_auc
from .planning import cases_needed
from .segmentation.segments import segments

__all__ = [
    "CATALOGUE",
    "Calibration",
    "ClassModel",
    "Confusion",
    "Costs",
    "Decision",
    "Estimate",
    "InputError",
    "Model",
    "Note",
    "cases_needed",
    "compare",
    "decide",
    "evaluate",
    "evaluate_classes",
    "f_beta",
    "partial_auc",
    "segments",
]
