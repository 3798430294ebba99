"""The real server, under settings that would leave it open."""

import asyncio
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing
from http.client import HTTPConnection

import pytest

from cutline.ui.server import transfers
from cutline.ui.state import queue
from scripts.driving import server

# Notes each attempt to reach a host, and stops it. The server is then only told that it listens on
# every interface, which is when Streamlit would look up its public address.
WATCHED = """
import runpy, socket, sys

log = sys.argv.pop(1)

def watch(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        with open(log, "a") as file:
            print(event, arguments, file=file)
        raise OSError("Stopped by the test")

bind = socket.socket.bind
socket.socket.bind = lambda self, address: bind(self, ("127.0.0.1", address[1]))
sys.addaudithook(watch)
runpy.run_module(sys.argv.pop(1), run_name="__main__")
"""
COMMANDS = {
    "cutline": "cutline --host 0.0.0.0 --no-browser --port",
    "streamlit": "streamlit run app.py --server.address 0.0.0.0 --server.headless true "
    "--server.enableCORS false --server.port",
}
TRUSTED = "https://trusted.invalid"
LAX = {
    "STREAMLIT_SERVER_ENABLE_CORS": "false",
    "STREAMLIT_SERVER_ENABLE_XSRF_PROTECTION": "false",
    "STREAMLIT_SERVER_CORS_ALLOWED_ORIGINS": TRUSTED,
}
SOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "A" * 22 + "==",
}


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    return tmp_path_factory.mktemp("server") / "asked"


@pytest.fixture(scope="module", params=COMMANDS)
def address(request, log):
    log.write_text("")
    command = [sys.executable, "-c", WATCHED, str(log), *COMMANDS[request.param].split()]
    with server(command, env=os.environ | LAX) as url:
        yield url


def ask(address, path, method="GET", **headers):
    with closing(HTTPConnection(address.removeprefix("http://"))) as connection:
        connection.request(method, path, headers=headers)
        with connection.getresponse() as response:
            return response


def test_cors_and_xsrf_protection_stay_on(address):
    assert ask(address, "/_stcore/health").getheader("Access-Control-Allow-Origin") is None
    assert ask(address, "/_stcore/upload_file/session/file", "PUT").status == 403


def test_only_its_own_pages_connect_and_no_outside_host_is_asked(address, log):
    foreign = ("https://elsewhere.invalid", "http://127.0.0.1:1", "null", "http://[")
    for origin, status in {address: 101, TRUSTED: 101, **dict.fromkeys(foreign, 403)}.items():
        assert ask(address, "/_stcore/stream", Origin=origin, **SOCKET).status == status
    assert ask(address, "/_stcore/health", Origin=foreign[0]).status == 403
    assert log.read_text() == ""


def test_taking_the_token_out_leads_to_no_other_host(address):
    assert ask(address, "//elsewhere.invalid?token=x").getheader("Location").startswith("./")


def test_cookies_are_secure_behind_https_only(address):
    for scheme in ("http", "https"):
        response = ask(address, "/", Accept="text/html", **{"X-Forwarded-Proto": scheme})
        assert ("; Secure" in response.getheader("Set-Cookie")) == (scheme == "https")


@pytest.mark.parametrize(("reads", "expected"), [(2, [7, "read", "read", "left"]), (0, [])])
def test_an_upload_takes_one_turn_before_its_first_byte(monkeypatch, reads, expected):
    steps = []

    @asynccontextmanager
    async def arriving(size):
        steps.append(size)
        yield
        steps.append("left")

    async def receive():
        steps.append("read")

    async def handler(scope, receive, send):
        for _ in range(reads):
            await receive()

    monkeypatch.setattr(queue.UPLOAD_LIMITER, "arriving", arriving)
    scope = {"method": "PUT", "headers": [(b"content-length", b"7")]}
    # On a thread, since a browser's driver may have a loop running on this one.
    with ThreadPoolExecutor() as thread:
        thread.submit(asyncio.run, transfers.queue_uploads(handler)(scope, receive, None)).result()
    assert steps == expected
