"""`/data`: its commands."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.chat import Access, Call, command
from bot.chat.options import DATE_ORDERS, WHICH_DATE_ORDER, WHICH_ENCODING, ladder_names, league_names
from bot.errors import UserError
from bot.features import imports
from bot.features.imports.sheets import DateOrder, SheetOptions
from bot.i18n import _
from bot.scoring.ratings.kinds import CHOICES
from cogs.exports.commands import Exports
from cogs.imports.flow import import_numbers, offer_import, offer_undo

Name = Range[str, 1, 100]


class Data(Exports, commands.GroupCog, group_name="data"):
    """Bring results in from a spreadsheet, or take them out."""

    @command(Access.MANAGER, name="import")
    @app_commands.describe(
        file="A sheet (CSV, xlsx, JSON), or a file from NeatQueue, Team Up, Challonge, start.gg, a PGN or a TRF",
        ladder="The ladder to import into. A new name makes a new ladder",
        league="The league to import into, for a sheet of events",
        kind="The kind of a new ladder, if the file does not show it",
        columns="Each column in order, - to skip one: date,-,player1,player2,score1,score2",
        dates=WHICH_DATE_ORDER,
        encoding=WHICH_ENCODING,
        sheet="The workbook's tab. Leave out to pick from a menu",
    )
    @app_commands.choices(
        kind=[Choice(name=name, value=kind) for kind, name in CHOICES.items()],
        dates=DATE_ORDERS,
    )
    @app_commands.autocomplete(ladder=ladder_names, league=league_names)
    async def import_file(
        self,
        call: Call,
        file: discord.Attachment,
        ladder: Name | None = None,
        league: Name | None = None,
        kind: str | None = None,
        columns: Range[str, 1, 1000] | None = None,
        dates: str | None = None,
        encoding: Name | None = None,
        sheet: Name | None = None,
    ) -> None:
        """Bring in your club's history from a spreadsheet. You see a preview first."""
        if ladder and league:
            raise UserError(_("Choose a ladder or a league, not both."))
        options = SheetOptions(columns, DateOrder(dates) if dates else None, encoding, sheet)
        if league:
            await offer_import(call, file, imports.LeagueRequest(league, options=options))
        else:
            await offer_import(call, file, imports.Request(ladder, kind, options))

    @command(Access.MANAGER)
    @app_commands.describe(number="Which import, if not the latest")
    @app_commands.autocomplete(number=import_numbers)
    async def undo(self, call: Call, number: Range[int, 1, 10**9] | None = None) -> None:
        """Take back an import as a whole."""
        await offer_undo(call, number)
