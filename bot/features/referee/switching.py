"""Switches a ladder to another rating system, from the start of its running season."""

from bot.core import audit, changes, ledger
from bot.core.foresight import LedgerChange
from bot.core.previews import Snapshot
from bot.errors import UserError
from bot.features.ladders import ladders
from bot.features.referee.corrections import Amendment, Correction, correction
from bot.i18n import _
from bot.scoring.ratings.kinds import in_format, switches_of, system_of
from bot.scoring.ratings.timeline import SWITCH
from storage.engine.database import Writer
from storage.ladders import Ladder
from storage.ledger import add_rule_change, rule_changes, seasons

SWITCHED = audit.action(
    "ladder.switched",
    lambda details: _(
        "The rating system of {ladder}: {was} → {now}",
        ladder=details["name"],
        was=system_of(details["was"]).label,
        now=system_of(details["now"]).label,
    ),
)


def switch(ladder: Ladder, asked: str) -> Correction:
    """Closed seasons keep their system, and the new one takes over the ratings that they left."""

    async def amend(snapshot: Snapshot) -> Amendment:
        actor = snapshot.actor
        chosen = await ladders.by_id(snapshot.db, actor.guild_id, ladder.id)
        old = (await ledger.rulebook(snapshot.db, chosen)).current
        kind = in_format(asked, old.format)
        names = {"ladder": chosen.name, "was": old.system.label, "now": system_of(kind).label}
        if kind == old.kind:
            raise UserError(_("{ladder} already uses {now}.", **names))
        if kind not in switches_of(old.kind):
            raise UserError(
                _(
                    "{ladder} cannot go from {was} to {now}, which has other ranks or takes other matches. "
                    "To start again, `/data export` its matches and import them into a new ladder.",
                    **names,
                )
            )
        season = (await seasons(snapshot.db, chosen.id))[-1]

        async def write(db: Writer, now: int) -> None:
            await add_rule_change(db, chosen.id, season.start, {SWITCH: kind})
            await SWITCHED.record(db, actor, now, ladder_id=chosen.id, name=chosen.name, was=old.kind, now=kind)
            await ledger.replay(db, chosen, season.start, snapshot.progress)
            await changes.ladder_details(db, chosen)

        summary = (
            _("Switch {ladder} from {was} to {now} for this season, leaving closed seasons as they are", **names)
            if season.number > 1
            else _("Switch {ladder} from {was} to {now}, and rate all its matches again", **names)
        )
        decided = [*await rule_changes(snapshot.db, chosen.id), (season.start, {SWITCH: kind})]
        return Amendment(summary, write, [LedgerChange(chosen, season.start, rules=decided)], is_whole_table=True)

    return correction(amend)
