"""`/claim`, the moderators' alert with its buttons, and the news for the member."""

from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import (
    Access,
    Button,
    Call,
    Card,
    Colour,
    Reply,
    Style,
    command,
    completer,
    mention,
    posting,
    role_mention,
    route,
)
from bot.chat.client import ChatClient
from bot.chat.commands import MAX_CHOICES
from bot.chat.options import PlayerName
from bot.chat.players import known_player
from bot.core import guilds
from bot.core.records import Claim, ClaimStatus, Guild
from bot.features.referee import claims, links
from bot.features.referee.claims import ClaimView
from bot.i18n import Markup, Text, _, _n, join, lines, raw
from cogs.referee.linking import propose_link

RIVALS_NAMED = 5


@completer
async def guest_names(call: Call, typed: str) -> list[str]:
    return await links.guests_like(call.core, call.guild.id, typed, MAX_CHOICES)


class Claims(commands.Cog):
    @command(Access.PLAYER)
    @app_commands.describe(name="The name that your results are under")
    @app_commands.autocomplete(name=guest_names)
    async def claim(self, call: Call, name: PlayerName) -> None:
        """Say that a guest or an imported name is you. A moderator approves it."""
        guest = await known_player(call, name)
        await call.defer(private=True)
        made = await claims.make(call.core, call.actor, call.person, guest)
        said = _(
            "Your claim to be **{name}** is waiting for a moderator. Once it is approved, those results are yours, "
            "along with any that you play in the meantime.",
            name=made.name,
        )
        await call.whisper(Reply(said, controls=[Button(_("Withdraw"), withdraw.to(made.id))]))


@route("claim.withdraw", Access.PLAYER)
async def withdraw(call: Call, claim_id: int) -> None:
    await call.defer(private=True)
    claim = await claims.withdraw(call.core, call.actor, claim_id)
    await call.whisper(_("Your claim to be **{name}** is withdrawn.", name=claim.name))


@route("claim.approve", Access.MODERATOR)
async def approve(call: Call, claim_id: int) -> None:
    await propose_link(call, claims.approval(claim_id))


@route("claim.decline", Access.MODERATOR)
async def decline(call: Call, claim_id: int) -> None:
    await call.defer_update()
    await claims.decline(call.core, call.actor, claim_id)


async def redraw(bot: ChatClient, guild_id: int, claim_id: int) -> int | None:
    if (view := await claims.view(bot.core, guild_id, claim_id)) is None:
        return None
    claim, guild = view.claim, await guilds.settings(bot.core, guild_id)
    is_open = claim.status == ClaimStatus.OPEN
    if claim.alert_channel_id and claim.alert_id:
        with suppress(discord.NotFound, discord.Forbidden):
            await posting.edit(bot, guild_id, claim.alert_channel_id, claim.alert_id, _alert(guild, view))
    elif is_open and view.held_until:
        return view.held_until
    elif is_open:
        await _post_alert(bot, guild, view)
    if not is_open:
        if claim.status != ClaimStatus.WITHDRAWN and (member := claim.member.discord_id):
            with suppress(discord.NotFound, discord.Forbidden):
                await posting.post_once(bot, guild_id, claim.channel_id, Reply(_news(claim), notify=[member]), "news")
        await claims.finish(bot.core, claim)
    return None


async def _post_alert(bot: ChatClient, guild: Guild, view: ClaimView) -> None:
    """In the log channel; with none, or if the bot cannot post there, where the claim was made."""
    channel_id = view.claim.channel_id
    if guild.log_channel_id and bot.channel_in(guild.id, guild.log_channel_id):
        channel_id = guild.log_channel_id if posting.can_post(bot, guild.id, guild.log_channel_id) else channel_id
    alert_id = await posting.post_once(bot, guild.id, channel_id, _alert(guild, view))
    if not await claims.note_alert(bot.core, view.claim, channel_id, alert_id):
        await posting.delete(bot, guild.id, channel_id, alert_id)


def _alert(guild: Guild, view: ClaimView) -> Reply:
    claim, role = view.claim, guild.moderator_role_id
    says = _("{member} says that they are the guest **{name}**.", member=_member(claim), name=claim.name)
    if claim.status != ClaimStatus.OPEN:
        titles = {
            ClaimStatus.APPROVED: _("✅ Claim approved"),
            ClaimStatus.DECLINED: _("Claim declined"),
            ClaimStatus.WITHDRAWN: _("Claim withdrawn"),
            ClaimStatus.OVERTAKEN: _("Claim closed: the guest was linked to someone else"),
        }
        colour = Colour.GOOD if claim.status == ClaimStatus.APPROVED else Colour.MUTED
        return Reply(card=Card(titles[ClaimStatus(claim.status)], says, colour=colour))
    held = [
        _n("{n:,} match", "{n:,} matches", view.matches) if view.matches else None,
        _n("{n:,} event", "{n:,} events", view.events) if view.events else None,
    ]
    rivals = join(", ", [*map(_member, view.rivals[:RIVALS_NAMED]), "…" if view.rivals[RIVALS_NAMED:] else None])
    body = lines(
        says,
        _("Under that name: {results}.", results=join(", ", held)) if any(held) else None,
        _("⚠️ Also claimed by {members}.", members=rivals) if view.rivals else None,
    )
    return Reply(
        raw("{role}", role=role_mention(role)) if role else None,
        Card(_("A claim needs a moderator"), body, colour=Colour.WAITING),
        controls=[
            Button(_("Approve"), approve.to(claim.id), Style.success),
            Button(_("Decline"), decline.to(claim.id)),
        ],
        notify_roles=[role] if role else [],
    )


def _news(claim: Claim) -> Text:
    if claim.status == ClaimStatus.APPROVED:
        return _("{member}, the results of **{name}** are now yours.", member=_member(claim), name=claim.name)
    return _("{member}, your claim to be **{name}** was not approved.", member=_member(claim), name=claim.name)


def _member(claim: Claim) -> Markup:
    return mention(claim.member.discord_id or 0)
