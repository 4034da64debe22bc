"""Whatever players do in Discord, no report counts or runs out behind anyone's back.

For a long run on other histories: `PROOF_HISTORIES=300 uv run pytest tests/proof/test_reports.py`.
"""

import os
import re
from functools import partial
from itertools import count
from random import Random

import discord
import pytest

from bot.core.context import Actor
from bot.errors import UserError
from bot.features.ladders import ladders, standings
from bot.features.matches import confirmation, disputes, fixes, views
from bot.features.matches.result import Result
from bot.features.referee import rulings
from bot.scoring.ratings.system import Format
from tests.proof import model
from tests.proof.model import DAY
from tests.proof.report_model import Reports
from tests.support.club import JOB_DELAY
from tests.support.matches import side

HOUR = 3600
STEPS = 60
SHAPES = [(1, 1), (2, 2), (1, 1, 1, 1, 1)]
# The longest for which the cooldown holds a ping back, and a little more.
PING_DELAY = HOUR + 5 * JOB_DELAY
PRESSES = {
    "Confirm": (Reports.confirm, confirmation.confirm),
    "Dispute": (Reports.dispute, lambda *arguments: disputes.dispute(*arguments, "Wrong")),
    "Withdraw": (Reports.withdraw, confirmation.withdraw),
    "Ask a moderator": (Reports.ask, confirmation.ask_moderator),
}
AFTER_A_CORRECTION = {"Confirm": "Accept", "Dispute": "Disagree", "Ask a moderator": "Ask a moderator"}


def _is_refusal(seen):
    return bool(seen.id) and (seen.text.startswith("⚠️") or "with no answer from you" in seen.text)


