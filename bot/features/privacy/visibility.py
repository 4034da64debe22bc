"""Carries out a choice to hide, or to come back, on one server."""

from bot.core import audit, changes
from bot.core.context import Actor
from bot.features.privacy.record import Choice
from bot.i18n import _
from storage.engine.database import Writer
from storage.players import Player
from storage.privacy import privacy

HIDDEN = audit.action("privacy.hidden", lambda _details: _("A player hid from the boards"))
SHOWN = audit.action("privacy.shown", lambda _details: _("A player came back to the boards"))


async def change(db: Writer, actor: Actor, player: Player, choice: Choice) -> None:
    hidden = choice.kind == "hidden"
    await privacy.set_hidden(db, player.id, hidden)
    await changes.player(db, actor.guild_id, player.id)
    await (HIDDEN if hidden else SHOWN).record(db, actor, choice.at, player_id=player.id)
