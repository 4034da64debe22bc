"""Changes of rules that reach back: to the start of the season, or of the ladder."""

from collections.abc import Mapping
from typing import Any

from bot.core import audit, changes, ledger
from bot.core.foresight import LedgerChange
from bot.core.previews import Snapshot
from bot.errors import UserError
from bot.features.ladders import ladders, ranks
from bot.features.ladders.rules import CHANGED, check_own, differences, set_too_late
from bot.features.ladders.standings import season_caption
from bot.features.referee.corrections import Amendment, Correction, correction
from bot.i18n import _, join, lines
from bot.scoring.ratings.timeline import rule_timeline
from storage.engine.database import Writer
from storage.ladders import Ladder
from storage.ledger import BEGINNING, add_rule_change, move_rule_changes, rule_changes, seasons

BACKDATED = audit.action(
    "ladder.first_rules",
    lambda details: _(
        "The first rules of {ladder} now hold from its start: {settings}",
        ladder=details["name"],
        settings=differences(details["was"], details["now"]),
    ),
)


def change(ladder: Ladder, settings: Mapping[str, Any] | None, *, from_start: bool = False) -> Correction:
    """Change some rules as if they had held since the running season, or the ladder, began. None is all as they are."""

    async def amend(snapshot: Snapshot) -> Amendment:
        actor = snapshot.actor
        chosen = await ladders.by_id(snapshot.db, actor.guild_id, ladder.id)
        book, season = await ledger.rulebook(snapshot.db, chosen), (await seasons(snapshot.db, chosen.id))[-1]
        start = BEGINNING if from_start else season.start
        check_own(chosen, book.current.values, settings or {})
        wanted = book.current.changed(settings or {}).values
        held = [book.before((start[0], start[1] + 1))]
        held += [each.rules for each in book.changes if ledger.position_of(each) > start]
        # The latest other value of each, so that a rule which is only being stretched back shows what it replaces.
        was = {
            name: value
            for rules in held
            for name, value in rules.values.items()
            if value != wanted.get(name, value) and (settings is None or name in settings)
        }
        if not was:
            raise UserError(_("Those rules have held for all of that time already, so nothing changes."))
        new = {name: wanted[name] for name in was}
        reach: dict[str, Any] = {"from_start" if from_start else "whole_season": True}
        moved = await ranks.roles_after(snapshot.db, chosen, book.current, book.current.changed(new))

        async def write(db: Writer, now: int) -> None:
            await add_rule_change(db, chosen.id, start, new)
            await ranks.move_roles(db, moved)
            await CHANGED.record(db, actor, now, ladder_id=chosen.id, name=chosen.name, was=was, now=new, **reach)
            await ledger.replay(db, chosen, start, snapshot.progress)
            await changes.ladder_details(db, chosen)

        heading = (
            _("Change the rules from the ladder's start")
            if from_start
            else join(" · ", [_("Change the rules for the whole season"), season_caption(season)])
        )
        decided = [*await rule_changes(snapshot.db, chosen.id), (start, new)]
        return Amendment(lines(heading, differences(was, new)), write, [LedgerChange(chosen, start, rules=decided)])

    return correction(amend)


def backdate_first(ladder: Ladder) -> Correction:
    """Let the rules that were set before the first match was entered hold from the start. Later changes stay."""

    async def amend(snapshot: Snapshot) -> Amendment:
        actor = snapshot.actor
        chosen = await ladders.by_id(snapshot.db, actor.guild_id, ladder.id)
        late = await set_too_late(snapshot.db, chosen)
        if not late:
            raise UserError(_("Those rules have held for all of that time already, so nothing changes."))
        book = await ledger.rulebook(snapshot.db, chosen)
        decided = [(BEGINNING if at in late else at, each) for at, each in await rule_changes(snapshot.db, chosen.id)]
        old, new = book.before(min(late)).values, rule_timeline(book.defaults, decided)[0].rules.values
        first = {name: value for name, value in new.items() if value != old.get(name, value)}
        was = {name: old[name] for name in first}

        async def write(db: Writer, now: int) -> None:
            await move_rule_changes(db, chosen.id, late, BEGINNING)
            await BACKDATED.record(db, actor, now, ladder_id=chosen.id, name=chosen.name, was=was, now=first)
            await ledger.replay(db, chosen, BEGINNING, snapshot.progress)
            await changes.ladder_details(db, chosen)

        summary = lines(_("Change the rules from the ladder's start"), differences(was, first))
        return Amendment(summary, write, [LedgerChange(chosen, BEGINNING, rules=decided)])

    return correction(amend)
