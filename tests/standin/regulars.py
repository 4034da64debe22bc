"""Six members who play drafted games and tournaments in a channel of their own, by reading its cards."""

import asyncio
import re
from itertools import count, takewhile

from bot.core.context import Actor, Person
from bot.features.matches.result import two_sides
from bot.features.queue import configuring, waiting
from bot.features.queue.waiting import QueueOptions
from tests.standin.process import until
from tests.standin.world import snowflake
from tests.support.matches import record

TEAM_SIZE, ENTRANTS = 3, 4
NAMES = ("Ant", "Bee", "Cat", "Dog", "Eel", "Fox")
_QUEUE = {"ladder": "Main", "team_size": TEAM_SIZE}


class Regulars:
    """`hear` is given the name of each step that the bot has answered, and its exchange. `pause` is between steps."""

    def __init__(self, discord, server, hear, pause=0):
        self._discord, self.server, self._hear, self._pause = discord, server, hear, pause
        self._channel, self._cups, self._since = server.add_channel("pick-up"), count(1), 0
        self.is_correcting = False
        self.players = {name: server.add_member(name) for name in NAMES}
        self._moderator = server.add_member("Organiser", manager=True)
        for member in (self._moderator, *self.players.values()):
            member.channel = self._channel

    async def set_up_queue(self, core):
        """After a first match of its size, so that nobody is asked where such matches count."""
        operator = Actor.operator(self.server.id)
        people = [Person(each.name, each.id) for each in self.players.values()]
        await record(core, operator, [two_sides(people[:TEAM_SIZE], people[TEAM_SIZE:], 1, None)])
        queue = await waiting.choose(core, operator, QueueOptions("Main", TEAM_SIZE, None))
        await configuring.change(core, operator, queue.id, {"teams": "draft", "pick_seconds": 600})

    async def play_a_drafted_game(self):
        self._since = snowflake()
        await self.join(NAMES)
        await self.get_ready(NAMES)
        await self.finish_the_draft()

    async def join(self, names):
        for name in names:
            await self._step("join", self._discord.slash(self.players[name], "queue join", **_QUEUE))

    async def get_ready(self, names):
        check = await self.card(lambda each: "Ready" in each.buttons)
        for name in names:
            await self._step("ready", self._discord.click(self.players[name], check, "Ready"))

    async def finish_the_draft(self):
        while (card := await self.card(lambda each: _is_on(each) or "'s turn" in each.text)).menus:
            captain = self.players[re.search(r"(\w+)'s turn", card.text)[1]]
            await self._step("pick", self._discord.choose(captain, card, card.menus[0]["options"][0]["label"]))
        await self._win(card)

    async def play_a_tournament(self):
        """A knockout. Its first result turns out to be the wrong way round, once the final is announced."""
        self._since, name = snowflake(), f"Cup {next(self._cups)}"
        await self._moderate("create", "tournament-admin create", name=name, format="single", ladder="Main")
        entrants = " ".join(f"<@{each.id}>" for each in [*self.players.values()][:ENTRANTS])
        await self._moderate("enter", "tournament-admin add", players=entrants)
        await self.start_the_tournament()
        number, winner, loser = await self._win(await self.card(_is_on))
        await self._win(await self.card(_is_on))
        await self.card(_is_on)
        swapped = {"winners": f"<@{loser.id}>", "losers": f"<@{winner.id}>"}
        self.is_correcting = True
        await self._moderate("correct", "referee edit", number=number, reason="Wrong way round", **swapped)
        await self._win(await self.card(lambda each: _is_on(each) and f"<@{loser.id}>" in each.text))
        await self.card(lambda each: f"wins **{name}**" in each.text)

    async def start_the_tournament(self):
        await self._moderate("start", "tournament-admin start")

    async def finish_the_tournament(self):
        while _is_on(card := await self.card(lambda each: _is_on(each) or " wins **" in each.text)):
            await self._win(card)

    async def vouch(self, player):
        """For the report that is waiting. Returns its number."""
        match = await self.card(lambda each: "Confirm" in each.buttons)
        number = int(match.buttons["Confirm"].split(":")[1])
        await self._step("vouch", self._discord.click(player, match, "Confirm"))
        return number

    def posts(self):
        """Of the present game or tournament, the newest first."""
        recent = takewhile(lambda each: each.id > self._since, reversed(self._discord.messages.values()))
        return [each for each in recent if each.channel_id == self._channel.id and not each.private]

    async def card(self, is_wanted):
        try:
            return await until(lambda: next(filter(is_wanted, self.posts()), None), interval=max(self._pause, 0.01))
        except TimeoutError:
            raise AssertionError([(each.text, each.buttons) for each in self.posts()]) from None

    async def _win(self, game):
        """Blue does. Returns the match's number, who reported it and who confirmed it."""
        sides = (f"{side['name']} {side['value']}" for side in game.embeds[0]["fields"][:2])
        winner, loser = (self.players[re.search("|".join(NAMES), side)[0]] for side in sides)
        await self._step("result", self._discord.click(winner, game, next(iter(game.buttons))))
        number = await self.vouch(loser)
        await self.card(lambda _any: not _is_on(game))
        return number, winner, loser

    async def _moderate(self, step, command, /, **options):
        exchange = self._discord.slash(self._moderator, command, **options)
        if "Confirm" in (preview := await exchange.answer()).buttons:
            exchange = self._discord.click(self._moderator, preview, "Confirm")
            # Any match that is confirmed on the ladder meanwhile can outdate a preview, which then asks again.
            while "Confirm" in (preview := await exchange.answer()).buttons:
                exchange = self._discord.click(self._moderator, preview, "Confirm")
        await self._step(step, exchange)

    async def _step(self, step, exchange):
        answer = await exchange.answer()
        assert not answer.refused, (step, answer.text)
        self._hear(step, exchange)
        await asyncio.sleep(self._pause)


def _is_on(message):
    return "Game on" in message.text
