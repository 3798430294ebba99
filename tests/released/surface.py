"""What programs can be written against, as lines of text that two releases can compare.

`python tests/released/surface.py` prints the lines of this checkout, for a release to record.
"""

import contextlib
import dataclasses
import inspect
import io
import json
import re
from importlib import import_module

PACKAGES = ("", "decision", "experiments", "multiclass", "plots", "trust", "warehouse")
RUNS = {
    "binary": "--demo churn --preset churn --optimize cost --max-flagged 2000 --segment region",
    "undefined": "--demo imbalanced --cost-fn 1",
    "multiclass": "--demo digits",
}


def _arguments(path, function):
    """A line for each argument: its place if it has one, and its default if it has one."""
    with contextlib.suppress(TypeError, ValueError):
        for place, argument in enumerate(inspect.signature(function).parameters.values()):
            at = "keyword" if argument.kind is argument.KEYWORD_ONLY else place
            yield f"{path}({argument.name}: {at})"
            if isinstance(argument.default, str | int | float | None):
                yield f"{path}({argument.name} = {argument.default!r})"


def required_arguments(path):
    """Of the function or class at a path that `names` gave."""
    package, _, name = path.partition(":")
    found = import_module(f"cutline.{package}")
    for step in name.split("."):
        found = getattr(found, step)
    return [
        argument.name
        for argument in inspect.signature(found).parameters.values()
        if argument.default is argument.empty and argument.kind is not argument.VAR_KEYWORD
    ]


def _members(path, owner):
    fields = dataclasses.fields(owner) if dataclasses.is_dataclass(owner) else ()
    assigned = re.findall(r"self\.([a-z]\w*)(?=[,:]| =)", _initialiser(owner))
    for name in sorted({*dir(owner), *(field.name for field in fields), *assigned}):
        if not name.startswith("_") and not hasattr(ValueError, name):
            yield f"{path}.{name}"
            if inspect.isfunction(member := getattr(owner, name, None)):
                yield from _arguments(f"{path}.{name}", member)


def _initialiser(owner):
    return "" if dataclasses.is_dataclass(owner) else inspect.getsource(owner.__init__)


def names():
    for package in (f"metrics.{name}".rstrip(".") for name in PACKAGES):
        module = import_module(f"cutline.{package}")
        for name in module.__all__:
            path, value = f"{package}:{name}", getattr(module, name)
            yield path
            if isinstance(value, dict):
                yield from (f"{path}[{key}]" for key in value)
            else:
                yield from _arguments(path, value)
            if inspect.isclass(value):
                yield from _members(path, value)


def _printed(*arguments):
    with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.suppress(SystemExit):
        import_module("cutline.cli.main").run(arguments)
    return out.getvalue()


def flags():
    for command in ([], ["evaluate"], ["report"]):
        listed = re.findall(r"^  (-.*?)(?:  |$)", _printed(*command, "--help"), re.M)
        for flag in re.findall(r"(?<![\w-])--?[a-z][a-z-]*", " ".join(listed)):
            yield " ".join(["cutline", *command, flag])


def routes():
    yield from (f"/{name}" for name in import_module("cutline.ui.navigation").ENTRIES)
    yield from (f"/?demo={name}" for name in import_module("cutline.demos").DEMOS)


def _keys(path, node):
    for child in node if isinstance(node, list) else ():
        yield from _keys(f"{path}[]", child)
    for key, child in node.items() if isinstance(node, dict) else ():
        yield f"{path}.{key}"
        yield from _keys(f"{path}.{key}", child)


def json_keys():
    for name, options in RUNS.items():
        yield from _keys(name, json.loads(_printed("evaluate", *options.split(), "--json")))


KINDS = {"names": names, "flags": flags, "routes": routes, "json_keys": json_keys}

if __name__ == "__main__":
    print(json.dumps({kind: sorted(set(lines())) for kind, lines in KINDS.items()}, indent=0))
