"""The one way to change the past: rehearse it, show the outcome, and apply it only if that outcome still holds."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field

from bot.core import audit, ledger
from bot.core.context import Actor, Core
from bot.errors import UserError
from bot.features.matches import views
from bot.features.matches.views import MatchView
from bot.features.referee import effects
from bot.features.referee.effects import Effect, Snapshot
from bot.i18n import Text, _, join, lines, raw
from storage.engine.database import Writer
from storage.ladders import Ladder
from storage.ledger import Position
from storage.players import Player

MEDALLISTS_NAMED = 6

Progress = Callable[[int, int], None]


@dataclass(slots=True)
class Desk:
    """The open transaction that a correction writes in."""

    db: Writer
    actor: Actor
    now: int
    match_number: int | None = None
    """The match that it is about."""
    seated: list[Player] = field(default_factory=list)
    """That match's players before the correction."""
    heirs: dict[Player, int] = field(default_factory=dict)
    snapshots: list[Snapshot] = field(default_factory=list)

    async def will_change(self, ladder: Ladder, since: Position) -> None:
        """Call this before writing. The ledger is refolded from `since` once the correction returns."""
        self.snapshots.append(await effects.snapshot(self.db, ladder, since, self.now))


Correction = Callable[[Desk], Awaitable[Text]]
"""Checks and writes one change with its audit entry, and returns what it is in a line."""


@dataclass(frozen=True, slots=True)
class Outcome:
    summary: Text
    effects: Sequence[Effect]
    view: MatchView | None = field(compare=False)
    """The match as the correction leaves it."""


class OutdatedPreviewError(UserError):
    def __init__(self, fresh: Outcome) -> None:
        super().__init__(_("Something has changed since that preview, so nothing was done yet. Check it again."))
        self.fresh = fresh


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


async def preview(core: Core, actor: Actor, correction: Correction, progress: Progress | None = None) -> Outcome:
    async with core.db.write(rehearsal=True) as db:
        return await _carry_out(Desk(db, actor, core.now()), correction, progress)


async def apply(
    core: Core, actor: Actor, correction: Correction, shown: Outcome | None = None, progress: Progress | None = None
) -> Outcome:
    """With `shown`, any other outcome is rolled back and raised as an `OutdatedPreviewError`."""
    async with core.db.write() as db:
        outcome = await _carry_out(Desk(db, actor, core.now()), correction, progress)
        if shown is not None and outcome != shown:
            raise OutdatedPreviewError(outcome)
    return outcome


async def _carry_out(desk: Desk, correction: Correction, progress: Progress | None) -> Outcome:
    desk.actor.require_moderator()
    summary = await correction(desk)
    for old in desk.snapshots:
        await ledger.replay(desk.db, old.ladder, old.since, progress)
    view = await views.load(desk.db, desk.actor.guild_id, desk.match_number, desk.now) if desk.match_number else None
    seated = [*desk.seated, *(seat.player for seat in view.match.participants)] if view else []
    changes = [await effects.effect_since(desk.db, old, desk.now, desk.heirs, seated) for old in desk.snapshots]
    for effect in changes:
        await _log_podiums(desk, effect, view.match.id if view else None)
    return Outcome(summary, changes, view)


async def _log_podiums(desk: Desk, effect: Effect, match_id: int | None) -> None:
    for season, before, after in effect.podiums:
        await PODIUM_CHANGED.record(
            desk.db,
            desk.actor,
            desk.now,
            match_id=match_id,
            people=[medallist.player_id for medallist in (*before, *after)],
            name=effect.ladder.name,
            season=season.number,
            was=[medallist.rank for medallist in before],
            now=[medallist.rank for medallist in after],
        )
