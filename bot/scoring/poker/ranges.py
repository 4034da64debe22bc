"""Ranges such as `QQ+, AKs, A5s-A2s`, and a line of hands and ranges split into players."""

import re
from itertools import combinations, product

from bot.errors import UserError
from bot.i18n import _
from bot.scoring.poker.cards import RANKS, Cards, leading_cards, normalise, parse_hand, require_distinct, spell

_EVERYTHING = {"any", "random", "xx", "любая", "любые"}
_SHAPE = r"([2-9tjqka])([2-9tjqka])([so]?)"
_TERM = re.compile(rf"{_SHAPE}(?:(\+)|-{_SHAPE})?")
_VERSUS = re.compile(r"\b(?:vs?|versus|против)\b\.?|[;|/\n]", re.IGNORECASE)


def split_players(text: str) -> list[str]:
    """`AsKh QdQc`, `as kh qd qc`, `AK QQ`, `AK, QQ` and `AsKh vs QQ+, AKs` each hold two players."""
    parts = [part.strip() for part in _VERSUS.split(text) if part.strip()]
    # One range alone has no opponent, so its commas can only part players.
    if len(parts) == 1 and "," in parts[0] and not leading_cards(parts[0])[0]:
        return [player for piece in parts[0].split(",") for player in split_players(piece)]
    players = []
    for part in parts:
        cards, rest = leading_cards(part)
        # Once "vs" parts the players, commas list the hands of one range.
        if len(cards) % 2 or (len(parts) > 1 and (rest or "," in part)):
            players.append(part)
            continue
        players += [spell(cards[first : first + 2]) for first in range(0, len(cards), 2)]
        if not cards and "," not in part:
            players += re.sub(r" ?- ?", "-", part).split()
        elif rest:
            players.append(part[-len(rest) :] if part.lower().endswith(rest) else rest)
    return players


def parse_range(text: str) -> list[Cards]:
    """Every two-card hand in a range. A single hand is a range of one."""
    cards, rest = leading_cards(text)
    if not rest and (len(cards) <= 2 or len(cards) % 2):
        hand = parse_hand(text)
        require_distinct(hand)
        return [hand]
    terms = re.findall(r"[^\s,]+", re.sub(r" ?- ?", "-", normalise(text)))
    hands = {tuple(sorted(hand, reverse=True)) for term in dict.fromkeys(terms) for hand in _expand(term)}
    return sorted(hands, reverse=True)


def _expand(term: str) -> list[Cards]:
    if term in _EVERYTHING:
        return list(combinations(range(52), 2))
    cards, rest = leading_cards(term)
    if len(cards) == 2 and not rest:
        require_distinct(cards)
        return [cards]
    found = _TERM.fullmatch(term)
    shapes = _shapes(found) if found else []
    hands: list[Cards] = [
        (high * 4 + first, low * 4 + second)
        for high, low, suits in shapes
        for first, second in product(range(4), repeat=2)
        if (high, first) > (low, second) and suits != ("o" if first == second else "s")
    ]
    if not hands:
        raise UserError(
            _(
                "“{text}” is neither a hand nor a range. Write a hand like AsKh or A♠K♥, "
                "and a range like QQ+, AKs, A5s-A2s.",
                text=term[:20],
            )
        )
    return hands


def _shapes(term: re.Match[str]) -> list[tuple[int, int, str]]:
    """The high rank, low rank and suitedness of each kind of hand in a term; none if its two ends do not match."""
    high, low = _ranks(term[1], term[2])
    suits = term[3]
    if term[4]:
        end = (12, 12) if high == low else (high, high - 1)
    else:
        end = _ranks(term[5], term[6]) if term[5] else (high, low)
    if term[5] and term[7] != suits:
        return []
    lows = range(min(low, end[1]), max(low, end[1]) + 1)
    if high - low == end[0] - end[1]:
        return [(rank + high - low, rank, suits) for rank in lows]
    return [(high, rank, suits) for rank in lows] if high == end[0] and high not in lows else []


def _ranks(first: str, second: str) -> tuple[int, int]:
    ranks = RANKS.index(first.upper()), RANKS.index(second.upper())
    return max(ranks), min(ranks)
