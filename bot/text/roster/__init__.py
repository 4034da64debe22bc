"""The one reader of typed lists of players: `1st Otter (3 KO), Marten = Badger, @Heron (left)`.

It reads a list as its writer meant it, raises a question where there are two meanings, and refuses what is left over.
"""

from collections.abc import Set

from bot.errors import UserError
from bot.i18n import _
from bot.questions import Answers
from bot.text.roster import strangers
from bot.text.roster.doubts import Doubts
from bot.text.roster.model import PLAIN, Entry, Purpose, Seating, Typed, read_player
from bot.text.roster.places import places_of
from bot.text.roster.scanner import scan
from bot.text.roster.stray_numbers import settle_numbers
from bot.text.roster.writing import quoted

__all__ = ["MAX_ROSTER_LENGTH", "PLAIN", "Entry", "Purpose", "Seating", "Typed", "quoted", "read_player", "read_roster"]

MAX_ROSTER_LENGTH = 4000
"""What a form's box holds. An option of a command holds more."""
MAX_EVENT_LENGTH = 6000


def read_roster(
    text: str,
    purpose: Purpose,
    known: Set[str] = frozenset(),
    answers: Answers | None = None,
    seating: Seating = PLAIN,
) -> list[Entry]:
    """The entries as they were typed, each with its place. `known` has the `name_key` of each known player."""
    if purpose.has_figures and len(text) > MAX_EVENT_LENGTH:
        raise UserError(_("That list is over {limit:,} characters. Upload it as a sheet.", limit=MAX_EVENT_LENGTH))
    if not purpose.has_figures and len(text) > MAX_ROSTER_LENGTH:
        raise UserError(_("A list of players can be at most {limit} characters long.", limit=MAX_ROSTER_LENGTH))
    doubts = Doubts(answers or {})
    text, words = strangers.spelt_out(text, known) if seating.strangers else (text, set())
    if len(text) > 2 * MAX_EVENT_LENGTH:
        raise UserError(_("That is more bots and strangers than any lobby has seats."))
    items = scan(text, purpose, known | words if words else known, doubts)
    if not items:
        raise UserError(_("Name the players: mentions or names, with commas between names."))
    settle_numbers(items, purpose, doubts)
    if not purpose.has_figures and (unused := [typed for item in items for typed in item.typed_figures]):
        doubts.go_without(unused)
    places = places_of(items, purpose, doubts, leavers_last=seating.leavers)
    nobodies = strangers.find(items, known, doubts) if seating.strangers else [False] * len(items)
    return [
        Entry(item.who, place, item.figures if purpose.has_figures else {}, item.left, item.number is not None, nobody)
        for item, place, nobody in zip(items, places, nobodies, strict=True)
    ]
