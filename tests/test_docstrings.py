"""The examples in the source, run under the modules' own names."""

import doctest
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
WITH_EXAMPLES = [
    ".".join(["cutline", *path.relative_to(ROOT).with_suffix("").parts]).removesuffix(".__init__")
    for folder in (
        "metrics",
        "readers",
        "analysis",
        "writers",
        "production",
        "present",
        "live",
        "notebook",
    )
    for path in sorted((ROOT / folder).rglob("*.py"))
    if ">>> " in path.read_text("utf-8")
]


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_the_examples_hold(name):
    result = doctest.testmod(import_module(name), optionflags=doctest.ELLIPSIS)
    assert result.attempted > 0
    assert result.failed == 0
