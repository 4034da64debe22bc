"""Reading and changing a ladder's rules."""

from typing import Any

from bot.core import audit, changes, ledger
from bot.core.context import Actor, Core
from bot.errors import UserError
from bot.features.ladders import ladders
from bot.i18n import Markup, Text, _, join, raw
from bot.scoring.ratings.kinds import KINDS
from bot.scoring.ratings.rules import Rules
from bot.scoring.settings import Settings, Values
from storage.ladders import Ladder
from storage.ledger import add_rule_change

ALL_SETTINGS: Settings = {name: each for rules in reversed(KINDS.values()) for name, each in rules.settings.items()}
"""Those of every kind of ladder. Where several have one, it is as the most usual kind declares it."""


def _describe(details: audit.Details) -> Text:
    ladder, settings = details["name"], differences(details["was"], details["now"])
    if details.get("whole_season"):
        return _("Rules of {ladder} changed for the whole season: {settings}", ladder=ladder, settings=settings)
    return _("Rules of {ladder} changed: {settings}", ladder=ladder, settings=settings)


CHANGED = audit.action("ladder.rules", _describe)


def differences(was: Values, now: Values) -> Text:
    def difference(name: str) -> Text:
        setting = ALL_SETTINGS[name]
        old, new = setting.takes.words(was[name]), setting.takes.words(now[name])
        return raw("`{name}` {old} → {new} ({label})", name=Markup(name), old=old, new=new, label=setting.label)

    return join(", ", map(difference, now))


async def current(core: Core, ladder: Ladder) -> Rules:
    return (await ledger.rulebook(core.db.quick, ladder)).current


def read_settings(ladder: Ladder, given: Values) -> dict[str, Any]:
    """What a user gave for some settings, checked against the ladder's rating system."""
    settings = KINDS[ladder.kind].settings
    if foreign := [name for name in given if name not in settings]:
        raise UserError(
            _("{ladder} uses another rating system, which has no {settings}.", ladder=ladder.name, settings=foreign)
        )
    return {name: settings[name].read(value) for name, value in given.items()}


async def change(core: Core, actor: Actor, ladder: Ladder, values: Values) -> Rules:
    """Change some rules from now on, and return the rules as they were just before."""
    actor.require_moderator()
    async with core.db.write() as db:
        ladder = await ladders.by_id(db, actor.guild_id, ladder.id)
        old = (await ledger.rulebook(db, ladder)).current
        held, wanted = old.values, old.changed(values).values
        if now := {name: wanted[name] for name in values if wanted[name] != held[name]}:
            position = await ledger.next_position(db, ladder, core.now())
            await add_rule_change(db, ladder.id, position, now)
            await ledger.replay(db, ladder, position)
            await changes.ladder_details(db, ladder)
            was = {name: held[name] for name in now}
            await CHANGED.record(db, actor, core.now(), ladder_id=ladder.id, name=ladder.name, was=was, now=now)
    return old
