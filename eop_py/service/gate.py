"""Checks a request's host, token, content type and size before its body is parsed."""

import asyncio
import re
import secrets

from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from eop_py.service.messages import RequestError
from eop_py.service.settings import Access, Limits

OPEN_PATHS = ("/", "/docs", "/openapi.json", "/health")
"""These need no token, and say nothing about the model."""

_RESPONSE_HEADERS = [
    (b"cache-control", b"no-store"),
    (b"x-content-type-options", b"nosniff"),
    (b"x-frame-options", b"DENY"),
]


class Gate:
    def __init__(self, app: ASGIApp, limits: Limits, access: Access) -> None:
        self._app = app
        self._limits = limits
        self._access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_RESPONSE_HEADERS]
            await send(message)

        request = Request(scope, receive)
        try:
            self._check_host(request.headers)
            if scope["path"] not in OPEN_PATHS:
                self._check_token(request.headers)
            if request.method == "POST":
                _check_type(request.headers)
                receive = _replaying(await self._body(request), receive)
        except RequestError as error:
            await error.response()(scope, receive, send_with_headers)
        except ClientDisconnect:
            return
        else:
            await self._app(scope, receive, send_with_headers)

    def _check_host(self, headers: Headers) -> None:
        """Check the Host header, to stop DNS rebinding attacks on a loopback server."""
        host = re.sub(r":\d+$", "", headers.get("host", "")).strip("[]").lower()
        if self._access.hosts is not None and host not in self._access.hosts:
            raise RequestError(
                400, "The Host header names another server. To accept it, pass --allow-host."
            )

    def _check_token(self, headers: Headers) -> None:
        if self._access.token is None:
            return
        scheme, _, given = headers.get("authorization", "").partition(" ")
        right = secrets.compare_digest(given.strip().encode(), self._access.token.encode())
        if scheme.lower() != "bearer" or not right:
            raise RequestError(401, "Send the service's token as 'Authorization: Bearer TOKEN'.")

    async def _body(self, request: Request) -> bytes:
        limit, seconds = self._limits.max_body, self._limits.body_seconds
        too_large = f"it is past the limit of {limit:,} bytes. Send less, or raise --max-body."
        if int(request.headers.get("content-length", 0)) > limit:
            raise RequestError(413, too_large, "body")
        body = bytearray()
        try:
            async with asyncio.timeout(seconds):
                async for chunk in request.stream():
                    body += chunk
                    if len(body) > limit:
                        raise RequestError(413, too_large, "body")
        except TimeoutError:
            raise RequestError(408, f"it did not arrive within {seconds:g} s.", "body") from None
        return bytes(body)


def _check_type(headers: Headers) -> None:
    """Require JSON, since browsers let other sites post forms without a CORS preflight."""
    if headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise RequestError(415, "Send JSON, with the header 'Content-Type: application/json'.")


def _replaying(body: bytes, receive: Receive) -> Receive:
    """Return a `receive` that first gives the app the body, which the gate has already read."""
    unread = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay
