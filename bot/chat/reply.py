"""A message as plain data, before it has a language or a place."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from bot.chat.controls import Control
from bot.drawing.picture import Picture
from bot.i18n import Markup, Text


class Colour(IntEnum):
    INFO = 0x5B9DFF
    WAITING = 0xF5B942
    GOOD = 0x3DD68C
    BAD = 0xF2555A
    MUTED = 0x80889B


class Field(NamedTuple):
    name: Text
    value: Text
    inline: bool = False


@dataclass(frozen=True, slots=True)
class Card:
    """An embed. Discord allows 4,096 characters in the body, 1,024 in a field and 6,000 in all."""

    title: Text | None
    body: Text | None = None
    fields: Sequence[Field] = ()
    footer: Text | None = None
    colour: Colour = Colour.INFO


class Upload(NamedTuple):
    filename: str
    content: bytes


@dataclass(frozen=True, slots=True)
class Reply:
    text: Text | None = None
    card: Card | None = None
    picture: Picture | None = None
    """Drawn in the language of the reply, whichever it was made with."""
    uploads: Sequence[Upload] = ()
    controls: Sequence[Control] = ()
    """Laid out in order: five buttons to a row, and a row for each menu."""
    notify: Sequence[int] = ()
    """The users whom a mention in `text` may notify. A mention in an edit notifies nobody."""
    notify_roles: Sequence[int] = ()
    is_live: bool = False
    """The bot edits it later. As an answer in a channel where the bot could not, it says so."""


def mention(user_id: int) -> Markup:
    return Markup(f"<@{user_id}>")


def role_mention(role_id: int) -> Markup:
    return Markup(f"<@&{role_id}>")


def channel_mention(channel_id: int) -> Markup:
    return Markup(f"<#{channel_id}>")
