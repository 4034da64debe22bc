"""`/party`, and an invitation's buttons. Its message has mentions and no names, so it outlives none."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import Access, Button, Call, Card, Reply, Style, command, mention, route
from bot.chat.access import person_of
from bot.features.queue import parties
from bot.features.queue.filling import PARTY_HOURS
from bot.features.queue.names import queue_name
from bot.i18n import Ago, _, join, lines
from bot.text.moments import moment_at
from cogs.games.card import bold_name, bold_names

HOW_IT_WORKS = _("When one of you joins or leaves a queue, you all do.")


class Parties(commands.GroupCog, group_name="party"):
    """Queue with friends."""

    @command(Access.PLAYER)
    @app_commands.describe(player="Whom you want in your party")
    async def invite(self, call: Call, player: discord.User) -> None:
        """Ask someone to queue with you, and to play in your team."""
        invitee = person_of(player)
        # In private, so that the invitation is a new message: a mention in an edit notifies nobody.
        await call.defer(private=True)
        invitation = await parties.invite(call.core, call.actor, call.person, invitee)
        await call.reply(
            Reply(
                lines(
                    _(
                        "{invitee}, {inviter} invites you to a party.",
                        invitee=mention(player.id),
                        inviter=mention(call.interaction.user.id),
                    ),
                    HOW_IT_WORKS,
                    _("The invitation runs out {when}.", when=Ago(moment_at(invitation.expires_at))),
                ),
                controls=[
                    Button(_("Accept"), accept.to(invitation.id), Style.success),
                    Button(_("Decline"), decline.to(invitation.id)),
                ],
                notify=[player.id],
            )
        )

    @command(Access.PLAYER)
    async def leave(self, call: Call) -> None:
        """Leave your party. The others keep their place in the queue."""
        await call.defer(private=True)
        await leave_party(call)

    @command(Access.PLAYER)
    async def show(self, call: Call) -> None:
        """See who is in your party, and who is invited."""
        await call.defer(private=True)
        members, invited, waiting_in = await parties.show(call.core, call.actor, call.person)
        asked = _("Invited: {names}.", names=bold_names(invited)) if invited else None
        if not members:
            await call.whisper(lines(_("You are not in a party. Start one with `/party invite`."), asked))
            return
        where = _("Waiting in: {queues}.", queues=join(", ", map(queue_name, waiting_in))) if waiting_in else None
        body = lines(*map(bold_name, members), "", asked, where, HOW_IT_WORKS)
        ending = _("A party ends after {hours} h without joining a queue.", hours=PARTY_HOURS)
        await call.whisper(Reply(card=Card(_("Your party"), body, footer=ending), controls=[LEAVE_PARTY]))


async def leave_party(call: Call) -> None:
    await call.defer_update()
    was_waiting = await parties.leave(call.core, call.actor, call.person)
    await call.whisper(_("You have left your party, and the queue.") if was_waiting else _("You have left your party."))


LEAVE_PARTY = Button(_("Leave the party"), leave_party, Style.danger)


@route("party.accept", Access.PLAYER)
async def accept(call: Call, invitation_id: int) -> None:
    await call.defer_update()
    members, left_queues = await parties.accept(call.core, call.actor, invitation_id)
    names = [mention(each.discord_id) for each in members if each.discord_id]
    again = _("The party has changed, so it has to join its queue again.") if left_queues else None
    await call.update(lines(_("{names} are now a party.", names=names), HOW_IT_WORKS, again))


@route("party.decline", Access.PLAYER)
async def decline(call: Call, invitation_id: int) -> None:
    await call.defer_update()
    by_invitee = await parties.turn_down(call.core, call.actor, invitation_id)
    await call.update(_("The invitation was declined.") if by_invitee else _("The invitation was taken back."))
