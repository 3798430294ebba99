"""A command that is stopped leaves nothing behind, and one that takes long says so."""

import os
import pty
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from cutline.metrics.core.progress import listening
from cutline.metrics.core.threads import parallel_map

ROWS = "actual,score,fold\n" + "".join(f"{n % 2},{n / 60 + n % 2 / 9},{n % 3}\n" for n in range(50))
# The command, held up while its output is half written.
STALLED = """
import os, sys, time
from cutline import __main__
from cutline.cli import status
status.QUIET_SECONDS = 0
os.fsync = lambda _: (print("writing", flush=True), time.sleep(60))
__main__.main()
"""


def stalled_apply(cutline, **streams):
    assert cutline("evaluate", "rows.csv", "--save", "rule.json", rows=ROWS).status == 0
    arguments = "apply", "rows.csv", "--analysis", "rule.json", "-o", "decided.csv"
    command = [sys.executable, "-c", STALLED, *arguments]
    # A background job inherits a Ctrl-C that is ignored.
    heed = lambda: [signal.signal(n, signal.SIG_DFL) for n in (signal.SIGINT, signal.SIGHUP)]  # noqa: E731
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, preexec_fn=heed, **streams)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_stopped_command_says_nothing_and_leaves_no_rows(cutline, tmp_path, stop):
    with stalled_apply(cutline, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline() == "writing\n"
        assert list(tmp_path.glob(".*.partial"))
        process.send_signal(stop)
        assert process.communicate() == ("", "")
    assert process.returncode == -stop
    assert {path.name for path in tmp_path.iterdir()} == {"rows.csv", "rule.json"}


def test_a_terminal_sees_the_progress_and_gets_its_cursor_back(cutline):
    screen, terminal = pty.openpty()
    with stalled_apply(cutline, stderr=terminal, env=os.environ | {"TERM": "xterm"}) as process:
        os.close(terminal)
        shown = b""
        while b"Writing the decisions" not in shown:
            shown += os.read(screen, 1000)
        process.terminate()
        with suppress(OSError):
            while more := os.read(screen, 1000):
                shown += more
    os.close(screen)
    assert shown.count(b"\x1b[?25l") == shown.count(b"\x1b[?25h") == 1


@pytest.mark.parametrize("rows", [1, 10**6])
def test_work_on_one_thread_or_several_is_counted_as_it_is_done(rows):
    heard = []
    with listening(lambda *news: heard.append(news)):
        assert parallel_map(abs, [-1, -2], rows, "Folds") == [1, 2]
    assert heard == [("Folds: 1 of 2", 0.5), ("Folds: 2 of 2", 1)]
