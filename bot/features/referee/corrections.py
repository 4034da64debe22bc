"""The one way to change the past: plan a change to the ledger, foresee its effects, and write it as previewed."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from bot.core import audit, draws, people
from bot.core.context import Actor
from bot.core.foresight import LedgerChange
from bot.core.previews import Plan, Planner, Snapshot
from bot.core.refolding import Refold
from bot.features.matches import views
from bot.features.matches.views import MatchView
from bot.features.referee.effects import Effect, effect_of
from bot.i18n import Text, _, join, lines, raw
from storage.engine.database import Writer
from storage.matches import Participant
from storage.players import Player

MEDALLISTS_NAMED = 6


@dataclass(frozen=True, slots=True)
class PlannedMatch:
    """A match as a correction leaves it. It, and its players, may not be stored yet."""

    participants: Sequence[Participant]
    score: str | None
    played_at: int
    is_lobby: bool
    counts: bool = True
    strangers: tuple[int, ...] = ()

    @property
    def sides(self) -> list[list[Participant]]:
        return [list(side) for _index, side in groupby(self.participants, lambda participant: participant.side)]


@dataclass(frozen=True, slots=True)
class Amendment:
    """One checked change."""

    summary: Text
    """What it is, in a line."""
    write: Callable[[Writer, int], Awaitable[int | None]]
    """Stores it with its audit entry and replays the ledger. Returns the number of the match that it is about."""
    changes: Sequence[LedgerChange]
    match: PlannedMatch | None = None
    seated_before: Sequence[Player] = ()
    players: Sequence[Player] = ()
    """Those it is about, as it leaves them."""
    is_whole_table: bool = False
    """Whether it moves everyone, so that the new table says more than the largest moves."""
    results: draws.Results = field(default_factory=dict)
    """The stored matches that it changes."""
    refold: Refold | None = None
    """The replay that `write` makes, if that can be prepared."""


@dataclass(frozen=True, slots=True)
class Outcome:
    summary: Text
    effects: Sequence[Effect]
    match: PlannedMatch | None = field(compare=False)
    draws: Sequence[Text] = ()
    """What it does to each tournament."""
    is_whole_table: bool = False


class Corrected(NamedTuple):
    outcome: Outcome
    view: MatchView | None


Correction = Planner[Outcome, Corrected]


def podium_words(ranks: Sequence[int], names: Sequence[str]) -> Text:
    places = [raw("{rank}. {name}", rank=rank, name=name) for rank, name in zip(ranks, names, strict=True)]
    more = "…" if len(places) > MEDALLISTS_NAMED else None
    return join(", ", [*places[:MEDALLISTS_NAMED], more]) if places else _("nobody")


def before_and_after(heading: Text, before: Text, after: Text) -> Text:
    return lines(heading, _("Before: {state}", state=before), _("After: {state}", state=after))


def _describe_podium(details: audit.Details) -> Text:
    names, was = details["people"], details["was"]
    return before_and_after(
        _("The podium of season {number} of {ladder} changed", number=details["season"], ladder=details["name"]),
        podium_words(was, names[: len(was)]),
        podium_words(details["now"], names[len(was) :]),
    )


PODIUM_CHANGED = audit.action("referee.podium", _describe_podium)


def correction(amend: Callable[[Snapshot], Awaitable[Amendment]]) -> Correction:
    """Adds what all corrections share: the permission, the effects, and the log's entries for changed podiums."""

    async def plan(snapshot: Snapshot) -> Plan[Outcome, Corrected]:
        actor = snapshot.actor
        actor.require_moderator()
        amendment = await amend(snapshot)
        playing = [seat.player for seat in amendment.match.participants] if amendment.match else []
        concerned = amendment.players or playing
        seated = [*amendment.seated_before, *playing]
        effects = [await effect_of(snapshot, change, concerned, seated) for change in amendment.changes]
        undone = await draws.foresee(snapshot.db, amendment.results)
        outcome = Outcome(amendment.summary, effects, amendment.match, undone, amendment.is_whole_table)

        async def write(db: Writer, now: int) -> Corrected:
            number = await amendment.write(db, now)
            view = await views.load(db, actor.guild_id, number, now) if number else None
            for effect in effects:
                await _log_podiums(db, actor, now, effect, view.match.id if view else None)
            return Corrected(outcome, view)

        return Plan(outcome, write, amendment.refold.prepare if amendment.refold else None)

    return plan


async def _log_podiums(db: Writer, actor: Actor, now: int, effect: Effect, match_id: int | None) -> None:
    for season, before, after in effect.podiums:
        named = await people.enrol_all(db, actor.guild_id, [medallist.person for medallist in (*before, *after)])
        await PODIUM_CHANGED.record(
            db,
            actor,
            now,
            match_id=match_id,
            people=[player.id for player in named],
            name=effect.ladder.name,
            season=season.number,
            was=[medallist.rank for medallist in before],
            now=[medallist.rank for medallist in after],
        )
