"""Giving a browser the cookies that no script can read: its id, and the address's token."""

from posixpath import basename
from urllib.parse import quote

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cutline.ui.state import cookies, launch


def set_cookies(app: ASGIApp) -> ASGIApp:
    async def admitting(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await app(scope, receive, send)
            return
        request = Request(scope)

        async def send_with_id(message: Message) -> None:
            if message["type"] == "http.response.start":
                cookie = _cookie(request, cookies.BROWSER, cookies.browser_id(request.cookies))
                MutableHeaders(scope=message).append("set-cookie", cookie)
            await send(message)

        # Only on a page, since the requests that follow it would each make up an id.
        is_page = "text/html" in request.headers.get("accept", "")
        answer = _without_token(request) if "token" in request.query_params else app
        await answer(scope, receive, send_with_id if is_page else send)

    return admitting


def _without_token(request: Request) -> Response:
    """Return a redirect that keeps the token out of the address bar and the browser's history."""
    query = request.url.remove_query_params("token").query
    # Relative, so that it holds behind a proxy and can lead to no other host.
    page = f"./{quote(basename(request.scope['path']))}"
    response = RedirectResponse(f"{page}?{query}" if query else page, status_code=303)
    if launch.is_token(request.query_params["token"]):
        name = cookies.token_name(request.headers.get("host", ""))
        response.headers.append("set-cookie", _cookie(request, name, launch.TOKEN))
    return response


def _cookie(request: Request, name: str, value: str) -> str:
    is_secure = "https" in (request.scope["scheme"], request.headers.get("x-forwarded-proto"))
    # A Strict one would not come along with a link from another site, and would be replaced.
    cookie = f"{name}={value}; Path=/; Max-Age={cookies.SECONDS}; HttpOnly; SameSite=Lax"
    return cookie + ("; Secure" if is_secure else "")
