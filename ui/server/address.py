"""Printing the address to open, and opening it."""

import html
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import streamlit as st

from cutline.ui.state import launch

_REDIRECT = """<!doctype html>
<meta charset="utf-8">
<meta http-equiv="refresh" content="0; url={0}">
<title>Cutline</title>
<a href="{0}">Open Cutline</a>
"""


@contextmanager
def announced() -> Iterator[None]:
    address = _address()
    with suppress(OSError):
        print(address, flush=True)
    if st.get_option("server.headless"):
        yield
    elif launch.current.is_empty:
        _open(address)
        yield
    else:
        # Every user can read a browser's arguments, and only this one can read the folder.
        with TemporaryDirectory(prefix="cutline-") as folder:
            page = Path(folder, "open.html")
            page.write_text(_REDIRECT.format(html.escape(address)), encoding="utf-8")
            _open(page.as_uri())
            yield


def _address() -> str:
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    host = st.get_option("server.address")
    host = "localhost" if host in (None, "0.0.0.0", "::") else host
    host = f"[{host}]" if ":" in host else host
    path = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    query = "" if launch.current.is_empty else f"?token={launch.TOKEN}"
    return f"{scheme}://{host}:{st.get_option('server.port')}{path}/{query}"


def _open(address: str) -> None:
    # Some browsers return only when they are closed.
    threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
