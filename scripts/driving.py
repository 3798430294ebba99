"""A real server and a real browser, for the tests, the benchmarks and the screenshots."""

import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
_START_SECONDS = 60
# Chromium itself would otherwise call home while a test watches the network.
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def chromium_on_path() -> str | None:
    # The shell draws the same pages, without a window's own, which cost as much again.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    """Chromium from PATH, or else Playwright's own."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_on_path(), args=QUIET)


def cutline(*arguments: str) -> list[str]:
    """The command that starts this clone's dashboard, up to the value of its port."""
    return [sys.executable, "-m", "cutline", *arguments, "--no-browser", "--port"]


@contextmanager
def server(
    command: Sequence[str] = (), folder: Path = ROOT, env: Mapping[str, str] | None = None
) -> Iterator[str]:
    with server_process(command, folder, env) as (address, _):
        yield address


@contextmanager
def server_process(
    command: Sequence[str] = (),
    folder: Path = ROOT,
    env: Mapping[str, str] | None = None,
    port: int = 0,
) -> Iterator[tuple[str, int]]:
    """Runs `command` with a free port as its last argument; gives the address and process id."""
    port = _free(port)
    with subprocess.Popen(
        [*(command or cutline()), str(port)], cwd=folder, env=env, stdout=subprocess.DEVNULL
    ) as process:
        try:
            wait_until_listening(process, port)
            yield f"http://127.0.0.1:{port}", process.pid
        finally:
            process.kill()


@contextmanager
def launched(
    *arguments: str, folder: Path = ROOT, env: Mapping[str, str] | None = None, port: int = 0
) -> Iterator[str]:
    """Starts the dashboard on some input, and gives the address that it prints, with the token."""
    command = [*cutline(*arguments), str(_free(port))]
    with subprocess.Popen(
        command, cwd=folder, env=env, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield printed_address(process)
        finally:
            process.kill()


def printed_address(process: "subprocess.Popen[str]") -> str:
    for line in process.stdout or ():
        if line.startswith("http"):
            return line.strip()
    raise RuntimeError(f"The server did not start: {process.args!r}")


def _free(port: int) -> int:
    with socket.create_server(("127.0.0.1", port)) as probe:
        return int(probe.getsockname()[1])


def wait_until_listening(process: "subprocess.Popen[bytes]", port: int) -> None:
    deadline = time.monotonic() + _START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=1):
            return
        time.sleep(0.1)
    raise RuntimeError(f"The server did not start: {process.args!r}")


def settle(page: Page) -> None:
    """Waits until Python has finished running the page and every chart is drawn."""
    page.wait_for_function(
        """() => {
          const idle = document.querySelector('[data-test-script-state="notRunning"]')
            && document.querySelector(".st-key-toolbar, .st-key-lesson")
            && !document.querySelector(`.cl-holder:not(:has(.cl-view)),
              .cl-view[aria-busy="true"], [data-testid="stSkeleton"]`);
          window.idleSince = idle ? (window.idleSince ?? performance.now()) : undefined;
          if (!idle || performance.now() - window.idleSince < 300) return false;
          window.idleSince = undefined;
          return true;
        }""",
        timeout=120_000,
    )


def upload(page: Page, name: str, content: bytes) -> None:
    with page.expect_response(lambda response: "upload_file" in response.url, timeout=120_000):
        page.locator("input[type=file]").first.set_input_files(
            {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        )
    settle(page)


def hold_thumb(page: Page, *positions: float, label: str = "Threshold") -> None:
    """Presses the slider and drags it through `positions` (0 to 1) without letting go."""
    track = page.locator(f'input[type=range][aria-label="{label}"]').bounding_box()
    if track is None:
        raise RuntimeError("The slider is not on the page.")
    thumb = 22
    for index, position in enumerate(positions):
        x = track["x"] + thumb / 2 + position * (track["width"] - thumb)
        page.mouse.move(x, track["y"] + track["height"] / 2, steps=3)
        if index == 0:
            page.mouse.down()
