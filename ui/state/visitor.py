"""Telling browsers apart, by a cookie. Nothing in the address leads to anyone's data."""

import re
import secrets
from dataclasses import dataclass

import streamlit as st

from .. import ASSETS
from .store import KEPT_SECONDS

COOKIE = "cutline"
_TOKEN = re.compile(r"(([0-9a-f]{32})\.[0-9a-f]{16})(\.upload)?")
_SCRIPT = (ASSETS / "visitor_component.js").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Visitor:
    """`id` is the browser's, `token` this tab's, and `previous` that of the tab before it.

    `had_upload` says that that tab showed an upload, which the cookie alone knows after a restart.
    """

    id: str
    token: str
    previous: str | None
    had_upload: bool = False


def identify() -> Visitor:
    found = _TOKEN.fullmatch(str(st.context.cookies.get(COOKIE)))
    previous, browser, upload = found.groups() if found else (None, secrets.token_hex(16), None)
    return Visitor(str(browser), f"{browser}.{secrets.token_hex(8)}", previous, bool(upload))


def set_cookie(visitor: Visitor, *, has_link: bool, has_upload: bool) -> None:
    """Also takes a link out of the address. Streamlit's own way would leave it in the history."""
    component = st.components.v2.component("cutline_visitor", js=_SCRIPT, isolate_styles=False)
    token = visitor.token + ".upload" * has_upload
    # It outlasts the upload, so that a visitor who comes back late is told what became of it.
    data = {"name": COOKIE, "token": token, "seconds": 3 * KEPT_SECONDS, "hasLink": has_link}
    component(key="visitor", data=data, on_reconnected_change=lambda: None)
