"""The dashboard's own scripts, in a form that one file can carry."""

import base64
import posixpath
import re
from pathlib import Path

import plotly

from .. import live
from .markup import FOLDER

_IMPORT = re.compile(r'^(import .* from )"(\.[^"]+)";$', re.MULTILINE)


def import_map() -> dict[str, dict[str, str]]:
    """Each module as a data address. A relative import cannot start from one, so all get names."""

    def address(path: str, source: str) -> str:
        def named(match: re.Match[str]) -> str:
            target = posixpath.normpath(posixpath.join(posixpath.dirname(path), match[2]))
            return f'{match[1]}"cutline/{target}";'

        encoded = base64.b64encode(_IMPORT.sub(named, source).encode()).decode()
        return f"data:text/javascript;charset=utf-8;base64,{encoded}"

    sources = {p: text for p, text in live.sources(".js").items() if not p.startswith("lessons/")}
    return {"imports": {f"cutline/{path}": address(path, text) for path, text in sources.items()}}


def plotly_script() -> str:
    path = Path(plotly.__file__).parent / "package_data" / "plotly.min.js"
    return path.read_text(encoding="utf-8")


def own_styles() -> str:
    names = ("table.css", "report.css", "brief.css")
    return "\n".join((FOLDER / name).read_text(encoding="utf-8") for name in names)


def styles() -> str:
    return f"{live.styles()}\n{own_styles()}"
