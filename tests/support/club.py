"""The real bot on a simulated server. This is the tests' only contact with simcord."""

from contextlib import asynccontextmanager, contextmanager
from dataclasses import replace
from datetime import timedelta

import discord
import simcord

from bot.app.client import create_bot
from bot.core.context import Actor, Person

SetupError = simcord.SetupError
SETTLE_SECONDS = 120
# Longer than any topic of the outbox gathers its rows.
JOB_DELAY = 60


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", ()))


def _action(interaction):
    """Autocomplete is part of typing a command, and so is none."""
    if interaction["type"] == discord.InteractionType.component.value:
        return "choice" if "values" in interaction["data"] else "press"
    kinds = discord.InteractionType
    return {kinds.application_command.value: "command", kinds.modal_submit.value: "submit"}.get(interaction["type"])


class Seen:
    """A message as it is now: it follows later edits."""

    def __init__(self, club, channel_id, message_id, result=None):
        self._club, self.channel_id, self.id, self.result = club, channel_id, message_id, result

    @property
    def _stored(self):
        return self._club.env.backend.get_message(self.channel_id, self.id)

    @property
    def message(self):
        return simcord.ResponseMessage(self._club.env, self._stored)

    @property
    def exists(self):
        return self.id in self._club.env.backend.messages.get(self.channel_id, {})

    @property
    def private(self):
        return self.message.ephemeral

    @property
    def text(self):
        """The content, every part of every embed, and the alt text of images."""
        parts = [self.message.content]
        for embed in self.message.embeds:
            parts += [
                embed.title,
                embed.description,
                *(f"{f.name}: {f.value}" for f in embed.fields),
                embed.footer.text,
            ]
        return "\n".join(filter(None, [*parts, *(file.description for file in self.message.attachments)]))

    @property
    def refusal(self):
        """The text, having checked that it is a private error."""
        assert self.private, self.text
        assert self.text.startswith("⚠️"), self.text
        return self.text

    @property
    def buttons(self):
        return [c["label"] for c in walk(self.message.components) if c["type"] == 2 and not c.get("disabled")]

    @property
    def menus(self):
        return [c for c in walk(self.message.components) if c["type"] > 2]

    @property
    def inputs(self):
        """Of a form, by name, each with its `label`."""
        labels = [each for each in self.result.modal["components"] if "component" in each]
        return {each["component"]["custom_id"]: {**each["component"], "label": each["label"]} for each in labels}

    @property
    def answers(self):
        """What a form opens with, as `Club.submit` takes it. Empty inputs are left out."""
        answers = {}
        for name, each in self.inputs.items():
            members = [self._club.members[int(member["id"])] for member in each.get("default_values", ())]
            chosen = [option["value"] for option in each.get("options", ()) if option.get("default")]
            is_radio = each["type"] == discord.ComponentType.radio_group.value
            if answer := each.get("value") or members or (chosen[0] if chosen and is_radio else chosen):
                answers[name] = answer
        return answers

    @property
    def files(self):
        return {file.filename: self._club.env.backend.cdn.get(file.url) for file in self.message.attachments}

    @property
    def image(self):
        [png] = [content for name, content in self.files.items() if name.endswith(".png")]
        assert png.startswith(b"\x89PNG")
        return png

    def __repr__(self):
        return f"<Seen {self.text!r} {self.buttons}>" if self.id and self.exists else f"<Seen {self.result}>"


