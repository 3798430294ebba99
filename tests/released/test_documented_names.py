"""The flags, routes and JSON keys that the manual has shown stay."""

import json
import re
from pathlib import Path

import pytest

from cutline.demos import DEMOS
from cutline.ui.navigation import ENTRIES

DOCUMENTED = json.loads(Path(__file__).with_name("documented.json").read_text("utf-8"))
RUNS = {
    "binary": "--demo churn --preset churn --optimize cost --max-flagged 2000 --segment region",
    "undefined": "--demo imbalanced --cost-fn 1",
    "multiclass": "--demo digits",
}


def keys_in(node, path=""):
    for child in node if isinstance(node, list) else ():
        yield from keys_in(child, f"{path}[]")
    for key, child in node.items() if isinstance(node, dict) else ():
        yield f"{path}.{key}"[1:]
        yield from keys_in(child, f"{path}.{key}")


@pytest.mark.parametrize("run", RUNS)
def test_no_key_of_the_json_is_gone(cutline, run):
    found = cutline("evaluate", *RUNS[run].split(), "--json").json
    assert set(DOCUMENTED["json_keys"][run]) - set(keys_in(found)) == set()


def test_no_flag_is_gone(cutline):
    listed = {
        " ".join(["cutline", *command, flag])
        for command in ([], ["evaluate"], ["report"])
        for flag in re.findall(r"(?<![\w-])--?[a-z][a-z-]*", cutline(*command, "--help").out)
    }
    assert set(DOCUMENTED["flags"]) - listed == set()


def test_no_route_is_gone():
    routes = {*(f"/{name}" for name in ENTRIES), *(f"/?demo={name}" for name in DEMOS)}
    assert set(DOCUMENTED["routes"]) - routes == set()
