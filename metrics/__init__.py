"""Judge a classifier from its predictions. docs/library.md is the guide.

>>> evaluate(["ham", "spam", "ham"], [0.2, 0.9, 0.6]).at(0.5)
Confusion(tp=1, fp=1, fn=0, tn=1)
"""

from .catalogue import CATALOGUE
from .confusion import Confusion
from .costs import Costs
from .decision import Decision, decide
from .errors import InputError, Note
from .evaluation import evaluate
from .model import Model, metrics_of_counts
from .multiclass import ClassModel, evaluate_classes
from .trust import Calibration, compare, segments
from .uncertainty.intervals import Estimate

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
    "compare",
    "decide",
    "evaluate",
    "evaluate_classes",
    "metrics_of_counts",
    "segments",
]
