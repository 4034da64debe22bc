"""The setting that turns nicknames on. A member has one nickname, so one ladder of a server has a template."""

import re
from dataclasses import dataclass
from typing import Any

from bot.core import audit, changes, ledger
from bot.core.context import Actor, Core
from bot.errors import UserError
from bot.features.ladders import ladders
from bot.i18n import Text, _, _p, raw
from bot.scoring.settings import Typed, Values, changes_in_words, check_stored, setting, settings_of
from bot.text.names import clean_name
from bot.text.nicknames import length
from storage import nicknames
from storage.engine.database import Reader
from storage.ladders import Ladder

NICKNAMES = _("Nicknames")
EXAMPLE = "[{rating}] {name}"
# With the longest rating and rank, this leaves a name five characters.
MAX_OWN_CHARACTERS = 8

_FIELD = re.compile(r"\{(name|rating|rank)}")


class _Template(Typed):
    longest = 50

    @property
    def allowed(self) -> Text:
        return _("Such as {example} or {other}", example=EXAMPLE, other="{name} · {rank}")

    def fits(self, value: Any) -> bool:
        return isinstance(value, str) and value == clean_name(value)

    def check(self, name: object, value: str) -> None:
        fields, rest = _FIELD.findall(value), _FIELD.sub("", value)
        if value and ("name" not in fields or not 1 < len(fields) == len(set(fields)) or set(rest) & set("{}")):
            raise UserError(
                _(
                    "A template has {name}, and {rating} or {rank} or both, once each, and no other braces: {example}.",
                    name="{name}",
                    rating="{rating}",
                    rank="{rank}",
                    example=EXAMPLE,
                )
            )
        if length(rest) > MAX_OWN_CHARACTERS:
            raise UserError(
                _(
                    "A nickname has 32 characters, so a template can add at most {limit} of its own.",
                    limit=MAX_OWN_CHARACTERS,
                )
            )

    def read(self, text: str) -> str:
        return re.sub(r"\{ ?(\w+) ?}", lambda found: f"{{{found[1].lower()}}}", clean_name(text))

    def words(self, value: str) -> Text:
        return self.written(value) if value else _p("nicknames", "off")

    def written(self, value: str) -> Text:
        return raw("{template}", template=value)


@dataclass(frozen=True, slots=True)
class _Declared:
    nickname: str = setting(
        "",
        _Template(),
        NICKNAMES,
        _("Nickname template"),
        _("Only members who ask for it get their rating in their nickname"),
    )


SETTINGS = settings_of(_Declared())

CHANGED = audit.action(
    "ladder.nicknames",
    lambda details: raw(
        "{name}: {changes}", name=details["name"], changes=changes_in_words(SETTINGS, details["was"], details["now"])
    ),
)


async def in_use(db: Reader, guild_id: int) -> tuple[Ladder, str] | None:
    found = await nicknames.template(db, guild_id)
    return (await ladders.by_id(db, guild_id, found.ladder_id), found.text) if found and found.text else None


async def current(core: Core, guild_id: int) -> tuple[Ladder, str] | None:
    return await in_use(core.db.quick, guild_id)


async def change(core: Core, actor: Actor, ladder: Ladder, wanted: Values) -> Values:
    """Returns the setting as it was. A template replaces that of any other ladder."""
    actor.require_moderator()
    check_stored(SETTINGS, wanted)
    async with core.db.write() as db:
        ladder, used = await ladders.by_id(db, actor.guild_id, ladder.id), await in_use(db, actor.guild_id)
        was, text = {"nickname": used[1] if used and used[0].id == ladder.id else ""}, wanted["nickname"]
        if text == was["nickname"]:
            return was
        if text and ladder.archived:
            raise UserError(_("{name} is archived, so nicknames cannot follow it.", name=ladder.name))
        if "{rank}" in text and not (await ledger.rulebook(db, ladder)).current.ranks:
            raise UserError(_("{name} has no ranks to show. Set them first, in the section Ranks.", name=ladder.name))
        await nicknames.set_template(db, actor.guild_id, ladder.id, text, actor.channel_id)
        await changes.NICKNAMES.add(db, actor.guild_id, 0)
        await changes.competitions(db, actor.guild_id)
        await CHANGED.record(db, actor, core.now(), ladder_id=ladder.id, name=ladder.name, was=was, now=dict(wanted))
    return was
