"""The club panel's message. Its buttons answer in private or with a form, so it is the same for everyone."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

import discord

from bot.chat import Button, Card, Reply, Style, posting
from bot.chat.client import ChatClient
from bot.chat.wording import short
from bot.core.competitions import Competition
from bot.features.club import offer, panels
from bot.features.club.offer import Offer
from bot.i18n import Text, Translator, _, _p, join, lines, raw
from bot.scoring.ratings.system import Format
from cogs.club import finding, reporting, rules, standing
from cogs.nicknames.choice import ask_button

NAMES_SHOWN = 6


class Job(NamedTuple):
    button: Button
    about: Text | None = None
    """None where the label says it all."""


def jobs(offered: Offer) -> list[Job]:
    """Those that the server has a use for."""
    has_sides, has_lobbies = offered.takes(Format.SIDES), offered.takes(Format.LOBBY)
    of_a_lobby = _("enter a lobby's places")
    report = Job(reporting.report_button(), _("enter a match's result") if has_sides else of_a_lobby)
    lobby = Job(Button(_("Report a lobby"), reporting.report_lobby.to(), Style.primary), of_a_lobby)
    # Six do not fit in a row, and the last would be left alone.
    table = Job(
        Button(_p("club panel", "Table"), standing.table.to(), starts_row=has_sides and has_lobbies), _("who is on top")
    )
    me = Job(Button(_p("club panel", "Me"), standing.me.to()), _("your own results"))
    find = Job(Button(_("Find a game"), finding.find.to()), _("a queue or an opponent"))
    read = Job(Button(_p("club panel", "Rules"), rules.open_rules.to()), _("points and seasons"))
    if not offered.has_games:
        return [table, me, read]
    nickname = [Job(ask_button())] if offered.has_nicknames else []
    return [report, *([lobby] if has_sides and has_lobbies else []), table, me, find, read, *nickname]


def legend(listed: Sequence[Job]) -> Text:
    explained = [job for job in listed if job.about]
    return lines(*(raw("**{label}** · {about}", label=job.button.label, about=job.about) for job in explained))


def panel_reply(offered: Offer) -> Reply:
    listed = jobs(offered)
    names = [
        _("Ladders: {names}", names=_names(offered.ladders)) if offered.ladders else None,
        _("Leagues: {names}", names=_names(offered.leagues)) if offered.leagues else None,
    ]
    footer = join(" · ", [*names, _("Nobody else sees what you look up")])
    return Reply(card=Card(_("Club panel"), legend(listed), footer=footer), controls=[job.button for job in listed])


async def redraw(bot: ChatClient, guild_id: int, channel_id: int) -> None:
    """Where it may not post or edit, it waits: a change of permissions brings it back."""
    if (panel := (await panels.of_guild(bot.core, guild_id)).get(channel_id)) is None:
        return
    where, reply = (guild_id, channel_id), panel_reply(await offer.of_guild(bot.core, guild_id))
    allowed = posting.permissions_in(bot, *where)
    digest = _digest(reply, await posting.server_language(bot, guild_id), allowed)
    if digest == panel.digest and bot.channel_in(guild_id, channel_id):
        return
    try:
        if panel.message_id and allowed.view_channel:
            await posting.edit(bot, *where, panel.message_id, reply)
            await panels.note_shown(bot.core, panel, panel.message_id, digest)
        elif not panel.message_id and posting.can_post(bot, *where):
            await panels.note_shown(bot.core, panel, await posting.post_once(bot, *where, reply), digest)
    except discord.NotFound:
        await panels.note_gone(bot.core, panel)


def _names(among: Sequence[Competition]) -> list[str | Text]:
    more = len(among) - NAMES_SHOWN
    return [*(short(each.name) for each in among[:NAMES_SHOWN]), *([_("{n} more", n=more)] if more > 0 else [])]


def _digest(reply: Reply, language: str, allowed: discord.Permissions) -> str:
    """The legend names every button, so the words decide all that the message shows."""
    words = Translator(language)(lines(reply.card.body, reply.card.footer)) if reply.card else ""
    return hashlib.sha256(ascii((words, allowed.embed_links)).encode()).hexdigest()
