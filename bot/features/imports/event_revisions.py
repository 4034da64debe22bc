"""Changing stored events for an import, and putting them back."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict

from bot.core import people
from bot.core.context import Actor, Person
from bot.features.imports.event_comparison import Entered
from bot.features.leagues import events, rewards
from bot.scoring.league.event import Finish, Terms
from storage import players, reimports
from storage.engine.database import Reader, Writer
from storage.leagues import league_results
from storage.leagues.leagues import League
from storage.reimports import Revision, Seat


def revision_of(event_id: int, event: Entered, fingerprint: int | None, figures: int | None) -> Revision:
    seats = [Seat(player, 0, finish.place, json.dumps(asdict(finish))) for player, finish in event.finishes.items()]
    terms = json.dumps(asdict(event.terms))
    return Revision(event_id, event.at, fingerprint, name=event.name, terms=terms, figures=figures, seats=seats)


async def people_of(db: Reader, guild_id: int, real: Mapping[int, int]) -> dict[int, Person]:
    stored = await players.by_ids(db, guild_id, real.values())
    return {player: people.person_of(stored[own]) for player, own in real.items()}


async def spins_moved_back(db: Reader, league: League, revisions: Sequence[Revision]) -> int:
    known = await players.by_ids(db, league.guild_id, {seat.player for each in revisions for seat in each.seats})
    places = {each.subject: {known[seat.player]: seat.place for seat in each.seats} for each in revisions}
    return await rewards.count_moved(db, league, places, {each.subject for each in revisions if each.status})


async def put_back(db: Writer, actor: Actor, league: League, revisions: Sequence[Revision], now: int) -> None:
    numbers = {event.id: event.number for event in await league_results.of_league(db, league.id)}
    everyone = await people_of(db, league.guild_id, {seat.player: seat.player for r in revisions for seat in r.seats})
    async with events.impartially(db, actor, league):
        for each in revisions:
            if each.status:
                await events.set_voided(db, league, numbers[each.subject], False, now)
            else:
                finishes = {seat.player: Finish(**json.loads(seat.finish or "")) for seat in each.seats}
                was = Entered(each.name, each.played_at, Terms(**json.loads(each.terms or "")), finishes)
                await events.overwrite(db, league, numbers[each.subject], was.draft(everyone), now)
            await reimports.set_event_fingerprint(db, each.subject, each.fingerprint, each.figures)
