"""A player: their rating, results and titles on one ladder, and their places in the leagues."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from bot.core import people
from bot.core.records import Ladder, Player
from bot.drawing import Heading, Stat, theme
from bot.features.ladders import ladders
from bot.features.ladders.pictures.results import rating_text
from bot.features.leagues import directory, seasons, tables
from bot.features.leagues.tables import SeasonTable
from bot.features.matches import history
from bot.features.stats import breakdowns, profiles
from bot.features.stats.pictures.profile import ProfilePicture
from bot.i18n import _, _p, join, raw
from bot.scoring.league.points import shown
from bot.web.pages.matches import RESULTS, highlights_of
from bot.web.pages.page import MAX_ID, Id, Link, Number, Page, Route
from bot.web.visits import Visit, Visiting, not_found

RESULTS_SHOWN = 10
LEAGUES_SHOWN = 4
LATEST = 50
"""The matches that opponents, partners and picks are counted over, unless all are asked for."""

Span = Annotated[int, Field(ge=1, le=MAX_ID)] | Literal["all"]


async def profile(visit: Visiting, player_id: Id, ladder: Number = None, last: Span = LATEST) -> Page:
    """Someone with no result of any kind has no page."""
    player, played, chosen = await _find(visit, player_id, ladder)
    entered = await directory.latest_seasons(visit.core, visit.guild.id, player.id)
    if not (chosen or entered or await history.has_played(visit.core, player)):
        raise not_found()
    leagues = [await tables.get(visit.core, *each) for each in entered[:LEAGUES_SHOWN]]
    leagues = [table for table in leagues if table.row_of(player.id)]
    if chosen is None:
        return _with_no_rating(player, leagues)
    shown_profile = await profiles.profile(visit.core, chosen, player)
    if player.banned:
        # That a moderator barred them is the server's own business.
        shown_profile = replace(shown_profile, standing=_p("profile", "Unranked"))
    picture, standing = ProfilePicture(visit.say.language, shown_profile), shown_profile.standing
    rating = Stat(_p("graph", "Rating"), rating_text(shown_profile.rating, shown_profile.provisional), theme.ACCENT)
    rank = [Stat(_("Place"), _("#{rank}", rank=standing[0]))] if isinstance(standing, tuple) else []
    values = {
        "player": player,
        "ladder": chosen,
        "played": played,
        "profile": shown_profile,
        "card": picture,
        "stretch": await history.of_ladder(visit.core, chosen, RESULTS_SHOWN, player=player),
        "latest": await breakdowns.of_latest(visit.core, chosen, player, None if last == "all" else last),
        "usual_span": LATEST,
        "span": last,
        "leagues": leagues,
    }
    highlights = [rating, *rank, *picture.stats()[1:]]
    return Page("player.html", picture.heading, values, highlights, _tabs(player, chosen), picture)


async def matches(visit: Visiting, player_id: Id, ladder: Number = None, before: Number = None) -> Page:
    player, played, chosen = await _find(visit, player_id, ladder)
    if chosen is None:
        raise not_found()
    stretch = await history.of_ladder(visit.core, chosen, RESULTS, before=before, player=player)
    heading = Heading(_p("page", "Matches"), player.label, raw("{ladder}", ladder=chosen.name))
    values = {"stretch": stretch, "focus": player.id, "ladder": chosen, "played": played}
    return Page("matches.html", heading, values, highlights_of(stretch.views), _tabs(player, chosen))


async def _find(visit: Visit, player_id: int, ladder_id: int | None) -> tuple[Player, list[Ladder], Ladder | None]:
    """The player, their ladders, and the one that was asked for or else played last."""
    player = people.check_viewable(await people.get(visit.core, visit.guild.id, player_id), None)
    played = await ladders.played_by(visit.core, visit.guild.id, player.id)
    chosen = next((each for each in played if ladder_id in (None, each.id)), None)
    if ladder_id and chosen is None:
        raise not_found()
    return player, played, chosen


def _with_no_rating(player: Player, leagues: list[SeasonTable]) -> Page:
    highlights = [
        Stat(join(" · ", [table.league.name, seasons.label(table.season)]), shown(row.points))
        for table in leagues
        if (row := table.row_of(player.id))
    ]
    values = {"player": player, "profile": None, "leagues": leagues}
    return Page("player.html", Heading(_("Player profile"), player.label), values, highlights)


def _tabs(player: Player, chosen: Ladder) -> list[Link]:
    path, query = f"/players/{player.id}", {"ladder": chosen.id}
    return [Link(_p("page", "Overview"), path, query), Link(_p("page", "Matches"), f"{path}/matches", query)]


PAGES = (Route("/players/{player_id}", profile, has_table=True), Route("/players/{player_id}/matches", matches))
