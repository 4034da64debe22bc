"""The kinds of ladder: each rating system in each format that it takes. A ladder stores the name of its kind."""

from importlib import import_module
from pkgutil import iter_modules

from bot.i18n import ENGLISH
from bot.scoring.ratings import systems
from bot.scoring.ratings.rules import Rules
from bot.scoring.ratings.system import Format, RatingSystem

_SHAPES = {Format.SIDES: "one on one, or teams", Format.LOBBY: "lobbies"}

SYSTEMS: list[type[RatingSystem]] = sorted(
    (import_module(module.name).SYSTEM for module in iter_modules(systems.__path__, f"{systems.__name__}.")),
    key=lambda system: (not system.is_default, Format.SIDES not in system.formats, system.name),
)
"""The usual ones come first."""

KINDS = {
    rules.kind: rules for rules in (Rules.defaults(system, shape) for system in SYSTEMS for shape in system.formats)
}
"""The rules that a new ladder of each kind has."""

CHOICES = {kind: f"{ENGLISH(rules.system.label)}: {_SHAPES[rules.format]}" for kind, rules in KINDS.items()}
"""Each kind as a command offers it. These are translated with the rest of the command."""


def format_of(kind: str) -> Format:
    return KINDS[kind].format


def system_of(kind: str) -> RatingSystem:
    """With its default settings. A ladder's own are in its rules."""
    return KINDS[kind].system


def in_format(kind: str, shape: Format | None) -> str:
    """A system's plain name stands for each of its formats. Any other kind, or a format that it lacks, stays as is."""
    system = system_of(kind)
    if format_of(kind) is not system.formats[0] or shape is None or shape not in system.formats:
        return kind
    return Rules.defaults(type(system), shape).kind


def rivals_of(kind: str) -> list[str]:
    """The other kinds of its format."""
    return [other for other in KINDS if other != kind and format_of(other) is format_of(kind)]


def switches_of(kind: str) -> list[str]:
    """The kinds that a ladder can be switched to. Roles and promotions hang on a system's ranks, so those must stay."""
    return [other for other in rivals_of(kind) if system_of(other).ranks == system_of(kind).ranks]


def default_for(shape: Format) -> Rules:
    """The rules of the ladder that a server's first match in a format starts."""
    return next(rules for rules in KINDS.values() if rules.format is shape)
