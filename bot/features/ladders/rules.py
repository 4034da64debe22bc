"""Reading and changing a ladder's rules."""

from collections.abc import Container
from typing import Any, NamedTuple

from bot.core import audit, changes, ledger
from bot.core.context import Actor, Core
from bot.errors import UserError
from bot.features.ladders import ladders, ranks
from bot.i18n import Markup, Text, _, join, raw
from bot.scoring.ratings.kinds import KINDS
from bot.scoring.ratings.rules import OFF_UNTIL_WANTED, REPORTS, Rules
from bot.scoring.ratings.timeline import possible_settings
from bot.scoring.settings import Setting, Settings, Values, sections
from storage.engine.database import Reader, Writer
from storage.ladders import Ladder
from storage.ledger import BEGINNING, Position, add_rule_change, first_match, rule_changes, seasons

ALL_SETTINGS: Settings = {name: each for rules in reversed(KINDS.values()) for name, each in rules.settings.items()}
"""Those of every kind of ladder. Where several have one, it is as the most usual kind declares it."""


class Saved(NamedTuple):
    was: Rules
    has_changed: bool
    is_from_start: bool


def _describe(details: audit.Details) -> Text:
    ladder, settings = details["name"], differences(details["was"], details["now"])
    if details.get("from_start"):
        return _("Rules of {ladder} changed from its start: {settings}", ladder=ladder, settings=settings)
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


def sections_in_use(rules: Rules) -> list[tuple[Text, list[Setting]]]:
    values = rules.values
    return [
        (heading, members)
        for heading, members in sections(rules.settings)
        if heading not in OFF_UNTIL_WANTED or any(values[each.name] != each.default for each in members)
    ]


def read_settings(ladder: Ladder, given: Values) -> dict[str, Any]:
    """What a user gave for some settings, as their values."""
    settings = possible_settings(ladder.kind)
    check_own(ladder, settings, given)
    return {name: settings[name].read(value) for name, value in given.items()}


def check_own(ladder: Ladder, settings: Container[str], given: Values) -> None:
    if foreign := [name for name in given if name not in settings]:
        raise UserError(
            _("{ladder} uses another rating system, which has no {settings}.", ladder=ladder.name, settings=foreign)
        )


async def change(core: Core, actor: Actor, ladder: Ladder, values: Values) -> Saved:
    actor.require_moderator()
    async with core.db.write() as db:
        return await store(db, actor, core.now(), await ladders.by_id(db, actor.guild_id, ladder.id), values)


async def store(db: Writer, actor: Actor, now: int, ladder: Ladder, values: Values) -> Saved:
    """Change some rules from now on. Until a match counts, they hold from the beginning, since one may be backdated."""
    old = (await ledger.rulebook(db, ladder)).current
    check_own(ladder, old.values, values)
    held, wanted = old.values, old.changed(values).values
    new = {name: wanted[name] for name in values if wanted[name] != held[name]}
    await ranks.move_roles(db, await ranks.roles_after(db, ladder, old, old.changed(new)))
    first = _of_ratings(new) if await first_match(db, ladder.id) is None else {}
    if first:
        await add_rule_change(db, ladder.id, BEGINNING, first)
        await ledger.replay(db, ladder, BEGINNING)
    if later := {name: value for name, value in new.items() if name not in first}:
        position = await ledger.next_position(db, ladder, now)
        await add_rule_change(db, ladder.id, position, later)
        await ledger.replay(db, ladder, position)
    if new:
        await changes.ladder_details(db, ladder)
        was = {name: held[name] for name in new}
        await CHANGED.record(db, actor, now, ladder_id=ladder.id, name=ladder.name, was=was, now=new)
    return Saved(old, bool(new), bool(first))


async def set_too_late(db: Reader, ladder: Ladder) -> list[Position]:
    """Rule changes that were made before any match was entered, and yet miss a match that was dated earlier."""
    if (first := await first_match(db, ladder.id)) is None:
        return []
    played_at, entered = first
    book, starts = await ledger.rulebook(db, ladder), {season.start for season in await seasons(db, ladder.id)}
    early = [at for at, _settings in await rule_changes(db, ladder.id) if at[1] < entered and at not in starts]
    if not early:
        return []
    meant, used = book.before((max(early)[0], max(early)[1] + 1)), book.before((played_at, entered))
    return early if played_at < max(early)[0] and _of_ratings(meant.values) != _of_ratings(used.values) else []


async def has_late_rules(core: Core, ladder: Ladder) -> bool:
    async with core.db.read() as db:
        return bool(await set_too_late(db, ladder))


def _of_ratings(values: Values) -> dict[str, Any]:
    """Without the terms of reports, which an open report keeps as they were when it was made."""
    return {name: value for name, value in values.items() if ALL_SETTINGS[name].section != REPORTS}
