"""What happens before a file is taken in or handed out."""

from contextlib import AsyncExitStack

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cutline.ui.state import queue, store


def queue_uploads(app: ASGIApp) -> ASGIApp:
    """Wrap an app so that no byte of an upload is taken from the network until its turn."""

    async def queued(scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "PUT":
            await app(scope, receive, send)
            return
        stated = Headers(scope=scope).get("content-length", "")
        size, has_turn = int(stated) if stated.isdecimal() else queue.MOST_WAITING, False

        # The turn is taken at the first byte, so that an upload that is refused takes none.
        async def receive_in_turn() -> Message:
            nonlocal has_turn
            if not has_turn:
                has_turn = True
                await turn.enter_async_context(queue.UPLOAD_LIMITER.arriving(size))
            return await receive()

        async with AsyncExitStack() as turn:
            await app(scope, receive_in_turn, send)

    return queued


def expire_downloads(app: ASGIApp) -> ASGIApp:
    """Wrap an app to expire uploads before each download, which an idle server would not do."""

    async def current(scope: Scope, receive: Receive, send: Send) -> None:
        if "/media/" in scope.get("path", ""):
            store.uploads().expire()
        await app(scope, receive, send)

    return current
