"""The audit log. Each feature declares its own actions, with the words that describe them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from bot.core import people
from bot.core.context import Actor, Core
from bot.errors import UserError
from bot.i18n import Markup, Text, _, join, raw
from bot.text.moments import moment_at
from bot.text.names import clean_name
from storage import audit
from storage.audit import Filter, NamedEntry
from storage.engine.database import Writer

__all__ = ["ACTIONS", "MAX_REASON_LENGTH", "Action", "Details", "Filter", "NamedEntry"]

MAX_REASON_LENGTH = 300

Details = Mapping[str, Any]


@dataclass(frozen=True)
class Action:
    code: str
    """Stored, so never renamed."""
    describe: Callable[[Details], Text]
    """Words the details as a short heading. The log adds who, when, the player, the match and the reason."""

    async def record(
        self,
        db: Writer,
        actor: Actor,
        at: int,
        *,
        player_id: int | None = None,
        match_id: int | None = None,
        reason: str | None = None,
        **details: Any,
    ) -> None:
        """Details are JSON, and name nobody. In `people` they list player ids, which `describe` gets as names."""
        about = details.pop("people", ())
        actor_id = (await people.enrol(db, actor.guild_id, actor.person)).id if actor.person else None
        entry = audit.AuditEntry(at, self.code, actor_id, player_id, match_id, reason, details, about)
        await audit.add(db, actor.guild_id, entry)


ACTIONS: dict[str, Action] = {}


def action(code: str, describe: Callable[[Details], Text]) -> Action:
    declared = ACTIONS[code] = Action(code, describe)
    return declared


def channel(channel_id: int) -> Markup:
    return Markup(f"<#{channel_id}>")


def in_channel(heading: Text, details: Details) -> Text:
    return join(" · ", [heading, channel(details["channel_id"]) if details.get("channel_id") else None])


def end_moved(name: str, details: Details) -> Text:
    """Of a ladder's or a league's season. Older entries lack `was`."""
    was, now = (moment_at(at) if at else None for at in (details.get("was"), details["ends_at"]))
    if now is None:
        return join(" · ", [_("{name}: the season's end was called off", name=name), was])
    moment = raw("{was} → {now}", was=was, now=now) if was and was != now else now
    return _("{name}: the season ends on {moment}", name=name, moment=moment)


def heading(entry: NamedEntry) -> Text:
    """An action that this version does not know is shown by its code."""
    known = ACTIONS.get(entry.action)
    return known.describe({"people": entry.people, **entry.details}) if known else raw("{code}", code=entry.action)


async def browse(core: Core, actor: Actor, only: Filter, entry_id: int, *, newer: bool, limit: int) -> list[NamedEntry]:
    """The entries that are older, or newer, than one, nearest first."""
    actor.require_moderator()
    async with core.db.read() as db:
        return await audit.beyond(db, actor.guild_id, only, entry_id, newer, limit)


def checked_reason(reason: str) -> str:
    reason = clean_name(reason)
    if not reason:
        raise UserError(_("Give a reason, so that others can see why."))
    if len(reason) > MAX_REASON_LENGTH:
        raise UserError(_("A reason can be at most {limit} characters long.", limit=MAX_REASON_LENGTH))
    return reason
