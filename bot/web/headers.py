"""The headers of every answer, and conditional requests."""

import hashlib

from fastapi import Request
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_POLICY = "default-src 'none'; style-src 'self'; img-src 'self'; font-src 'self'; base-uri 'none'; form-action 'self'"
_ALWAYS = {
    "x-content-type-options": "nosniff",
    # An address can be a secret.
    "referrer-policy": "no-referrer",
    "cross-origin-opener-policy": "same-origin",
}
# A browser asks again each time and a shared cache keeps nothing, so hiding and unpublishing hold at once.
_REVALIDATE = "private, no-cache"


def allow_framing(request: Request) -> None:
    request.state.is_embed = True


class Guarded:
    """Holds an answer until it is whole. Its ETag is a digest of its body, and so tells nothing more."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        scope.setdefault("state", {})
        start: Message = {}
        pieces: list[bytes] = []

        async def collect(message: Message) -> None:
            if message["type"] == "http.response.start":
                start.update(message)
            else:
                pieces.append(message.get("body", b""))

        try:
            await self._app({**scope, "method": "GET"} if scope["method"] == "HEAD" else scope, receive, collect)
        finally:
            # A bug is answered, and then raised for the log.
            if start:
                await self._answer(scope, start, b"".join(pieces), send)
        return None

    async def _answer(self, scope: Scope, start: Message, body: bytes, send: Send) -> None:
        headers, state = MutableHeaders(scope=start), scope["state"]
        _secure(headers, is_embed=state.get("is_embed", False), is_indexed=state.get("is_indexed", False))
        if scope["path"].startswith("/api/"):
            # A club's own site may read what is public. A key is never sent unasked, as a cookie would be.
            headers["access-control-allow-origin"] = "*"
        if start["status"] == 200 and scope["method"] in ("GET", "HEAD"):
            headers["etag"] = tag = f'"{hashlib.blake2b(body, digest_size=16).hexdigest()}"'
            # A proxy that compresses marks the tag as weak.
            if tag in Headers(scope=scope).get("if-none-match", "").replace("W/", "").replace(",", " ").split():
                start["status"], body = 304, b""
                del headers["content-length"], headers["content-type"]
        await send(start)
        await send({"type": "http.response.body", "body": b"" if scope["method"] == "HEAD" else body})


def _secure(headers: MutableHeaders, *, is_embed: bool, is_indexed: bool) -> None:
    headers.update(_ALWAYS)
    headers["content-security-policy"] = _POLICY if is_embed else f"{_POLICY}; frame-ancestors 'none'"
    if not is_embed:
        headers["x-frame-options"] = "DENY"
    if not is_indexed:
        headers["x-robots-tag"] = "noindex, nofollow"
    headers.setdefault("cache-control", _REVALIDATE)
    headers.setdefault("vary", "Accept-Language, Authorization")
