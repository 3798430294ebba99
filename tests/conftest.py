import json
from dataclasses import dataclass

import pytest

from cutline.cli.main import run


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """A skipped test is a failure: `make test` installs all that the tests need."""
    report = yield
    if report.skipped:
        report.outcome = "failed"
    return report


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out, parse_constant=pytest.fail)


@pytest.fixture
def cutline(capsys, tmp_path, monkeypatch):
    """Runs a command in an empty folder, after writing `files` there."""
    monkeypatch.chdir(tmp_path)

    def call(*arguments, **files):
        for name, content in files.items():
            text = content if isinstance(content, str) else content.to_csv(index=False)
            (tmp_path / f"{name}.csv").write_text(text, encoding="utf-8")
        try:
            status = run(arguments)
        except SystemExit as stop:
            status = stop.code
        return Outcome(status, *capsys.readouterr())

    return call
