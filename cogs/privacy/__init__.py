"""`/privacy`: a copy of one's data, hiding from the boards, and deletion."""

from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.chat import Access, Button, Call, Card, Colour, Field, Reply, Style, Upload, command, route
from bot.chat.client import ChatClient
from bot.chat.options import player_names
from bot.chat.players import known_player
from bot.core.records import Player
from bot.errors import UserError
from bot.features import privacy
from bot.features.privacy import compaction
from bot.i18n import Text, _, _n
from cogs.nicknames import choice
from cogs.web import consent


class Privacy(commands.GroupCog, group_name="privacy"):
    """See, hide or delete your data."""

    @command(Access.PLAYER)
    async def export(self, call: Call) -> None:
        """Get a file with everything that this bot stores about you."""
        await call.defer(private=True)
        made = await privacy.export(call.core, call.actor, call.interaction.filesize_limit)
        upload = Upload(made.filename, made.content)
        await call.whisper(Reply(_("This is everything that I store about you, on every server."), uploads=[upload]))

    @command(Access.PLAYER)
    @app_commands.describe(hidden="Choose False to come back")
    async def hide(self, call: Call, hidden: bool = True) -> None:
        """Leave this server's boards and tables, or come back. Your rating is kept."""
        await set_hidden.handler(call, hidden)

    @command(Access.PLAYER)
    @app_commands.describe(shown="Choose False to get your own nickname back")
    async def nickname(self, call: Call, shown: bool = True) -> None:
        """Show your rating in your nickname on this server, or stop."""
        await choice.set_shown.handler(call, shown)

    @command(Access.PLAYER)
    @app_commands.describe(shown="Choose False to take your name off")
    async def web(self, call: Call, shown: bool = True) -> None:
        """Let this server's web site show your name, or stop."""
        await consent.set_named.handler(call, shown)

    @command(Access.PLAYER)
    @app_commands.describe(player="With Manage Server: a guest or a former member who has asked for this")
    @app_commands.autocomplete(player=player_names)
    async def delete(self, call: Call, player: app_commands.Range[str, 1, 100] | None = None) -> None:
        """Erase your Discord id and names for good."""
        await (_offer_to_delete_player(call, player) if player else _offer_to_delete_self(call))


@route("privacy.hide", Access.PLAYER)
async def set_hidden(call: Call, hidden: int) -> None:
    await call.defer(private=True)
    await privacy.set_hidden(call.core, call.guild.id, call.person, bool(hidden))
    if hidden:
        text = _(
            "You are off this server's boards and tables, and others cannot look you up. "
            "You can still play: your matches count, and their cards show your name."
        )
        await call.whisper(Reply(text, controls=[Button(_("Show me again"), set_hidden.to(0))]))
    else:
        await call.whisper(_("You are visible on this server's boards and tables."))


async def _offer_to_delete_self(call: Call) -> None:
    servers = await privacy.accounts(call.core, call.actor)
    if not servers:
        raise UserError(_("Nothing is stored about you."))
    elsewhere = len(servers.keys() - {call.guild.id})
    advice = _("This cannot be undone. To leave the boards for a while, use `/privacy hide`.")
    reach = _n("It covers {n} other server with this bot.", "It covers {n} other servers with this bot.", elsewhere)
    card = _consequences(_("Delete your data?"), advice, reach if elsewhere else None)
    only_here = Button(_("Only on this server"), partial(_delete_self, everywhere=False), Style.danger)
    preview = Reply(card=card, controls=[only_here] if elsewhere and call.guild.id in servers else [])
    await call.ask(preview, partial(_delete_everywhere, shown=set(servers)))


async def _delete_everywhere(call: Call, *, shown: set[int]) -> None:
    if (await privacy.accounts(call.core, call.actor)).keys() - shown:
        raise UserError(_("Since you asked, another server has stored you. Run `/privacy delete` again."))
    await _delete_self(call, everywhere=True)


async def _delete_self(call: Call, *, everywhere: bool) -> None:
    await call.defer_update()
    user = call.interaction.user
    names = [name for name in (user.display_name, user.global_name, user.name) if name]
    await privacy.delete_member(call.core, call.actor, names, call.server_language, everywhere=everywhere)
    await call.update(
        _(
            "Your data is deleted. If you play again, you start with no rating, "
            "and within a month a moderator has to accept your first match."
        )
    )


async def _offer_to_delete_player(call: Call, typed: str) -> None:
    call.actor.require_manager()
    player = await known_player(call, typed)
    advice = _("This cannot be undone, so do it only at their request.")
    card = _consequences(_("Delete the data of {name}?", name=player.label), advice, None)
    await call.ask(Reply(card=card), partial(_delete_player, player=player))


async def _delete_player(call: Call, player: Player) -> None:
    call.actor.require_manager()
    await call.defer_update()
    await privacy.delete_player(call.core, call.actor, player, call.server_language)
    await call.update(_("The player's data is deleted."))


def _consequences(title: Text, advice: Text, reach: Text | None) -> Card:
    erased = _(
        "The Discord id and every name, in results, reasons and the audit log. The rating cannot be claimed back."
    )
    kept = _(
        "Results, under “Deleted player” and a number, so that no one else's rating changes. "
        "Messages already posted in Discord. Backups, until they expire."
    )
    return Card(title, advice, [Field(_("Erased"), erased), Field(_("What stays"), kept)], reach, Colour.BAD)


async def setup(bot: ChatClient) -> None:
    await bot.add_cog(Privacy())
    bot.outbox.register(privacy.LIST, lambda *_row: privacy.check_list(bot.core), at_start=True)
    bot.outbox.register(compaction.COMPACTION, lambda *_row: compaction.run_if_due(bot.core))
