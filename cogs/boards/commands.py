"""The commands of `/board`."""

from datetime import datetime, timedelta
from typing import cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import Access, Call, Card, Field, Reply, channel_mention, command, posting, reach
from bot.chat.options import WHICH_LADDER, LadderName, ladder_names, league_names
from bot.core import competitions
from bot.core.competitions import Competition
from bot.core.records import Ladder
from bot.errors import UserError
from bot.features.boards import boards, recaps
from bot.features.boards.boards import Board, Trouble
from bot.features.boards.pictures.recap import RecapPicture
from bot.features.club import panels
from bot.features.ladders import ladders
from bot.i18n import DEFAULT_LANGUAGE, Text, _, join, lines, raw
from cogs.boards import live

OFF = -1
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


class Boards(commands.GroupCog, group_name="board"):
    """Tables that keep themselves up to date, and a weekly recap."""

    @command(Access.MODERATOR)
    @app_commands.describe(
        ladder=WHICH_LADDER,
        league="A league, in place of a ladder",
        channel="The channel, if not this one",
    )
    @app_commands.autocomplete(ladder=ladder_names, league=league_names)
    async def pin(
        self,
        call: Call,
        ladder: LadderName | None = None,
        league: LadderName | None = None,
        channel: discord.TextChannel | None = None,
    ) -> None:
        """Post a table that keeps itself up to date."""
        competition = await competitions.pick(call.core, call.actor, ladder, league)
        target = _postable(call, channel)
        await call.defer(private=True)
        board_id = await boards.pin(call.core, call.actor, competition, target.id)
        is_up = await live.is_up(call.bot, call.guild.id, board_id)
        await call.whisper(_pinned(call, competition, target.id, is_up=is_up))

    @command(Access.MODERATOR)
    @app_commands.describe(
        ladder="Only this ladder's board", league="Only this league's board", channel="The channel, if not this one"
    )
    @app_commands.autocomplete(ladder=ladder_names, league=league_names)
    async def unpin(
        self,
        call: Call,
        ladder: LadderName | None = None,
        league: LadderName | None = None,
        channel: discord.TextChannel | None = None,
    ) -> None:
        """Stop a live board and delete its message."""
        competition = await competitions.pick(call.core, call.actor, ladder, league) if ladder or league else None
        await call.defer(private=True)
        chosen = await _boards_meant(call, competition, channel)

        async def confirmed(call: Call) -> None:
            await call.defer(private=True)
            await boards.unpin(call.core, call.actor, [board for board, _competition in chosen])
            await call.whisper(_("Unpinned. Ratings and results are untouched."))

        listing = lines(*(_board_line(*each) for each in chosen))
        question = _("Stop and delete these live boards?") if len(chosen) > 1 else _("Stop and delete this live board?")
        await call.ask(Reply(card=Card(question, listing)), confirmed, _("Unpin"))

    @command(Access.MODERATOR)
    @app_commands.describe(channel="The channel, if not this one", remove="Take the channel's panel down")
    async def panel(self, call: Call, channel: discord.TextChannel | None = None, remove: bool = False) -> None:
        """Post the club panel: buttons to report, see the table and find a game."""
        if remove:
            await call.defer(private=True)
            await panels.remove(call.core, call.actor, channel.id if channel else call.actor.channel_id or 0)
            await call.whisper(_("The club panel is removed."))
            return
        target = _postable(call, channel)
        await call.defer(private=True)
        await panels.post(call.core, call.actor, target.id)
        await call.whisper(
            _(
                "I am posting the club panel in {channel}. Pin it there, so that players can always find it. "
                "Run this again to move it to the bottom of the channel.",
                channel=channel_mention(target.id),
            )
        )

    @command(Access.MODERATOR, name="list")
    async def show_all(self, call: Call) -> None:
        """See this server's live boards and weekly recaps."""
        await call.defer(private=True)
        pinned = [_board_line(*each) for each in await boards.of_guild(call.core, call.guild.id)]
        weekly = await _recap_lines(call)
        recaps_field = Field(
            _("Weekly recaps"), lines(*weekly) if weekly else _("None yet. `/board recap` starts one.")
        )
        body = lines(*pinned) if pinned else _("None yet. `/board pin` posts one.")
        places = [channel_mention(each) for each in await panels.of_guild(call.core, call.guild.id)]
        panels_field = Field(
            _("Club panels"), join(" ", places) if places else _("None yet. `/board panel` posts one.")
        )
        await call.whisper(Reply(card=Card(_("Live boards"), body, [recaps_field, panels_field])))

    @command(Access.MODERATOR)
    @app_commands.describe(
        day="The day to post it, or Off; Monday if left out",
        ladder=WHICH_LADDER,
        channel="The channel, if not this one",
    )
    @app_commands.choices(
        day=[app_commands.Choice(name=name, value=day) for day, name in (*enumerate(_DAYS), (OFF, "Off"))]
    )
    @app_commands.autocomplete(ladder=ladder_names)
    async def recap(
        self, call: Call, day: int = 0, ladder: LadderName | None = None, channel: discord.TextChannel | None = None
    ) -> None:
        """Post a ladder's climbers, upsets and streaks every week."""
        chosen = await ladders.pick(call.core, call.actor, ladder)
        await call.defer(private=True)
        if day == OFF:
            await recaps.stop(call.core, call.actor, chosen)
            await call.whisper(_("The weekly recap of {name} is off.", name=chosen.name))
        else:
            target = _postable(call, channel)
            is_new = await recaps.start(call.core, call.actor, chosen, target.id, day)
            await call.whisper(await _recap_preview(call, chosen, target.id, day, is_new=is_new))


