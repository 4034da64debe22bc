"""Changing stored matches for an import, and putting them back."""

import json
from collections.abc import Container, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from bot.core import draws, games, ledger
from bot.core.context import Actor, off_loop
from bot.features.imports.earlier import Stored
from bot.features.ladders import ladders
from bot.features.matches import deadlines
from bot.i18n import Text
from bot.scoring.ratings.entries import Match
from storage import matches, reimports, tournaments
from storage.engine.database import Reader, Row, Writer
from storage.imports import Import
from storage.ledger import BEGINNING
from storage.matches import OPEN, Status
from storage.reimports import TAKEN_OUT, Kind, Revision, Seat


class Result(NamedTuple):
    status: str
    match: Match

    @property
    def is_open(self) -> bool:
        """A report that does not count, but still may."""
        return self.status in (*OPEN, Status.EXPIRED)


async def results(db: Reader, match_ids: Iterable[int]) -> dict[int, Result]:
    rows = await reimports.results(db, match_ids)
    return await off_loop(len(rows), lambda: {row[0]: Result(row[1], _match_from(row[2:])) for row in rows})


def _match_from(row: Row) -> Match:
    return ledger.match_from(*row[:-1])._replace(leavers=frozenset(json.loads(row[-1])))


def revision_of(match_id: int, match: Match, fingerprint: int | None, status: str | None = None) -> Revision:
    seats = [
        Seat(player, index, side.place, is_leaver=player in match.leavers)
        for index, side in enumerate(match.sides)
        for player in side.players
    ]
    score, strangers = str(match.score) if match.score else None, matches.stored_places(match.strangers)
    return Revision(match_id, match.at, fingerprint, match.seq, score, status, strangers=strangers, seats=seats)


async def rewrite(db: Writer, guild_id: int, revisions: Sequence[Revision], now: int) -> None:
    """Make each match as its revision says. The caller replays the import's own ladder."""
    strays = await reimports.strays(db, (each.subject for each in revisions))
    revisions = [each._replace(seq=None) if each.subject in strays else each for each in revisions]
    watched = await matches.by_numbers(db, guild_id, await reimports.watched(db, (each.subject for each in revisions)))
    await reimports.place_matches(db, ((each.played_at, each.seq, each.score, each.subject) for each in revisions))
    await reimports.reseat(db, [each for each in revisions if each.seats])
    await reimports.set_fingerprints(db, ((each.fingerprint, each.subject) for each in revisions))
    for match in watched:
        await games.match_changed(db, match, now)
    await replay_others(db, guild_id, strays.values())


async def void(db: Writer, actor: Actor, record: Import, gone: Sequence[tuple[Stored, Match]], now: int) -> None:
    """Matches that the sheet no longer has. The caller replays the ladder."""
    if not gone:
        return
    before = [revision_of(stored.id, match, stored.fingerprint, Status.CONFIRMED) for stored, match in gone]
    await reimports.add_revisions(db, record.id, Kind.MATCH, before)
    for stored, _match in gone:
        await matches.update(db, stored.id, status=Status.VOID)
    await rewrite(db, actor.guild_id, [each._replace(fingerprint=TAKEN_OUT, seats=()) for each in before], now)


async def replay_others(db: Writer, guild_id: int, ladder_ids: Iterable[int]) -> None:
    """The ladders that changed matches had been moved to."""
    for ladder_id in sorted(set(ladder_ids)):
        await ledger.replay(db, await ladders.by_id(db, guild_id, ladder_id), BEGINNING)


async def draws_put_back(db: Reader, record: Import, staying: Container[int]) -> tuple[Text, ...]:
    """What `put_back` would do to tournaments."""
    if not await tournaments.of_matches(db, await reimports.revised(db, record.id)):
        return ()
    revisions = [each for each in await reimports.revisions(db, record.id) if each.subject not in staying]
    present, after = await results(db, (each.subject for each in revisions)), {}
    for each in revisions:
        now = present[each.subject]
        by_side = groupby(each.seats, lambda seat: (seat.side, seat.place))
        sides = [([seat.player for seat in seats], place) for (_side, place), seats in by_side]
        after[each.subject] = (sides or now.match.sides) if (each.status or now.status) == Status.CONFIRMED else None
    return await draws.foresee(db, after)


async def put_back(db: Writer, guild_id: int, revisions: Sequence[Revision], now: int) -> int | None:
    """Returns the earliest moment that changes. A report that the import confirmed is open again, and a match that it
    voided counts again.

    A result stays corrected if two of its former players have since been linked into one.
    """
    revisions = [each for each in revisions if len({seat.player for seat in each.seats}) == len(each.seats)]
    present = await results(db, (each.subject for each in revisions))
    for each in revisions:
        if each.status == Status.CONFIRMED:
            if present[each.subject].status == Status.VOID:
                await matches.update(db, each.subject, status=each.status)
        elif each.status and present[each.subject].status == Status.CONFIRMED:
            await matches.update(db, each.subject, status=each.status, decider_id=None)
    await rewrite(db, guild_id, revisions, now)
    if any(each.status for each in revisions):
        await deadlines.plan(db, guild_id, now)
    return min((min(each.played_at, present[each.subject].match.at) for each in revisions), default=None)
