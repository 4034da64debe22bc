"""The page of a ladder's settings panel that turns nicknames on."""

from bot.chat import Call
from bot.chat.panel import Part
from bot.chat.panel_card import Configuration
from bot.core.records import Ladder
from bot.features.nicknames import templates
from bot.i18n import _, lines, raw
from bot.scoring.settings import Values
from cogs.nicknames import keeper


def panel_part(ladder: Ladder) -> Part:
    async def read(call: Call) -> Configuration:
        used, guild = await templates.current(call.core, call.guild.id), call.bot.joined(call.guild.id)
        other = used[0] if used and used[0].id != ladder.id else None
        lacking = keeper.lacking_permission(guild) if guild else None
        note = lines(
            _("Nicknames follow {name} now. A template here takes its place.", name=other.name) if other else None,
            _("Members ask for it with a button on the club panel and on profiles, or with `/privacy nickname`."),
            raw("⚠️ {lacking}", lacking=lacking) if lacking else None,
        )
        values = {"nickname": used[1] if used and not other else ""}
        return Configuration(ladder.name, templates.SETTINGS, values, {templates.NICKNAMES: note})

    async def save(call: Call, values: Values) -> Values:
        return await templates.change(call.core, call.actor, ladder, values)

    return Part(templates.SETTINGS, read, save)
