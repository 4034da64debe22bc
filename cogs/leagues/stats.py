"""A season's statistics. The buttons outlive a restart."""

from bot.chat import Access, Button, Call, Reply, Style, route
from bot.chat.paging import turners
from bot.errors import UserError
from bot.features.leagues import League, LeagueSeason, stats
from bot.features.leagues.pictures import building
from bot.features.leagues.pictures.stats import LABELS
from bot.features.leagues.stats import Measure
from bot.i18n import _
from cogs.leagues.pages import season_of

# Posted buttons hold an index of this.
_ORDERS = tuple(Measure)


async def stats_reply(
    call: Call, league: League, season: LeagueSeason, order: Measure, page: int = 1, player_id: int | None = None
) -> Reply:
    with call.core.workers.turn(call.actor.discord_id):
        found = await stats.of_season(call.core, league, season)
    if player_id and player_id not in dict(found.players):
        raise UserError(_("That player has no results to show in {where}.", where=league.name))
    picture = building.statistics(found, order if order in found.measures else Measure.EVENTS, page, player_id)

    def to(measure: Measure, page: int) -> str:
        return turn_stats.to(league.id, season.id, _ORDERS.index(measure), page)

    # Page -1 leads to the first, and keeps these buttons' ids apart from those that turn pages.
    orders = [
        Button(LABELS[each], to(each, -1), Style.primary if each is picture.order else Style.secondary)
        for each in found.measures
        if found.players
    ]
    return Reply(
        picture=picture, controls=[*orders, *turners(picture.page, picture.pages, lambda page: to(picture.order, page))]
    )


@route("league.stats", Access.PLAYER)
async def turn_stats(call: Call, league_id: int, season_id: int, order: int, page: int) -> None:
    await call.defer_update()
    await call.update(await stats_reply(call, *await season_of(call, league_id, season_id), _ORDERS[order], page))
