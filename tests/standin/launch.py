"""`python launch.py PORT run`: the real command line, able to reach nothing but the stand-in on that port."""

import os
import socket
import sys

HOST = "127.0.0.1"
_LOOKUPS = ("socket.getaddrinfo", "socket.gethostbyname")


def confine(port):
    """Fail closed: should discord.py gain an address that is not redirected below, it still cannot be reached."""

    def refuse_others(event, arguments):
        if event == "socket.connect" and arguments[1] != (HOST, port):
            raise PermissionError(f"only the stand-in may be reached, not {arguments[1]}")
        if event in _LOOKUPS and arguments[0] != HOST:
            raise PermissionError(f"only the stand-in may be looked up, not {arguments[0]}")

    sys.addaudithook(refuse_others)


def redirect(port):
    import discord
    from yarl import URL

    addresses = [
        (discord.http.Route, "BASE", f"http://{HOST}:{port}/api/v10"),
        (discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", URL(f"ws://{HOST}:{port}/gateway")),
        (discord.Asset, "BASE", f"http://{HOST}:{port}/cdn"),
    ]
    for owner, name, address in addresses:
        if not hasattr(owner, name):
            sys.exit(f"discord.py no longer keeps an address in {owner.__name__}.{name}")
        setattr(owner, name, address)


def renumber_resets(number):
    """Report a connection reset as another system does: macOS calls it 54, and Windows 10054."""
    receive = socket.socket.recv

    def renumbering(self, *arguments):
        try:
            return receive(self, *arguments)
        except ConnectionResetError as reset:
            raise ConnectionResetError(number, reset.strerror) from None

    socket.socket.recv = renumbering


def main(port, arguments):
    if number := os.environ.get("STANDIN_RESET_ERRNO"):
        renumber_resets(int(number))
    confine(port)
    redirect(port)

    from bot import cli

    cli.main(arguments)


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2:])
