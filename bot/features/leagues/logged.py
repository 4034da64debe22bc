"""What the audit log says of a change to an event or to a season's rules."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from bot.core import audit
from bot.features.leagues.results import Held
from bot.i18n import Text, _, join, raw
from bot.scoring.formula import code
from bot.scoring.league.event import Format, figure_name
from bot.scoring.league.points import Ties, shown
from bot.scoring.league.standings import FINAL_SETTINGS, Counting, Rules, TieBreak
from bot.scoring.settings import Switch

_MOST_PEOPLE = 5


def correction(old: Held, new: Held) -> dict[str, Any]:
    """Details of what differs. The players are those who were stored before, since a newcomer has no id yet."""
    before, after = ({line.player_id: line.finish for line in each.lines} for each in (old, new))
    was, now = ({"name": e.event.name, "played_at": e.event.played_at, **asdict(e.terms)} for e in (old, new))
    changed = [player for player, finish in before.items() if after.get(player, finish) != finish]
    return {
        "changed": {name: [was[name], value] for name, value in now.items() if value != was[name]},
        "people": changed[:_MOST_PEOPLE],
        "results": len(changed),
        "added": len(after.keys() - before.keys()),
        "removed": len(before.keys() - after.keys()),
    }


def correction_text(details: audit.Details) -> list[Text | None]:
    named = [*details.get("people", ())]
    more = details.get("results", 0) - len(named)
    names = [*named, *([_("{n} more", n=more)] if more > 0 else [])]
    return [
        *(_detail_text(name, *values) for name, values in details.get("changed", {}).items()),
        _("new result: {names}", names=names) if named else None,
        _("players added: {count:,}", count=details["added"]) if details.get("added") else None,
        _("players removed: {count:,}", count=details["removed"]) if details.get("removed") else None,
    ]


def _detail_text(name: str, was: Any, now: Any) -> Text:
    if name == "played_at":
        return _("new date")

    def worded(value: Any) -> Text | str:
        if value is None or isinstance(value, str):
            return value or "–"
        if isinstance(value, bool):
            return Switch().words(value)
        return Format(value).label if name == "format" else shown(value)

    what = _("Name") if name == "name" else figure_name(name)
    return raw("{what}: {was} → {now}", what=what, was=worded(was), now=worded(now))


def formula_text(details: audit.Details) -> Text:
    return raw("{was} → {now}", was=code(details["was"]["formula"], 60), now=code(details["is"]["formula"], 60))


def rules_text(details: audit.Details) -> Text:
    was, now = (_rule_texts(details[key]) for key in ("was", "is"))
    changed = [raw("{was} → {now}", was=old, now=new) for old, new in zip(was, now, strict=True) if old != new]
    for name, each in FINAL_SETTINGS.items():
        old, new = (each.takes.words(details[key].get(name, each.default)) for key in ("was", "is"))
        changed += [raw("{what}: {was} → {now}", what=each.label, was=old, now=new)] if old != new else []
    return join(" · ", changed)


def _rule_texts(season: Mapping[str, Any]) -> list[Text]:
    rules = Rules(Counting(season["counting"]), season["count"], season["min_events"])
    return [rules.summary, Ties(season["ties"]).summary, TieBreak(season.get("tie_break") or TieBreak.ALL).summary]
