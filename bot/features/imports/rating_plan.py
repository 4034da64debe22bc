"""Importing starting ratings. They go at the start of the current season, so that its matches count on top."""

from dataclasses import dataclass

from bot.core import ledger
from bot.core.context import off_loop
from bot.errors import UserError
from bot.features.imports.plan import Progress, Setting
from bot.features.imports.report import Report, TopRow
from bot.features.imports.target import Target
from bot.i18n import _
from bot.scoring.ratings.entries import Adjustment
from storage import imports
from storage.engine.database import Reader, Writer
from storage.imports import Content, Import
from storage.ledger import BEGINNING, Position, add_adjustments, take_seqs

# Further back than a player can date a report.
HEAD_START = 8 * 86_400


@dataclass(frozen=True, slots=True)
class RatingPlan:
    setting: Setting
    target: Target
    report: Report
    new: list[Adjustment]
    """They share a position, which they go straight after."""

    async def foresee(self, db: Reader) -> list[TopRow]:
        return await self.target.top_with(db, self.setting, self.new)

    async def write(self, db: Writer, progress: Progress | None) -> Import:
        ladder, record = await self.target.open(db, self.setting, self.report)
        real = await self.setting.cast.enrol(db, ladder.guild_id, {rating.player for rating in self.new})
        first_seq = await take_seqs(db, ladder.id, len(self.new))
        stored = [
            rating._replace(seq=seq, player=real[rating.player]) for seq, rating in enumerate(self.new, first_seq)
        ]
        await add_adjustments(db, ladder.id, stored)
        await imports.note_ratings(db, record.id, ladder.id, first_seq)
        # A season that starts at midnight shares that moment with its first day's matches.
        await imports.put_matches_last(db, ladder.id, ledger.position_of(self.new[0]))
        await ledger.replay(db, ladder, (self.new[0].at, 0), progress)
        return record


async def plan_ratings(db: Reader, setting: Setting, target: Target) -> RatingPlan:
    season = target.current_season
    earlier = await imports.starting_ratings(db, target.ladder.id) if target.ladder else []
    earlier = [row for row in earlier if row[:2] >= season]
    if earlier:
        after = earlier[-1][:2]
    elif season != BEGINNING:
        after = season
    else:
        first = await imports.first_moment(db, target.ladder.id) if target.ladder else None
        after = min(setting.now - HEAD_START, setting.now if first is None else first) - 1, 0

    report = target.report(setting, Content.RATINGS)
    in_force = {player: (points, played) for _at, _seq, player, points, played in earlier}
    rated = await off_loop(len(setting.sheet.ratings), lambda: _as_entries(setting, after))
    new = [rating for rating in rated if in_force.get(rating.player) != (rating.points, rating.played)]
    report.new, report.known = len(new), len(rated) - len(new)
    await off_loop(len(setting.cast.players), lambda: setting.count_players(report, {each.player for each in new}))
    return RatingPlan(setting, target, report, new)


def _as_entries(setting: Setting, after: Position) -> list[Adjustment]:
    setting.cast.introduce(row.player for row in setting.sheet.ratings)
    lines: dict[int, int] = {}
    entries = []
    for line, entrant, rating, played in setting.sheet.ratings:
        try:
            player = setting.cast.id_of(entrant)
            if lines.setdefault(player, line) != line:
                raise UserError(_("{name} already has a rating on line {line}.", name=entrant.name, line=lines[player]))
            entries.append(Adjustment(*after, player, rating, True, played))
        except UserError as error:
            setting.reject(line, error)
    return entries
