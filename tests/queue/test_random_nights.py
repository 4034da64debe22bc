"""Whatever players and moderators do, in whatever order, pick-up games keep their promises.

For a long run on fresh nights: `PICKUP_NIGHTS=100 uv run pytest -n0 tests/queue/test_random_nights.py -k promises`.
"""

import asyncio
import logging
import os
import shutil
from collections import Counter, defaultdict
from contextlib import AsyncExitStack
from itertools import count
from random import Random

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from bot.features.games import LIVE, Phase
from bot.features.ladders import verify
from bot.features.queue import settings as queue_settings
from bot.features.queue import squads
from bot.features.rooms import records
from cogs.rooms import making
from storage import matches
from storage.queue import drafts, parties, queues, subs, timeouts
from tests.support import rooms
from tests.support.club import open_club
from tests.support.pickup_night import Night

ACTIONS = [
    *["join", "play_on", "report"] * 3,
    *["substitute", "answer_reports", "moderate", "wait", "form_party", "vote_in_game", "change_settings"] * 2,
    *["leave", "wish", "upset"],
]
DEEP_STATES = {
    *("team vote", "volunteers", "picks", "map vote", "bans", "a late turn", "a party plays", "positions"),
    *("a substitute", "a reshuffle", "voice channels", "a majority confirms", "a reopened game", "two games at once"),
    *("called off", "declined", "unanswered", "abandoned"),
}


