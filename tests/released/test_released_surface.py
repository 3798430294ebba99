"""Whatever was released keeps its name. Add to surface.json at a release, and never take away."""

import json
import re
from pathlib import Path

import pytest
from surface import KINDS, required_arguments

RELEASED = json.loads(Path(__file__).with_name("surface.json").read_text("utf-8"))


@pytest.mark.parametrize("kind", KINDS)
def test_nothing_that_was_released_is_gone(kind):
    assert sorted(set(RELEASED[kind]) - set(KINDS[kind]())) == []


def test_no_released_call_needs_a_new_argument():
    arguments = {}
    for line in RELEASED["names"]:
        if found := re.fullmatch(r"(.+)\((\w+): \w+\)", line):
            arguments.setdefault(found[1], set()).add(found[2])
    assert "y_true" in arguments["metrics:evaluate"]
    for path, released in arguments.items():
        assert set(required_arguments(path)) <= released, path
