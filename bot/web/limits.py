"""Turns away what is too large, too slow or too frequent, before any work is done for it."""

import asyncio
import ipaddress
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from math import ceil

from fastapi import HTTPException, Request, Response
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bot.core.rates import Buckets

BURST_SECONDS = 12
MAX_BODY_BYTES = 32 << 10
BODY_SECONDS = 10
# Reads and writes are counted apart, so that a crowd of visitors does not keep a game server out.
MAX_IN_HAND = 64


def too_many(seconds: float) -> HTTPException:
    return HTTPException(429, headers={"Retry-After": str(ceil(seconds))})


class Limited:
    def __init__(self, app: ASGIApp, rate: float, refuse: Callable[[Request, Exception], Response]) -> None:
        self._app, self._refuse = app, refuse
        self._visitors = Buckets(rate * BURST_SECONDS, rate)
        self._in_hand: Counter[bool] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request, is_write = Request(scope, receive), scope["method"] == "POST"
        try:
            if wait := self._visitors.spend(_visitor(request), time.monotonic()):
                raise too_many(wait)
            body = await _body(request) if is_write else b""
            if self._in_hand[is_write] >= MAX_IN_HAND:
                raise too_many(1)
        except ClientDisconnect:
            return None
        except HTTPException as error:
            return await self._refuse(request, error)(scope, receive, send)
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def again() -> Message:
            return unread.pop() if unread else await receive()

        self._in_hand[is_write] += 1
        try:
            return await self._app(scope, again, send)
        finally:
            self._in_hand[is_write] -= 1


def _visitor(request: Request) -> str:
    """One subscriber has a whole /64 of IPv6."""
    host = request.client.host if request.client else ""
    if ":" in host:
        with suppress(ValueError):
            address = ipaddress.IPv6Address(host)
            return str(address.ipv4_mapped or int(address) >> 64)
    return host


async def _body(request: Request) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for piece in request.stream():
                body += piece
                if len(body) > MAX_BODY_BYTES:
                    raise HTTPException(413, headers={"Connection": "close"})
    except TimeoutError:
        raise HTTPException(408, headers={"Connection": "close"}) from None
    return bytes(body)
