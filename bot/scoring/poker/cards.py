"""Cards as people type them. A card is `rank * 4 + suit`, with the deuce as rank 0."""

import re
from collections import Counter
from collections.abc import Iterable

from bot.errors import UserError
from bot.i18n import _

RANKS = "23456789TJQKA"
SUITS = "shdc"
SUIT_SIGNS = "♠♥♦♣"
MAX_TYPED = 1000

Cards = tuple[int, ...]

_SPELLINGS = str.maketrans("♠♥♦♣♤♡♢♧–—−", "shdcshdc---", "\ufe0e\ufe0f[]()'\"")
_LATIN_TWINS = str.maketrans("актсо", "aktco")
_DISGUISED = re.compile(r"\b[0-9a-zактсо]+\b")
_CARD = re.compile(r"([2-9tjqka]) ?([shdc])[\s,-]*")


def normalise(text: str) -> str:
    """Lower case, with Latin letters for suit signs and for their Cyrillic twins, and `t` for ten."""
    if len(text) > MAX_TYPED:
        raise UserError(_("That is too long: cards and ranges can take up to {limit:,} characters.", limit=MAX_TYPED))
    text = _DISGUISED.sub(lambda word: word[0].translate(_LATIN_TWINS), text.translate(_SPELLINGS).lower())
    return re.sub("10(?!%)", "t", text).strip()


def leading_cards(text: str) -> tuple[Cards, str]:
    """The cards that a text starts with, and what follows them."""
    text = normalise(text)
    cards, position = [], 0
    while found := _CARD.match(text, position):
        cards.append(RANKS.index(found[1].upper()) * 4 + SUITS.index(found[2]))
        position = found.end()
    return tuple(cards), text[position:]


def parse_cards(text: str) -> Cards:
    cards, rest = leading_cards(text)
    if rest:
        raise UserError(
            _(
                "“{text}” is not a card. Write the rank, then the suit (s, h, d or c) in Latin letters: As, 10h, K♦.",
                text=rest.split()[0][:20],
            )
        )
    return cards


def parse_hand(text: str) -> Cards:
    cards = parse_cards(text)
    if len(cards) != 2:
        raise UserError(_("A hand has two cards, such as AsKh, and “{text}” does not.", text=text.strip()[:40]))
    return cards


def parse_board(text: str) -> Cards:
    cards = parse_cards(text)
    if len(cards) not in (0, 3, 4, 5):
        raise UserError(_("A board has 3, 4 or 5 cards, not {count}. Leave it out before the flop.", count=len(cards)))
    return cards


def require_distinct(*groups: Cards) -> None:
    for card, uses in Counter(card for group in groups for card in group).items():
        if uses > 1:
            raise UserError(_("The card {card} ({sign}) is used twice.", card=spell([card]), sign=show([card])))


def spell(cards: Iterable[int]) -> str:
    """`AsKh`"""
    return "".join(RANKS[card // 4] + SUITS[card % 4] for card in cards)


def show(cards: Iterable[int]) -> str:
    """`A♠K♥`"""
    return "".join(RANKS[card // 4] + SUIT_SIGNS[card % 4] for card in cards)