class Club:
    """Members `otter`, `marten`, `badger` and `heron`; `mod` has Manage Server."""

    def __init__(self, env, database):
        self.env, self.database = env, database
        self._locales, self._held, self._actions, self.members = {}, None, [], {}
        self._emit, env.backend.emit = env.backend.emit, self._intercept
        self.guild = env.create_guild("Club")
        self.channel = self.guild.create_text_channel("games")
        self.otter, self.marten, self.badger, self.heron = map(self.member, ["Otter", "Marten", "Badger", "Heron"])
        self.mod = self.member("Keeper", permissions=discord.Permissions(manage_guild=True))

    @property
    def bot(self):
        return self.env.bot

    @property
    def core(self):
        return replace(self.env.bot.core, clock=self.env.now)

    @property
    def operator(self):
        return Actor.operator(self.guild.id)

    def person(self, member):
        return Person(member.name, member.id)

    def member(self, name, *, roles=(), permissions=None, guild=None, bot=False):
        guild = guild or self.guild
        roles = [*roles, *([guild.create_role(f"{name}'s role", permissions=permissions)] if permissions else [])]
        member = guild.add_member(self.env.create_user(name, bot=bot), roles=roles)
        self.members[member.id] = member
        return member

    def rename(self, member, nickname):
        self.env.backend.get_guild(member.guild.id).members[member.id].nick = nickname

    def set_locale(self, member, locale):
        self._locales[str(member.id)] = locale

    def unhide(self, command, target, *, allowed=True):
        """Show a hidden top-level command to a member or a role, as a server's Integrations page can.

        The command None is the whole app.
        """
        backend = self.env.backend
        key = int(backend.find_command(command, None)["id"]) if command else backend.application_id
        others = [
            each for each in backend.get_command_permissions(self.guild.id, key) or () if each["id"] != str(target.id)
        ]
        self.guild.set_command_permissions(key, {target: allowed})
        backend.get_command_permissions(self.guild.id, key).extend(others)

    def offered(self, member):
        """The slash commands that Discord lists when the member types `/`."""
        return set(member.available_commands(self.channel))

    def posts(self, channel=None):
        """The public messages of a channel, oldest first."""
        channel = channel or self.channel
        return [Seen(self, channel.id, message.id) for message in channel.history() if not message.flags.ephemeral]

    def notified(self):
        """(content, user and role ids that it may notify) for each new message that notifies anyone."""
        bodies = [
            r.json.get("data", r.json)
            for r in self.env.http_requests
            if r.method == "POST" and isinstance(r.json, dict)
        ]
        allowed = [(body.get("content"), body.get("allowed_mentions", {})) for body in bodies]
        pings = [
            (content, [*map(int, each.get("users", [])), *map(int, each.get("roles", []))]) for content, each in allowed
        ]
        return [(content, ids) for content, ids in pings if ids]

    async def run(self, member, command, /, *, where=None, **options):
        """An attachment option takes `(filename, bytes)`."""
        return self._seen(await member.slash(where or self.channel, command, **options))

    async def context_menu(self, member, name, target):
        return self._seen(await member.context_menu(self.channel, name, target))

    async def complete(self, member, command, option, typed="", /, **filled):
        return await member.autocomplete(self.channel, command, option, typed, **filled)

    async def click(self, member, seen, label):
        return self._seen(await member.click(seen.message, label=label))

    async def pick(self, member, seen, label, menu=0):
        """Choose the option that has this label."""
        [value] = [option["value"] for option in seen.menus[menu]["options"] if option["label"] == label]
        return await self.choose(member, seen, [value], menu)

    async def choose(self, member, seen, values, menu=0):
        return self._seen(await member.select(seen.message, values, custom_id=seen.menus[menu]["custom_id"]))

    async def submit(self, member, shown, /, **values):
        """A picker takes members, and a choice an option's value. An input that is left out is sent empty."""
        return self._seen(await member.submit_modal(shown.result, values))

    async def amend(self, member, shown, /, **changes):
        """Submit a form with the answers that it opened with, but for these."""
        return await self.submit(member, shown, **{**shown.answers, **changes})

    @contextmanager
    def counting_actions(self):
        """Gives a list which, after the block, has everyone's actions in it: "command", "press", "choice", "submit"."""
        actions, start = [], len(self._actions)
        yield actions
        actions += filter(None, self._actions[start:])

    async def together(self, *actions):
        """Deliver several actions, such as `club.click(…)` not yet awaited, to the bot at the same instant.

        Any of them may be served first. Where the order matters, use `in_turn`.
        """
        return await self._deliver([await self._hold(actions)])

    async def in_turn(self, *actions):
        """Actions made on the same screen, each of which arrives once the one before has been served."""
        results, events = await self._hold(actions)
        return await self._deliver([([result], [event]) for result, event in zip(results, events, strict=True)])

    async def _hold(self, actions):
        self._held = []
        results = [await action for action in actions]
        held, self._held = self._held, None
        return results, held

    async def _deliver(self, batches):
        for _results, events in batches:
            for event in events:
                self._emit(*event)
            await self.env.settle()
        return [self._seen(result) for results, _events in batches for result in results]

    async def advance(self, **duration):
        """Jump the clock, as `timedelta` arguments, and let whatever is due run."""
        await self.env.settle()
        self.env.backend.advance_clock(timedelta(**duration).total_seconds())
        await self.env.settle()

    async def run_jobs(self):
        await self.advance(seconds=JOB_DELAY)

    async def restart(self, **downtime):
        await self.bot.close()
        self.env.backend.advance_clock(timedelta(**downtime).total_seconds())
        await self.env.restart_bot(create_bot(self.database))

    def _intercept(self, event, payload):
        if event == "INTERACTION_CREATE":
            payload["locale"] = self._locales.get(payload.get("member", payload)["user"]["id"], "en-US")
            self._actions.append(_action(payload))
            if self._held is not None:
                self._held.append((event, payload))
                return
        self._emit(event, payload)

    def _seen(self, result):
        """The message that answers an interaction: its private follow-up, its response, or its first follow-up."""
        if self._held is not None:
            return result
        assert result.acknowledged, "the interaction was never answered"
        private = [message for message in result.followups if message.ephemeral]
        message = next(filter(None, [*private[-1:], result.response, *result.followups]), None)
        if message is None:
            return Seen(self, None, None, result)
        assert not message.flags.loading, "the interaction was deferred and never finished"
        return Seen(self, message.channel_id, message.id, result)


@asynccontextmanager
async def open_club(database):
    # Not simcord.run: its context variables must be reset where they were set, which a fixture cannot do.
    env = simcord.Env(create_bot(database), settle_timeout=SETTLE_SECONDS)
    await env.start()
    try:
        club = Club(env, database)
        await env.settle()
        yield club
    finally:
        await env.bot.close()
        await env.shutdown()
    env.raise_errors()
