"""The `cutline` command's launcher."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import NoReturn


def main() -> NoReturn:
    # Application code imports `metrics` and `ui` from here, as it does under `streamlit run`.
    sys.path.insert(0, str(Path(__file__).resolve().parent))
    from cli.main import run  # noqa: PLC0415

    status = run(sys.argv[1:])
    for stream in filter(None, (sys.stdout, sys.stderr)):
        with suppress(OSError):
            stream.flush()
    # Arrow's threads may still hold a file's bytes, and abort if Python shuts down under them.
    os._exit(status)


if __name__ == "__main__":
    main()
