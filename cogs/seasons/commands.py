"""The `/season` commands."""

from dataclasses import dataclass

from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.chat import Access, Call, Style, command, reach
from bot.chat.options import WHICH_LADDER, LadderName, Moment, ladder_names, league_names
from bot.chat.previews import Proposal
from bot.core.previews import Preview
from bot.features.seasons import calendars, changes, schedule
from bot.features.seasons.changes import Outcome, Prospect, SeasonPlanner
from bot.features.seasons.model import read_reset
from bot.i18n import _, lines
from cogs.seasons import podiums
from cogs.seasons.history import history_reply
from cogs.seasons.wording import question, regular_end, under_way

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
        name: LadderName | None = None,
        ladder: LadderName | None = None,
        league: LadderName | None = None,
        reset: str | None = None,
        keep: Percent | None = None,
        ends: Moment | None = None,
    ) -> None:
        """Start a new season, ending the one that is running."""
        calendar = await calendars.pick(call.core, call.actor, ladder, league)
        await SeasonChange(changes.starting(calendar, name, read_reset(reset, keep), _end(call, ends))).offer(call)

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
        league: LadderName | None = None,
        when: Moment | None = None,
        reset: str | None = None,
        keep: Percent | None = None,
    ) -> None:
        """End the season and post its podium, now or on a date."""
        calendar = await calendars.pick(call.core, call.actor, ladder, league)
        await SeasonChange(changes.ending(calendar, read_reset(reset, keep), _end(call, when))).offer(call)

    @command(Access.MODERATOR)
    @app_commands.describe(**_OWNER)
    @app_commands.autocomplete(ladder=ladder_names, league=league_names)
    async def cancel(self, call: Call, ladder: LadderName | None = None, league: LadderName | None = None) -> None:
        """Call off a season's scheduled end."""
        calendar = await calendars.pick(call.core, call.actor, ladder, league)
        await call.defer()
        season = await changes.call_off(call.core, call.actor, calendar)
        owner = calendar.owner.name
        called_off = _("**{owner}**: “{season}” runs on. Its end is called off.", owner=owner, season=season.label)
        await call.reply(lines(called_off, regular_end(season.ends_at) if season.ends_at else None))

    @command(Access.MODERATOR)
    @app_commands.describe(name="Its new name", **_OWNER)
    @app_commands.autocomplete(ladder=ladder_names, league=league_names)
    async def rename(
        self, call: Call, name: LadderName, ladder: LadderName | None = None, league: LadderName | None = None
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
    async def list_seasons(
        self, call: Call, ladder: LadderName | None = None, league: LadderName | None = None
    ) -> None:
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


@dataclass(frozen=True)
class SeasonChange(Proposal[Prospect, Outcome]):
    plan: SeasonPlanner

    async def planner(self, call: Call) -> SeasonPlanner:
        return self.plan

    async def show(self, call: Call, preview: Preview[Prospect]) -> None:
        style = Style.danger if preview.outcome.change.closes else Style.success
        await self.ask(call, preview, question(preview.outcome, call.guild.zone), style=style)

    async def done(self, call: Call, result: Outcome) -> None:
        await (podiums.answer_with(call, result.post) if result.post else call.reply(under_way(result)))
