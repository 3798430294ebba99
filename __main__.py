"""The `cutline` command's launcher."""

import os
import sys
from contextlib import suppress
from typing import NoReturn

from cutline.cli.main import run


def main() -> NoReturn:
    status = run(sys.argv[1:])
    for stream in filter(None, (sys.stdout, sys.stderr)):
        with suppress(OSError):
            stream.flush()
    # Arrow's threads may still hold a file's bytes, and abort if Python shuts down under them.
    os._exit(status)


if __name__ == "__main__":
    main()
