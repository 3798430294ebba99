"""The `cutline` command's launcher."""

import gc
import os
import signal
import sys
from contextlib import suppress
from typing import NoReturn

_STOPPING = ("SIGINT", "SIGTERM", "SIGHUP")


def main() -> NoReturn:
    received: list[int] = []

    def stop(number: int, _: object) -> NoReturn:
        """Unwind, so that half-written and temporary files are deleted."""
        received.append(number)
        raise KeyboardInterrupt

    for each in signal.Signals:
        if each.name in _STOPPING and signal.getsignal(each) != signal.SIG_IGN:
            signal.signal(each, stop)
    try:
        status = _run()
    except BaseException:
        # A library may have turned the interruption into an error of its own.
        if not received:
            raise
        # A shell's loop ends only if the signal itself ended the command.
        signal.signal(received[0], signal.SIG_DFL)
        signal.raise_signal(received[0])
        status = 128 + received[0]
    for stream in filter(None, (sys.stdout, sys.stderr)):
        with suppress(OSError):
            stream.flush()
    # Arrow's threads may still hold a file's bytes, and abort if Python shuts down under them.
    os._exit(status)


def _run() -> int:
    # Importing makes many objects and no garbage, and searching them takes a tenth of the time.
    gc.disable()
    from cutline.cli.main import run  # noqa: PLC0415

    gc.freeze()
    gc.enable()
    return run(sys.argv[1:])


if __name__ == "__main__":
    main()
