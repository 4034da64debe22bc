"""A ladder's table at any moment, and the pages of its leaderboard."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, dropwhile
from typing import Literal

from bot.core import ledger
from bot.core.context import Core, off_loop
from bot.core.pages import page_of
from bot.errors import UserError
from bot.features.ladders import summaries
from bot.features.ladders.model import Leaderboard, Outcome, Placings, Record, Row, Sort, Sorting
from bot.features.ladders.sorting import Figures, figures_of, reranked
from bot.i18n import Text, _, raw
from bot.scoring.ratings.decay import DAY
from bot.scoring.ratings.ranking import Ranking
from bot.scoring.ratings.rules import Rules
from bot.scoring.ratings.standing import Standing, whole
from bot.scoring.ratings.system import Format
from bot.scoring.ratings.table import Placing, is_idle
from bot.text.names import name_key
from storage import absence, hiding, players, ratings
from storage.engine.database import Reader
from storage.ladders import Ladder
from storage.ledger import END, Position, Season, seasons
from storage.players import Player
from storage.ratings import Step

PAGE_SIZE = 10
TREND_LENGTH = 15
MOVEMENT_DAYS = 7

_FORM: dict[int, Outcome] = {1: "win", 0: "draw", -1: "loss"}


@dataclass(frozen=True)
class LadderTable:
    """Its sequences make their rows when asked. Slice them where you can, and otherwise call `every_row`."""

    ladder: Ladder
    season: Season
    rules: Rules
    at: int
    before: Position
    """The table holds every entry before this position."""
    ranking: Ranking
    hidden: frozenset[int]
    absent: frozenset[int]
    """Those who take no place: the hidden, or in a closed season those who were hidden when it ended."""
    retired: frozenset[int]
    """They take none either."""
    sorting: Sorting | None = None
    figures: Figures = field(default_factory=dict)
    """What it is sorted by."""
    reranked: Sequence[Placing] = ()
    """With a `sorting`, these are all of its rows."""

    @cached_property
    def placings(self) -> Sequence[Placing]:
        """Everyone's, the hidden included, so no use case hands these on."""
        return self.reranked if self.sorting else self.ranking.everyone()

    @cached_property
    def listed(self) -> Sequence[Placing]:
        """What anyone may see. Someone who hid after a season ended leaves a gap in its ranks."""
        return self.reranked if self.sorting else self.ranking.everyone(self.hidden)

    @cached_property
    def ranked(self) -> Sequence[Placing]:
        return self.reranked if self.sorting else self.ranking.ranked(self.hidden)

    @cached_property
    def unranked(self) -> Sequence[Placing]:
        return () if self.sorting else self.ranking.unranked(self.hidden)

    @property
    def places_taken(self) -> int:
        return len(self.reranked) if self.sorting else self.ranking.places_taken

    def among(self, players: Set[int]) -> list[Placing]:
        """Those of them who are listed."""
        if self.sorting:
            return [placing for placing in self.reranked if placing.player in players]
        return self.ranking.everyone().among(players - self.hidden)

    def index_of(self, player_id: int) -> int | None:
        """Among the ranked."""
        if self.sorting:
            return next((index for index, each in enumerate(self.reranked) if each.player == player_id), None)
        return self.ranking.ranked(self.hidden).count_ahead(player_id)


async def every_row(placings: Sequence[Placing]) -> list[Placing]:
    return await off_loop(len(placings), lambda: list(placings))


def season_label(season: Season) -> Text:
    return raw("{name}", name=season.name) if season.name else _("Season {number}", number=season.number)


def season_caption(season: Season) -> Text | None:
    """A ladder that has never had seasons does not speak of them."""
    return season_label(season) if season.name or season.number > 1 or season.is_closed else None


async def seasons_of(core: Core, ladder: Ladder) -> list[Season]:
    return await seasons(core.db.quick, ladder.id)


async def find_season(core: Core, ladder: Ladder, typed: str) -> Season:
    """By its name, its number, or a label that ends in its number."""
    known, key = await seasons_of(core, ladder), name_key(typed)
    named = [season for season in known if season.name and name_key(season.name) == key]
    numbered = [season for season in known if str(season.number) == key.rpartition(" ")[2]]
    if found := named or numbered:
        return found[-1]
    raise UserError(_("{ladder} has no season called “{name}”.", ladder=ladder.name, name=typed))


