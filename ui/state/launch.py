"""What `cutline` was started with, handed from the command to the server in the same process."""

import secrets
from dataclasses import dataclass

from cutline.analysis.dataset import Dataset
from cutline.analysis.saved import SavedAnalysis
from cutline.analysis.spec import DEFAULTS, Spec

LAUNCH_FILE = "launch-file"
TOKEN = secrets.token_hex(24)


@dataclass(frozen=True)
class Launch:
    """What a visitor with the token starts from. An analysis with no data waits for an upload."""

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

    @property
    def is_empty(self) -> bool:
        return self.dataset is None and self.saved is None

    @property
    def is_private(self) -> bool:
        """A demo with flags is not: every user can read a command's flags."""
        return self.source == LAUNCH_FILE or self.saved is not None


def is_token(text: str) -> bool:
    return secrets.compare_digest(text.encode(errors="replace"), TOKEN.encode())


current = Launch()
