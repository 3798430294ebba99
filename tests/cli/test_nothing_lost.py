"""A file is written whole or not at all, never over an input, and a failure names its cause."""

import errno
import html
import os
import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from cutline.metrics.warehouse import count_predictions
from scripts.driving import ROOT

ROWS = "actual,score\n1,0.9\n0,0.3\n1,0.4\n0,0.6\n"


@pytest.fixture
def full_disk(monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", fail)


@pytest.mark.parametrize("flags", [("report", "-o"), ("evaluate", "--save")])
def test_a_failed_write_leaves_the_old_file(cutline, full_disk, flags):
    Path("old").write_text("before")
    outcome = cutline(flags[0], "rows.csv", flags[1], "old", rows=ROWS)
    assert (outcome.status, "No space left" in outcome.err) == (2, True)
    assert {path.name: path.read_text() for path in Path().iterdir()} == {
        "rows.csv": ROWS,
        "old": "before",
    }


def test_so_does_a_failed_save_of_counts(full_disk, tmp_path):
    (path := tmp_path / "counts.csv").write_text("before")
    counted = count_predictions(pd.DataFrame({"y": [0, 1], "p": [0.2, 0.7]}), "y", "p")
    with pytest.raises(OSError, match="No space"):
        counted.save(path)
    assert path.read_text() == "before"


@pytest.mark.parametrize("link", [Path.hardlink_to, Path.symlink_to])
@pytest.mark.parametrize("source", ["parts/part-0.csv", "parts"])
def test_no_link_leads_over_an_input(cutline, link, source):
    Path("parts").mkdir()
    Path("parts/part-0.csv").write_text(ROWS)
    link(Path("out.html"), "parts/part-0.csv")
    assert "would overwrite" in cutline("report", source, "-o", "out.html").err
    assert Path("parts/part-0.csv").read_text() == ROWS


@pytest.mark.parametrize(("redirect", "cause"), [(">/dev/full", "No space"), (">&-", "is closed")])
def test_standard_output_may_be_full_or_closed(redirect, cause):
    command = f'"$0" -m cutline evaluate --demo ranking {redirect}'
    done = subprocess.run(
        ["sh", "-c", command, sys.executable], cwd=ROOT, capture_output=True, text=True
    )
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert cause in done.stderr


def test_the_reports_command_has_no_escape_and_still_means_the_same(cutline):
    word = "it's\x1b[2J\x9b"
    cutline("report", "rows.csv", "--case-word", word, rows=ROWS)
    [shown] = re.findall("<pre>(cutline .*)</pre>", Path("report.html").read_text())
    command = html.unescape(shown)
    assert command.isprintable()
    echoed = subprocess.check_output(["bash", "-c", f"printf '%s\\n' {command}"])
    assert word in echoed.decode().split("\n")
