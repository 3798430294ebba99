import pytest

from scripts import driving


@pytest.fixture(scope="module")
def browser():
    with driving.chromium() as chromium:
        yield chromium
