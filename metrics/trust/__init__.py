"""Can a model be trusted: against its rivals, as probabilities, and in every segment."""

from .calibration import Calibration
from .comparison import compare
from .difference import Difference
from .segments import Segment, segments

__all__ = ["Calibration", "Difference", "Segment", "compare", "segments"]
