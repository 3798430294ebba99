"""The views that run in the browser: their data (the modules here) and their code (assets/)."""

from pathlib import Path

ASSETS = Path(__file__).parent / "assets"


def sources(suffix: str) -> dict[str, str]:
    """The text of the assets of one kind, by their paths, the shared ones first."""
    paths = sorted(ASSETS.rglob(f"*{suffix}"), key=lambda path: (len(path.parts), path))
    return {p.relative_to(ASSETS).as_posix(): p.read_text(encoding="utf-8") for p in paths}


def styles() -> str:
    return "\n".join(sources(".css").values())
