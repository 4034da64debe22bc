"""The gateway: hello, heartbeats, identify and resume, for any number of shards."""

import asyncio
import json
import time
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web

from tests.standin.world import APPLICATION_ID, BOT_USER, snowflake

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
AUTHENTICATION_FAILED, DISALLOWED_INTENTS = 4004, 4014
# Guilds, and voice states.
INTENTS = 1 | 1 << 7
IDENTIFY_INTERVAL = 5
RESUMABLE_EVENTS = 5000


class Session:
    """One shard's stream of events, which outlives a dropped connection."""

    def __init__(self):
        self.id = str(snowflake())
        self._sequence = 0
        self._backlog = deque(maxlen=RESUMABLE_EVENTS)
        self._connection = None

    def emit(self, event, data):
        self._sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self._sequence, "d": data})
        self._backlog.append((self._sequence, frame))
        if self._connection:
            self._connection.outbox.put_nowait(frame)

    def attach(self, connection, after):
        self._connection = connection
        for sequence, frame in self._backlog:
            if sequence > after:
                connection.outbox.put_nowait(frame)

    def drop(self):
        """Cut the connection with no goodbye, as a network fault does."""
        connection, self._connection = self._connection, None
        connection.transport.abort()

    async def close(self, code):
        await self._connection.socket.close(code=code)


class Connection:
    def __init__(self, socket, transport):
        self.socket, self.transport, self.outbox = socket, transport, asyncio.Queue()

    def send(self, op, data=None):
        self.outbox.put_nowait(json.dumps({"op": op, "d": data}))

    async def keep_sending(self):
        with suppress(ConnectionError):
            while True:
                await self.socket.send_str(await self.outbox.get())


class Gateway:
    def __init__(self, discord):
        self._discord = discord
        self._last_identify = None
        self.sessions = {}
        self.identifies = self.resumes = 0
        self.close_codes = []
        self.allowed_intents = {INTENTS}

    def forget_sessions(self):
        """A bot that tries to resume is then told to identify again."""
        self.sessions.clear()
        self._last_identify = None

    def shard_of(self, server):
        return (server.id >> 22) % self._discord.shards

    def emit(self, server, event, data):
        """An event for a shard that has no session is lost, as it is for a bot that is down."""
        if session := self.sessions.get(self.shard_of(server)):
            session.emit(event, data)

    async def serve(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        connection = Connection(socket, request.transport)
        sending = asyncio.create_task(connection.keep_sending())
        connection.send(HELLO, {"heartbeat_interval": 41_250})
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._receive(connection, **frame.json())
        finally:
            sending.cancel()
            self.close_codes.append(socket.close_code)
        return socket

    async def _receive(self, connection, op, d):
        if op == HEARTBEAT:
            connection.send(HEARTBEAT_ACK)
        elif op not in (IDENTIFY, RESUME):
            self._discord.breaches.append(f"unexpected gateway opcode {op}")
        elif d["token"] != self._discord.token:
            await connection.socket.close(code=AUTHENTICATION_FAILED)
        elif op == RESUME:
            self._resume(connection, d)
        elif d["intents"] not in self.allowed_intents:
            await connection.socket.close(code=DISALLOWED_INTENTS)
        else:
            self._identify(connection, d["shard"])

    def _identify(self, connection, shard):
        now = time.monotonic()
        if self._last_identify and now - self._last_identify < IDENTIFY_INTERVAL - 1:
            self._discord.breaches.append("shards identified too close together")
        self._last_identify = now
        self.identifies += 1

        session = self.sessions[shard[0]] = Session()
        session.attach(connection, after=0)
        servers = [server for server in self._discord.servers.values() if self.shard_of(server) == shard[0]]
        ready = {
            "session_id": session.id,
            "resume_gateway_url": self._discord.gateway_url,
            "shard": shard,
            "user": BOT_USER,
            "application": {"id": str(APPLICATION_ID), "flags": 0},
            "guilds": [{"id": str(server.id), "unavailable": True} for server in servers],
        }
        session.emit("READY", ready)
        for server in servers:
            if server.available:
                session.emit("GUILD_CREATE", server.payload() | {"unavailable": False})

    def _resume(self, connection, request):
        session = next((each for each in self.sessions.values() if each.id == request["session_id"]), None)
        if session is None:
            connection.send(INVALID_SESSION, False)
            return
        self.resumes += 1
        session.attach(connection, after=request["seq"])
        session.emit("RESUMED", {})
