"""`/data export`. It shares its group with the imports, whose cog loads it."""

from discord import app_commands
from discord.app_commands import Choice, Range

from bot.chat import Access, Call, Reply, Upload, command
from bot.chat.options import WHICH_LADDER, ladder_names, league_names
from bot.features import exports
from bot.i18n import _, lines

Name = Range[str, 1, 100]


class Exports:
    @command(Access.MANAGER)
    @app_commands.describe(
        what="What to download",
        ladder=WHICH_LADDER,
        league="A league, in place of a ladder",
    )
    @app_commands.choices(
        what=[
            Choice(name="Matches or events (CSV)", value="matches"),
            Choice(name="Standings (CSV)", value="standings"),
            Choice(name="The whole server (JSON)", value="server"),
        ]
    )
    @app_commands.autocomplete(ladder=ladder_names, league=league_names)
    async def export(
        self, call: Call, what: str = "matches", ladder: Name | None = None, league: Name | None = None
    ) -> None:
        """Download matches or standings for Excel, or everything this server has stored."""
        await call.defer(private=True)
        limit = call.interaction.filesize_limit
        made = await exports.download(call.core, call.actor, exports.What(what), ladder, league, call.language, limit)
        note = (
            _("Here is everything stored for this server. `ladderkeep import` loads it into an empty database.")
            if what == exports.What.SERVER
            else _("Here is your file. It opens in Excel or any other spreadsheet.")
        )
        await call.whisper(Reply(lines(note, made.note), uploads=[Upload(made.filename, made.content)]))
