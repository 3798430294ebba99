"""Puts a view from live/assets on the page. assets/live_component.js is the other end."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component

from cutline import live
from cutline.ui import ASSETS


def mount(
    module: str,
    payload: dict[str, Any],
    *,
    key: str,
    opening: str,
    answers: int = 0,
    on_wish: Callable[[], None] | None = None,
    on_cell: Callable[[], None] | None = None,
    on_export: Callable[[], None] | None = None,
) -> None:
    """Mount a view. It starts afresh when `opening` changes, and otherwise keeps its state."""
    script = _sources()[0]
    component = st.components.v2.component(
        "cutline_live",
        html='<div class="cl-holder">\n</div>',
        css=styles(),
        js=script,
        # The app's own styles, for print among others, must reach the view.
        isolate_styles=False,
    )
    component(
        key=key,
        data={
            "payload": payload,
            "opening": opening,
            "answers": answers,
            "hasHost": on_wish is not None,
            "hasRows": on_cell is not None,
            "hasExport": on_export is not None,
            "viewUrl": address_of(module),
        },
        on_wish_change=on_wish or (lambda: None),
        on_cell_change=on_cell or (lambda: None),
        on_export_change=on_export or (lambda: None),
    )


def styles() -> str:
    return _sources()[1]


def address_of(module: str) -> str:
    """Return where the browser finds a module of live/assets."""
    return f"{_serve(live.ASSETS, f'view_{_sources()[2]}')}/{module}.js"


def _serve(folder: Path, name: str) -> str:
    """Return the address of a folder that this server hands out, so that no CDN is needed.

    Declaring a version 1 component does that, without ever mounting it.
    """
    return f"./component/{declare_component(name, path=folder).name}"


@cache
def _sources() -> tuple[str, str, str]:
    """Return the component's script and styles, and a version that defeats stale caches."""
    script = (ASSETS / "live_component.js").read_text(encoding="utf-8")
    version = hashlib.sha256("".join(live.sources(".js").values()).encode()).hexdigest()[:12]
    return script, live.styles("lessons"), version