def _postable(call: Call, channel: discord.TextChannel | None) -> discord.TextChannel:
    target = channel or call.interaction.channel
    if not isinstance(target, discord.TextChannel):
        raise UserError(_("That needs an ordinary text channel. Choose one in the `channel` option."))
    reach.require_posting(call.interaction, target)
    where = channel_mention(target.id)
    if channel and not channel.permissions_for(cast("discord.Member", call.interaction.user)).send_messages:
        raise UserError(_("You cannot post in {channel} yourself, so you cannot have me post there.", channel=where))
    return target


def _pinned(call: Call, competition: Competition, channel_id: int, *, is_up: bool) -> Text:
    name, channel = competition.name, channel_mention(channel_id)
    if not is_up:
        return _(
            "Discord did not take the board of {name} in {channel}. I will keep trying.", name=name, channel=channel
        )
    as_image = posting.permissions_in(call.bot, call.guild.id, channel_id).attach_files
    return lines(
        _("The table of {name} is now live in {channel}, and updates by itself.", name=name, channel=channel),
        None if as_image else _("It is plain text until I have Attach Files there."),
    )


async def _boards_meant(
    call: Call, competition: Competition | None, channel: discord.TextChannel | None
) -> list[tuple[Board, Competition]]:
    """Those in the channel; with no channel named and none here, those anywhere."""
    fitting = [each for each in await boards.of_guild(call.core, call.guild.id) if competition in (None, each[1])]
    channel_id = channel.id if channel else call.actor.channel_id
    here = [each for each in fitting if each[0].channel_id == channel_id]
    if chosen := here if here or channel else fitting:
        return chosen
    raise UserError(_("There is no such live board. `/board list` shows them all."))


def _board_line(board: Board, competition: Competition) -> Text:
    blocked = _("⚠️ I cannot post there") if board.told & Trouble.NO_ACCESS else None
    return join(" · ", [raw("**{name}**", name=competition.name), channel_mention(board.channel_id), blocked])


def _next_recap(call: Call, weekday: int) -> datetime:
    return recaps.last_slot(weekday, call.core.now(), call.guild.zone) + recaps.WEEK


async def _recap_lines(call: Call) -> list[Text]:
    names = {ladder.id: ladder.name for ladder in await ladders.of_guild(call.core, call.guild.id)}
    return [
        join(
            " · ",
            [
                raw("**{name}**", name=names[each.ladder_id]),
                channel_mention(each.channel_id),
                _("⚠️ I cannot post there") if each.blocked else raw("{at:F}", at=_next_recap(call, each.weekday)),
            ],
        )
        for each in await recaps.of_guild(call.core, call.guild.id)
    ]


async def _recap_preview(call: Call, ladder: Ladder, channel_id: int, weekday: int, *, is_new: bool) -> Reply:
    tomorrow = call.core.clock().astimezone(call.guild.zone) + timedelta(days=1)
    values = {"name": ladder.name, "channel": channel_mention(channel_id), "first": _next_recap(call, weekday)}
    text = (
        _(
            "I will post a recap of {name} in {channel} every week, starting {first:F}. Here are the last seven days.",
            **values,
        )
        if is_new
        else _(
            "The recap of {name} already goes to {channel} on that day, so nothing changes. The next is on {first:F}. "
            "Here are the last seven days.",
            **values,
        )
    )
    return Reply(text, picture=RecapPicture(DEFAULT_LANGUAGE, await recaps.week_before(call.core, ladder, tomorrow)))
