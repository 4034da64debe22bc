"""`ladderkeep run` making and tidying games' threads and voice channels: limits, kills, and twenty games at once."""

import asyncio
import re
from collections import Counter

from bot.app.client import PERMISSIONS
from bot.core.context import Actor, Core, Person
from bot.features.queue import configuring, waiting
from bot.features.queue.waiting import QueueOptions
from storage.engine.database import Database
from tests.process.test_hosting import host
from tests.standin.crashes import query
from tests.standin.process import BotProcess, until
from tests.standin.rest import Break
from tests.standin.world import CATEGORY, CONNECT, CREATE_THREADS, MANAGE_CHANNELS, MOVE_MEMBERS, VOICE

NO_WAITING = "import bot.core.rooms; bot.core.rooms.ARCHIVE_SECONDS = 1"


class Club:
    """Its players are all in its lounge."""

    def __init__(self, discord, players=2):
        self.discord, self.server = discord, discord.add_server()
        self.server.bot_role.permissions = PERMISSIONS.value
        self.category = self.server.add_channel("Games", kind=CATEGORY)
        self.home = self.server.channels[self.server.channel_id]
        self.home.category = self.category
        self.lounge = self.server.add_channel("Lounge", kind=VOICE)
        self.mod = self.server.add_member("Keeper", manager=True)
        self.players = [self.server.add_member(f"Player {number}") for number in range(players)]
        for player in self.players:
            player.voice = self.lounge

    async def fill(self, database, team_size=1):
        """Its games start as soon as the bot does."""
        async with Database(database) as db:
            core, operator = Core(db), Actor.operator(self.server.id)
            queue = await waiting.choose(core, operator, QueueOptions(None, team_size, None))
            await configuring.change(core, operator, queue.id, {"place": "voice", "ready_minutes": 0})
            for player in self.players:
                person = Person(player.name, player.id)
                await waiting.join(core, Actor(self.server.id, person, channel_id=self.home.id), person, queue.id)

    @property
    def voice(self):
        return [each for each in self.server.channels.values() if each.kind == VOICE and "game" in each.name]

    @property
    def threads(self):
        return [each for each in self.server.channels.values() if each.parent]

    @property
    def is_seated(self):
        return all(player.voice in self.voice for player in self.players)

    @property
    def is_tidy(self):
        return not self.voice and not self.server.active_threads

    def posts(self, saying):
        here = (each for each in self.discord.messages.values() if each.channel_id in self.server.channels)
        return [each for each in here if not each.private and saying in each.text]

    async def card(self):
        return (await until(lambda: self.posts("Game on")))[-1]

    async def finish(self):
        """Blue wins."""
        game = await self.card()
        await self.discord.click(self.players[0], game, next(iter(game.buttons))).answer()
        [match], [ping] = await until(lambda: self.posts("Match #")), await until(lambda: self.posts("please confirm"))
        opponent = next(each for each in self.players if f"<@{each.id}>" in ping.text.partition("please")[0])
        await self.discord.click(opponent, match, "Confirm").answer()
        await until(lambda: "Confirmed" in match.text)
        return match

    async def rule(self, how):
        preview = await self.discord.slash(self.mod, f"referee {how}", number=1, reason="A test").answer()
        await self.discord.click(self.mod, preview, "Confirm").answer()


def asked(discord, method, path):
    return sum(each == method and bool(re.fullmatch(path, where)) for each, where in discord.rest.requests)


async def test_whatever_is_in_the_way_a_game_reaches_its_result(discord, database):
    """A start is slow, so the cases share one, and each has a server of its own."""
    said = {}
    for permission, name in [
        (CREATE_THREADS, "Create Public Threads"),
        (MANAGE_CHANNELS, "Manage Channels"),
        (CONNECT, "Connect"),
        (MOVE_MEMBERS, "Move Members"),
    ]:
        said[club := Club(discord)] = name
        club.server.bot_role.permissions &= ~permission
    full, crowded, capped, overtaken, deserted, erased, corrected = (Club(discord) for _each in range(7))
    said |= {full: "50 channels", overtaken: "50 channels", crowded: "500 channels", capped: "active threads"}
    discord.rooms.active_threads = 3
    for number in range(500):
        crowded.server.add_channel(f"filler-{number}")
    for number in range(49):
        full.server.add_channel(f"filler-{number}", category=full.category)
    for number in range(3):
        capped.server.add_channel(f"Talk {number}", parent=capped.home)
    clubs = [*said, deserted, erased, corrected]
    for club in clubs:
        if club is not overtaken:
            await club.fill(database)
    discord.fail("PATCH", f"/members/{deserted.players[0].id}", 404, code=10007)

    async with BotProcess(discord, database, **host(database.parent, NO_WAITING)) as bot:
        await bot.logged("Ready as")
        # Discord knows of these before the bot does.
        for number in range(49):
            overtaken.server.add_channel(f"filler-{number}", category=overtaken.category)
        await overtaken.fill(database)
        await until(lambda: erased.is_seated and erased.posts("the game is on"))
        for channel in erased.threads + erased.voice:
            discord.rooms.remove(channel)
        await until(lambda: len(erased.posts("was deleted")) == 2 and deserted.players[1].voice in deserted.voice)
        *_others, match = await asyncio.gather(*(club.finish() for club in clubs))
        await until(lambda: all(club.is_tidy for club in clubs if club is not capped) and not capped.voice)

        await corrected.rule("void")
        await until(lambda: "Void" in match.text)
        await until(lambda: corrected.is_tidy)
        # Discord archives it before the bot hears of that, so the next edit is refused with 50083.
        discord.rooms.set_archived(corrected.threads[0], False)
        corrected.threads[0].is_archived = True
        await corrected.rule("restore")
        await until(lambda: "Void" not in match.text)
        await until(lambda: corrected.is_tidy)
    assert "Traceback" not in bot.log, bot.log
    # A card may have been on its way to the thread that was deleted.
    assert not re.search("for good(?!.*Unknown Channel)", bot.log), bot.log
    assert [len(club.posts(words)) for club, words in said.items()] == [1] * len(said)
    assert (len(erased.posts("was deleted")), deserted.posts("could not move")) == (2, [])
    assert len(capped.server.active_threads) == 3
    assert all("game" in each.name and each.kind == VOICE for each in discord.rooms.deleted)


