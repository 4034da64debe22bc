"""`/leaderboard`: a ladder's table as an image, with pages."""

from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.chat import Access, Button, Call, Reply, command, completer, route
from bot.chat.controls import Control
from bot.chat.options import WHICH_LADDER, LadderName, ladder_names
from bot.chat.paging import turners
from bot.core import people
from bot.core.records import Ladder, Player, Season
from bot.errors import UserError
from bot.features.ladders import ladders, standings
from bot.features.ladders.model import Sort, Sorting
from bot.features.ladders.pictures.leaderboard import LeaderboardPicture
from bot.features.leagues import directory, tables
from bot.features.leagues import seasons as league_seasons
from bot.i18n import _
from bot.text.names import name_key
from cogs.ladders.menu import another_ladder
from cogs.leagues.pages import standings_reply
from cogs.web import links

# A button holds its table's order as a position here.
SORTS = (None, *Sort)


@completer
async def season_names(call: Call, typed: str) -> list[str]:
    ladder = await ladders.pick_to_view(call.core, call.actor, call.interaction.namespace.ladder)
    labels = [call.say(standings.season_label(season)) for season in await standings.seasons_of(call.core, ladder)]
    return [label for label in reversed(labels) if name_key(typed) in name_key(label)]


class Leaderboard(commands.Cog):
    @command(Access.PLAYER)
    @app_commands.describe(
        ladder=WHICH_LADDER,
        season="A past season",
        page="The page to start on",
        sort="Order it by something other than rating",
    )
    @app_commands.choices(sort=[Choice(name=Sorting(each).title.template, value=each.value) for each in Sort])
    @app_commands.autocomplete(ladder=ladder_names, season=season_names)
    async def leaderboard(
        self,
        call: Call,
        ladder: LadderName | None = None,
        season: app_commands.Range[str, 1, 100] | None = None,
        page: app_commands.Range[int, 1, 1_000_000] = 1,
        sort: str | None = None,
    ) -> None:
        """See who is on top."""
        if not (ladder or sort or await ladders.of_guild(call.core, call.guild.id)) and (
            leagues := await directory.usual_first(call.core, call.actor)
        ):
            when = await league_seasons.pick(call.core, leagues[0], season)
            await call.defer()
            await call.reply(await standings_reply(call, await tables.get(call.core, leagues[0], when), page))
            return
        chosen = await ladders.pick_to_view(call.core, call.actor, ladder)
        past = await standings.find_season(call.core, chosen, season) if season else None
        await call.defer()
        await call.reply(await board_reply(call, chosen, past, page, sort=Sort(sort) if sort else None))


async def board_reply(
    call: Call, ladder: Ladder, season: Season | None, page: int, find: Player | None = None, sort: Sort | None = None
) -> Reply:
    board = await standings.board(call.core, ladder, season=season, page=page, find=find, sort=sort)
    where = (ladder.id, season.number if season else 0)
    order = [SORTS.index(sort)] if sort else []
    controls: list[Control] = [*turners(board.page, board.pages, lambda page: turn_page.to(*where, page, *order))]
    if board.rows and not find:
        controls.append(Button(_("Find me"), find_me.to(*where, *order)))
    running = [each for each in await ladders.of_guild(call.core, call.guild.id) if not each.archived]
    controls += another_ladder(switch_ladder.to(*order), running, ladder)
    link = await links.to_table(call.core, ladder, season.number if season else None)
    return Reply(link, picture=LeaderboardPicture(call.language, board), controls=controls)


@route("leaderboard.page", Access.PLAYER)
async def turn_page(call: Call, ladder_id: int, season_number: int, page: int, order: int = 0) -> None:
    await call.defer_update()
    await call.update(
        await board_reply(call, *await _board_of(call, ladder_id, season_number), page, sort=SORTS[order])
    )


@route("leaderboard.ladder", Access.PLAYER)
async def switch_ladder(call: Call, order: int = 0) -> None:
    await turn_page.handler(call, int(call.chosen[0]), 0, 1, order)


@route("leaderboard.me", Access.PLAYER)
async def find_me(call: Call, ladder_id: int, season_number: int, order: int = 0) -> None:
    player = await people.by_discord_id(call.core, call.guild.id, call.interaction.user.id)
    if player is None:
        raise UserError(_("You have not played here yet. Start with `/match report`."))
    await call.defer(private=True)
    await call.whisper(
        await board_reply(call, *await _board_of(call, ladder_id, season_number), 1, player, SORTS[order])
    )


async def _board_of(call: Call, ladder_id: int, season_number: int) -> tuple[Ladder, Season | None]:
    """Season 0 is whichever is current."""
    ladder = await ladders.get(call.core, call.guild.id, ladder_id)
    seasons = await standings.seasons_of(call.core, ladder) if season_number else []
    return ladder, next((season for season in seasons if season.number == season_number), None)
