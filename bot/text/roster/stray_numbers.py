"""Numbers beside a name that nothing explains: `50 Cent`, `Player 7`, `Otter 3`."""

from collections.abc import Sequence

from bot.errors import UserError
from bot.i18n import _
from bot.text.roster.doubts import Doubts, unplaced
from bot.text.roster.model import Item, Link, Purpose


def settle_numbers(items: Sequence[Item], purpose: Purpose, doubts: Doubts) -> None:
    """Each becomes a place, a figure or part of the name."""
    _settle_tails(items, purpose, doubts)
    placed = [item for item in items if item.link not in (Link.TIE, Link.AND, Link.PAIR) and not item.left]
    all_numbered = len(items) > 1 and all(item.number for item in placed)
    trailing = sum(item.is_trailing for item in items)
    for item in items:
        is_doubtful = (item.is_bare and not all_numbered) or (item.is_trailing and trailing == 1)
        in_doubt = is_doubtful and item.whole and not item.is_certain
        if in_doubt and doubts.is_one_name(item.whole, _("No, a place and a name")):
            item.name, item.number, item.is_last = item.whole, None, False


def _settle_tails(items: Sequence[Item], purpose: Purpose, doubts: Doubts) -> None:
    if not (tailed := [item for item in items if item.tail]):
        return
    stems = {item.name for item in tailed}
    is_a_column = len(items) > 1 and len(stems) == len(items)
    could_be_names = all(item.whole and not item.is_certain for item in tailed)
    meaning = "name" if could_be_names and not is_a_column else doubts.meaning_of_tails(tailed, purpose)
    for item in tailed:
        if meaning == "name":
            item.name = item.whole.split(maxsplit=1)[-1] if item.is_bare else item.whole
        elif meaning == "place":
            if not item.tail.isdecimal() or not int(item.tail):
                raise unplaced(item)
            item.number = int(item.tail)
        elif meaning in item.figures:
            raise UserError(_("“{word}” repeats an extra that this player already has.", word=item.tail))
        elif meaning != "nothing":
            item.figures[meaning] = int(item.tail) if item.tail.isdecimal() else float(item.tail)
        if meaning != "name":
            item.whole = item.whole.removesuffix(item.tail).rstrip(" -")