class History:
    def __init__(self, club, seed):
        self.club, self.random, self.shape = club, Random(seed), SHAPES[seed % 3]
        self.kind = "elo" if len(self.shape) == 2 else "autochess"
        self.model = Reports(club.core.now(), auto_confirm=seed % 2 == 1)
        self.members, self.names = {}, (f"Player{number}" for number in count(1))
        self.cards, self.acted, self.once_counted = [], set(), set()
        # A ping about a result that was changed afterwards has told nobody of the one that counts.
        self.told_since, self.pings_before = {}, 0

    async def begin(self):
        club = self.club
        for _each in range(max(3, sum(self.shape))):
            self._join()
        self.shut_out = self.playing[0]
        shut = {self.members[self.shut_out]: discord.PermissionOverwrite(view_channel=False)}
        self.back_room = club.guild.create_text_channel("back-room", overwrites=shut)
        await club.run(club.mod, "ladder create", name="Main", kind=self.kind)
        await club.run(club.mod, "ladder rules", auto_confirm=self.model.auto_confirm, max_open_reports=100)

    @property
    def playing(self):
        return [name for name in self.members if name not in self.model.deleted]

    async def step(self):
        weights = {
            self.report: 10,
            self.press: 24,
            self.fix: 9,
            self.rule: 2,
            self.wait: 6,
            self.stop: 1,
            self.delete: 1,
        }
        [action] = self.random.choices([*weights], [*weights.values()]) if self.cards else [self.report]
        self.pings_before = len(self.club.notified())
        await action()
        await self.wait(JOB_DELAY)

    async def report(self):
        names = iter(self.random.sample(self.playing, sum(self.shape)))
        sides = [([next(names) for _each in range(size)], place) for place, size in enumerate(self.shape, 1)]
        name = self.random.choice([name for names, _place in sides for name in names])
        is_hidden = name != self.shut_out and self.random.random() < 0.15
        where, member = self.back_room if is_hidden else self.club.channel, self.members[name]
        typed = [side(*map(self.members.get, names)) for names, _place in sides]
        if self.kind == "elo":
            seen = await self.club.run(member, "match teams", winners=typed[0], losers=typed[1], where=where)
        else:
            seen = await self.club.run(member, "match lobby", players=" ".join(typed), where=where)
        if "Another game" in seen.buttons:
            seen = await self.club.click(member, seen, "Another game")
        if self.model.file(name, sides, {self.shut_out} if is_hidden else set()):
            assert seen.text.startswith(f"Match #{len(self.cards) + 1} "), seen.text
            self.cards.append(seen)
            self.acted.add((len(self.cards), name))
        else:
            assert "with no answer from you" in seen.text

    async def fix(self):
        """Another order of the same sides, or a draw, through the card's form if it can be."""
        number, report = self._pick()
        if set(report.names) & self.model.deleted:
            return
        name, card = self.random.choice(report.names), self.cards[number - 1]
        order = self.random.sample([names for names, _place in report.sides], len(report.sides))
        is_draw = self.kind == "elo" and self.random.random() < 0.3
        sides = [(names, 1 if is_draw else place) for place, names in enumerate(order, 1)]
        member, label = self.members[name], "Change my correction" if report.first else "Fix the result"
        if label in card.buttons and card.channel_id == self.club.channel.id:
            seen = await self.club.click(member, card, label)
            if seen.id is None and self.kind == "elo":
                outcome = "draw" if is_draw else "win" if name in order[0] else "loss"
                seen = await self.club.submit(member, seen, result=outcome)
            elif seen.id is None:
                seen = await self.club.submit(member, seen, players="\n".join(each for [each] in order))
            is_refused = _is_refusal(seen)
        else:
            people = [([self.club.person(self.members[each]) for each in names], place) for names, place in sides]
            result = Result(Format.SIDES if self.kind == "elo" else Format.LOBBY, people)
            is_refused = await self._is_refused(fixes.fix, member, number, report.revision, result)
        assert self.model.fix(report, name, sides) == (not is_refused), (name, sides, report)
        if not is_refused:
            self.acted = {each for each in self.acted if each[0] != number} | {(number, name)}
            self.told_since[number] = self.pings_before

    async def _is_refused(self, use_case, member, *arguments):
        try:
            await use_case(self.club.core, Actor(self.club.guild.id, self.club.person(member)), *arguments)
        except UserError:
            return True
        return False

    async def press(self):
        """On the card if it can be, and otherwise as a stale button would."""
        number, report = self._pick()
        [label] = self.random.choices([*PRESSES], [8, 4, 1, 1])
        if label in ("Confirm", "Dispute") or report.reporter in self.model.deleted:
            name = self.random.choice([name for name in report.names if name in self.playing] or self.playing)
        else:
            name = report.reporter
        if label == "Confirm" and report.status == "confirmed":
            label = "Dispute"
        (expected, use_case), member, card = PRESSES[label], self.members[name], self.cards[number - 1]
        if label == "Confirm" and report.revision:
            assert await self._is_refused(use_case, member, number, report.revision - 1)
            use_case = partial(use_case, revision=report.revision)
        shown = AFTER_A_CORRECTION.get(label) if report.first and report.status != "confirmed" else label
        if shown in card.buttons and card.channel_id == self.club.channel.id:
            seen = await self.club.click(member, card, shown)
            if seen.id is None and shown == "Dispute":
                seen = await self.club.submit(member, seen, reason="Wrong")
            is_refused = _is_refusal(seen)
        else:
            is_refused = await self._is_refused(use_case, member, number)
        assert expected(self.model, report, name) == (not is_refused), (label, name, report)
        if not is_refused:
            self.acted.add((number, name))

    async def rule(self):
        waiting = [n for n, each in enumerate(self.model.all, 1) if self.model.is_with_moderators(each)]
        if waiting:
            number, decision = self.random.choice(waiting), self.random.choice(["uphold", "void"])
            seen = await self.club.run(
                self.club.mod, "referee resolve", number=number, decision=decision, reason="Seen"
            )
            await self.club.click(self.club.mod, seen, "Confirm")
            self.model.rule(self.model.all[number - 1], "void" if decision == "void" else "confirmed")

    async def wait(self, seconds=None):
        seconds = seconds or self.random.choice([HOUR, DAY, 2 * DAY, 2 * DAY, 3 * DAY, 7 * DAY - 2 * JOB_DELAY])
        await self.club.advance(seconds=seconds)
        self.model.time_passes(seconds)

    async def stop(self):
        seconds = self.random.choice([HOUR, 3 * DAY, 10 * DAY])
        await self.club.restart(seconds=seconds)
        self.model.bot_is_down(seconds)

    async def delete(self):
        name = self.random.choice(self.playing)
        if any(name in report.names for report in self.model.all):
            seen = await self.club.run(self.members[name], "privacy delete")
            await self.club.click(self.members[name], seen, seen.buttons[0])
            self.model.delete(name)
            self._join()

    async def check_states(self):
        core, guild_id, reports = self.club.core, self.club.guild.id, list(enumerate(self.model.all, 1))
        for number, report in reports:
            match = (await views.show(core, guild_id, number)).match
            assert (match.status, match.is_contested) == (report.status, bool(report.objectors)), (number, report)
            if match.status == "confirmed":
                self.once_counted.add(number)
        listed = {match.number for match in await rulings.waiting(core, guild_id)}
        assert listed == {number for number, report in reports if self.model.is_with_moderators(report)}

    async def check_ratings(self):
        ladder = model.Ladder(self.kind)
        ladder.entries += self.model.all
        expected = {name: row.earned for name, row in ladder.work_out(self.model.now).tables[-1].items()}
        stored = await ladders.pick_to_view(self.club.core, self.club.operator, "Main")
        found = {player.name: row.earned for row, player, _record in await standings.everyone(self.club.core, stored)}
        assert [found.get(name) for name in self.playing] == pytest.approx(
            [expected.get(name) for name in self.playing]
        )

    def check_everyone_was_told(self):
        """From the pings that Discord got and the presses that were made, not from what either side noted."""
        for number, report in enumerate(self.model.all, 1):
            unseen = {self.shut_out} if self.cards[number - 1].channel_id == self.back_room.id else set()
            if report.status == "confirmed":
                for name in set(report.names) - self.model.deleted:
                    was_told = report.by_moderator if name in unseen else self._pings(name, number)
                    assert was_told or (number, name) in self.acted, (number, name)
            elif report.status in ("expired", "void") and report.reporter not in self.model.deleted:
                news = "not confirmed in time" if report.status == "expired" else "voided"
                assert number in self.once_counted or news in self._pings(report.reporter, number), number

    def _pings(self, name, number):
        mine = [
            text for text, ids in self.club.notified()[self.told_since.get(number, 0) :] if self.members[name].id in ids
        ]
        return " ".join(text for text in mine if re.search(rf"#{number}\b", text))

    def _join(self):
        name = next(self.names)
        self.members[name] = self.club.member(name)

    def _pick(self):
        """Mostly a recent one."""
        number = len(self.cards) - min(int(self.random.expovariate(0.4)), len(self.cards) - 1)
        return number, self.model.all[number - 1]


@pytest.mark.parametrize("seed", range(int(os.environ.get("PROOF_HISTORIES", "6"))))
async def test_reports_count_when_the_model_says_and_nobody_is_left_untold(club, seed):
    history = History(club, seed)
    await history.begin()
    for _step in range(STEPS):
        await history.step()
        await history.check_states()
    await history.wait(PING_DELAY)
    await history.wait(JOB_DELAY)
    await history.check_ratings()
    history.check_everyone_was_told()
