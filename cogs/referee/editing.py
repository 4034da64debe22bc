"""Turns what a moderator types, in options or in a form, into an edit of a match."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.chat import Call
from bot.chat.forms import Input, show_form
from bot.chat.rosters import gather_group
from bot.core.audit import MAX_REASON_LENGTH
from bot.core.context import Person
from bot.core.people import person_of
from bot.core.records import Participant
from bot.errors import UserError
from bot.features.matches import result as results
from bot.features.matches.stating import stated
from bot.features.matches.views import MatchView
from bot.features.referee import rulings
from bot.i18n import _
from bot.text.moments import MAX_MOMENT_LENGTH, moment_at
from bot.text.roster import quoted
from bot.text.score import MAX_SCORE_LENGTH, parse_score
from cogs.matches.fix_form import labels, order_input, own_names, seating_of
from cogs.matches.lobbies import gather_lobby
from cogs.matches.reporting import played_at
from cogs.referee.preview import propose

NO_SCORE = "-"
DRAWN = "="


@dataclass(frozen=True)
class Edit:
    """Whatever is None stays as it is."""

    view: MatchView
    reason: str
    result: str | None = None
    winners: str | None = None
    losers: str | None = None
    players: str | None = None
    score: str | None = None
    played: str | None = None
    ladder: str | None = None

    async def propose(self, call: Call) -> None:
        """With nothing to change, this opens the form."""
        two_sided = any([self.result, self.winners, self.losers, self.score])
        if self.players if not self.view.is_lobby else two_sided:
            raise rulings.wrong_kind(self.view.ladder)
        if self.players:
            await gather_lobby(
                call, self.players, self._finish, seating_of(self.view), private=True, own=own_names(self.view)
            )
        elif two_sided:
            await gather_group(call, self.winners, self._with_winners, private=True, own=own_names(self.view))
        elif self.played or self.ladder:
            await self._finish(call, None)
        else:
            await show_edit_form(call, self.view, self.reason)

    async def _with_winners(self, call: Call, winners: Sequence[Person]) -> None:
        async def with_losers(call: Call, losers: Sequence[Person]) -> None:
            await self._finish(call, self._two_sides(winners, losers))

        await gather_group(call, self.losers, with_losers, private=True, own=own_names(self.view))

    def _two_sides(self, winners: Sequence[Person], losers: Sequence[Person]) -> results.Result:
        first, second = _best_first(self.view)
        old = [[person_of(seat.player) for seat in side] for side in (first, second)]
        # Naming the old losers as the winners, or the other way round, says it all.
        if self.result == "reversed" or set(winners) == set(old[1]) or set(losers) == set(old[0]):
            old.reverse()
        lead, score = self._lead_and_score(has_winner=bool(winners or losers) or first[0].place != second[0].place)
        return results.two_sides(winners or old[0], losers or old[1], lead, score)

    def _lead_and_score(self, *, has_winner: bool) -> tuple[int, str | None]:
        lead = int(self.result != "draw" if self.result else has_winner)
        if self.score is None:
            kept = stated(self.view.match).score
            return lead, kept if kept and parse_score(kept).allows(lead) else None
        if self.score in (NO_SCORE, DRAWN):
            return 0 if self.score == DRAWN else lead, None
        typed = parse_score(self.score)
        return lead if self.result or typed.allows(lead) else abs(typed.lead), self.score

    async def _finish(self, call: Call, result: results.Result | None) -> None:
        match = self.view.match
        edit = rulings.edit(match, self.reason, result, played_at(call, self.played), self.ladder)
        await propose(call, edit, was=match)


async def show_edit_form(call: Call, view: MatchView, reason: str | None = None) -> None:
    """The match as it stands, to be typed over."""
    when = f"{moment_at(view.match.played_at, call.guild.zone):%Y-%m-%d %H:%M}"

    async def submit(call: Call, played: str, reason: str, **typed: str) -> None:
        edit = Edit(view, reason, played=None if played.strip() == when else played)
        if view.is_lobby:
            edit = replace(edit, players=typed["players"])
        elif score := typed["score"].strip():
            edit = replace(edit, winners=typed["winners"], losers=typed["losers"], score=score)
        else:
            edit = replace(edit, winners=typed["winners"], losers=typed["losers"], score=NO_SCORE, result="win")
        if not (edit.players or edit.winners or "").strip():
            raise UserError(_("Name the players: mentions or names, with commas between names."))
        await edit.propose(call)

    inputs = [
        *([order_input(view, call.language)] if view.is_lobby else _elo_inputs(view)),
        Input("played", _("Played"), _("In the server's time zone."), when, max_length=MAX_MOMENT_LENGTH),
        reason_input(reason),
    ]
    await show_form(call, _("Edit match #{number}", number=view.match.number), inputs, submit)


def reason_input(default: str | None = None) -> Input:
    hint = _("It goes on the match's card and into the log.")
    return Input("reason", _("Reason"), hint, default, max_length=MAX_REASON_LENGTH)


def _elo_inputs(view: MatchView) -> list[Input]:
    first, second = _best_first(view)
    winners, losers = ("\n".join(quoted(labels(view)[seat.player]) for seat in side) for side in (first, second))
    score = stated(view.match).score or (DRAWN if first[0].place == second[0].place else None)
    hint = _("The winners' points first. For a draw, a level score or just =")
    return [
        Input("winners", _("Winners"), _("One player on each line."), winners, long=True),
        Input("losers", _("Losers"), None, losers, long=True),
        Input("score", _("Score"), hint, score, required=False, max_length=MAX_SCORE_LENGTH),
    ]


def _best_first(view: MatchView) -> list[list[Participant]]:
    return sorted(view.match.sides, key=lambda side: side[0].place)
