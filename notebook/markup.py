"""A view as HTML that needs no kernel, and the script of the widget that takes its place."""

import secrets
from functools import cache
from typing import Any

from cutline import live
from cutline.report.markup import TEMPLATES


@cache
def _parts() -> dict[str, Any]:
    return {
        "loader": live.sources(".js")["load.js"],
        "modules": live.modules("notebook/cell.js"),
        "styles": live.styles("notebook"),
    }


def standalone(view_id: str, scene: dict[str, Any], answer: str) -> str:
    """Return a view as HTML. `answer` stands where scripts do not run."""
    return TEMPLATES.get_template("cell.html").render(
        _parts(), view_id=view_id, holder=secrets.token_hex(8), scene=scene, answer=answer
    )


def widget_script() -> str:
    return TEMPLATES.get_template("widget.js.jinja").render(_parts())
