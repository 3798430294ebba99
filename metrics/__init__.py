"""Judge a classifier from its predictions. docs/library.md is the guide.

The names are imported on first use, so that `cutline --help` does not wait for NumPy.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .catalogue import CATALOGUE
    from .confusion import Confusion
    from .costs import Costs
    from .decision import Decision, decide
    from .errors import InputError, Note
    from .evaluation import evaluate
    from .model import Model, metrics_of_counts
    from .multiclass import ClassModel, evaluate_classes
    from .notebook import View, classifier, show
    from .trust import Calibration, compare
    from .trust.segments import segments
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
    "View",
    "classifier",
    "compare",
    "decide",
    "evaluate",
    "evaluate_classes",
    "metrics_of_counts",
    "segments",
    "show",
]
_HOMES = ("errors", "model", "evaluation", "decision", "trust", "multiclass", "notebook")

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in _HOMES:
            return import_module(f".{name}", __name__)
        for home in _HOMES if name in __all__ else ():
            if name in vars(module := import_module(f".{home}", __name__)):
                return vars(module)[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
