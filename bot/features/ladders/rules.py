"""Reading and changing a ladder's rules."""

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from bot.core import audit, ledger
from bot.core.context import Actor, Core
from bot.errors import UserError
from bot.i18n import Markup, Text, _, join, raw
from bot.scoring.ratings.rules import Kind, Rules
from storage.ladders import Ladder
from storage.ledger import add_rule_change

MAX_PLACE_VALUE = 10_000

_ONLY_FOR = {
    Kind.ELO: {"k_new", "k_settled", "k_matches", "scale", "margin"},
    Kind.AUTOCHESS: {"gap_factor", "place_values", "guarantee", "rank_offset"},
}


def _describe(details: audit.Details) -> Text:
    ladder, settings = details["name"], differences(details["was"], details["now"])
    if details.get("whole_season"):
        return _("Rules of {ladder} changed for the whole season: {settings}", ladder=ladder, settings=settings)
    return _("Rules of {ladder} changed: {settings}", ladder=ladder, settings=settings)


CHANGED = audit.action("ladder.rules", _describe)


def value_words(value: object) -> Text:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    return join(" ", value) if isinstance(value, tuple | list) else raw("{value:g}", value=value)


def differences(was: Mapping[str, Any], now: Mapping[str, Any]) -> Text:
    def difference(name: str) -> Text:
        return raw("`{name}` {old} → {new}", name=Markup(name), old=value_words(was[name]), new=value_words(now[name]))

    return join(", ", map(difference, now))


async def current(core: Core, ladder: Ladder) -> Rules:
    return (await ledger.rulebook(core.db.quick, ladder)).current


def read_place_values(text: str) -> tuple[int, ...]:
    words = re.split(r"[\s,;]+", text.replace("−", "-").strip(" ,;[]"))
    values = tuple(int(word) for word in words if re.fullmatch(r"[-+]?[0-9]{1,5}", word))
    if len(values) != len(words) or not 2 <= len(values) <= 32 or max(map(abs, values)) > MAX_PLACE_VALUE:
        raise UserError(
            _(
                "Give 2 to 32 whole numbers within ±{limit:,}, first place first: `100 50 -50 -100`.",
                limit=MAX_PLACE_VALUE,
            )
        )
    if any(worse > better for better, worse in pairwise(values)):
        raise UserError(_("A worse place cannot be worth more than a better one. List first place first."))
    return values


def read_settings(ladder: Ladder, options: Mapping[str, Any]) -> dict[str, Any]:
    """The rules among a command's options, checked against the ladder's rating system."""
    settings = {name: value for name, value in options.items() if name in Rules.__slots__}
    foreign = [name for kind, names in _ONLY_FOR.items() if kind != ladder.kind for name in settings if name in names]
    if foreign:
        raise UserError(
            _("{ladder} uses another rating system, which has no {settings}.", ladder=ladder.name, settings=foreign)
        )
    if "place_values" in settings:
        settings["place_values"] = read_place_values(settings["place_values"])
    return settings


async def change(core: Core, actor: Actor, ladder: Ladder, settings: Mapping[str, Any]) -> Rules:
    """Change some rules from now on, and return them all."""
    actor.require_moderator()
    async with core.db.write() as db:
        old = (await ledger.rulebook(db, ladder)).current
        position = await ledger.next_position(db, ladder, core.now())
        await add_rule_change(db, ladder.id, position, settings)
        await ledger.replay(db, ladder, position)
        was = {name: getattr(old, name) for name in settings}
        await CHANGED.record(db, actor, core.now(), ladder_id=ladder.id, name=ladder.name, was=was, now=settings)
    return old.changed(settings)
