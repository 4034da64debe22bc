"""Reads one hand of a history, in the 2025 or the 2026 dialect.

The dialects differ in the ante in the header and in "and is all-in". Neither is needed: both follow from the chips.
"""

import re
from collections.abc import Callable

from bot.features.poker.pokercraft import fields
from bot.features.poker.pokercraft.audit import audited_places, require_balance
from bot.features.poker.pokercraft.fields import CHIPS, TIME, TITLE, BrokenError, OtherGameError, chips, unreadable
from bot.i18n import _
from bot.scoring.poker.cards import Cards, spell
from bot.scoring.poker.game import SEATS, Stage
from bot.scoring.poker.model import HERO, PokerTable
from bot.scoring.poker.records import Hand

MAX_HAND_CHARACTERS = 20_000

_HEADER = re.compile(rf"Poker Hand #(\w{{1,24}}): {TITLE} Hold.em No Limit [-–—] (.*)")
_LEVEL = re.compile(rf"Level ?\d+ ?\({CHIPS}/{CHIPS}(?:\({CHIPS}\))?\) [-–—] {TIME}")
_TABLE = re.compile(r"Table .{0,40} (\d)-max .*")
_SEAT = re.compile(rf"Seat \d: (\S+) \({CHIPS} in chips\)")
_STAGES: dict[int, Stage] = {seats: stage for stage, seats in SEATS.items()}
_CARDS = {spell([card]): card for card in range(52)}
_ALL_IN = "(?: and is all-in)?"


def read_hand(text: str) -> Hand:
    lines = [" ".join(words) for line in text[:MAX_HAND_CHARACTERS].splitlines() if (words := line.split())]
    header = _HEADER.fullmatch(lines[0])
    if not header:
        raise unreadable(lines[0]) if "Mystery Battle Royale $" in lines[0] else OtherGameError
    level = _LEVEL.fullmatch(header[4])
    if not level:
        raise unreadable(header[4])
    total = next((index for index, line in enumerate(lines) if line.startswith("Total pot ")), None)
    if total is None:
        raise BrokenError(_("the hand is cut short"))
    size, pot = _TABLE.fullmatch(lines[1]), re.match(rf"Total pot {CHIPS}(?: |$)", lines[total])
    if not size or not pot:
        raise unreadable(lines[total if size else 1])
    if int(size[1]) not in _STAGES:
        raise OtherGameError

    seats: list[tuple[str, int]] = []
    while seat := _SEAT.fullmatch(lines[2 + len(seats)]):
        seats.append((seat[1], chips(seat[2])))
    if lines[2 + len(seats)].startswith("Seat "):
        raise unreadable(lines[2 + len(seats)])
    play = _Play(seats)
    for line in lines[2 + len(seats) : total]:
        play.read(line)

    table = PokerTable(_STAGES[int(size[1])], play.stacks, tuple(play.put_in), tuple(play.live))
    require_balance(table, play.collected, chips(pot[1]))
    cards = {seat: play.cards[seat] for seat in (HERO, *play.live) if len(play.cards.get(seat, ())) == 2}
    hand = Hand(
        id=header[1],
        tournament=header[2],
        buy_in=fields.buy_in(header[3]),
        played=fields.moment(level[4]),
        big_blind=chips(level[2]),
        table=table,
        collected=tuple(play.collected),
        cards=cards,
        places=audited_places(table, cards, play.board, play.collected),
        board=play.board,
        cards_at_last_action=play.cards_at_last_action,
    )
    if hand.adjusted and not cards.keys() >= set(table.live):
        raise BrokenError(_("an all-in player's cards are not shown"))
    return hand


