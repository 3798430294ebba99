"""`cutline [FILE]`: starts the dashboard."""

import socket
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from cutline.analysis.request import Request
from cutline.analysis.resolve import resolve_search
from cutline.analysis.spec import option_named
from cutline.metrics.errors import InputError, quote
from cutline.readers.options import Group
from cutline.ui.state import launch
from cutline.ui.state.launch import Launch

from . import status, writing
from .request import request_of

APP = Path(__file__).resolve().parent.parent / "app.py"
_EVERY_INTERFACE = {"0.0.0.0", "::"}


def run(options: Namespace) -> None:
    writing.check_outputs(options)
    _check_address(options.host or "127.0.0.1", options.port or 0)
    launch.current = _launch(options)
    serve(streamlit_options(options))


def serve(config: dict[str, object]) -> None:
    # Imported only now, so that a refusal need not wait for Streamlit.
    from cutline.ui import internals  # noqa: PLC0415

    try:
        internals.check()
    except internals.MissingInternalError as error:
        raise InputError(str(error)) from error
    from cutline.app import app  # noqa: PLC0415
    from cutline.ui.server import PINNED  # noqa: PLC0415

    # Streamlit looks for .streamlit/config.toml beside the program.
    sys.argv = [str(APP)]
    status.hide()
    with suppress(KeyboardInterrupt):
        app.run(config=config | PINNED)


def _launch(flags: Namespace) -> Launch:
    request = request_of(flags)
    if flags.file is None and flags.demo is None:
        if request.given or flags.labels_from or flags.save:
            raise InputError("These options need data. Name a FILE, or a demo.", option="demo")
        return Launch(saved=request.saved)
    request.dataset.hold_in_memory(request.spec)
    try:
        results = request.results()
    except InputError as error:
        if flags.save is not None or not _is_open_question(error, request):
            raise
        return Launch(request.dataset, request.spec, request.saved)
    spec = resolve_search(results)
    writing.save_if_asked(flags, results)
    return Launch(request.dataset, spec, request.saved)


def _is_open_question(error: InputError, request: Request) -> bool:
    """Return whether it is a doubt or an unnamed role, which the Data page can ask about."""
    roles, name = request.spec.values(Group.ROLES), option_named(error.option)
    return bool(error.answers) or (name in roles and roles[name] is None)


def streamlit_options(options: Namespace) -> dict[str, object]:
    """Return the changes to .streamlit/config.toml, which listens on loopback only."""
    config: dict[str, object] = {}
    if options.port is not None:
        config["server.port"] = options.port
    if options.no_browser:
        config["server.headless"] = True
    if options.host is not None:
        # On every interface, visitors come under names that cannot be known here.
        names = ["*"] if options.host in _EVERY_INTERFACE else [options.host, "localhost"]
        config |= {"server.address": options.host, "server.allowedHosts": names}
    return config


def _check_address(host: str, port: int) -> None:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port), family=family).close()
    except (OSError, TypeError) as error:
        raise InputError(
            f"Cannot listen on {quote(host)}, port {port or 8501}: {error}. "
            "Choose another --port, or a --host that is an address of this machine."
        ) from error
