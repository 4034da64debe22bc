"""Whatever is done to a ladder, in whatever order, its stored ratings equal those worked out from nothing.

For a long run on fresh random histories: `PROOF_HISTORIES=1000 uv run pytest tests/proof`.
"""

import os
from itertools import count
from math import ceil
from operator import itemgetter
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from bot.core import ledger, people, previews
from bot.errors import UserError
from bot.features.ladders import rules, verify
from bot.features.matches import confirmation, deadlines, disputes, reports
from bot.features.referee import links, past_rules, players, rulings, switching
from bot.features.seasons import schedule
from tests.proof import model
from tests.proof.model import DAY
from tests.proof.product import GUILD, MEMBERS, MODERATOR, Product, actor, person, stated
from tests.proof.strategies import AHEAD, GAPS, KIND_OF, LADDERS, OF_LOBBIES, PERCENTS, results, settings_for
from tests.support.seasons import end_season

OPEN = ("pending", "disputed", "referred")
WHY = "Checked the replay"
STRANGERS = 4


def having(*statuses):
    return precondition(lambda self: any(match.status in statuses for _home, match in self.matches))


HERE = {"size": "here"}


class Ledgers(RuleBasedStateMachine):
    """Each rule does one thing to the product, and notes in the model what that ought to mean."""

    def __init__(self):
        super().__init__()
        self.product = Product()
        self.call, self.now = self.product.call, self.product.core.now
        self.models = {home: model.Ladder(KIND_OF[home]) for home in self.product.ladders}
        self.matches, self.reporters, self.scheduled = [], {}, {}
        self.written, self.outnumbered = count(1), set()
        self.guests = [f"Guest {next(self.written)}" for _guest in range(3)]

    def teardown(self):
        try:
            assert [each.problems for each in self.call(verify.verify, GUILD, lambda *_progress: None)] == [[]] * 4
        finally:
            self.product.close()

    @initialize(data=st.data(), batch=st.sampled_from([2, 1, 5, 2000]), auto_confirm=st.booleans())
    def begin_with_some_history(self, data, batch, auto_confirm):
        self.draw, self.auto_confirm, ledger.BATCH_SIZE = data.draw, auto_confirm, batch
        for home, ladder in self.product.ladders.items():
            self.call(rules.change, MODERATOR, ladder, {"auto_confirm": auto_confirm, "max_open_reports": 100})
            if KIND_OF[home] in OF_LOBBIES:
                self.call(rules.change, MODERATOR, ladder, {"leavers": True, "max_strangers": STRANGERS})
            self.change_rules(home, whole_season=True)
        # Two short seasons with long absences, so that even a few steps meet resets and half-lifted decay.
        for _season in range(2):
            for _round in range(2):
                for home in self.models:
                    self.record(home, backdated=False)
                self.time_passes(self.draw(st.just(75 * DAY) | GAPS), season_job_is_late=False)
            if self.draw(st.sampled_from([True, True, False])):
                self.switch()
            for home in self.models:
                self.end_season(home, self.draw(PERCENTS), ahead=self.draw(AHEAD))

    @invariant()
    def stored_ratings_equal_the_model(self):
        for home, ladder in self.models.items():
            expected = ladder.work_out(self.now())
            tables, changes, medals = self.product.run(self.product.stored(home))
            assert tables == [{name: close_to(row) for name, row in table.items()} for table in expected.tables]
            assert sorted(changes, key=itemgetter(1)) == [*map(close_to, sorted(expected.changes, key=itemgetter(1)))]
            assert medals == [
                {name: row.rank for name, row in table.items() if row.rank in (1, 2, 3)}
                for table in expected.tables[:-1]
            ]

    # Players

    @rule(home=LADDERS, back=GAPS.filter(lambda gap: gap <= 7 * DAY), confirm_now=st.booleans())
    def report(self, home, back, confirm_now):
        sides, sets, result = self._result(home)
        match = model.Match((self.now() - back, next(self.written)), sides, sets, "pending", self.now() + 2 * DAY)
        members = [name for name in match.names if name in MEMBERS]
        reporter = self.draw(st.sampled_from(members or list(MEMBERS)))
        report = reports.Report(result, home, match.when[0], is_another_game=True, answers=HERE)
        if not members or match.when[0] < self.models[home].season.when[0]:
            with pytest.raises(UserError, match=r"who played|season that has ended"):
                self.call(reports.submit, actor(reporter), report)
            return
        number = self.call(reports.submit, actor(reporter), report).match.number
        self._add(home, match, result)
        own_side = next(side for side, _place in sides if reporter in side)
        if all(name in own_side for name in members) or 0 < strangers_in(match) >= len(members):
            match.status = "referred"
        if 0 < strangers_in(match) >= len(members):
            self.outnumbered.add(number)
        self.reporters[number] = reporter
        if confirm_now:
            self._confirm(number, home, match)

    @having("pending", "referred")
    @rule()
    def confirm(self):
        self._confirm(*self._pick("pending", "referred"))

    @having("pending")
    @rule(withdraws=st.booleans())
    def withdraw_or_dispute(self, withdraws):
        number, _home, match = self._pick("pending")
        if withdraws:
            self.call(confirmation.withdraw, actor(self.reporters[number]), number)
        else:
            self.call(disputes.dispute, actor(self._opponents(number, match)[0]), number, WHY)
        match.status = "withdrawn" if withdraws else "disputed"

    # Moderators

    @rule(home=LADDERS, backdated=st.booleans())
    def record(self, home, backdated):
        (sides, sets, result), at = self._result(home), self._past_moment(home) if backdated else self.now()
        self._correct(rulings.record(result, home, at, answers=HERE))
        self._add(home, model.Match((at, next(self.written)), sides, sets, "confirmed"), result)

    @having("confirmed", *OPEN)
    @rule(goes_through=st.sampled_from([True, True, False]))
    def void(self, goes_through):
        number, _home, match = self._pick("confirmed", *OPEN)
        correction = rulings.void(self.product.match(number), WHY)
        if goes_through:
            self._correct(correction)
            match.status = "void"
        else:
            self.call(previews.preview, MODERATOR, correction)

    @having("void", "withdrawn", "expired", *OPEN)
    @rule()
    def restore_or_uphold(self):
        number, _home, match = self._pick("void", "withdrawn", "expired", *OPEN)
        self._correct((rulings.uphold if match.status in OPEN else rulings.restore)(self.product.match(number)))
        match.status = "confirmed"

    @having("confirmed", "void", *OPEN)
    @rule(what=st.sampled_from(["date", "result", "date and result"]))
    def edit(self, what):
        number, home, match = self._pick("confirmed", "void", *OPEN)
        sides, sets, result = self._result(home) if "result" in what else (match.sides, match.sets, None)
        at = self._past_moment(home) if "date" in what else match.when[0]
        if (at, sorted(match.names)) == (match.when[0], sorted(name for side, _place in sides for name in side)):
            at -= 1  # An edit that changes nothing is refused.
        self._correct(rulings.edit(self.product.match(number), WHY, result, at))
        match.when, match.sides, match.sets = (at, match.when[1]), sides, sets
        match.leavers = leavers_in(result) if result else match.leavers
        match.status = "void" if match.status == "void" else "confirmed"

    @precondition(lambda self: self._movable())
    @rule(with_new_date=st.booleans())
    def move(self, with_new_date):
        number = self.draw(st.sampled_from(self._movable()))
        home, match = self.matches[number - 1]
        other = "switching" if home == "elo" else "elo"
        at = self._past_moment(other) if with_new_date else match.when[0]
        self._correct(rulings.edit(self.product.match(number), WHY, None, at, other))
        self.models[home].entries.remove(match)
        self.models[other].entries.append(match)
        self.matches[number - 1] = other, match
        match.when, match.status = (at, next(self.written)), "void" if match.status == "void" else "confirmed"

    @rule(home=LADDERS, points=st.sampled_from([25, -90, 1710]), absolute=st.booleans())
    def adjust(self, home, points, absolute):
        name = self.draw(st.sampled_from([*self.guests, *MEMBERS]))
        self._correct(players.adjust(self.product.ladders[home], person(name), points, WHY, absolute=absolute))
        self.models[home].entries.append(model.Adjustment((self.now(), next(self.written)), name, points, absolute))

    @rule()
    def switch(self):
        kind = "skill" if self.models["switching"].kind_now == "elo" else "elo"
        self._correct(switching.switch(self.product.ladders["switching"], kind))
        self.models["switching"].season.settings["kind"] = kind

    @rule(index=st.integers(0, 2), tries_a_rival=st.sampled_from([False, False, True]))
    def link(self, index, tries_a_rival):
        name = self.guests[index]
        if (guest := self.call(people.by_name, GUILD, name)) is None:
            return
        live = [match for _home, match in self.matches if match.status in ("confirmed", *OPEN)]
        met = {other for match in live if name in match.names for other in match.names}
        newcomer = f"Guest {next(self.written)}"
        heirs = [each for each in [*MEMBERS, *self.guests, newcomer] if each != name and (each in met) == tries_a_rival]
        heir = self.draw(st.sampled_from(heirs or [newcomer]))
        if heir in met:
            with pytest.raises(UserError, match="cannot be one player"):
                self._correct(links.link(guest, person(heir)))
            return
        self._correct(links.link(guest, person(heir)))
        self.guests[index] = newcomer
        for ladder in self.models.values():
            ladder.link(name, heir)

    @rule(home=LADDERS, whole_season=st.booleans())
    def change_rules(self, home, whole_season):
        changed, ladder = (
            self.draw(settings_for(self.models[home].kind_now, ["margin"] * (home == "switching"))),
            self.product.ladders[home],
        )
        if whole_season:
            try:
                self._correct(past_rules.change(ladder, changed))
            except UserError as error:
                if "nothing changes" not in str(error):
                    raise
            self.models[home].change_whole_season(changed)
        else:
            self.call(rules.change, MODERATOR, ladder, changed)
            self.models[home].change_rules((self.now(), next(self.written)), changed)

    @rule(home=LADDERS, percent=PERCENTS, ahead=AHEAD)
    def end_season(self, home, percent, ahead):
        self._end_due_seasons()
        if ahead and self.scheduled.get(home) == model.Season((self.now() + ahead, 0), percent):
            ahead += 1  # A change that changes nothing is refused.
        self.call(end_season, MODERATOR, self.product.ladders[home], percent / 100, ahead and self.now() + ahead)
        self.scheduled.pop(home, None)
        if ahead:
            self.scheduled[home] = model.Season((self.now() + ahead, 0), percent)
        else:
            self.models[home].entries.append(model.Season((self.now(), next(self.written)), percent))

    # The world

    @rule(gap=GAPS, season_job_is_late=st.booleans())
    def time_passes(self, gap, season_job_is_late):
        self.product.clock.advance(seconds=gap)
        while (due := self.call(deadlines.settle_due, GUILD)) and due <= self.now():
            pass
        for _home, match in self.matches:
            if match.status == "pending" and match.expires <= self.now():
                match.status = "confirmed" if self.auto_confirm else "expired"
        self._answer_lapsed()
        if not season_job_is_late:
            self._end_due_seasons()

    @rule(gap=GAPS)
    def restart(self, gap):
        self.product.restart()
        self.time_passes(gap, season_job_is_late=False)

    def _answer_lapsed(self):
        """Or its players could not play on. `test_reports.py` has what they may do meanwhile."""
        for number, (_home, match) in enumerate(self.matches, 1):
            if match.status == "expired" and self.now() < match.expires + 7 * DAY:
                self.call(confirmation.ask_moderator, actor(self.reporters[number]), number)
                match.status = "referred"

    def _end_due_seasons(self):
        self.call(schedule.end_due, GUILD)
        for home in [home for home, season in self.scheduled.items() if season.when[0] <= self.now()]:
            self.models[home].entries.append(self.scheduled.pop(home))

    def _result(self, home):
        names = [*list(MEMBERS)[:2], *self.guests, *list(MEMBERS)[2:]]
        sides, sets = self.draw(results(KIND_OF[home], names, STRANGERS))
        beaten = [name for side, place in sides for name in side if place > 1 and KIND_OF[home] in OF_LOBBIES]
        leavers = self.draw(st.sets(st.sampled_from(beaten), max_size=2)) if beaten else ()
        # Told from the other side, a draw would be stored in the other order.
        losers_first = sides[1][1] > 1 and self.draw(st.booleans())
        return sides, sets, stated(KIND_OF[home], sides, sets, losers_first, leavers)

    def _past_moment(self, home):
        """Often the very moment of another entry."""
        moments = [self.now(), *(entry.when[0] for entry in self.models[home].entries[1:])]
        return self.draw(st.sampled_from(moments)) - self.draw(st.just(0) | GAPS)

    def _add(self, home, match, result):
        match.leavers = leavers_in(result)
        self.matches.append((home, match))
        self.models[home].entries.append(match)

    def _pick(self, *statuses):
        numbers = [number for number, (_home, match) in enumerate(self.matches, 1) if match.status in statuses]
        number = self.draw(st.sampled_from(numbers))
        return number, *self.matches[number - 1]

    def _movable(self):
        return [
            number
            for number, (home, match) in enumerate(self.matches, 1)
            if KIND_OF[home] == "elo" and match.status in ("confirmed", "void", *OPEN)
        ]

    def _opponents(self, number, match):
        return [
            name for side, _ in match.sides if self.reporters[number] not in side for name in side if name in MEMBERS
        ]

    def _confirm(self, number, home, match):
        opponents = self._opponents(number, match)
        needed = max(2, ceil((len(opponents) + 1 + strangers_in(match)) / 2)) if KIND_OF[home] in OF_LOBBIES else 2
        if number in self.outnumbered:
            opponents = []
        for confirmer in [*map(actor, opponents[: needed - 1])] or [MODERATOR]:
            self.call(confirmation.confirm, confirmer, number)
        match.status = "confirmed"

    def _correct(self, correction):
        shown = self.call(previews.preview, MODERATOR, correction) if self.draw(st.booleans()) else None
        if shown:
            self.call(previews.confirm, MODERATOR, correction, shown)
        else:
            self.call(previews.apply, MODERATOR, correction)


def strangers_in(match):
    return sum(not side for side, _place in match.sides)


def leavers_in(result):
    return {each.name for each in result.leavers}


def close_to(values):
    return pytest.approx(tuple(values), abs=1e-7)


def test_stored_ratings_always_equal_those_worked_out_from_nothing():
    histories = int(os.environ.get("PROOF_HISTORIES", "0"))
    effort = settings(
        max_examples=histories or 16,
        derandomize=not histories,
        stateful_step_count=60 if histories else 25,
        # Shrinking replays a database thousands of times, which only a long run has time for.
        phases=["generate", "shrink"] if histories else ["generate"],
        suppress_health_check=list(HealthCheck),
    )
    with patch.object(ledger, "BATCH_SIZE", ledger.BATCH_SIZE):
        run_state_machine_as_test(Ledgers, settings=effort)
