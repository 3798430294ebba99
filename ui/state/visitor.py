"""Telling browsers and their tabs apart, by cookies. A copied address leads to no one's data."""

import re
import secrets
from dataclasses import dataclass

import streamlit as st

from cutline.ui import ASSETS

from . import cookies, launch
from .store import KEPT_SECONDS

_TAB = re.compile(r"([0-9a-f]{16})(\.upload)?")
_SCRIPT = (ASSETS / "visitor_component.js").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Visitor:
    """A visitor: the browser's `id`, the id of this `tab`, and that of the `previous` tab.

    `had_upload` says that that tab showed an upload, which the cookie alone knows after a restart.
    """

    id: str
    has_token: bool
    tab: str
    previous: str | None
    had_upload: bool

    def key(self, tab: str | None) -> str:
        """Return a tab's key. Scripts can read its cookie, so that alone must not suffice."""
        return f"{self.id}.{self.has_token}.{tab}"


def identify() -> Visitor:
    sent, host = st.context.cookies, _host()
    has_token = launch.is_token(str(sent.get(cookies.token_name(host))))
    found = _TAB.fullmatch(str(sent.get(cookies.tab_name(host))))
    previous, upload = found.groups() if found else (None, None)
    tab = secrets.token_hex(8)
    return Visitor(cookies.browser_id(sent), has_token, tab, previous, bool(upload))


def set_cookie(visitor: Visitor, *, has_link: bool, has_upload: bool) -> None:
    """Set the tab's cookie.

    Also takes a link out of the address. Streamlit's own way would leave it in the history.
    """
    component = st.components.v2.component("cutline_visitor", js=_SCRIPT, isolate_styles=False)
    name, tab = cookies.tab_name(_host()), visitor.tab + (".upload" if has_upload else "")
    # It outlasts the upload, so that a visitor who comes back late is told what became of it.
    data = {"name": name, "tab": tab, "seconds": 3 * KEPT_SECONDS, "hasLink": has_link}
    component(key="visitor", data=data, on_reconnected_change=lambda: None)


def _host() -> str:
    return str(st.context.headers.get("Host"))
