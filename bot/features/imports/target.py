"""The ladder that a sheet goes into, which may not exist yet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from heapq import nlargest
from statistics import mode
from typing import Any

from bot.core.context import off_loop
from bot.core.foresight import Ending, LedgerChange, foresee
from bot.core.ledger import rulebook
from bot.core.previews import Snapshot
from bot.errors import UserError
from bot.features.imports.plan import ImportContext
from bot.features.imports.sheets import Shape, Sheet
from bot.features.imports.summary import TOP_ROWS, ImportSummary, TopRow
from bot.features.ladders import choosing, ladders
from bot.i18n import _
from bot.questions import OpenQuestionError
from bot.scoring.ratings.entries import Entry
from bot.scoring.ratings.kinds import KINDS, default_for, format_of, in_format, system_of
from bot.scoring.ratings.rules import Rules
from bot.scoring.ratings.sizes import Size
from bot.scoring.ratings.standing import Standing
from bot.scoring.ratings.system import Format
from bot.scoring.ratings.table import rank_table
from bot.text.names import checked_name
from storage import imports
from storage.engine.database import Reader, Writer
from storage.imports import Content, Import
from storage.ladders import Ladder
from storage.ledger import BEGINNING, END, Position, seasons

ROWS_FOR_SIZE = 200


@dataclass(frozen=True, slots=True)
class Target:
    name: str
    kind: str
    ladder: Ladder | None
    second_season: Position = END
    current_season: Position = BEGINNING

    def summary(self, context: ImportContext, content: Content) -> ImportSummary:
        return ImportSummary(context.sheet, content, self.name, self.ladder is None, self.kind, span=context.span())

    async def open(self, db: Writer, context: ImportContext, summary: ImportSummary) -> tuple[Ladder, Import]:
        ladder = self.ladder or await ladders.add(db, context.actor, context.now, self.name, self.kind)
        return ladder, await imports.add(
            db,
            ladder.guild_id,
            context.now,
            summary.content,
            summary.new,
            ladder_id=ladder.id,
            made_target=self.ladder is None,
            dated=summary.span is not None,
        )

    async def top_with(
        self,
        snapshot: Snapshot,
        context: ImportContext,
        new: Sequence[Entry],
        removed: frozenset[int] = frozenset(),
        since: int | None = None,
        rules: Sequence[tuple[Position, Mapping[str, Any]]] | None = None,
    ) -> list[TopRow]:
        """The top of the table with new entries in the ledger, and without some sequence numbers."""
        ladder = self.ladder or Ladder(0, context.actor.guild_id, self.name, self.kind)

        async def running() -> Ending:
            change = LedgerChange(ladder, (new[0].at if since is None else since, 0), new, removed, rules)
            return (await foresee(snapshot.db, change, snapshot.progress))[END]

        # The clock dates the rows that have no date or a future one, and so changes one end or the other.
        ending = await snapshot.remember((*(each.at for each in (*new[:1], *new[-1:])), len(new)), running)
        return await off_loop(len(ending), lambda: _top(context, ending.standings, ending.rules))


def _top(context: ImportContext, standings: Mapping[int, Standing], rules: Rules) -> list[TopRow]:
    """Unlike the board, this lists idle players, or an old history would seem to give nothing."""
    summaries = [
        (player, standing.earned, standing.last_played, standing.carried_decay, rules.min_matches, False)
        for player, standing in standings.items()
        if not (context.matcher.players[player].hidden or context.matcher.players[player].banned)
    ]
    best = nlargest(TOP_ROWS, rank_table(summaries, rules, context.now), key=lambda placing: placing.rating)
    return [
        TopRow(rank, context.matcher.players[row.player].name, row.rating, row.earned - row.rating, row.rank is None)
        for rank, row in enumerate(best, 1)
    ]


async def find_target(db: Reader, context: ImportContext, name: str | None, asked: str | None) -> Target:
    actor, sheet = context.actor, context.sheet
    needed = await off_loop(len(sheet.matches), lambda: _format_for(sheet))
    fresh = KINDS[in_format(asked, needed)] if asked else default_for(needed or Format.SIDES)
    ladder = await _where_it_is_played(db, context) if name is None and needed is Format.SIDES else None
    if ladder and not ladder.id:
        name, ladder = ladder.name, None
    if name is None and ladder is None:
        ladder = await ladders.pick_if_any(db, actor, None, fresh.format if asked else needed)
    name = fresh.system.ladder_name if name is None else name
    if ladder is None or not _is_as_asked(await _kind_now(db, ladder), asked):
        ladder = await ladders.find(db, actor.guild_id, name)
    name, kind = (ladder.name, await _kind_now(db, ladder)) if ladder else (checked_name(name), fresh.kind)
    if not _is_as_asked(kind, asked):
        raise UserError(_("The ladder {name} already exists, as {kind}.", name=name, kind=system_of(kind).label))
    if needed not in (None, format_of(kind)):
        raise UserError(
            _("This file holds lobbies, and {name} is a ladder for two sides. Import into another ladder.", name=name)
            if needed is Format.LOBBY
            else _(
                "This file holds matches of two sides, and {name} is a ladder for lobbies. Import into another ladder.",
                name=name,
            )
        )
    if ladder is None:
        return Target(name, kind, None)
    if ladder.archived:
        raise UserError(_("The ladder {name} is archived. Reopen it first, or import into another.", name=name))
    all_seasons = await seasons(db, ladder.id)
    return Target(name, kind, ladder, all_seasons[0].end, all_seasons[-1].start)


async def _kind_now(db: Reader, ladder: Ladder) -> str:
    return (await rulebook(db, ladder)).current.kind


def _is_as_asked(kind: str, asked: str | None) -> bool:
    return asked is None or in_format(asked, format_of(kind)) == kind


async def _where_it_is_played(db: Reader, context: ImportContext) -> Ladder | None:
    """Where a report of the commonest size in the sheet's last rows would count. A new size is a question here too."""
    if not (rows := context.sheet.matches[-ROWS_FOR_SIZE:]):
        return None
    sizes = [Size.of(Format.SIDES, [len(side.players) for side in row.sides]) for row in rows]
    try:
        return (await choosing.ladder_for(db, context.actor, mode(sizes), None, context.answers)).ladder
    except OpenQuestionError as doubt:
        if doubt.question.key == choosing.NEW_SIZE:
            raise
    except UserError:
        pass
    return None


def _format_for(sheet: Sheet) -> Format | None:
    if sheet.shape is Shape.SIDES:
        return Format.SIDES
    return Format.LOBBY if any(len(match.sides) > 2 or match.strangers for match in sheet.matches) else None
