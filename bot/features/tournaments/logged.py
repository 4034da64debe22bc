"""A tournament's entries in the audit log."""

from collections.abc import Callable

from bot.core import audit
from bot.features.tournaments.options import SETTINGS
from bot.i18n import Text, _, raw
from bot.scoring.settings import changes_in_words

PEOPLE_NAMED = 8


def _action(code: str, describe: Callable[[audit.Details], Text]) -> audit.Action:
    return audit.action(f"tournament.{code}", lambda d: raw("{name}: {what}", name=d["name"], what=describe(d)))


def _some(details: audit.Details) -> list[str | Text]:
    names = details["people"]
    return [*names[:PEOPLE_NAMED], *([_("{n} more", n=len(names) - PEOPLE_NAMED)] if names[PEOPLE_NAMED:] else [])]


CREATED = _action("created", lambda _details: _("tournament created"))
CONFIGURED = _action("configured", lambda d: changes_in_words(SETTINGS, d["was"], d["now"]))
LEAGUE_SET = _action("league", lambda d: _("its places go to {league}", league=d["league"] or _("no league")))
ADDED = _action("added", lambda d: _("{names} added", names=_some(d)))
REMOVED = _action("removed", lambda d: _("{names} taken out", names=_some(d)))
SEEDED = _action("seeded", lambda _details: _("seeds set"))
CHECK_IN = _action("check_in", lambda _details: _("check-in opened"))
STARTED = _action("started", lambda _details: _("tournament started"))
FORFEITED = _action("forfeited", lambda d: _("forfeit by {names}", names=_some(d)))
UNFORFEITED = _action("unforfeited", lambda d: _("forfeit by {names} taken back", names=_some(d)))
CANCELLED = _action("cancelled", lambda _details: _("tournament cancelled"))
