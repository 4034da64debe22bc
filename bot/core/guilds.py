"""A server's settings."""

from collections.abc import Callable
from dataclasses import asdict, replace
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from bot.core import audit, changes
from bot.core.context import Actor, Core
from bot.errors import UserError
from bot.i18n import LANGUAGES, Markup, Text, _, _p, lines, raw
from storage import guilds
from storage.guilds import Guild

# The server that the command line makes in an empty database.
LOCAL_GUILD_ID = 0

_SETTINGS: dict[str, tuple[Text, Callable[[Any], object]]] = {
    "moderator_role_id": (_("Moderator role"), lambda role_id: Markup(f"<@&{role_id}>")),
    "log_channel_id": (_("Log channel"), audit.channel),
    "language": (_("Language"), lambda code: LANGUAGES.get(code, code)),
    "time_zone": (_("Time zone"), str),
}


def _describe(details: audit.Details) -> Text:
    differences = []
    for name, (label, words) in _SETTINGS.items():
        was, now = details["was"].get(name), details["now"].get(name)
        if was != now:
            old, new = (words(each) if each else _p("setting", "none") for each in (was, now))
            differences.append(raw("{label}: {old} → {new}", label=label, old=old, new=new))
    return lines(_("Server settings changed"), *differences)


CHANGED = audit.action("settings.changed", _describe)


async def settings(core: Core, guild_id: int) -> Guild:
    return await guilds.get(core.db.quick, guild_id)


async def ids(core: Core) -> list[int]:
    return await guilds.ids(core.db.quick)


async def configure(core: Core, actor: Actor, **wanted: Any) -> Guild:
    actor.require_manager()
    async with core.db.write() as db:
        old = await guilds.get(db, actor.guild_id)
        new = replace(old, **wanted)
        if new != old:
            await guilds.save(db, new)
            await CHANGED.record(db, actor, core.now(), was={name: asdict(old)[name] for name in wanted}, now=wanted)
            await changes.settings(db, old, new)
    return new


@cache
def _time_zones() -> dict[str, str]:
    return {_zone_key(zone): zone for zone in sorted(available_timezones()) if "/" in zone or zone == "UTC"}


def _zone_key(name: str) -> str:
    return name.strip().casefold().replace(" ", "_")


def time_zones_like(typed: str) -> list[str]:
    return [zone for key, zone in _time_zones().items() if _zone_key(typed) in key]


def time_zone_named(typed: str) -> str:
    """A zone by its full name or by its city alone."""
    key = _zone_key(typed)
    found = _time_zones().get(key) or next((zone for k, zone in _time_zones().items() if k.endswith(f"/{key}")), None)
    if found is None:
        raise UserError(_("“{name}” is not a time zone. Type a city and pick one, such as Europe/Berlin.", name=typed))
    return found


async def last_report_channel(core: Core, guild_id: int) -> int | None:
    async with core.db.read() as db:
        return await guilds.last_report_channel(db, guild_id)
