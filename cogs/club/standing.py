"""The panel's **Table** and **Me**."""

from dataclasses import replace
from functools import partial

from bot.chat import Access, Button, Call, Reply, Style, route
from bot.chat.controls import Control
from bot.chat.paging import turners
from bot.core import claims, people
from bot.core.competitions import Competition
from bot.core.records import Ladder, Player
from bot.errors import UserError
from bot.features.club import offer
from bot.features.ladders import standings
from bot.features.ladders.pictures.leaderboard import LeaderboardPicture
from bot.features.leagues import League, directory, seasons, tables
from bot.features.leagues.pictures import building
from bot.features.matches import views
from bot.features.stats import profiles
from bot.features.stats.pictures.profile import ProfilePicture
from bot.i18n import Text, _, lines
from cogs.club import switching
from cogs.club.reporting import report_button
from cogs.leagues import pages
from cogs.leagues.player_page import player_reply
from cogs.matches import lists


@route("club.table", Access.PLAYER)
async def table(call: Call) -> None:
    call.leave_message()
    await _show_table(call, None)


@route("club.table-of", Access.PLAYER)
async def switch_table(call: Call) -> None:
    await _show_table(call, await switching.chosen(call))


@route("club.table-page", Access.PLAYER)
async def turn_table(call: Call, ladder_id: int, league_id: int, page: int) -> None:
    await _show_table(call, await offer.competition(call.core, call.guild.id, ladder_id, league_id), page)


@route("club.table-me", Access.PLAYER)
async def find_in_table(call: Call, ladder_id: int, league_id: int) -> None:
    if (player := await people.by_discord_id(call.core, call.guild.id, call.interaction.user.id)) is None:
        raise UserError(_("You are not in this table yet."))
    await _show_table(call, await offer.competition(call.core, call.guild.id, ladder_id, league_id), find=player)


@route("club.me", Access.PLAYER)
async def me(call: Call) -> None:
    call.leave_message()
    await _show_own(call, None)


@route("club.me-in", Access.PLAYER)
async def switch_own(call: Call) -> None:
    await _show_own(call, await switching.chosen(call))


@route("club.pending", Access.PLAYER)
async def open_reports(call: Call) -> None:
    await lists.show_pending(call)


async def _show_table(call: Call, wanted: Competition | None, page: int = 1, find: Player | None = None) -> None:
    """Its buttons are its own, so that every page keeps the menu of both ladders and leagues."""
    await call.defer(private=True)
    among = (await offer.for_player(call.core, call.actor)).likeliest_first
    if (shown := wanted or next(iter(among), None)) is None:
        await call.whisper(
            Reply(_("There are no results yet. The first report starts the table."), controls=[report_button()])
        )
        return
    if isinstance(shown, Ladder):
        board = await standings.board(call.core, shown, page=page, find=find)
        reply, has_rows = Reply(picture=LeaderboardPicture(call.language, board)), bool(board.rows)
        page, count = board.page, board.pages
    else:
        season_table = await tables.get(call.core, shown, await seasons.pick(call.core, shown, None))
        picture = building.standings(season_table, *(pages.place_of(season_table, find) if find else (page, None)))
        reply, has_rows, page, count = Reply(picture=picture), bool(season_table.rows), picture.page, picture.pages
    ids = switching.numbers_of(shown)
    buttons = turners(page, count, partial(turn_table.to, *ids))
    if has_rows and not find:
        buttons.append(Button(_("Find me"), find_in_table.to(*ids)))
    await call.whisper(replace(reply, controls=[*buttons, *switching.switch(switch_table.to(), among, shown)]))


async def _show_own(call: Call, wanted: Competition | None) -> None:
    await call.defer(private=True)
    player = await people.by_discord_id(call.core, call.guild.id, call.interaction.user.id)
    played = (await offer.for_player(call.core, call.actor)).played
    controls: list[Control] = []
    if unsettled := await views.pending(call.core, call.guild.id, call.person):
        controls.append(Button(_("Open reports ({n})", n=len(unsettled)), open_reports.to(), Style.primary))
    if not (player and played):
        await call.whisper(await _nothing_yet(call, controls))
        return
    shown = wanted if wanted in played else played[0]
    if isinstance(shown, Ladder):
        profile = await profiles.profile(call.core, shown, player, call.actor)
        reply = Reply(picture=ProfilePicture(call.language, profile))
        controls.append(Button(_("My matches"), lists.history_page.to(shown.id, player.id, 1)))
    else:
        reply = await _in_league(call, shown, player)
    await call.whisper(replace(reply, controls=[*controls, *switching.switch(switch_own.to(), played, shown)]))


async def _in_league(call: Call, league: League, player: Player) -> Reply:
    found = await directory.last_played(call.core, call.actor, player.id, league)
    season_table = await tables.get(call.core, *found) if found else None
    if season_table and season_table.row_of(player.id):
        return await player_reply(call, season_table, player, own=True)
    if player.hidden:
        return Reply(_("You are hidden from the league's table. `/privacy show` brings you back."))
    return Reply(_("You are not in this table yet. Play an event to get on it."))


async def _nothing_yet(call: Call, controls: list[Control]) -> Reply:
    text: Text = _("You are not in this table yet. Play an event to get on it.")
    if (await offer.of_guild(call.core, call.guild.id)).has_games:
        text = _("You have no confirmed results yet. Your rating appears here after the first.")
        controls = [*controls, report_button()]
    return Reply(lines(text, await claims.hint_for(call.core, call.guild.id, call.person)), controls=controls)
