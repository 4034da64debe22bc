"""The public replies that have pages. Their buttons outlive a restart."""

from zoneinfo import ZoneInfo

from bot.chat import Access, Button, Call, Card, Reply, Style, posting, route
from bot.chat.client import ChatClient
from bot.chat.paging import turners
from bot.chat.wording import short
from bot.core import guilds, people
from bot.core.pages import page_of
from bot.core.records import Player
from bot.errors import UserError
from bot.features.leagues import League, LeagueSeason, directory, posts, results, seasons, tables
from bot.features.leagues.pictures import building
from bot.features.leagues.results import ScoredEvent, Summary
from bot.features.leagues.tables import SeasonTable
from bot.i18n import Text, _, _n, join, lines, raw
from bot.scoring.league.event import FINAL
from bot.text.moments import moment_at
from cogs.leagues import wording
from cogs.web import links

EVENTS_LISTED = 10


async def season_of(call: Call, league_id: int, season_id: int) -> tuple[League, LeagueSeason]:
    league = await directory.get(call.core, call.guild.id, league_id)
    return league, await seasons.get(call.core, league, season_id)


async def standings_reply(call: Call, table: SeasonTable, page: int = 1, highlight: int | None = None) -> Reply:
    picture = building.standings(table, page, highlight)
    ids = table.league.id, table.season.id
    controls = turners(picture.page, picture.pages, lambda to: turn_standings.to(*ids, to))
    if table.rows and highlight is None:
        controls.append(Button(_("Find me"), find_me.to(*ids)))
    link = await links.to_table(call.core, table.league, table.season.number if table.season.ended_at else None)
    return Reply(link, picture=picture, controls=controls)


def standings_button(report: ScoredEvent) -> Button:
    return Button(_("Standings"), open_standings.to(report.league.id, report.season.id), Style.primary)


@route("league.page", Access.PLAYER)
async def turn_standings(call: Call, league_id: int, season_id: int, page: int) -> None:
    await call.defer_update()
    await call.update(
        await standings_reply(call, await tables.get(call.core, *await season_of(call, league_id, season_id)), page)
    )


@route("league.table", Access.PLAYER)
async def open_standings(call: Call, league_id: int, season_id: int) -> None:
    await call.defer(private=True)
    await call.whisper(
        await standings_reply(call, await tables.get(call.core, *await season_of(call, league_id, season_id)))
    )


@route("league.me", Access.PLAYER)
async def find_me(call: Call, league_id: int, season_id: int) -> None:
    await call.defer(private=True)
    table = await tables.get(call.core, *await season_of(call, league_id, season_id))
    player = await people.by_discord_id(call.core, call.guild.id, call.interaction.user.id)
    await call.whisper(await standings_reply(call, table, *place_of(table, player)))


def place_of(table: SeasonTable, player: Player | None) -> tuple[int, int]:
    """The page that has them, and the row to mark."""
    if (row := table.row_of(player.id if player else None)) is None:
        raise UserError(_("You are not in this table yet. Play an event to get on it."))
    return table.rows.index(row) // building.PAGE_SIZE + 1, row.player


def event_reply(report: ScoredEvent, zone: ZoneInfo, page: int = 1) -> Reply:
    picture = building.event(report, zone, page)
    ids = report.league.id, report.held.event.number
    turns = turners(picture.page, picture.pages, lambda to: turn_event.to(*ids, to))
    return Reply(wording.failures_text(report), picture=picture, controls=[*turns, standings_button(report)])


async def redraw_event(bot: ChatClient, guild_id: int, message_id: int) -> None:
    if found := await posts.present(bot.core, guild_id, message_id):
        channel_id, report = found
        reply = event_reply(report, (await guilds.settings(bot.core, guild_id)).zone)
        await posting.edit(bot, guild_id, channel_id, message_id, reply)


@route("league.event", Access.PLAYER)
async def turn_event(call: Call, league_id: int, number: int, page: int) -> None:
    await call.defer_update()
    league = await directory.get(call.core, call.guild.id, league_id)
    with call.core.workers.turn(call.actor.discord_id):
        await call.update(event_reply(await results.report(call.core, league, number), call.guild.zone, page))


async def events_reply(call: Call, league: League, season: LeagueSeason, page: int = 1) -> Reply:
    held = [event for event in await results.latest_first(call.core, league) if event.season_id == season.id]
    part = page_of(held, page, EVENTS_LISTED)
    page, pages = part.number, part.count
    listed = [_event_line(call, summary) for summary in await results.summaries(call.core, league, part.rows)]
    card = Card(
        join(" · ", [league.name, seasons.label(season)]),
        lines(*listed) if listed else _("No events yet this season."),
        footer=_("page {page} of {pages}", page=page, pages=pages) if pages > 1 else None,
    )
    return Reply(card=card, controls=turners(page, pages, lambda to: turn_events.to(league.id, season.id, to)))


def _event_line(call: Call, summary: Summary) -> Text:
    event, multiplier = summary.event, summary.event.terms["multiplier"]
    winners = [short(player.label) for player in summary.winners[:3]]
    parts = [
        raw("~~{title}~~" if event.voided else "**{title}**", title=results.title(event)),
        moment_at(event.played_at, call.guild.zone).date(),
        _n("{n:,} player", "{n:,} players", summary.players),
        FINAL if event.is_final else None,
        _("points ×{multiplier:g}", multiplier=multiplier) if multiplier != 1 else None,
        raw("🏆 {names}", names=winners) if winners and not event.voided else None,
        _("voided") if event.voided else None,
    ]
    return join(" · ", parts)


@route("league.events", Access.PLAYER)
async def turn_events(call: Call, league_id: int, season_id: int, page: int) -> None:
    await call.defer_update()
    await call.update(await events_reply(call, *await season_of(call, league_id, season_id), page))