async def test_a_kill_while_making_or_tidying_leaves_nothing_behind_and_doubles_nothing(discord, database):
    voice, thread, move, deletion, archiving = clubs = [Club(discord) for _each in range(5)]
    for club in clubs:
        await club.fill(database)
    quick = host(database.parent, NO_WAITING)
    # Each request takes effect, and the bot never hears its answer.
    faults = [
        discord.fail("POST", f"/guilds/{voice.server.id}/channels", Break.NO_ANSWER),
        discord.fail("POST", f"/channels/{thread.home.id}/threads", Break.NO_ANSWER),
        discord.fail("PATCH", f"/guilds/{move.server.id}/members", Break.NO_ANSWER),
    ]
    async with BotProcess(discord, database, **quick):
        await until(lambda: deletion.is_seated and archiving.is_seated and archiving.threads)
        faults.append(discord.fail("DELETE", f"/channels/{deletion.voice[0].id}$", Break.NO_ANSWER))
        faults.append(discord.fail("PATCH", f"/channels/{archiving.threads[0].id}$", Break.NO_ANSWER))
        await asyncio.gather(deletion.finish(), archiving.finish())
        await until(lambda: not any(fault.times for fault in faults))
    assert query(database, "SELECT count(*) FROM rooms WHERE channel_id IS NULL") == [2]
    [unrecorded] = voice.voice
    namesake = voice.server.add_channel(unrecorded.name, kind=VOICE)

    async with BotProcess(discord, database, **quick) as second:
        playing = [voice, thread, move]
        await until(lambda: all(club.is_seated and club.posts("the game is on") for club in playing))
        assert [(len(club.threads), len(club.posts("Game on"))) for club in playing] == [(1, 1)] * 3
        await asyncio.gather(*(club.finish() for club in playing))
        await until(lambda: all(club.is_tidy for club in clubs[1:]) and not voice.server.active_threads)
        await until(lambda: not query(database, "SELECT id FROM rooms"))
    assert voice.voice == [namesake]
    assert asked(discord, "POST", r"/guilds/\d+/channels") == len(clubs)
    assert all(player.voice is club.lounge for club in clubs for player in club.players)
    assert "Traceback" not in second.log, second.log


async def test_twenty_games_start_at_once_within_the_rate_limit_and_another_server_goes_first(discord, database):
    busy, other = Club(discord, players=200), Club(discord)
    await busy.fill(database, team_size=5)
    async with BotProcess(discord, database) as bot:
        await until(lambda: busy.threads)
        joins = [discord.slash(player, "queue join") for player in other.players]
        await asyncio.gather(*(each.answer() for each in joins))
        await until(lambda: other.posts("Ready check"))
        moves_by_then = asked(discord, "PATCH", r"/guilds/\d+/members/\d+")
        await until(lambda: busy.is_seated and len(busy.posts("the game is on")) == 20, interval=0.2)
    assert moves_by_then < 100
    assert (discord.rest.throttled, len(busy.threads), len(busy.voice)) == (0, 20, 40)
    assert set(Counter(player.voice for player in busy.players).values()) == {5}
    ours = {str(each) for each in (busy.server.id, *busy.server.channels)}
    made = Counter(
        f"{method} {re.sub('[0-9]+', '…', path)}"
        for method, path in discord.rest.requests
        if path.split("/")[2] in ours
    )
    # A thread is looked up only if Discord's news of it comes later than the answer to its request.
    assert made.pop("GET /channels/…", 0) <= 40
    # A card is drawn again if its own row had not had its turn by the time it was posted.
    assert made.pop("PATCH /channels/…/messages/…", 0) <= 20
    assert made == {
        "POST /guilds/…/channels": 40,
        "POST /channels/…/threads": 20,
        "POST /channels/…/messages": 40,
        "PATCH /guilds/…/members/…": 200,
    }
    assert "Traceback" not in bot.log, bot.log