class _Play:
    """The state of a hand as its lines are read. Hero is moved to the first seat."""

    def __init__(self, seats: list[tuple[str, int]]) -> None:
        seats = sorted(seats, key=lambda seat: seat[0] != "Hero")
        self._seats = {name: index for index, (name, _stack) in enumerate(seats)}
        if "Hero" not in self._seats or len(self._seats) < len(seats):
            raise BrokenError(_("Hero has no seat, or a player has two"))
        self.stacks = tuple(stack for _name, stack in seats)
        self.live = list(range(len(seats)))
        self.put_in = [0] * len(seats)
        self.collected = [0] * len(seats)
        self.cards: dict[int, Cards] = {}
        self.board: Cards = ()
        self.cards_at_last_action = 0
        self._this_street = [0] * len(seats)

    def read(self, line: str) -> None:
        for pattern, apply in _LINES:
            if found := pattern.fullmatch(line):
                try:
                    return apply(self, *found.groups())
                except (KeyError, ValueError):  # An unknown player or card, or an act after folding.
                    break
        raise unreadable(line)

    def ante(self, name: str, amount: str) -> None:
        self.put_in[self._seats[name]] += chips(amount)

    def bet(self, name: str, amount: str) -> None:
        self._add(name, chips(amount))

    def raise_to(self, name: str, _by: str, total: str) -> None:
        self._add(name, chips(total) - self._this_street[self._seats[name]])

    def check(self, name: str) -> None:
        self._add(name, 0)

    def fold(self, name: str) -> None:
        self._add(name, 0)
        self.live.remove(self._seats[name])

    def take_back(self, amount: str, name: str) -> None:
        self.put_in[self._seats[name]] -= chips(amount)

    def collect(self, name: str, amount: str) -> None:
        self.collected[self._seats[name]] += chips(amount)

    def show(self, name: str, cards: str | None) -> None:
        seat, shown = self._seats[name], _cards(cards or "")
        if len(self.cards.get(seat, ())) < 2:
            self.cards[seat] = shown
        elif not set(shown) <= set(self.cards[seat]):
            raise ValueError

    def deal(self, cards: str) -> None:
        board = _cards(cards.replace("] [", " "))
        if board[: len(self.board)] != self.board or len(board) != max(3, len(self.board) + 1) or len(board) > 5:
            raise ValueError
        self.board = board
        self._this_street = [0] * len(self.stacks)

    def ignore(self) -> None:
        """A line that changes nothing."""

    def _add(self, name: str, amount: int) -> None:
        seat = self._seats[name]
        if amount < 0 or seat not in self.live:
            raise ValueError
        self.put_in[seat] += amount
        self._this_street[seat] += amount
        self.cards_at_last_action = len(self.board)


def _cards(text: str) -> Cards:
    return tuple(_CARDS[card] for card in text.split())


# The commonest lines come first.
_LINES: list[tuple[re.Pattern[str], Callable[..., None]]] = [
    (re.compile(pattern), apply)
    for pattern, apply in (
        (r"Dealt to (\S+)(?: \[(.*)\])?", _Play.show),
        (rf"(\S+): posts the ante {CHIPS}{_ALL_IN}", _Play.ante),
        (r"(\S+): folds", _Play.fold),
        (r"\*\*\* (?:HOLE CARDS|SHOW ?DOWN|SUMMARY) \*\*\*|\S+: (?:mucks|doesn't show) hand", _Play.ignore),
        (rf"(\S+): (?:posts small blind|posts big blind|calls|bets) {CHIPS}{_ALL_IN}", _Play.bet),
        (r"\*\*\* (?:FLOP|TURN|RIVER) \*\*\* \[(.*)\]", _Play.deal),
        (rf"(\S+): raises {CHIPS} to {CHIPS}{_ALL_IN}", _Play.raise_to),
        (rf"(\S+) collected {CHIPS} from pot", _Play.collect),
        (rf"Uncalled bet \({CHIPS}\) returned to (\S+)", _Play.take_back),
        (r"(\S+): checks", _Play.check),
        (r"(\S+): shows \[([^]]*)\].*", _Play.show),
    )
]
