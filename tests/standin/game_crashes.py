"""Kills the bot at a random step of a drafted game or a tournament. After a restart, its players finish it."""

import asyncio

from bot.core.context import Core
from bot.features.matches.reports import ANSWER_SECONDS
from storage.engine.database import Database
from tests.standin.crashes import SERVER_ID, Trial, is_being_written, rows_due
from tests.standin.process import until
from tests.standin.regulars import NAMES, Regulars


class _Played(Trial):
    """A step that was not answered may still have counted, but only whole."""

    async def prepare(self):
        await super().prepare()
        self.regulars = Regulars(self.discord, self.discord.servers[SERVER_ID], self._hear)

    def _hear(self, step, _exchange):
        self.acknowledged.append(step)

    async def wait_for_the_moment(self):
        """In the first write that follows some answer, or just after it."""
        answered = self.rng.choice(self.moments)
        await until(lambda: len(self.acknowledged) >= answered, interval=0.001)
        await asyncio.sleep(self.rng.uniform(0, 0.02))
        await until(lambda: is_being_written(self.database) or len(self.acknowledged) > answered, interval=0.001)

    def check(self):
        reported, confirmed = self.counts("true"), self.counts("status = 'confirmed'")
        assert self._unanswered("result", reported) + self._unanswered("vouch", confirmed) <= 1
        assert self.query("SELECT count(match_id) FROM games") == [reported]
        assert len(self.logged("match.confirmed")) == confirmed

    def counts(self, condition):
        [matches] = self.query(f"SELECT count(*) FROM matches WHERE reporter_id NOT NULL AND {condition}")
        return matches

    def _unanswered(self, step, stored):
        assert stored - self.acknowledged.count(step) in (0, 1), (step, stored, self.acknowledged)
        return stored - self.acknowledged.count(step)

    async def carry_on(self):
        answered = [*self.acknowledged]
        async with self.new_bot() as bot:
            await self._cards_are_drawn()
            waiting = """SELECT name FROM matches JOIN participants ON match_id = matches.id
                         JOIN players ON players.id = player_id WHERE status = 'pending' AND place > 1 LIMIT 1"""
            for name in self.query(waiting):
                await self.regulars.vouch(self.regulars.players[name])
            await self.finish()
            await self._cards_are_drawn()
        assert "Traceback" not in bot.log, bot.log
        cards = [each for each in self.regulars.posts() if each.embeds]
        assert sum("Match #" in each.text for each in cards) == self.counts("true"), [each.text for each in cards]
        assert not [each.text for each in cards if "Game on" in each.text or {"Ready", "Confirm"} & {*each.buttons}]
        await self.examine(self.check_the_end)
        self.acknowledged = answered

    async def _cards_are_drawn(self):
        await until(lambda: not rows_due(self.database, within=ANSWER_SECONDS + 1), interval=0.1)


class DraftedGames(_Played):
    seats = len(NAMES)
    # Six joins, six ready, three picks, a report and its confirmation. The last of each kind changes the most.
    moments = (*range(1, 17), 5, 11, 12, 13, 14, 15, 16)

    async def prepare(self):
        await super().prepare()
        async with Database(self.database) as database:
            await self.regulars.set_up_queue(Core(database))

    async def work(self):
        await self.regulars.play_a_drafted_game()

    def check(self):
        super().check()
        self._unanswered("join", len(self._joined()))
        self._unanswered("ready", len(self._seated("answer NOT NULL")))
        placed = len(self._seated("side NOT NULL"))
        # Two captains, and the last player needs no pick.
        assert placed in (
            (6,) if self._phase() in ("playing", "reported") else (2, 3, 4) if self._phase() == "drafting" else (0,)
        )
        self._unanswered("pick", min(max(placed - 2, 0), 3))

    async def finish(self):
        await self.regulars.join({*NAMES} - self._joined())
        if self._phase() == "checking":
            await self.regulars.get_ready(self._seated("answer IS NULL"))
        if self._phase() != "reported":
            await self.regulars.finish_the_draft()

    def check_the_end(self):
        assert (self.query("SELECT phase FROM games"), self.counts("status = 'confirmed'")) == (["reported"], 1)
        assert not self.query("SELECT * FROM queue_holds")

    def _phase(self):
        return next(iter(self.query("SELECT phase FROM games")), None)

    def _joined(self):
        return {*self.query("SELECT name FROM queue_entries JOIN players ON players.id = player_id"), *self._seated()}

    def _seated(self, condition="true"):
        return self.query(f"SELECT name FROM game_seats JOIN players ON players.id = player_id WHERE {condition}")


class Tournaments(_Played):
    # Made, entered, started, and three games of a report and a confirmation. The correction follows the second.
    moments = (2, 3, 4, 5, 6, 8, 9)

    async def work(self):
        await self.regulars.play_a_tournament()

    def check(self):
        super().check()
        self._unanswered("start", len(self.query("SELECT 1 FROM tournaments WHERE started_at NOT NULL")))
        self._unanswered("correct", len(edited := self.logged("referee.edited")))
        reversed_results = """SELECT number FROM matches JOIN participants ON match_id = matches.id
                              WHERE player_id = reporter_id AND place > 1"""
        assert self.query(reversed_results) == edited

    async def finish(self):
        if self.query("SELECT started_at FROM tournaments") == [None]:
            await self.regulars.start_the_tournament()
        await self.regulars.finish_the_tournament()

    def check_the_end(self):
        assert (self.query("SELECT status FROM tournaments"), self.counts("status = 'confirmed'")) == (["finished"], 3)
        assert sum(" wins **" in each.text for each in self.regulars.posts()) == 1


class TournamentCorrections(Tournaments):
    async def wait_for_the_moment(self):
        await until(lambda: self.regulars.is_correcting, interval=0.001)
        await until(lambda: is_being_written(self.database) or "correct" in self.acknowledged, interval=0.001)
        await asyncio.sleep(self.rng.uniform(0, 0.15) ** 2)


TRIALS = (DraftedGames, Tournaments, TournamentCorrections)
