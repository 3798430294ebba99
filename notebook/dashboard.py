"""The full dashboard on a notebook's data, in a process of its own."""

import atexit
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pyarrow import parquet

from cutline.analysis.option_text import as_arguments, differences
from cutline.analysis.spec import DEFAULTS, Spec
from cutline.metrics.errors import InputError, quote
from cutline.readers import Table

_LAUNCHER = Path(__file__).resolve().parents[1] / "__main__.py"
_START_SECONDS, _STOP_SECONDS = 300, 5


@dataclass(frozen=True)
class Source:
    """The table or the path that a view was made from, and any file of true labels."""

    data: Table | str
    truth: str | None = None

    @property
    def files(self) -> dict[str, str | None]:
        path = self.data if isinstance(self.data, str) else None
        return {"its own data": path, "its own true labels": self.truth}


class Dashboard:
    """A server on this machine only, until `stop` is called or Python ends. `url` has the token."""

    def __init__(self, source: Source, spec: Spec, *, open_browser: bool) -> None:
        # The command has read its file by the time that it prints its address.
        with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as complaints:
            path = source.data
            if isinstance(path, Table):
                parquet.write_table(path.cells, path := f"{folder}/notebook.parquet")
            words = [str(Path(path).absolute()), *as_arguments(spec, differences(spec, DEFAULTS))]
            words += [f"--labels-from={source.truth}"] if source.truth else []
            words += ["--no-browser"] if not open_browser else []
            self._process = subprocess.Popen(
                [sys.executable, str(_LAUNCHER), *words],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=complaints,
            )
            atexit.register(self.stop)
            self.url = self._printed_address()
            if not self.url:
                self.stop()
                complaints.seek(0)
                said = complaints.read().decode(errors="replace").strip()[-500:]
                raise InputError(f"The dashboard did not start: {quote(said, 500)}")

    def _printed_address(self) -> str:
        """Read the address from a pipe, since every user can read a process's arguments."""
        assert self._process.stdout is not None
        patience = threading.Timer(_START_SECONDS, self._process.kill)
        patience.start()
        try:
            lines = (line.decode(errors="replace").strip() for line in self._process.stdout)
            return next((line for line in lines if line.startswith(("http://", "https://"))), "")
        finally:
            patience.cancel()

    def stop(self) -> None:
        """End the server."""
        # It is asked first, so that it can delete the file that opened the browser.
        with self._process as process:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(_STOP_SECONDS)
            process.kill()

    def __repr__(self) -> str:
        return f"Cutline's dashboard is at {self.url}"

    def _repr_html_(self) -> str:
        return f'Cutline’s dashboard is at <a href="{self.url}" target="_blank">{self.url}</a>'
