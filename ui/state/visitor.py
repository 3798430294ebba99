"""Telling browsers apart, by a cookie. Nothing in the address leads to anyone's data."""

import re
import secrets
from dataclasses import dataclass

import streamlit as st

from .. import ASSETS

COOKIE = "cutline"
_TOKEN = re.compile(r"([0-9a-f]{32})\.[0-9a-f]{16}")
_SCRIPT = (ASSETS / "visitor_component.js").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Visitor:
    """`id` is the browser's, `token` this tab's, and `previous` that of the tab before it."""

    id: str
    token: str
    previous: str | None


def identify() -> Visitor:
    found = _TOKEN.fullmatch(str(st.context.cookies.get(COOKIE)))
    browser = found[1] if found else secrets.token_hex(16)
    return Visitor(browser, f"{browser}.{secrets.token_hex(8)}", found[0] if found else None)


def set_cookie(visitor: Visitor, *, has_link: bool) -> None:
    """Also takes a link out of the address. Streamlit's own way would leave it in the history."""
    component = st.components.v2.component("cutline_visitor", js=_SCRIPT, isolate_styles=False)
    component(key="visitor", data={"name": COOKIE, "token": visitor.token, "hasLink": has_link})