async def table_before(db: Reader, ladder: Ladder, before: Position, at: int) -> LadderTable:
    season = [season for season in await seasons(db, ladder.id) if season.start < before][-1]
    rules = (await ledger.rulebook(db, ladder)).before(before)
    hidden = await hiding.hidden_now(db, ladder.guild_id)
    absent = await hiding.hidden_at_end(db, ladder, season.number) if season.is_closed else hidden
    retired = await absence.retired(db, ladder.guild_id, before)
    kept_off = chain(absent, retired, await players.banned(db, ladder.guild_id))
    ranking = Ranking(await summaries.before(db, ladder.id, before), kept_off, rules, at)
    return LadderTable(ladder, season, rules, at, before, ranking, hidden, absent, retired)


async def table(db: Reader, ladder: Ladder, now: int, season: Season | None = None) -> LadderTable:
    """The present table, or a closed season's as it ended."""
    if season and season.is_closed:
        return await table_before(db, ladder, season.end, season.end[0])
    return await table_before(db, ladder, END, now)


async def sorted_by(db: Reader, full: LadderTable, sort: Sort | None) -> LadderTable:
    """Only its ranked players, ranked afresh by another figure. With none, the table as it is."""
    if sort is None:
        return full
    ranked = await every_row(full.ranked)
    ids = [placing.player for placing in ranked]
    sorting, figures = await figures_of(db, sort, full.ladder, ids, full.season.start, full.before, full.at)
    return replace(full, reranked=reranked(ranked, figures), sorting=sorting, figures=figures)


async def established(db: Reader, shown: LadderTable) -> list[Placing]:
    """Those on the board, and those who are off it only because the season has not seen enough of them yet."""
    rules, ladder_id = shown.rules, shown.ladder.id
    waiting = set()
    if shown.season.number > 1:
        rated = await ratings.summaries_before(db, ladder_id, shown.before, shown.absent)
        unranked = [
            player
            for player, _earned, last_played, _carried, matches, kept_off in rated
            if matches < rules.min_matches and not kept_off and not is_idle(last_played, shown.at, rules)
        ]
        waiting = set(await ratings.experienced(db, ladder_id, unranked, rules.min_matches))
    return [placing for placing in await every_row(shown.listed) if placing.rank or placing.player in waiting]


async def everyone(core: Core, ladder: Ladder, at: int | None = None) -> list[tuple[Placing, Player, Standing]]:
    """Every player who is not hidden, best first, now or at a moment."""
    async with core.db.read() as db:
        return await _listed(db, await _table_at(db, ladder, core.now(), at))


async def _listed(db: Reader, full: LadderTable) -> list[tuple[Placing, Player, Standing]]:
    ids = [placing.player for placing in await every_row(full.listed)]
    names = await players.by_ids(db, full.ladder.guild_id, ids)
    standings = await ledger.standings_before(db, full.ladder, full.before, ids)
    return [(placing, names[placing.player], standings[placing.player]) for placing in full.listed]


async def board(
    core: Core,
    ladder: Ladder,
    *,
    season: Season | None = None,
    at: int | None = None,
    page: int = 1,
    find: Player | None = None,
    sort: Sort | None = None,
    size: int = PAGE_SIZE,
    among: Set[int] | None = None,
    everyone: bool = False,
) -> Leaderboard:
    """A page of the leaderboard; past the end, the last. With `find`, that player's page, with them marked.

    With `everyone`, or `among` some players, the unranked are there too. They come last, with rank 0.
    """
    async with core.db.read() as db:
        full = await (table(db, ladder, core.now(), season) if season else _table_at(db, ladder, core.now(), at))
        shown = await sorted_by(db, full, sort)
        ranked = shown.ranked
        if find:
            # First for the reason why they have no rank at all.
            await _page_of(db, full, find)
            page = await _page_of(db, shown, find)
        first, then = ranked, shown.unranked if everyone else ()
        if among is not None:
            first, then = sorted(shown.among(among), key=lambda each: not each.rank), ()
        listed = page_of(range(len(first) + len(then)), page, size)
        start, end = (listed.number - 1) * size, listed.number * size
        chosen = [*first[start:end], *then[max(0, start - len(first)) : max(0, end - len(first))]]
        rows = await _rows(db, shown, chosen, find)
    final = shown.before == shown.season.end != END
    caption, taken = season_caption(shown.season), shown.places_taken
    gaps, unit = taken - len(ranked), shown.rules.system.unit
    pages, unranked = (listed.number, listed.count), len(shown.unranked)
    return Leaderboard(ladder.name, rows, taken, *pages, caption, final, gaps, unit, shown.sorting, unranked)


