"""Importing starting ratings. They go at the start of the current season, so that its matches count on top."""

from dataclasses import dataclass

from bot.core import ledger
from bot.core.context import off_loop
from bot.core.previews import Snapshot
from bot.errors import UserError
from bot.features.imports.plan import ImportContext
from bot.features.imports.summary import ImportSummary, TopRow
from bot.features.imports.target import Target
from bot.i18n import _
from bot.progress import Progress
from bot.scoring.ratings.entries import Adjustment
from storage import imports
from storage.engine.database import Reader, Writer
from storage.imports import Content, Import
from storage.ledger import BEGINNING, Position, add_adjustments, take_seqs

# Further back than a player can date a report.
HEAD_START = 8 * 86_400


@dataclass(frozen=True, slots=True)
class RatingPlan:
    context: ImportContext
    target: Target
    summary: ImportSummary
    new: list[Adjustment]
    """They share a position, which they go straight after."""

    async def foresee(self, snapshot: Snapshot) -> list[TopRow]:
        return await self.target.top_with(snapshot, self.context, self.new)

    async def write(self, db: Writer, progress: Progress | None) -> Import:
        ladder, record = await self.target.open(db, self.context, self.summary)
        real = await self.context.matcher.enrol(db, ladder.guild_id, {rating.player for rating in self.new})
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


async def plan_ratings(db: Reader, context: ImportContext, target: Target) -> RatingPlan:
    season = target.current_season
    earlier = await imports.starting_ratings(db, target.ladder.id) if target.ladder else []
    earlier = [row for row in earlier if row[:2] >= season]
    if earlier:
        after = earlier[-1][:2]
    elif season != BEGINNING:
        after = season
    else:
        first = await imports.first_moment(db, target.ladder.id) if target.ladder else None
        after = min(context.now - HEAD_START, context.now if first is None else first) - 1, 0

    summary = target.summary(context, Content.RATINGS)
    in_force = {player: (points, played) for _at, _seq, player, points, played in earlier}
    rated = await off_loop(len(context.sheet.ratings), lambda: _as_entries(context, after))
    new = [rating for rating in rated if in_force.get(rating.player) != (rating.points, rating.played)]
    summary.new, summary.known = len(new), len(rated) - len(new)
    await off_loop(len(context.matcher.players), lambda: context.count_players(summary, {each.player for each in new}))
    return RatingPlan(context, target, summary, new)


def _as_entries(context: ImportContext, after: Position) -> list[Adjustment]:
    context.matcher.introduce(row.player for row in context.sheet.ratings)
    lines: dict[int, int] = {}
    entries = []
    for line, entrant, rating, played, *_record in context.sheet.ratings:
        try:
            player = context.matcher.id_of(entrant)
            if lines.setdefault(player, line) != line:
                raise UserError(_("{name} already has a rating on line {line}.", name=entrant.name, line=lines[player]))
            entries.append(Adjustment(*after, player, rating, True, played))
        except UserError as error:
            context.reject(line, error)
    return entries
