"""The views that run in the browser: their data (the modules here) and their code (assets/)."""

import posixpath
import re
from pathlib import Path

ASSETS = Path(__file__).parent / "assets"
_IMPORT = re.compile(r'^(import [^;]*? from )"(\.[^"]+)";$', re.MULTILINE)
# Comments and indentation, which every notebook cell would carry.
_FOR_READERS = re.compile(r"/\*\*[\s\S]*?\*/|^ *//.*\n|^ +", re.MULTILINE)


def sources(suffix: str) -> dict[str, str]:
    """Return the text of the assets of one kind, by their paths, the shared ones first."""
    paths = sorted(ASSETS.rglob(f"*{suffix}"), key=lambda path: (len(path.parts), path))
    return {p.relative_to(ASSETS).as_posix(): p.read_text(encoding="utf-8") for p in paths}


def styles(*folders: str) -> str:
    """Return the shared styles, and those in some folders."""
    wanted = {"", *folders}
    return "\n".join(text for p, text in sources(".css").items() if posixpath.dirname(p) in wanted)


def modules(*entries: str) -> dict[str, str]:
    """Return some modules and all that they import, by names that start with "cutline/".

    They import each other by those names, as a relative import needs a folder to start from.
    """
    every, found, wanted = sources(".js"), {}, list(entries)

    def named(match: re.Match[str]) -> str:
        wanted.append(posixpath.normpath(posixpath.join(posixpath.dirname(path), match[2])))
        return f'{match[1]}"cutline/{wanted[-1]}";'

    while wanted:
        if (name := f"cutline/{(path := wanted.pop())}") not in found:
            found[name] = _IMPORT.sub(named, _FOR_READERS.sub("", every[path]))
    return found
