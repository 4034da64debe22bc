"""The part of the REST API that the bot uses. A request for anything else counts as a breach."""

import json
import re
import socket
import struct
import time
from collections import deque
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial

from aiohttp import web

from tests.standin import limits
from tests.standin.process import until
from tests.standin.world import APPLICATION_ID, BOT_USER, EPHEMERAL, LOADING, Message, snowflake

PREFIX = "/api/v10"
REQUESTS_PER_SECOND = 50
SEND, THINK, DEFER_UPDATE, UPDATE, CHOICES, MODAL = 4, 5, 6, 7, 8, 9
# What the bot fills a placeholder with, just before it answers with the other privacy.
FILLER = "…"


def respond(document, status=200):
    # discord.py wants the bare content type, and takes a 429 with no Via header for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"}
    return web.Response(body=json.dumps(document).encode(), status=status, headers=headers)


class RefusalError(Exception):
    def __init__(self, status, code, message, retry_after=0.25, **details):
        self.response = respond({"code": code, "message": message, "retry_after": retry_after, **details}, status)


class Break(Enum):
    RESET = auto()
    MID_ANSWER = auto()
    NO_ANSWER = auto()
    """The request takes effect, and its answer never comes."""


class BreakError(Exception):
    def __init__(self, how):
        self.how = how


@dataclass
class Fault:
    method: str
    pattern: str
    status: int | Break | None
    times: float
    retry_after: float
    code: int


