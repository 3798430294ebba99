"""Every use of what Streamlit and Starlette do not promise to keep.

Two promises of privacy rest on these: an upload is never written to disk or kept twice, and no
outside host is asked for anything. So each is looked up by name, and a missing one stops Cutline.
"""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from functools import reduce, wraps
from importlib import import_module
from inspect import unwrap
from typing import Any

import streamlit as st

_UPLOADS = "streamlit.runtime.memory_uploaded_file_manager"
_RUNNER = "streamlit.runtime.scriptrunner"
NEEDED = (
    "starlette.formparsers:MultiPartParser.spool_max_size",
    "starlette.formparsers:MultiPartParser.parse",
    "streamlit.net_util:get_external_ip",
    "streamlit.web.cli:main",
    f"{_RUNNER}:StopException",
    f"{_RUNNER}:get_script_run_ctx",
    f"{_UPLOADS}:MemoryUploadedFileManager.remove_file",
)


class MissingInternalError(RuntimeError):
    def __init__(self, name: str) -> None:
        super().__init__(
            f"Cutline cannot keep your data private with Streamlit {st.__version__}, because "
            f"{name} is gone. Upgrade Cutline, or install the oldest Streamlit that it allows."
        )


def _find(name: str) -> Any:
    module, _, path = name.partition(":")
    try:
        return reduce(getattr, path.split("."), import_module(module))
    except (ImportError, AttributeError) as error:
        raise MissingInternalError(name) from error


def check() -> None:
    for name in NEEDED:
        _find(name)


def keep_private() -> None:
    """Called before a page is drawn, so before any upload. It fails unless it can do its work."""
    check()
    _ask_no_outside_host()
    # Starlette would write any upload over 1 MB to a temporary file while receiving it.
    parser = _find("starlette.formparsers:MultiPartParser")
    parser.spool_max_size = (st.get_option("server.maxUploadSize") + 2) * 2**20


def queue_uploads(turn: Callable[[int], AbstractAsyncContextManager[None]]) -> None:
    """No byte of an upload is taken from the network until `turn`, given its size, allows."""
    parser = _find("starlette.formparsers:MultiPartParser")
    parse = unwrap(parser.parse)

    @wraps(parse)
    async def in_turn(self: Any) -> Any:
        stated = self.headers.get("content-length", "")
        async with turn(int(stated) if stated.isdecimal() else parser.spool_max_size):
            return await parse(self)

    parser.parse = in_turn


def _ask_no_outside_host() -> None:
    # Streamlit would look up this machine's public address, and has no setting against it.
    _find("streamlit:net_util").get_external_ip = lambda: None


def serve(arguments: list[str]) -> None:
    """Runs `streamlit` in this process."""
    check()
    _ask_no_outside_host()
    _find("streamlit.web.cli:main")(arguments, prog_name="streamlit")


def forget_upload(file_id: str) -> None:
    """Streamlit would keep its own copy until the session ends."""
    context = _find(f"{_RUNNER}:get_script_run_ctx")()
    files = getattr(context, "uploaded_file_mgr", None)
    if not isinstance(files, _find(f"{_UPLOADS}:MemoryUploadedFileManager")):
        raise MissingInternalError("its store of uploads in memory")
    files.remove_file(context.session_id, file_id)


def is_stop(error: BaseException) -> bool:
    """Whether this is how `st.stop` ends a page, rather than a rerun or a fault."""
    return isinstance(error, _find(f"{_RUNNER}:StopException"))
