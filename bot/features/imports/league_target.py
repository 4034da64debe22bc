"""The league that a sheet goes into, which may not exist yet, and the top of its table."""

from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

from bot.core.context import off_loop
from bot.errors import UserError
from bot.features.imports.plan import ImportContext
from bot.features.imports.summary import TOP_ROWS, TopRow
from bot.features.leagues import directory, seasons, tables
from bot.i18n import _
from bot.scoring.formula import Formula
from bot.scoring.league.standings import Bonus, Event, Opening, Result, Rules, standings
from storage.engine.database import Reader
from storage.leagues import league_results
from storage.leagues.leagues import League


class Season(NamedTuple):
    """All that the running season's table is made from, with nobody left out."""

    id: int
    rules: Rules
    events: Sequence[Event]
    bonuses: Sequence[Bonus]
    openings: Mapping[int, Opening]
    finals: Set[int] = frozenset()

    @classmethod
    async def load(cls, db: Reader, league: League | Formula, without: frozenset[int] = frozenset()) -> "Season":
        """`without` are the ids of events to leave out."""
        if isinstance(league, Formula):
            return cls(0, Rules(), [], [], {})
        season = await seasons.running(db, league)
        held = [
            each for each in await league_results.of_season(db, season.id) if not (each.voided or each.id in without)
        ]
        events: dict[int, dict[int, Result]] = {each.id: {} for each in held}
        for event_id, player, place, points in await league_results.results(db, held):
            events[event_id][player] = Result(place, points or 0.0)
        bonuses = [Bonus(each.player_id, each.points, 0) for each in await league_results.bonuses(db, season.id)]
        return cls(
            season.id,
            seasons.rules_of(season),
            [*events.values()],
            bonuses,
            await tables.openings_of(db, season),
            tables.finals_among(held),
        )


async def find_league(db: Reader, context: ImportContext, name: str, formula: Formula | None) -> League | Formula:
    """The formula stands for a league that is still to be made."""
    if league := await directory.find(db, context.actor.guild_id, name):
        await directory.require_open(db, league)
        if formula and formula.text != (text := (await seasons.running(db, league)).formula):
            raise UserError(_("{name} already has the formula {formula}. Import without one.", name=name, formula=text))
        return league
    if formula is None:
        raise UserError(
            _("There is no league called “{name}” yet. Create it first, with its formula.", name=name[:100])
        )
    return formula


async def top_of(context: ImportContext, season: Season) -> list[TopRow]:
    players, size = context.matcher.players, sum(map(len, season.events)) + len(season.openings)
    rows = await off_loop(
        size, lambda: standings(season.events, season.bonuses, season.rules, season.openings, season.finals)
    )
    top = [row for row in rows if not (players[row.player].hidden or players[row.player].banned)][:TOP_ROWS]
    # Counted afresh, so that someone hidden leaves no gap.
    ranks = [row.rank or -index for index, row in enumerate(top)]
    return [
        TopRow(ranks.index(rank) + 1, players[row.player].name, row.points)
        for rank, row in zip(ranks, top, strict=True)
    ]
