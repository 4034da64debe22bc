"""Reading and changing a ladder's rules."""

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from bot.errors import UserError
from bot.i18n import _
from bot.scoring.ladder.rules import Kind, Rules
from bot.services import audit, ledger
from bot.services.core import Actor, Core
from storage.ladders import Ladder
from storage.ledger import add_rule_change

MAX_PLACE_VALUE = 10_000

_ONLY_FOR = {
    Kind.ELO: {"k_new", "k_settled", "k_matches", "scale", "margin"},
    Kind.AUTOCHESS: {"gap_factor", "place_values", "guarantee", "rank_offset"},
}

CHANGED = audit.action(
    "ladder.rules",
    lambda details: _(
        "Rules of {ladder} changed: {settings}",
        ladder=details["name"],
        settings=", ".join(f"{name} {details['was'][name]} → {value}" for name, value in details["now"].items()),
    ),
)


async def current(core: Core, ladder: Ladder) -> Rules:
    return (await ledger.rulebook(core.db.quick, ladder)).current


def _read_place_values(text: str) -> tuple[int, ...]:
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
        settings["place_values"] = _read_place_values(settings["place_values"])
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
