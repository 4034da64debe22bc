"""The ladder that a sheet goes into, which may not exist yet."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from heapq import nlargest

from bot.core import ledger
from bot.core.context import Actor, off_loop
from bot.errors import UserError
from bot.features.imports.plan import Setting
from bot.features.imports.report import TOP_ROWS, Report, TopRow
from bot.features.imports.sheets import Shape, Sheet
from bot.features.ladders import ladders
from bot.i18n import _
from bot.scoring.ratings.entries import Entry
from bot.scoring.ratings.fold import fold
from bot.scoring.ratings.rules import DEFAULT_RULES, Kind, Rules
from bot.scoring.ratings.standing import Standing
from bot.scoring.ratings.table import rank_table
from bot.text.names import checked_name
from storage import imports
from storage.engine.database import Reader, Writer
from storage.imports import Content, Import
from storage.ladders import Ladder
from storage.ledger import BEGINNING, END, Position, seasons

# Above every stored sequence number, as a new entry's will be.
NEXT_SEQ = 2**61


@dataclass(frozen=True, slots=True)
class Target:
    name: str
    kind: Kind
    ladder: Ladder | None
    second_season: Position = END
    current_season: Position = BEGINNING

    def report(self, setting: Setting, content: Content) -> Report:
        return Report(setting.sheet, content, self.name, self.ladder is None, self.kind, span=setting.span())

    async def open(self, db: Writer, setting: Setting, report: Report) -> tuple[Ladder, Import]:
        ladder = self.ladder or await ladders.add(db, setting.actor, setting.now, self.name, self.kind)
        return ladder, await imports.add(
            db,
            ladder.guild_id,
            setting.now,
            report.content,
            report.new,
            ladder_id=ladder.id,
            made_target=self.ladder is None,
            dated=report.span is not None,
        )

    async def top_with(
        self, db: Reader, setting: Setting, new: Sequence[Entry], *, without: frozenset[int] = frozenset()
    ) -> list[TopRow]:
        """Folds the ledger with new entries among it, and without some sequence numbers. It takes no write lock."""
        rules: Rules = DEFAULT_RULES[self.kind]
        standings: dict[int, Standing] = {}
        done = 0
        if self.ladder:
            async for stored in ledger.batches(db, self.ladder, await ledger.rulebook(db, self.ladder)):
                upto = bisect_left(new, ledger.position_of(stored[-1]), key=ledger.position_of) if stored else done
                entries = [*(entry for entry in stored if entry.seq not in without), *new[done:upto]]
                rules, standings = await off_loop(len(entries), partial(_fold_sorted, rules, standings, entries))
                done = upto
        rules, standings = await off_loop(len(new), lambda: fold(rules, standings, new[done:]))
        return await off_loop(len(standings), lambda: _top(setting, standings, rules))


def _top(setting: Setting, standings: dict[int, Standing], rules: Rules) -> list[TopRow]:
    """Unlike the board, this lists idle players, or an old history would seem to give nothing."""
    summaries = [
        (player, standing.earned, standing.last_played, standing.carried_decay, rules.min_matches, False)
        for player, standing in standings.items()
        if not (setting.cast.players[player].hidden or setting.cast.players[player].banned)
    ]
    best = nlargest(TOP_ROWS, rank_table(summaries, rules, setting.now), key=lambda placing: placing.rating)
    return [
        TopRow(rank, setting.cast.players[row.player].name, row.rating, row.earned - row.rating, row.rank is None)
        for rank, row in enumerate(best, 1)
    ]


def _fold_sorted(rules: Rules, before: dict[int, Standing], entries: list[Entry]) -> tuple[Rules, dict[int, Standing]]:
    return fold(rules, before, sorted(entries, key=ledger.position_of))


async def find_target(db: Reader, actor: Actor, sheet: Sheet, name: str | None, asked: Kind | None) -> Target:
    needed = await off_loop(len(sheet.matches), lambda: _kind_for(sheet))
    if name is None:
        ladder = await ladders.pick_if_any(db, actor, None, asked or needed)
        name = ladders.FIRST_NAMES[asked or needed or Kind.ELO]
        ladder = ladder or await ladders.find(db, actor.guild_id, name)
    else:
        ladder = await ladders.find(db, actor.guild_id, name)
    kind = Kind(ladder.kind) if ladder else asked or needed or Kind.ELO
    name = ladder.name if ladder else checked_name(name)
    if asked not in (None, kind):
        raise UserError(_("The ladder {name} already exists, as {kind}.", name=name, kind=ladders.kind_label(kind)))
    if needed is Kind.AUTOCHESS and kind is Kind.ELO:
        raise UserError(_("This file holds lobbies, which need an Auto Chess ladder, and {name} is Elo.", name=name))
    if needed is Kind.ELO and kind is Kind.AUTOCHESS:
        raise UserError(
            _("This file holds matches of two sides, which need an Elo ladder, and {name} is Auto Chess.", name=name)
        )
    if ladder is None:
        return Target(name, kind, None)
    if ladder.archived:
        raise UserError(_("The ladder {name} is archived. Reopen it first, or import into another.", name=name))
    all_seasons = await seasons(db, ladder.id)
    return Target(name, kind, ladder, all_seasons[0].end, all_seasons[-1].start)


def _kind_for(sheet: Sheet) -> Kind | None:
    if sheet.shape is Shape.SIDES:
        return Kind.ELO
    return Kind.AUTOCHESS if any(len(match.sides) > 2 for match in sheet.matches) else None
