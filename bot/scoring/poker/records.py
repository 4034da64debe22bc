"""What PokerCraft's files say, once they are read."""

from dataclasses import dataclass, field
from typing import Literal

from bot.i18n import Text, raw
from bot.scoring.poker.cards import Cards
from bot.scoring.poker.model import HERO, PokerTable

SkipKind = Literal["format", "broken", "missing"]


@dataclass(frozen=True, slots=True)
class Hand:
    id: str
    tournament: str
    buy_in: float
    played: str = field(compare=False)
    """`2026-03-16 10:47:40`, in whatever zone the file was exported in."""
    big_blind: int
    table: PokerTable
    collected: tuple[int, ...]
    cards: dict[int, Cards]
    """Of the live seats that are known, and always Hero's."""
    places: dict[int, int]
    """Of the live seats."""
    board: Cards
    cards_at_last_action: int

    @property
    def start(self) -> int:
        return round(self.table.stacks[HERO])

    @property
    def end(self) -> int:
        return self.start - round(self.table.put_in[HERO]) + self.collected[HERO]

    @property
    def hero_is_live(self) -> bool:
        return HERO in self.table.live

    @property
    def opponents(self) -> list[Cards]:
        """The hands that Hero met at the showdown."""
        return [cards for seat, cards in self.cards.items() if seat != HERO and self.hero_is_live]

    @property
    def adjusted(self) -> bool:
        """Whether Hero's result was left to cards that came after the betting."""
        return self.hero_is_live and len(self.table.live) > 1 and self.cards_at_last_action < 5


@dataclass(frozen=True, slots=True)
class Summary:
    tournament: str
    buy_in: float
    started: str = field(compare=False)
    place: int
    received: float


@dataclass(frozen=True, slots=True)
class Skipped:
    """Another game or kind of file, something that does not add up, or hands that should be there and are not."""

    kind: SkipKind
    name: str
    """A hand's id, a tournament's number or a file's name."""
    reason: Text
    count: int = 1

    @property
    def line(self) -> Text:
        template = "{name}: {reason}" if self.count == 1 else "{name}: {reason} (×{count:,})"
        return raw(template, name=self.name[:80], reason=self.reason, count=self.count)


@dataclass(frozen=True, slots=True)
class Records:
    hands: dict[str, list[Hand]]
    """By tournament, oldest first."""
    summaries: dict[str, Summary]
    skipped: list[Skipped]
    duplicates: int
    damaged: frozenset[str] = frozenset()
    """The tournaments with a hand that could not be used."""
