"""The stand-in itself: its servers, and what their members do."""

import re
import socket
from urllib.parse import quote

from aiohttp import web

from tests.standin.exchange import AUTOCOMPLETE, COMMAND, COMPONENT, FORM, Exchange
from tests.standin.gateway import Gateway
from tests.standin.launch import HOST
from tests.standin.rest import Fault, Rest
from tests.standin.rooms import Rooms
from tests.standin.world import VIEW_CHANNEL, Channel, Member, Role, Server, snowflake

TOKEN = "stand-in.token.that-must-never-be-logged"
_SUBCOMMAND, _ATTACHMENT = 1, 11
_TEXT_INPUT, _LABEL = 4, 18


class StandIn:
    """`breaches` lists whatever the bot sent that Discord would not have taken."""

    def __init__(self, shards=1):
        self.shards, self.token = shards, TOKEN
        self.servers, self.messages, self.exchanges = {}, {}, {}
        self.homes = {}
        """The id of each channel's server."""
        self.commands, self.breaches = [], []
        self.gateway, self.rest, self.rooms = Gateway(self), Rest(self), Rooms(self)
        self._attachments = {}

    async def __aenter__(self):
        app = web.Application(client_max_size=128 << 20)
        app.add_routes([web.get("/gateway", self.gateway.serve), web.get("/cdn/{id}/{name}", self._download)])
        app.add_routes(self.rest.routes())
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        listener = socket.create_server((HOST, 0))
        self.port = listener.getsockname()[1]
        self.gateway_url = f"ws://{HOST}:{self.port}/gateway"
        await web.SockSite(self._runner, listener, backlog=4096).start()
        return self

    async def __aexit__(self, *_exception):
        await self._runner.cleanup()

    def add_server(self, server_id=None):
        server = Server(server_id or snowflake(), self.homes)
        self.servers[server.id] = server
        self.gateway.emit(server, "GUILD_CREATE", server.payload())
        return server

    def remove_bot_from(self, server):
        del self.servers[server.id]
        self.gateway.emit(server, "GUILD_DELETE", {"id": str(server.id)})

    def begin_outage(self, server):
        server.available = False
        self.gateway.emit(server, "GUILD_DELETE", {"id": str(server.id), "unavailable": True})

    def update_channel(self, channel):
        self.gateway.emit(channel.server, "CHANNEL_UPDATE", channel.listing())

    def update_role(self, server, role):
        self.gateway.emit(server, "GUILD_ROLE_UPDATE", {"guild_id": str(server.id), "role": role.payload()})

    def fail(self, method, pattern, status, times=1, retry_after=0.25, code=0):
        """Refuse the next requests whose path matches. A status of None or a `Break` cuts their connection instead."""
        self.rest.faults.append(fault := Fault(method, pattern, status, times, retry_after, code))
        return fault

    def slash(self, member, command, /, **options):
        """An option takes a plain value, a `Member`, `Role` or `Channel`, or `(filename, bytes)` for an attachment."""
        return self._send(Exchange(member, COMMAND, self._invocation(member.server, command, options)))

    def complete(self, member, command, option, typed="", /):
        data = self._invocation(member.server, command, {option: typed}, focused=True)
        return self._send(Exchange(member, AUTOCOMPLETE, data))

    def click(self, member, message, label):
        data = {"component_type": 2, "custom_id": message.buttons[label]}
        return self._send(Exchange(member, COMPONENT, data, message))

    def choose(self, member, message, label):
        """From its first menu."""
        menu = message.menus[0]
        [value] = (each["value"] for each in menu["options"] if each["label"] == label)
        data = {"component_type": 3, "custom_id": menu["custom_id"], "values": [value]}
        return self._send(Exchange(member, COMPONENT, data, message))

    def submit(self, member, form, clicked=None, /, **typed):
        """`form` is the answer of the exchange that opened it, and `clicked` the message whose button did."""
        boxes = ({"type": _TEXT_INPUT, "custom_id": name, "value": text} for name, text in typed.items())
        data = {"custom_id": form["custom_id"], "components": [{"type": _LABEL, "component": box} for box in boxes]}
        return self._send(Exchange(member, FORM, data, clicked))

    def _send(self, exchange):
        self.exchanges[exchange.token] = exchange
        self.gateway.emit(exchange.member.server, "INTERACTION_CREATE", exchange.payload())
        return exchange

    def _invocation(self, server, command, values, **marks):
        """Typed by the commands that the bot registered, as Discord's client does it."""
        name, *subcommands = command.split()
        registered = declared = _by_name(self.commands)[name]
        for subcommand in subcommands:
            declared = _by_name(declared["options"])[subcommand]
        options, resolved = [], {}
        for option, value in values.items():
            kind = _by_name(declared["options"])[option]["type"]
            if isinstance(value, str):
                for user_id in re.findall(r"<@(\d+)>", value):
                    if mentioned := server.members.get(int(user_id)):
                        self._resolve(kind, mentioned, resolved)
            options.append({"name": option, "type": kind, "value": self._resolve(kind, value, resolved), **marks})
        for subcommand in subcommands:
            options = [{"name": subcommand, "type": _SUBCOMMAND, "options": options}]
        return {"id": registered["id"], "name": name, "type": 1, "options": options, "resolved": resolved}

    def _resolve(self, kind, value, resolved):
        if isinstance(value, Member):
            key = str(value.id)
            resolved.setdefault("users", {})[key] = value.user()
            resolved.setdefault("members", {})[key] = value.payload()
            return key
        if isinstance(value, Role):
            resolved.setdefault("roles", {})[str(value.id)] = value.payload()
            return str(value.id)
        if isinstance(value, Channel):
            resolved.setdefault("channels", {})[str(value.id)] = value.payload() | {"permissions": str(VIEW_CHANNEL)}
            return str(value.id)
        if kind == _ATTACHMENT:
            key, (filename, content) = str(snowflake()), value
            self._attachments[key] = content
            url = f"http://{HOST}:{self.port}/cdn/{key}/{quote(filename)}"
            attachment = {"id": key, "filename": filename, "size": len(content), "url": url, "proxy_url": url}
            resolved.setdefault("attachments", {})[key] = attachment
            return key
        return value

    async def _download(self, request):
        return web.Response(body=self._attachments[request.match_info["id"]])


def _by_name(nodes):
    return {node["name"]: node for node in nodes}
