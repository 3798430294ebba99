"""Every use of what Streamlit and Starlette do not promise to keep.

Promises of privacy rest on these: an upload is never written to disk, kept twice or left behind as
a download, and the protections stay on. So each is looked up by name, and a missing one stops
Cutline.
"""

from collections.abc import Mapping
from functools import reduce
from importlib import import_module
from typing import Any

import streamlit as st

_UPLOADS = "streamlit.runtime.memory_uploaded_file_manager"
_MEDIA = "streamlit.runtime.memory_media_file_storage"
_RUNNER = "streamlit.runtime.scriptrunner"
NEEDED = (
    "starlette.formparsers:MultiPartParser.spool_max_size",
    "streamlit.config:set_option",
    f"{_MEDIA}:_calculate_file_id",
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
    """Keep uploads off the disk, or fail. It is called before any page, so before any upload."""
    check()
    # It deletes nothing, and fails now if it ever would.
    forget_download("")
    # Starlette would write any upload over 1 MB to a temporary file while receiving it.
    parser = _find("starlette.formparsers:MultiPartParser")
    parser.spool_max_size = (st.get_option("server.maxUploadSize") + 2) * 2**20


def override(options: Mapping[str, object]) -> None:
    """Set options, whatever the flags and the environment of `streamlit run` have said."""
    for name, value in options.items():
        _find("streamlit.config:set_option")(name, value)


def forget_upload(file_id: str) -> None:
    """Delete Streamlit's own copy, which it would keep until the session ends."""
    context = _find(f"{_RUNNER}:get_script_run_ctx")()
    files = getattr(context, "uploaded_file_mgr", None)
    if not isinstance(files, _find(f"{_UPLOADS}:MemoryUploadedFileManager")):
        raise MissingInternalError("its store of uploads in memory")
    files.remove_file(context.session_id, file_id)


def download_id(content: bytes, name: str, mime: str) -> str:
    """Return the id under which Streamlit keeps the file that a download button has made."""
    return str(_find(f"{_MEDIA}:_calculate_file_id")(content, mime, name))


def forget_download(file_id: str) -> None:
    """Delete a download, which Streamlit would go on serving for two more pages."""
    if _find("streamlit.runtime:exists")():
        try:
            _find("streamlit.runtime:get_instance")().media_file_mgr._storage.delete_file(file_id)
        except AttributeError as error:
            raise MissingInternalError("its store of downloads in memory") from error


def is_stop(error: BaseException) -> bool:
    """Return whether this is how `st.stop` ends a page, rather than a rerun or a fault."""
    return isinstance(error, _find(f"{_RUNNER}:StopException"))
