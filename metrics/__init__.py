"""The arithmetic: judge a classifier from its labels and scores. docs/library.md is the guide."""

from .calibration import Calibration
from .catalogue import CATALOGUE
from .comparison.binary import compare
from .comparison.multilabel import compare_labels
from .confusion import Confusion
from .costs import Costs
from .decision.decision import Decision, decide
from .errors import InputError, Note
from .evaluation import evaluate
from .intervals import Estimate
from .model import Model
from .multiclass.evaluation import evaluate_classes
from .multiclass.model import ClassModel
from .multilabel.evaluation import evaluate_labels
from .multilabel.model import LabelModel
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
    "LabelModel",
    "Model",
    "Note",
    "cases_needed",
    "compare",
    "compare_labels",
    "decide",
    "evaluate",
    "evaluate_classes",
    "evaluate_labels",
    "f_beta",
    "partial_auc",
    "segments",
]
