"""What comes into a league beside its events: an export's bonuses and opening totals."""

from collections import defaultdict
from dataclasses import dataclass, field
from math import fsum

from bot.core import audit, changes, people
from bot.errors import UserError
from bot.features.imports.league_target import Season
from bot.features.imports.plan import ImportContext
from bot.features.imports.sheets.model import Extra, ExtraRow
from bot.features.leagues import seasons
from bot.i18n import _
from bot.scoring.league.points import MAX_POINTS
from bot.scoring.league.standings import MAX_EVENTS, Bonus, Opening
from storage import reimports
from storage.engine.database import Reader, Writer
from storage.imports import Import
from storage.leagues import league_results, leagues, openings
from storage.leagues.league_results import BonusEntry
from storage.leagues.leagues import League
from storage.reimports import Kind


@dataclass(slots=True)
class Extras:
    """Each by its season's id, which is 0 in a league that is still to be made."""

    bonuses: list[tuple[int, BonusEntry]] = field(default_factory=list)
    totals: dict[tuple[int, int], Opening] = field(default_factory=dict)
    """The rest of the key is the player."""
    repeated: dict[Kind, list[int]] = field(default_factory=lambda: {Kind.BONUS: [], Kind.TOTAL: []})

    @property
    def players(self) -> set[int]:
        return {bonus.player_id for _season, bonus in self.bonuses} | {player for _season, player in self.totals}

    def added_to(self, season: Season) -> Season:
        bonuses = [Bonus(each.player_id, each.points, 0) for key, each in self.bonuses if key == season.id]
        totals = {player: each for (key, player), each in self.totals.items() if key == season.id}
        return season._replace(bonuses=[*season.bonuses, *bonuses], openings={**season.openings, **totals})

    async def write(self, db: Writer, league: League, record: Import, real: dict[int, int]) -> None:
        running = (await seasons.running(db, league)).id
        for season_id, each in self.bonuses:
            bonus = BonusEntry(real[each.player_id], each.points, each.reason, each.at)
            await league_results.add_bonus(db, season_id or running, bonus, record.id)
        for (season_id, player), total in self.totals.items():
            await openings.add(db, season_id or running, record.id, [(real.get(player, player), *total)])
        for kind, ids in self.repeated.items():
            await reimports.note_repeats(db, record.id, kind, ids)
        await changes.league(db, league.guild_id, league.id)


async def plan(db: Reader, context: ImportContext, league: League | None) -> Extras:
    found, rows = Extras(), context.sheet.extras
    if not rows:
        return found
    every = await leagues.seasons(db, league.id) if league else []
    stored, given = defaultdict(list), defaultdict(list)
    for key, *bonus in await league_results.bonuses_of_league(db, league.id) if league else ():
        stored[tuple(bonus[:3])].append(key)
    context.matcher.introduce(context.entrants())
    for row in rows:
        try:
            player, at = context.matcher.id_of(_checked(row).player), context.moment(row.at)
            season_id = next((each.id for each in every if each.ended_at is None or at < each.ended_at), 0)
            if row.kind is Extra.OPENING:
                given[season_id, player].append((row.points, row.played or 0, row.wins or 0))
            elif same := stored.get((player, row.points, at)):
                found.repeated[Kind.BONUS].append(same.pop())
            else:
                context.actor.require_not_self(people.person_of(own := context.matcher.players[player]))
                reason = "" if own.is_deleted else row.reason[: audit.MAX_REASON_LENGTH]
                found.bonuses.append((season_id, BonusEntry(player, row.points, reason, at)))
        except UserError as error:
            context.reject(row.line, error)
    for key, parts in given.items():
        points, events, wins = zip(*parts, strict=True)
        found.totals[key] = Opening(fsum(points), min(sum(events), MAX_EVENTS), min(sum(wins), MAX_EVENTS))
    for season_id in {season_id for season_id, _player in given}:
        here = await openings.of_season(db, season_id)
        known = {player for player, *total in here if found.totals.get((season_id, player)) == tuple(total)}
        found.repeated[Kind.TOTAL] += [key for each, key in await openings.ids_in_force(db, season_id) if each in known]
        for player in known:
            del found.totals[season_id, player]
    return found


def _checked(row: ExtraRow) -> ExtraRow:
    if abs(row.points) > MAX_POINTS:
        raise UserError(_("“{text}” is out of range.", text=f"{row.points:g}"))
    return row