class Rest:
    def __init__(self, discord):
        self._discord = discord
        self._recent = deque()
        self.faults, self.nonces = [], {}
        self.requests = []
        """The method and path of each, refused or not."""
        self.syncs = self.throttled = 0

    def routes(self):
        commands, webhook = "/applications/{application}/commands", "/webhooks/{application}/{token}"
        channel, role = "/channels/{channel}/messages", "/guilds/{server}/members/{user}/roles/{role}"
        handlers = [
            ("GET", "/users/@me", lambda _body, _files: BOT_USER),
            ("GET", "/oauth2/applications/@me", self._application),
            ("GET", "/gateway/bot", self._gateway),
            ("GET", commands, lambda _body, _files, application: self._discord.commands),
            ("PUT", commands, self._sync),
            ("GET", "/applications/{application}/guilds/{server}/commands/{command}/permissions", self._overrides),
            ("POST", "/interactions/{interaction}/{token}/callback", self._callback),
            ("POST", webhook, self._follow_up),
            ("PATCH", webhook + "/messages/{message}", self._edit_reply),
            ("DELETE", webhook + "/messages/{message}", self._delete_reply),
            ("GET", "/channels/{channel}", lambda _body, _files, channel: self.visible(channel).payload()),
            ("GET", channel, self._history),
            ("POST", channel, self._post),
            ("PATCH", channel + "/{message}", self._edit),
            ("DELETE", channel + "/{message}", self._delete),
            ("GET", "/guilds/{server}/members/{user}", self._member),
            ("POST", "/guilds/{server}/roles", self._create_role),
            ("PUT", role, partial(self._change_roles, set.add)),
            ("DELETE", role, partial(self._change_roles, set.discard)),
        ]
        handlers += self._discord.rooms.routes()
        known = [web.route(method, PREFIX + path, self._serving(handler)) for method, path, handler in handlers]
        return [*known, web.route("*", PREFIX + "/{rest:.*}", self._unknown)]

    def _serving(self, handler):
        async def serve(request):
            try:
                body, files = await _read(request)
                self._admit(request)
                document = handler(body, files, **request.match_info)
            except RefusalError as refusal:
                return refusal.response
            except BreakError as cut:
                if cut.how is Break.NO_ANSWER:
                    handler(body, files, **request.match_info)
                    await until(lambda: request.transport is None)
                return _hang_up(request, cut.how)
            except ConnectionError:
                return _hang_up(request, None)
            return web.Response(status=204) if document is None else respond(document)

        return serve

    def _admit(self, request):
        self.requests.append((request.method, request.path.removeprefix(PREFIX)))
        for fault in self.faults:
            if fault.times and fault.method == request.method and re.search(fault.pattern, request.path):
                fault.times -= 1
                if isinstance(fault.status, int):
                    raise RefusalError(fault.status, fault.code, "A fault", fault.retry_after)
                raise BreakError(fault.status)
        # Answers to interactions need no token, and are exempt from the global rate limit.
        if "token" in request.match_info:
            return
        if request.headers.get("Authorization") != f"Bot {self._discord.token}":
            raise RefusalError(401, 0, "401: Unauthorized")
        now = time.monotonic()
        while self._recent and self._recent[0] < now - 1:
            self._recent.popleft()
        if len(self._recent) >= REQUESTS_PER_SECOND:
            self.throttled += 1
            raise RefusalError(429, 0, "You are being rate limited.")
        self._recent.append(now)

    def _check(self, broken):
        if broken := list(broken):
            self._discord.breaches += broken
            raise RefusalError(400, 50035, "Invalid Form Body")

    async def _unknown(self, request):
        self._discord.breaches.append(f"unknown route {request.method} {request.path}")
        return respond({"code": 0, "message": "404: Not Found"}, 404)

    def _application(self, _body, _files):
        texts = dict.fromkeys(("name", "description", "verify_key"), "")
        flags = {"bot_public": False, "bot_require_code_grant": False}
        return {"id": str(APPLICATION_ID), "icon": None, "owner": BOT_USER, **texts, **flags}

    def _gateway(self, _body, _files):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {"url": self._discord.gateway_url, "shards": self._discord.shards, "session_start_limit": limit}

    def _overrides(self, _body, _files, application, server, command):
        raise RefusalError(404, 10066, "Unknown application command permissions")

    def _sync(self, body, _files, application):
        self.syncs += 1
        stored = {"application_id": application, "description": ""}
        self._discord.commands = [stored | command | {"id": str(snowflake())} for command in body]
        return self._discord.commands

    def _callback(self, body, files, interaction, token):
        exchange, kind, data = self._discord.exchanges[token], body["type"], body.get("data", {})
        if exchange.seconds_to_acknowledge is not None:
            self._discord.breaches.append("an interaction was acknowledged twice")
            raise RefusalError(400, 40060, "Interaction has already been acknowledged.")
        if kind in (CHOICES, MODAL):
            self._check(limits.of_choices(data) if kind == CHOICES else limits.of_modal(data))
            exchange.note_acknowledgement()
            exchange.note_answer(data.get("choices", data))
            return {"interaction": {"id": interaction}}

        self._check(limits.of_message(data, files))
        fresh = kind in (SEND, THINK)
        channel_id = exchange.channel.id
        exchange.original = self._new(channel_id, data.get("flags", 0) | LOADING) if fresh else exchange.clicked
        exchange.note_acknowledgement()
        if kind in (SEND, UPDATE):
            exchange.original.write(data, files)
            exchange.note_answer(exchange.original)
        return {"interaction": {"id": interaction, "response_message_id": str(exchange.original.id)}}

    def _follow_up(self, body, files, application, token):
        exchange = self._acknowledged(token)
        self._check(limits.of_message(body, files))
        # The first follow-up to a defer fills its placeholder, whatever privacy it asks for.
        if exchange.original.flags & LOADING:
            message = exchange.original
        else:
            message = self._new(exchange.channel.id, body.get("flags", 0) & EPHEMERAL)
        message.write(body, files)
        exchange.note_answer(message)
        return message.payload()

    def _edit_reply(self, body, files, application, token, message):
        exchange = self._acknowledged(token)
        edited = self._stored(exchange.original.id if message == "@original" else message)
        self._check(limits.of_message(body, files))
        edited.write(body, files)
        if edited.content != FILLER:
            exchange.note_answer(edited)
        return edited.payload()

    def _delete_reply(self, body, files, application, token, message):
        original = self._acknowledged(token).original
        del self._discord.messages[self._stored(original.id if message == "@original" else message).id]

    def _post(self, body, files, channel):
        self._check(limits.of_message(body, files))
        if body.get("enforce_nonce") and body["nonce"] in self.nonces:
            return self.nonces[body["nonce"]].payload()
        self._discord.rooms.set_archived(self.visible(channel), False)
        message = self.nonces[body.get("nonce")] = self._new(int(channel), 0)
        message.write(body, files)
        return message.payload()

    def _history(self, _body, _files, channel):
        """All of it, since these ids do not tell the time."""
        here, newest_first = self.visible(channel).id, reversed(self._discord.messages.values())
        return [each.payload() for each in newest_first if each.channel_id == here and not each.private]

    def _edit(self, body, files, channel, message):
        self._open(channel)
        self._check(limits.of_message(body, files))
        edited = self._stored(message)
        edited.write(body, files)
        return edited.payload()

    def _delete(self, _body, _files, channel, message):
        self._open(channel)
        del self._discord.messages[self._stored(message).id]

    def _open(self, channel_id):
        if self.visible(channel_id).is_archived:
            raise RefusalError(400, 50083, "Thread is archived")

    def _member(self, _body, _files, server, user):
        if member := self._discord.servers[int(server)].members.get(int(user)):
            return member.payload()
        raise RefusalError(404, 10007, "Unknown Member")

    def _create_role(self, body, _files, server):
        server = self._moderated(server)
        role = server.add_role(body["name"], permissions=int(body["permissions"]))
        self._discord.gateway.emit(server, "GUILD_ROLE_CREATE", {"guild_id": str(server.id), "role": role.payload()})
        return role.payload()

    def _change_roles(self, change, body, files, server, user, role):
        self._member(body, files, server, user)
        server = self._moderated(server)
        change(server.members[int(user)].roles, server.roles[int(role)])

    def _moderated(self, server_id):
        if (server := self._discord.servers[int(server_id)]).requires_2fa:
            raise RefusalError(403, 60003, "Two factor is required for this operation")
        return server

    def visible(self, channel_id):
        server = self._discord.servers.get(self._discord.homes.get(int(channel_id)))
        if not (channel := server and server.channels.get(int(channel_id))):
            raise RefusalError(404, 10003, "Unknown Channel")
        if channel.is_hidden:
            raise RefusalError(403, 50001, "Missing Access")
        return channel

    def _acknowledged(self, token):
        if (exchange := self._discord.exchanges[token]).original is None:
            raise RefusalError(404, 10015, "Unknown Webhook")
        if exchange.has_expired:
            raise RefusalError(401, 50027, "Invalid Webhook Token")
        return exchange

    def _new(self, channel_id, flags):
        message = Message(channel_id, flags)
        self._discord.messages[message.id] = message
        return message

    def _stored(self, message_id):
        if message := self._discord.messages.get(int(message_id)):
            return message
        raise RefusalError(404, 10008, "Unknown Message")


def _hang_up(request, how):
    if how is Break.RESET:
        # Closing with no time to linger sends a reset in place of a goodbye.
        linger = struct.pack("ii", 1, 0)
        request.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
    elif how is Break.MID_ANSWER:
        request.transport.write(b"HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\n{")
    request.protocol.force_close()
    return web.Response()


async def _read(request):
    """The JSON body, and the uploaded files by name."""
    if not request.can_read_body:
        return {}, {}
    if request.content_type == "application/json":
        return await request.json(), {}
    body, files = {}, {}
    async for part in await request.multipart():
        if part.filename:
            files[part.filename] = bytes(await part.read())
        else:
            body = await part.json()
    return body, files
