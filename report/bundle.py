"""The dashboard's own scripts, in a form that one file can carry."""

import base64

from cutline import live

from .markup import FOLDER


def import_map(*entries: str) -> dict[str, dict[str, str]]:
    """Return each module as a data address."""
    start = "data:text/javascript;charset=utf-8;base64,"
    found = live.modules(*entries).items()
    return {"imports": {name: start + base64.b64encode(js.encode()).decode() for name, js in found}}


def own_styles() -> str:
    names = ("table.css", "report.css", "brief.css")
    return "\n".join((FOLDER / name).read_text(encoding="utf-8") for name in names)


def styles() -> str:
    return f"{live.styles()}\n{own_styles()}"
