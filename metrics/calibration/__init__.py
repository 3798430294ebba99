"""Whether scores can be read as probabilities, and recalibrating them."""

import pandas as pd

from cutline.metrics.catalogue import BRIER, ECE, LOG_LOSS
from cutline.metrics.core.display import Displayed
from cutline.metrics.errors import printable
from cutline.metrics.intervals import frame_of

from .reliability import Reliability
from .wording import verdict


class Calibration(Reliability, Displayed):
    """A model's scores, judged as probabilities. With `logits` they are log-odds."""

    def __repr__(self) -> str:
        return printable(f"<Calibration of {self.model.name!r}: {self._caption()}>")

    def to_frame(self) -> pd.DataFrame:
        """Return the three losses, the slope and the intercept, each with any 95% interval."""
        losses = {loss.key: self.model.metric(loss) for loss in (BRIER, LOG_LOSS, ECE)}
        return frame_of(losses | {"slope": self.slope, "intercept": self.intercept})

    def _caption(self) -> str:
        return verdict(self)
