"""The figures that need more than a model, and `plots` for those that do not.

Each module is imported on first use, so that a terminal, which draws none, need not load Plotly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

_OF_A_MODEL = {"plots": "cutline.metrics.plots", "matrix": "cutline.metrics.plots.matrix"}

if TYPE_CHECKING:
    from cutline.metrics import plots as plots
    from cutline.metrics.plots import matrix as matrix

    from . import calibration as calibration
    from . import classes as classes
    from . import confirming as confirming
    from . import decision as decision
    from . import labels as labels
    from . import segments as segments
else:

    def __getattr__(name: str) -> object:
        if name.startswith("_"):
            raise AttributeError(name)
        return import_module(_OF_A_MODEL.get(name, f"{__name__}.{name}"))
