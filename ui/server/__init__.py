"""What runs around Streamlit: at the start, and on each request."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.middleware import Middleware

from cutline.ui import internals

from . import address, admission, origins, transfers

# Streamlit has no setting that a user's environment cannot override.
PINNED = {"server.enableCORS": True, "server.enableXsrfProtection": True}
MIDDLEWARE = [
    Middleware(origins.refuse_foreign_pages),
    Middleware(admission.set_cookies),
    Middleware(transfers.queue_uploads),
    Middleware(transfers.expire_downloads),
]


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    """Pin the settings and announce the address, after the port opens and before any request."""
    internals.keep_private()
    internals.override(PINNED)
    with address.announced():
        yield
