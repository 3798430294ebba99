"""Turning away what a page of another site sends.

Streamlit's own check trusts every port of this machine, where another user's page may be, and asks
an outside host for the machine's address before it refuses. It never gets that far behind this one.
"""

from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

_REFUSAL = PlainTextResponse("Cutline answers only its own pages.", status_code=403)


def refuse_foreign_pages(app: ASGIApp) -> ASGIApp:
    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or _is_own(Headers(scope=scope)):
            await app(scope, receive, send)
        else:
            await (_REFUSAL if scope["type"] == "http" else WebSocketClose())(scope, receive, send)

    return guarded


def _is_own(headers: Headers) -> bool:
    if (origin := headers.get("origin")) is None:
        return True
    try:
        is_same = urlsplit(origin).netloc == headers.get("host")
    except ValueError:
        return False
    return is_same or origin in st.get_option("server.corsAllowedOrigins")
