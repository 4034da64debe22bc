"""Serves the application on a socket."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import AbstractContextManager, closing, nullcontext
from functools import partial
from operator import methodcaller

import uvicorn

from bot.app.config import Settings
from bot.core.children import Child
from bot.core.context import Core
from bot.drawing.renderer import Renderer
from bot.errors import UserError
from bot.features import privacy
from bot.i18n import raw
from bot.web.app import create_app
from bot.web.backend import open_backend

DRAWING_NICENESS = 5
MAX_PICTURES_WAITING = 16
# A service is often allowed only 1,024 files.
MAX_CONNECTIONS = 900
SHUTDOWN_GRACE_SECONDS = 8


class _Server(uvicorn.Server):
    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        """uvicorn would raise the signal again once it had stopped, before the database is closed."""
        return nullcontext()


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        problem = "Cannot listen on {host}, port {port}: {cause}. Choose another with --port."
        raise UserError(raw(problem, host=host, port=str(port), cause=error.strerror)) from None


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


async def serve(
    core: Core, listener: socket.socket, settings: Settings, stop: asyncio.Event, on_ready: Callable[[], None]
) -> None:
    # A backup that was copied into place by hand may have names, sites and keys that were withdrawn since.
    await privacy.keep_list(core)
    with (
        closing(Child(DRAWING_NICENESS)) as drawing,
        closing(Renderer(partial(drawing.call, methodcaller("draw")), max_waiting=MAX_PICTURES_WAITING)) as renderer,
    ):
        async with open_backend(core, renderer, core.public_url) as backend:
            config = uvicorn.Config(
                create_app(backend, settings.web_rate),
                lifespan="off",
                ws="none",
                log_config=None,
                log_level="warning",
                # It would hold visitors' addresses, and those of sites that are meant to be unguessable.
                access_log=False,
                server_header=False,
                forwarded_allow_ips=settings.web_proxies,
                limit_concurrency=MAX_CONNECTIONS,
                timeout_graceful_shutdown=SHUTDOWN_GRACE_SECONDS,
            )
            server = _Server(config)
            stopped = asyncio.create_task(stop.wait())
            stopped.add_done_callback(lambda _task: setattr(server, "should_exit", True))
            on_ready()
            try:
                await server.serve([listener])
            finally:
                stopped.cancel()
