"""A real JupyterLab, for the tests and the benchmarks."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path

from playwright.sync_api import Locator, Page

from .driving import server

_FOLDERS = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")


def notebook(*sources: str) -> str:
    empty: dict[str, object] = {
        "cell_type": "code",
        "metadata": {},
        "execution_count": None,
        "outputs": [],
    }
    cells = [empty | {"id": f"cell-{at}", "source": text} for at, text in enumerate(sources)]
    about = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    return json.dumps({"cells": cells, "metadata": about, "nbformat": 4, "nbformat_minor": 5})


@contextmanager
def jupyterlab(folder: Path) -> Iterator[str]:
    env = os.environ | {name: str(folder / ".jupyter" / name) for name in _FOLDERS}
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        *("--IdentityProvider.token=", "--ServerApp.disable_check_xsrf=True"),
        # It would otherwise ask outside hosts for news, updates and extensions.
        *("--LabApp.news_url=None", "--LabApp.extension_manager=readonly"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        *("--expose-app-in-browser", "--log-level=ERROR", "--port"),
    ]
    with server(command, folder, env) as address:
        try:
            yield address
        finally:
            # Its kernels would outlive a server that was killed.
            connection = HTTPConnection(address.removeprefix("http://"))
            connection.request("GET", "/api/kernels")
            for kernel in json.load(connection.getresponse()):
                connection.request("DELETE", f"/api/kernels/{kernel['id']}")
                connection.getresponse().read()
            connection.close()


def open_notebook(page: Page, address: str, name: str) -> None:
    page.set_default_timeout(120_000)
    page.goto(f"{address}/lab/tree/{name}")
    kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
    page.wait_for_function(f"{kernel}?.connectionStatus === 'connected'")


def run_cell(page: Page, index: int) -> Locator:
    """Gives the cell's output."""
    page.evaluate(
        """async (index) => {
          const { shell, commands } = window.jupyterapp;
          await shell.currentWidget.sessionContext.ready;
          shell.currentWidget.content.activeCellIndex = index;
          await commands.execute("notebook:run-cell");
        }""",
        index,
    )
    return page.locator(".jp-Cell").nth(index).locator(".jp-OutputArea")