def why_unranked(player: Player, standing: Standing | Step | None, shown: LadderTable) -> Text:
    rules = shown.rules
    if player.hidden:
        return _("Hidden from the board")
    if player.banned:
        return _("Barred by a moderator")
    if player.id in shown.retired:
        return _("Retired")
    if standing is None or standing.matches + standing.credit < rules.min_matches:
        played = standing.matches if standing else 0
        return _("Unranked: {played} of {needed} matches", played=played, needed=max(1, rules.min_matches))
    return _("Unranked: idle too long")


def shown_figures(placing: Placing) -> tuple[int, int]:
    """The rating and its decay in whole figures, which add up to the earned rating's."""
    return whole(placing.rating), whole(placing.earned) - whole(placing.rating)


def results_of(last: Step, rating: float, recent: Sequence[Step], rules: Rules) -> Record | Placings:
    if rules.format is Format.SIDES:
        form = tuple(_FORM[step.outcome] for step in recent if step.outcome is not None)
        return Record(last.wins, last.losses, last.draws, form, rules.rank_of(whole(rating)))
    # Imported matches have no places.
    matches = max(1, sum(last.places))
    average = sum(place * times for place, times in enumerate(last.places, 1)) / matches
    return Placings(rules.rank_of(whole(rating)), average, last.top_half / matches, last.places, last.matches)


async def _table_at(db: Reader, ladder: Ladder, now: int, at: int | None) -> LadderTable:
    return await (table(db, ladder, now) if at is None else table_before(db, ladder, (at + 1, 0), at))


async def _page_of(db: Reader, shown: LadderTable, player: Player) -> int:
    if (index := shown.index_of(player.id)) is not None:
        return index // PAGE_SIZE + 1
    if shown.sorting:
        raise UserError(
            _(
                "You are not on this list. It takes {condition}.",
                condition=shown.sorting.condition,
            )
        )
    standing = (await ledger.standings_before(db, shown.ladder, shown.before, [player.id])).get(player.id)
    as_then = replace(player, hidden=player.hidden or player.id in shown.absent)
    raise UserError(_("You are not on this board. {why}.", why=why_unranked(as_then, standing, shown)))


async def _rows(db: Reader, shown: LadderTable, page: Sequence[Placing], find: Player | None) -> tuple[Row, ...]:
    ladder, rules = shown.ladder, shown.rules
    names = await players.by_ids(db, ladder.guild_id, (placing.player for placing in page))
    earlier = None if shown.sorting else await _ranks_a_week_before(db, shown, names.keys())
    away = await absence.away(db, ladder.guild_id, shown.at) if shown.before == END else {}
    rows = []
    for placing in page:
        steps = await ratings.last_steps(db, ladder.id, placing.player, shown.before, TREND_LENGTH)
        recent = [step for step in steps if (step.at, step.seq) > shown.season.start]
        rank, (rating, decay) = placing.rank or 0, shown_figures(placing)
        standing = ledger.standing_after(steps[-1])
        # Earned ratings: the trend is about results, and decay has its own figure.
        # It starts at the first match, before which an imported rating replaced one that was never held.
        trend = [*(step.earned_before for step in dropwhile(lambda step: step.outcome is None, recent)), placing.earned]
        moved: int | Literal["new"] = was - rank if earlier and (was := earlier.get(placing.player)) else "new"
        rows.append(
            Row(
                rank,
                names[placing.player].label,
                rating,
                results_of(steps[-1], placing.rating, recent, rules),
                decay,
                provisional=rules.is_provisional(standing, shown.at),
                movement=moved if earlier is not None and rank else None,
                trend=tuple(map(whole, trend)),
                highlight=find is not None and placing.player == find.id,
                is_away=placing.player in away,
                remark=rules.system.remark(standing, shown.at),
                deviation=rules.system.deviation(standing, shown.at),
                player_id=placing.player,
                figure=shown.sorting.words(shown.figures[placing.player]) if shown.sorting else None,
            )
        )
    return tuple(rows)


async def _ranks_a_week_before(db: Reader, shown: LadderTable, ids: Set[int]) -> dict[int, int | None] | None:
    """None in a season's first week, or if nobody had a rank."""
    then = shown.at - MOVEMENT_DAYS * DAY
    if (then, 0) <= shown.season.start:
        return None
    earlier = await table_before(db, shown.ladder, (then, 0), then)
    return {placing.player: placing.rank for placing in earlier.among(ids)} if earlier.places_taken else None
