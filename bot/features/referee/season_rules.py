"""A change of rules that reaches back to the start of the season."""

from collections.abc import Mapping
from typing import Any

from bot.core import changes, ledger
from bot.core.foresight import LedgerChange
from bot.core.previews import Snapshot
from bot.features.ladders import ladders
from bot.features.ladders.rules import CHANGED, differences
from bot.features.ladders.standings import season_caption
from bot.features.referee.corrections import Amendment, Correction, correction
from bot.i18n import _, join, lines
from storage.engine.database import Writer
from storage.ladders import Ladder
from storage.ledger import add_rule_change, seasons


def change_season(ladder: Ladder, settings: Mapping[str, Any]) -> Correction:
    """Change some rules as if they had held since the running season began."""

    async def amend(snapshot: Snapshot) -> Amendment:
        actor = snapshot.actor
        chosen = await ladders.by_id(snapshot.db, actor.guild_id, ladder.id)
        old = (await ledger.rulebook(snapshot.db, chosen)).current
        season = (await seasons(snapshot.db, chosen.id))[-1]
        start, was = season.start, {name: old.values[name] for name in settings}

        async def write(db: Writer, now: int) -> None:
            await add_rule_change(db, chosen.id, start, settings)
            await CHANGED.record(
                db, actor, now, ladder_id=chosen.id, name=chosen.name, was=was, now=settings, whole_season=True
            )
            await ledger.replay(db, chosen, start, snapshot.progress)
            await changes.ladder_details(db, chosen)

        heading = join(" · ", [_("Change the rules for the whole season"), season_caption(season)])
        summary = lines(heading, differences(was, settings))
        return Amendment(summary, write, [LedgerChange(chosen, start, settings=settings)])

    return correction(amend)
