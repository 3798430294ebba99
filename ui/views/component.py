"""Puts a view from live/assets on the page. assets/live_component.js is the other end."""

from collections.abc import Callable
from functools import cache
from typing import Any

import streamlit as st

from cutline import live
from cutline.ui import ASSETS

from . import head_start

_IMPORT = 'import { load } from "../../live/assets/load.js";'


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
    component = st.components.v2.component(
        "cutline_live",
        html='<div class="cl-holder">\n</div>',
        css=styles(),
        js=script("live_component"),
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
            "code": code_of(module),
        },
        on_wish_change=on_wish or (lambda: None),
        on_cell_change=on_cell or (lambda: None),
        on_export_change=on_export or (lambda: None),
    )
    head_start.end()


@cache
def styles() -> str:
    return live.styles("lessons")


@cache
def script(name: str) -> str:
    """Return a component's script, with the loader in place of the line that imports it."""
    own = (ASSETS / f"{name}.js").read_text(encoding="utf-8")
    return own.replace(_IMPORT, live.sources(".js")["load.js"])


@cache
def code_of(module: str) -> dict[str, Any]:
    """Return a module of live/assets with all that it imports, for the loader."""
    return {"sources": live.modules(f"{module}.js"), "entry": f"cutline/{module}.js"}
