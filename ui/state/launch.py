"""What `cutline` was started with, handed from the command to the server in the same process."""

from dataclasses import dataclass

from cutline.metrics.analysis.dataset import Dataset
from cutline.metrics.analysis.saved import SavedAnalysis
from cutline.metrics.analysis.spec import DEFAULTS, Spec

LAUNCH_FILE = "launch-file"


@dataclass(frozen=True)
class Launch:
    """Every new visitor starts from this. An analysis without a dataset waits for an upload."""

    dataset: Dataset | None = None
    spec: Spec = DEFAULTS
    saved: SavedAnalysis | None = None

    @property
    def source(self) -> str | None:
        """The dataset's key in the store."""
        if self.dataset is None:
            return None
        named = self.dataset.provenance
        return named.demo if named.demo and named.labels_from is None else LAUNCH_FILE


current = Launch()
