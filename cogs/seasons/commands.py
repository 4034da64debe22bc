"""The `/season` commands."""

from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.chat import Access, Call, Style, command, reach
from bot.chat.options import WHICH_LADDER, LadderName, Moment, ladder_names, league_names
from bot.features.seasons import calendars, changes, schedule
from bot.features.seasons.changes import Plan
from bot.features.seasons.model import read_reset
from bot.i18n import _
from cogs.leagues.options import Name
from cogs.seasons.history import history_reply
from cogs.seasons.wording import announcement, question

Percent = Range[int, 0, 100]

_OWNER = {"ladder": WHICH_LADDER, "league": "Or a league"}
_RESET = {
    "reset": "Ladders: what happens to ratings; a soft reset, if left out",
    "keep": "Soft reset: the percentage kept of the distance from the starting rating (50)",
}
_RESETS = [
    Choice(name="Soft: part of the way back to the starting rating", value="soft"),
    Choice(name="Full: everyone starts again", value="full"),
    Choice(name="None: ratings carry over", value="none"),
]


class Seasons(commands.GroupCog, group_name="season"):
    """Run the seasons of ladders and leagues."""

    @command(Access.MODERATOR)
    @app_commands.describe(
        name="What to call it", ends="Its last day, or a day and time: 2027-03-31 20:00", **_OWNER, **_RESET
    )
    @app_commands.choices(reset=_RESETS)
    @app_commands.autocomplete(ladder=ladder_names, league=league_names)
    async def start(
        self,
        call: Call,
        name: Name | None = None,
        ladder: LadderName | None = None,
        league: Name | None = None,
        reset: str | None = None,
        keep: Percent | None = None,
        ends: Moment | None = None,
    ) -> None:
        """Start a new season, ending the one that is running."""
        calendar = await calendars.pick(call.core, call.actor, ladder, league)
        await call.defer(private=True)
        await _ask(call, await changes.plan_start(call.core, calendar, name, read_reset(reset, keep), _end(call, ends)))

    @command(Access.MODERATOR)
    @app_commands.describe(
        when="Its last day, or a day and time: 2027-03-31 20:00; now, if left out", **_OWNER, **_RESET
    )
    @app_commands.choices(reset=_RESETS)
    @app_commands.autocomplete(ladder=ladder_names, league=league_names)
    async def end(
        self,
        call: Call,
        ladder: LadderName | None = None,
        league: Name | None = None,
        when: Moment | None = None,
        reset: str | None = None,
        keep: Percent | None = None,
    ) -> None:
        """End the season and post its podium, now or on a date."""
        calendar = await calendars.pick(call.core, call.actor, ladder, league)
        await call.defer(private=True)
        await _ask(call, await changes.plan_end(call.core, calendar, read_reset(reset, keep), _end(call, when)))

    @command(Access.MODERATOR)
    @app_commands.describe(**_OWNER)
    @app_commands.autocomplete(ladder=ladder_names, league=league_names)
    async def cancel(self, call: Call, ladder: LadderName | None = None, league: Name | None = None) -> None:
        """Call off a season's scheduled end."""
        calendar = await calendars.pick(call.core, call.actor, ladder, league)
        await call.defer()
        season = await changes.call_off(call.core, call.actor, calendar)
        await call.reply(
            _("**{owner}**: “{season}” runs on. Its end is called off.", owner=calendar.owner.name, season=season.label)
        )

    @command(Access.MODERATOR)
    @app_commands.describe(name="Its new name", **_OWNER)
    @app_commands.autocomplete(ladder=ladder_names, league=league_names)
    async def rename(
        self, call: Call, name: Name, ladder: LadderName | None = None, league: Name | None = None
    ) -> None:
        """Give the running season a name."""
        calendar = await calendars.pick(call.core, call.actor, ladder, league)
        await call.defer(private=True)
        season = await changes.rename(call.core, call.actor, calendar, name)
        await call.whisper(
            _("**{owner}**: the season is now called “{season}”.", owner=calendar.owner.name, season=season.label)
        )

    @command(Access.MODERATOR, name="list")
    @app_commands.describe(**_OWNER)
    @app_commands.autocomplete(ladder=ladder_names, league=league_names)
    async def list_seasons(self, call: Call, ladder: LadderName | None = None, league: Name | None = None) -> None:
        """See past seasons, their winners, and when this one ends."""
        calendar = await calendars.pick(call.core, call.actor, ladder, league)
        await call.defer(private=True)
        await call.whisper(await history_reply(call, calendar, page=1))


def _end(call: Call, typed: str | None) -> int | None:
    if not typed:
        return None
    end = schedule.read_end(typed, call.core.now(), call.guild.zone)
    # The podium is posted here when the time comes, or failing that in the log channel.
    if call.guild.log_channel_id is None:
        reach.require_posting(call.interaction)
    return end


async def _ask(call: Call, plan: Plan) -> None:
    async def carry_out(click: Call) -> None:
        await click.defer()
        await click.reply(announcement(await changes.carry_out(click.core, click.actor, plan)))

    with call.core.workers.turn(call.actor.discord_id):
        asked = question(plan, await changes.preview(call.core, plan), call.guild.zone)
    await call.ask(asked, carry_out, style=Style.danger if plan.closes else Style.success)
