"""A change of rules that reaches back to the start of the season."""

from collections.abc import Mapping
from typing import Any

from bot.core import ledger
from bot.features.ladders import ladders
from bot.features.ladders.rules import CHANGED, differences
from bot.features.referee.corrections import Correction, Desk
from bot.i18n import Text, _, lines
from storage.ladders import Ladder
from storage.ledger import add_rule_change, seasons


def change_season(ladder: Ladder, settings: Mapping[str, Any]) -> Correction:
    """Change some rules as if they had held since the running season began."""

    async def correct(desk: Desk) -> Text:
        db, chosen = desk.db, await ladders.by_id(desk.db, desk.actor.guild_id, ladder.id)
        old = (await ledger.rulebook(db, chosen)).current
        start = (await seasons(db, chosen.id))[-1].start
        await desk.will_change(chosen, start)
        await add_rule_change(db, chosen.id, start, settings)
        was = {name: getattr(old, name) for name in settings}
        await CHANGED.record(
            db, desk.actor, desk.now, ladder_id=chosen.id, name=chosen.name, was=was, now=settings, whole_season=True
        )
        return lines(_("Change the rules for the whole season"), differences(was, settings))

    return correct
