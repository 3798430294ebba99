"""A view as HTML that needs no kernel, and the script of the widget that takes its place."""

import secrets
from functools import cache
from typing import Any

from .. import live
from ..report.markup import TEMPLATES


@cache
def _parts() -> dict[str, Any]:
    return {
        "loader": live.sources(".js")["notebook/load.js"],
        "modules": live.modules("notebook/cell.js"),
        "styles": live.styles("notebook"),
    }


def standalone(view_id: str, scene: dict[str, Any], answer: str) -> str:
    """`answer` stands where scripts do not run."""
    return TEMPLATES.get_template("cell.html").render(
        _parts(), view_id=view_id, holder=secrets.token_hex(8), scene=scene, answer=answer
    )


def widget_script() -> str:
    return TEMPLATES.get_template("widget.js.jinja").render(_parts())
