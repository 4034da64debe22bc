"""Reads a typed list of players: mentions or names, in order, with `=` between those who tied."""

import re

from bot.errors import UserError
from bot.i18n import _
from bot.text.names import checked_name

MAX_ROSTER_LENGTH = 4000

Typed = int | str
"""A mentioned member's id, or a name."""

_TOKEN = re.compile(r"(<[@#][!&]?[0-9]{1,20}>|[,;\n=])")
_MEMBER = re.compile(r"<@!?([0-9]{1,20})>")
_NUMBERING = re.compile(r"^\s*[0-9]{1,3}[.)](?:\s+|$)")
_BEFORE_AT_SIGN = re.compile(r"\s+(?=@\S)")


def read_roster(text: str) -> list[list[Typed]]:
    """The players in groups, one group for each place."""
    if len(text) > MAX_ROSTER_LENGTH:
        raise UserError(_("A list of players can be at most {limit} characters long.", limit=MAX_ROSTER_LENGTH))
    groups: list[list[Typed]] = []
    tied = False
    for token in _TOKEN.split(text):
        if token == "=":
            if tied or not groups:
                raise _stray_tie()
            tied = True
        elif token not in (",", ";"):
            for part in [token] if _TOKEN.fullmatch(token) else _BEFORE_AT_SIGN.split(token):
                if _NUMBERING.sub("", part).strip():
                    if not tied:
                        groups.append([])
                    groups[-1].append(read_player(_NUMBERING.sub("", part)))
                    tied = False
    if tied:
        raise _stray_tie()
    if not groups:
        raise UserError(_("Name the players: mentions or names, with commas between names."))
    return groups


def read_player(text: str) -> Typed:
    text = text.strip()
    if (member := _MEMBER.fullmatch(text)) and int(member[1]) < 2**63:
        return int(member[1])
    if text.startswith("<@&") or text in ("@everyone", "@here"):
        raise UserError(_("One of those mentions is a role. Name each player instead."))
    if text.startswith(("<@", "<#")):
        raise UserError(_("I cannot read “{text}” as a player. Use a member's mention or a name.", text=text[:50]))
    return checked_name(text.removeprefix("@"))


def _stray_tie() -> UserError:
    return UserError(_("`=` marks a tie, so it needs a player on each side: `Otter, Marten = Badger`."))
