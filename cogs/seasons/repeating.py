"""Repeating seasons in Discord: their page of a settings panel, and the notice before an end."""

from bot.chat import Call, Reply, channel_mention, reach
from bot.chat.client import ChatClient
from bot.chat.panel import Part
from bot.chat.panel_card import Configuration
from bot.core.competitions import Competition
from bot.features.seasons import calendars, repeats
from bot.features.seasons.cycle import NEVER, SEASONS
from bot.i18n import Ago, _, join, lines, raw
from bot.scoring.settings import Values, values_of
from bot.text.moments import moment_at
from cogs.seasons import podiums
from cogs.seasons.wording import reset_words


def panel_part(owner: Competition) -> Part:
    calendar = calendars.of(owner)
    settings = repeats.settings_for(calendar)

    async def read(call: Call) -> Configuration:
        cycle, running = await repeats.current(call.core, calendar)
        notes = {}
        if running.ends_at:
            end, channel = moment_at(running.ends_at), running.channel_id and channel_mention(running.channel_id)
            notes[SEASONS] = lines(
                _("“{season}” ends on {moment} ({ago}).", season=running.label, moment=end, ago=Ago(end)),
                _("Its podium goes to {channel}.", channel=channel) if channel else None,
            )
        return Configuration(owner.name, settings, values_of(cycle), notes)

    async def save(call: Call, values: Values) -> Values:
        if values.get("repeat", NEVER) != NEVER and call.guild.log_channel_id is None:
            reach.require_posting(call.interaction)
        return await repeats.change(call.core, call.actor, calendar, values)

    return Part(settings, read, save)


async def give_notice(bot: ChatClient, guild_id: int, ids: tuple[int, int]) -> int | None:
    notice = await repeats.next_notice(bot.core, guild_id, *ids)
    if notice is None or notice.due_at > bot.core.now():
        return notice.due_at if notice else None
    season, end = notice.season, moment_at(notice.season.ends_at or 0)
    ends = _("“{season}” ends on {moment} ({ago}).", season=season.label, moment=end, ago=Ago(end))
    text = lines(
        raw("⏳ **{owner}**: {ends}", owner=notice.owner, ends=ends),
        join(" ", [_("Then the next season begins."), reset_words(season.next_keep)]),
    )
    await podiums.announce(bot, guild_id, season.channel_id, Reply(text))
    await repeats.note_notice(bot.core, guild_id, *ids, notice)
    return None
