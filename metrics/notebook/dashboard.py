"""The full dashboard on a notebook's data, in a process of its own."""

import atexit
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pyarrow import parquet

from cutline.readers import Table

from ..analysis.as_text import as_arguments, differences
from ..analysis.spec import DEFAULTS, Spec
from ..errors import InputError, quote

_LAUNCHER = Path(__file__).resolve().parents[2] / "__main__.py"
_START_SECONDS = 300


@dataclass(frozen=True)
class Source:
    """The table or the path that a view was made from, and any file of true classes."""

    data: Table | str
    truth: str | None = None

    @property
    def files(self) -> dict[str, str | None]:
        path = self.data if isinstance(self.data, str) else None
        return {"its own data": path, "its own true classes": self.truth}


class Dashboard:
    """Listens on this machine only, at `url`, until `stop` is called or Python ends."""

    def __init__(self, source: Source, spec: Spec, *, open_browser: bool) -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{port}"
        # The command has read its file by the time that it listens, so the copy can then go.
        with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as complaints:
            path = source.data
            if isinstance(path, Table):
                parquet.write_table(path.cells, path := f"{folder}/notebook.parquet")
            words = [str(Path(path).absolute()), *as_arguments(spec, differences(spec, DEFAULTS))]
            words += [f"--labels-from={source.truth}"] * bool(source.truth)
            words += ["--port", str(port), *["--no-browser"] * (not open_browser)]
            self._process = subprocess.Popen(
                [sys.executable, str(_LAUNCHER), *words],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=complaints,
            )
            atexit.register(self.stop)
            if not self._comes_to_listen(port):
                self.stop()
                complaints.seek(0)
                said = complaints.read().decode(errors="replace").strip()[-500:]
                raise InputError(f"The dashboard did not start: {quote(said, 500)}")

    def _comes_to_listen(self, port: int) -> bool:
        deadline = time.monotonic() + _START_SECONDS
        while self._process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=1):
                # The command also listens for a moment at its start, to see if the port is free.
                time.sleep(0.2)
                socket.create_connection(("127.0.0.1", port), timeout=1).close()
                return True
            time.sleep(0.1)
        return False

    def stop(self) -> None:
        """Ends the server."""
        self._process.kill()
        self._process.wait()

    def __repr__(self) -> str:
        return f"Cutline's dashboard is at {self.url}"

    def _repr_html_(self) -> str:
        return f'Cutline’s dashboard is at <a href="{self.url}" target="_blank">{self.url}</a>'
