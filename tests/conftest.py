import pytest


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """A skipped test is a failure: `make test` installs all that the tests need."""
    report = yield
    if report.skipped:
        report.outcome = "failed"
    return report
