"""`/away`, and the button that ends it."""

from datetime import time

from discord import app_commands
from discord.ext import commands

from bot.chat import Access, Button, Call, Reply, Style, command, route
from bot.chat.client import ChatClient
from bot.chat.options import Moment
from bot.features.absence import away
from bot.i18n import _, lines
from bot.text.moments import moment_at, read_moment

END_OF_DAY = time(23, 59)


class Absence(commands.Cog):
    @command(Access.PLAYER)
    @app_commands.describe(until="Your last day away, such as Sunday, 14 March or 2w. Leave out if you do not know")
    async def away(self, call: Call, until: Moment | None = None) -> None:
        """Say that you are away, so that nobody challenges you or is told to play you."""
        now, zone = call.core.now(), call.guild.zone
        asked = read_moment(until, now, zone, time_of_day=END_OF_DAY, ahead=True) if until else None
        await call.defer(private=True)
        ends_at = (await away.go(call.core, call.actor, call.person, asked)).ends_at
        text = lines(
            _("You are away until **{when}**.", when=moment_at(ends_at))
            if ends_at
            else _("You are away until you say that you are back: `/away` shows this button again."),
            _(
                "Meanwhile the board marks you as away, and you are out of suggestions and challenges. "
                "Inactivity decay runs as usual."
            ),
        )
        await call.whisper(Reply(text, controls=[back_button()]))


def back_button() -> Button:
    return Button(_("I'm back"), come_back.to(), Style.success)


@route("away.back", Access.PLAYER)
async def come_back(call: Call) -> None:
    await call.defer(private=True)
    await away.come_back(call.core, call.actor, call.person)
    await call.whisper(_("Welcome back! You can be suggested and challenged again."))


async def setup(bot: ChatClient) -> None:
    await bot.add_cog(Absence())
    bot.outbox.register(away.TIMER, lambda bot, guild_id, _subject: away.catch_up(bot.core, guild_id))
    bot.outbox.on_arrival(away.plan)
