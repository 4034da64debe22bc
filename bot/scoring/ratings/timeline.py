"""A ladder's rules over time, from the changes that it stores. A change of rating system is one of them."""

from collections.abc import Iterable
from dataclasses import replace

from bot.scoring.ratings.entries import Position, RuleChange
from bot.scoring.ratings.kinds import KINDS, switches_of, system_of
from bot.scoring.ratings.rules import Rules
from bot.scoring.settings import Settings, Values, check_stored

SWITCH = "kind"
"""In a stored change, the kind whose rating system takes over. The ladder's own kind stays the one it was made as."""


def rule_timeline(defaults: Rules, changes: Iterable[tuple[Position, Values]]) -> list[RuleChange]:
    """The rules in force from each position on, given changed settings in the order they were decided.

    A later decision wins even where it starts earlier, as a change to the whole season does.
    """
    decided = list(changes)
    return [
        RuleChange(*position, rules_after(defaults, [settings for start, settings in decided if start <= position]))
        for position in sorted({start for start, _settings in decided})
    ]


def rules_after(defaults: Rules, changes: Iterable[Values]) -> Rules:
    """The settings of a system that is not in force wait until the ladder is switched back to it."""
    in_force = {name: value for settings in changes for name, value in settings.items()}
    rules = replace(defaults, system=system_of(in_force.get(SWITCH, defaults.kind)))
    return rules.changed({name: value for name, value in in_force.items() if rules.has(name)})


def possible_settings(kind: str) -> Settings:
    """Those of a kind, and of every kind that it can be switched to."""
    return {name: each for other in [*switches_of(kind), kind] for name, each in KINDS[other].settings.items()}


def check_change(kind: str, stored: Values) -> None:
    if stored.get(SWITCH, kind) not in [kind, *switches_of(kind)]:
        raise ValueError("Its ladder cannot be switched to that kind")
    check_stored(possible_settings(kind), {name: value for name, value in stored.items() if name != SWITCH})
