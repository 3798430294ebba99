"""The names of the cookies. A host's ports share them, so what is one server's names its port."""

import re
import secrets
from collections.abc import Mapping

BROWSER = "cutline-browser"
# What they lead to goes much sooner: an upload when it is left unused, a token with its server.
SECONDS = 30 * 24 * 3600


def browser_id(cookies: Mapping[str, str]) -> str:
    """Return the browser's id, or a new one."""
    sent = str(cookies.get(BROWSER))
    return sent if re.fullmatch(r"[0-9a-f]{32}", sent) else secrets.token_hex(16)


def token_name(host: str) -> str:
    return f"cutline-token{_port(host)}"


def tab_name(host: str) -> str:
    return f"cutline-tab{_port(host)}"


def _port(host: str) -> str:
    """Return the port as the browser knows it, since two tunnels may lead to the same port."""
    found = re.search(r":([0-9]+)\Z", host)
    return f"-{found[1]}" if found else ""