class Nights(RuleBasedStateMachine):
    def __init__(self, database, seen):
        super().__init__()
        self.runner, self.stack, self.night, self.seen = asyncio.Runner(), AsyncExitStack(), Night(), seen
        self.club = self.runner.run(self.stack.enter_async_context(open_club(database)))
        self.reports, self.is_sound, self.is_settled = defaultdict(set), False, False

    @initialize(seed=st.integers(0, 99))
    def open(self, seed):
        squads.LOT.seed(seed)
        self.seed = seed
        self.runner.run(self.night.open(self.club, Random(seed)))

    @rule(seed=st.integers(0, 99))
    def something_happens(self, seed):
        """One rule, because Hypothesis leaves some out of each run, and no game ends without most of them."""
        self.is_sound, random = False, Random(f"{self.seed} {seed}")
        # Hypothesis likes runs that differ in one draw, so each draw changes all that follows.
        self.seed = random.random()
        self.runner.run(getattr(self.night, random.choice(ACTIONS))(random))
        # Often the next thing happens before the bot has caught up with Discord.
        self.is_settled = random.random() < 0.5
        if self.is_settled:
            self.runner.run(rooms.settle(self.club))

    @invariant()
    def promises_hold(self):
        self.runner.run(self._check())
        self.is_sound = True

    def teardown(self):
        try:
            if self.is_sound:
                self.runner.run(self._check_morning_after())
        finally:
            self.runner.run(self.stack.aclose())
            self.runner.close()

    async def _check(self):
        # The writer's lock keeps the bot's timers from changing anything between two queries.
        async with self.club.core.db.write():
            games = await self.night.games()
            await self._check_places([game for game in games if game.phase in LIVE])
            await self._check_record(games)
            await self._note_states(games)
        assert self.night.own_channels <= self.club.env.backend.channels.keys(), "somebody's own channel is deleted"
        assert not rooms.is_archived(self.club, self.night.own_thread)

    async def _check_places(self, live):
        db, now = self.night.db, self.club.core.now()
        held = dict(await db.all("SELECT player_id, game_id FROM queue_holds"))
        # The last one left in a lobby has won, and is free.
        left = {game.id: [seat.player.id for seat in game.seats if not seat.place] for game in live}
        seated = [(player_id, game_id) for game_id, ids in left.items() if len(ids) > 1 for player_id in ids]
        assert sorted(seated) == sorted(held.items()), "someone is in two games, or held by none of theirs"
        for game in live:
            assert game.deadline > now - 10, "a game has outlived its deadline"
            if game.phase is Phase.PLAYING and game.ladder.name == "Main":
                assert [*map(len, game.teams)] == [len(game.seats) // 2] * 2
                seats = (await drafts.of_game(db, game)).seats
                together = {(seat.party, seat.side) for seat in seats if seat.party is not None}
                assert len(together) == len(dict(together)), "a party is split"
            if self.is_settled:
                assert game.card_id in self.club.env.backend.messages.get(game.channel_id, {}), "a game has no card"
        party_of = await parties.of_guild(db, self.night.guild_id)
        for queue in self.night.queues:
            in_line = {entry.player.id: entry.player for entry in await queues.waiting(db, queue.id)}
            assert not in_line.keys() & held.keys(), "someone waits and plays"
            for each in in_line if self.is_settled else ():
                assert not in_line[each].banned
                assert not await timeouts.ends_at(db, each, now)
                assert each not in party_of or {mate.id for mate in party_of[each].members} <= in_line.keys()
            is_plain = not (await queue_settings.of_queue(db, queue)).positions
            if is_plain and not await queues.is_paused(db, queue.id):
                size = queue.size * (2 if queue.ladder.name == "Main" else 1)
                assert len(in_line.keys() - party_of.keys()) < size, "a full queue is left waiting"

    async def _check_record(self, games):
        db = self.night.db
        for game in (each for each in games if each.match):
            self.reports[game.id].add(game.match.number)
            match = await matches.by_number(db, game.guild_id, game.match.number)
            if match.status == "confirmed":
                assert {seat.player.id for seat in match.participants} == {*game.player_ids}
                members = [seat for seat in match.participants if not seat.player.is_guest]
                agreed, rule = [seat for seat in members if seat.confirmed], await queue_settings.of_game(db, game)
                if rule.confirmed_by == "majority" and len(members) == len(game.seats):
                    assert 2 * len(agreed) > len(members), "a minority has confirmed"
                    self.seen["a majority confirms"] += 1
                if rule.confirmed_by == "captains":
                    assert {each for each in game.captains if not each.is_guest} <= {seat.player for seat in agreed}
        counted = {*await db.column("SELECT number FROM matches WHERE status IN ('confirmed', 'pending')")}
        assert all(len(numbers & counted) <= 1 for numbers in self.reports.values()), "a game counts twice"
        assert counted <= set().union(*self.reports.values()), "a game counts twice, or a match is of no game"

    async def _note_states(self, games):
        states = {"voice channels": len(rooms.voice_channels(self.club)) > 1}
        states["two games at once"] = sum(game.phase is Phase.PLAYING for game in games) > 1
        self.seen.update(name for name, is_so in states.items() if is_so)
        for game in games:
            draft, is_playing = await drafts.of_game(self.night.db, game), game.phase is Phase.PLAYING
            states = {
                game.phase.value: True,
                str(draft.step): game.phase is Phase.DRAFTING,
                "a late turn": draft.was_late,
                "a party plays": is_playing and any(seat.party is not None for seat in draft.seats),
                "positions": any(seat.position for seat in draft.seats),
                "a substitute": any(each.state == "done" for each in await subs.of_game(self.night.db, game.id)),
                "a reshuffle": len(draft.splits) > 1,
                "a reopened game": is_playing and game.match,
            }
            self.seen.update(name for name, is_so in states.items() if is_so)

    async def _check_morning_after(self):
        """With nobody doing anything, every game ends and all that the bot made is tidied away."""
        club, db = self.club, self.night.db
        # A draft that runs out turn by turn can start a game, whose players can be called to another.
        for minutes in (70, 250, 250, 49 * 60, 6, 6):
            await club.advance(minutes=minutes)
            await rooms.settle(club)
        await self._check()
        assert await self.night.games(*LIVE) == []
        for table in ("queue_entries", "queue_holds", "room_players", "lobby_codes"):
            assert await db.all(f"SELECT * FROM {table}") == [], f"something is left behind in {table}"
        with_moderators = await db.column("SELECT channel_id FROM matches WHERE status = 'referred'")
        channels = [each for each in club.env.backend.channels.values() if each.id not in self.night.own_channels]
        left = [each for each in channels if not (each.thread_metadata and each.thread_metadata.archived)]
        assert [each.name for each in left if each.id not in with_moderators] == [], "a channel is left behind"
        assert not any(each.problems for each in await verify.verify(club.core, club.guild.id, lambda *_done: None))


@pytest.fixture
def run_nights(tmp_path, migrated, caplog):
    def run(nights, steps, *, seeded=True):
        """Returns for how many steps each state was seen."""
        seen, names = Counter(), count()
        effort = settings(
            max_examples=nights,
            derandomize=seeded,
            stateful_step_count=steps,
            phases=["generate"],
            report_multiple_bugs=False,
            suppress_health_check=list(HealthCheck),
        )
        run_state_machine_as_test(
            lambda: Nights(shutil.copy(migrated, tmp_path / f"{next(names)}.db"), seen), settings=effort
        )
        assert [logging.Formatter().format(each) for each in caplog.records if each.levelno >= logging.ERROR] == []
        return seen

    return run


def test_pickup_games_keep_their_promises(run_nights, record_property):
    nights = int(os.environ.get("PICKUP_NIGHTS", "0"))
    seen = run_nights(nights or 5, 80, seeded=not nights)
    record_property("seen", dict(seen))
    # A few nights can miss the rarest.
    assert len(DEEP_STATES - seen.keys()) <= (0 if nights else 3), DEEP_STATES - seen.keys()


async def do_nothing(*_arguments):
    pass


async def hand_over_only_the_seat(db, *ids):
    await db.run("UPDATE game_seats SET player_id = ?3 WHERE game_id = ?1 AND player_id = ?2", *ids)


def by_name_alone(guild, room):
    return [each.id for each in guild.voice_channels if each.name.startswith(room.name[:6])]


@pytest.mark.parametrize(
    ("module", "name", "fault", "found"),
    [
        (subs, "hand_over_seat", hand_over_only_the_seat, "held by none of theirs"),
        (records, "release_thread", do_nothing, "a channel is left behind"),
        (making, "likenesses", by_name_alone, "own channel is deleted"),
    ],
)
def test_a_planted_fault_is_found(run_nights, monkeypatch, module, name, fault, found):
    monkeypatch.setattr(module, name, fault)
    with pytest.raises(AssertionError, match=found):
        run_nights(8, 40)
