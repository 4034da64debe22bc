"""A ladder: its table, its matches and its rules."""

from typing import Annotated

from fastapi import Query

from bot.core import people
from bot.core.records import Ladder
from bot.drawing import Heading, Stat
from bot.features.ladders import ladders, rules, standings
from bot.features.ladders.model import Sort, Sorting
from bot.features.ladders.pictures.leaderboard import LeaderboardPicture
from bot.features.ladders.pictures.results import rating_text
from bot.features.matches import history
from bot.i18n import _, _p
from bot.web.pages.matches import RESULTS, highlights_of
from bot.web.pages.page import ROWS, Id, Link, Number, Page, PageNumber, Route, Rows, by_number
from bot.web.pages.preview import placed
from bot.web.visits import Visit, Visiting

MAX_SEARCH_LENGTH = 100
MAX_FOUND = 1000
RESULTS_BESIDE = 6


async def table(
    visit: Visiting,
    ladder_id: Id,
    season: Number = None,
    sort: Sort | None = None,
    q: Annotated[str, Query(max_length=MAX_SEARCH_LENGTH)] = "",
    everyone: bool = False,
    page: PageNumber = 1,
    rows: Rows = ROWS,
) -> Page:
    core, ladder = visit.core, await ladders.get(visit.core, visit.guild.id, ladder_id)
    seasons = await standings.seasons_of(core, ladder)
    chosen = by_number(seasons, season)
    found = await _found(visit, q.strip()) if q.strip() else None
    board = await standings.board(
        core, ladder, season=chosen, page=page, sort=sort, size=rows, among=found, everyone=everyone
    )
    picture = LeaderboardPicture(visit.say.language, board)
    values = {
        "ladder": ladder,
        "board": board,
        "seasons": {each.number: standings.season_label(each) for each in seasons},
        "season": chosen.number,
        "sorts": [Sorting(each) for each in Sort],
        "typed": q.strip(),
        "everyone": everyone,
        "results": [] if chosen.is_closed else (await history.of_ladder(core, ladder, RESULTS_BESIDE)).views,
    }
    leaders = [placed(row.rank, row.name, row.figure or rating_text(row.rating, row.provisional)) for row in board.rows]
    return Page("ladder.html", picture.heading, values, leaders, _tabs(ladder), picture)


async def matches(visit: Visiting, ladder_id: Id, before: Number = None) -> Page:
    ladder = await ladders.get(visit.core, visit.guild.id, ladder_id)
    stretch = await history.of_ladder(visit.core, ladder, RESULTS, before=before)
    heading = Heading(_p("page", "Matches"), ladder.name, _("The latest first"))
    values = {"stretch": stretch, "focus": None}
    return Page("matches.html", heading, values, highlights_of(stretch.views), _tabs(ladder))


async def ladder_rules(visit: Visiting, ladder_id: Id) -> Page:
    ladder = await ladders.get(visit.core, visit.guild.id, ladder_id)
    current = await rules.current(visit.core, ladder)
    values = current.values
    sections = [
        (heading, [Stat(each.label, each.takes.words(values[each.name])) for each in members])
        for heading, members in rules.sections_in_use(current)
    ]
    heading = Heading(_p("page", "Rules"), ladder.name, current.system.label)
    return Page("rules.html", heading, {"rules": current, "sections": sections}, sections[0][1], _tabs(ladder))


async def _found(visit: Visit, typed: str) -> set[int]:
    return {player.id for player in await people.search(visit.core, visit.guild.id, typed, MAX_FOUND)}


def _tabs(ladder: Ladder) -> list[Link]:
    labels = {"": _p("page", "Table"), "/matches": _p("page", "Matches"), "/rules": _p("page", "Rules")}
    return [Link(label, f"/ladders/{ladder.id}{suffix}") for suffix, label in labels.items()]


PAGES = (
    Route("/ladders/{ladder_id}", table, has_table=True),
    Route("/ladders/{ladder_id}/matches", matches),
    Route("/ladders/{ladder_id}/rules", ladder_rules),
)
