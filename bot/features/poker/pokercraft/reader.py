"""Turns uploads into records: tells histories from summaries by content, and joins them by tournament."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from bot.errors import UserError
from bot.features.poker.pokercraft.archive import Upload, unpack
from bot.features.poker.pokercraft.fields import BrokenError, OtherGameError
from bot.features.poker.pokercraft.history import read_hand
from bot.features.poker.pokercraft.summary import read_summary
from bot.files.uploads import decode
from bot.i18n import Text, _
from bot.progress import Progress
from bot.scoring.poker.records import Hand, Records, Skipped, Summary
from bot.scoring.poker.tracker import gaps

MAX_HANDS = 100_000

_HAND_START = "Poker Hand #"
# A hand's own header names its tournament too, after a colon.
_START = re.compile(r"Poker Hand #(\w{0,24})|Tournament #(?<!: Tournament #)(\d{1,20}), ")
_TOURNAMENT = re.compile(r"Tournament #(\d{1,20})")

Record = TypeVar("Record", Hand, Summary)


def read_records(uploads: list[Upload], progress: Progress) -> Records:
    files, skipped = unpack(uploads)
    texts = [(file.name, _text(file)) for file in files]
    if not any(_START.search(text) for _name, text in texts):
        raise UserError(_nothing_to_read(skipped))
    total = sum(text.count(_HAND_START) for _name, text in texts)
    if total > MAX_HANDS or sum(text.count("Tournament #") for _name, text in texts) > 2 * MAX_HANDS:
        raise UserError(_("An upload can hold up to {limit:,} hands. Export a shorter period.", limit=MAX_HANDS))

    reader = _Reader(skipped)
    for name, text in texts:
        reader.read_file(name, text, lambda: progress(reader.hands_seen, total))
    return reader.records()


def _nothing_to_read(skipped: list[Skipped]) -> Text:
    if skipped:
        return _("Cannot open {name}: {reason}.", name=skipped[0].name[:80], reason=skipped[0].reason)
    return _(
        "There are no PokerCraft hand histories or tournament summaries here. "
        "In PokerCraft, select the tournaments and download both, then send the zips as they are."
    )


def _text(file: Upload) -> str:
    try:
        return decode(file.data)[0].replace("\u00a0", " ")
    except UserError:
        return ""


@dataclass
class _Reader:
    skipped: list[Skipped]
    hands: dict[str, Hand] = field(default_factory=dict)
    summaries: dict[str, Summary] = field(default_factory=dict)
    broken: dict[str, Text] = field(default_factory=dict)
    conflicting: set[str] = field(default_factory=set)
    tournament_of: dict[str, str] = field(default_factory=dict)
    hands_seen: int = 0
    duplicates: int = 0

    def read_file(self, name: str, text: str, report: Callable[[], None]) -> None:
        starts = list(_START.finditer(text))
        if not starts:
            self.skipped.append(Skipped("format", name, _("not a PokerCraft hand history or tournament summary")))
            return
        if (headless := text.count("*** HOLE CARDS ***") - text.count(_HAND_START)) > 0:
            self.skipped.append(Skipped("broken", name, _("a hand has lost its first line"), headless))
        other_games: Counter[Text] = Counter()
        ends = [*(start.start() for start in starts[1:]), len(text)]
        # Hands run newest first.
        for start, end in zip(reversed(starts), reversed(ends), strict=True):
            block = text[start.start() : end]
            label = f"#{start[2]}" if start[2] else start[1] or name
            try:
                if start[2]:
                    self._keep(self.summaries, label, read_summary(block))
                else:
                    self.hands_seen += 1
                    if header := _TOURNAMENT.search(block):
                        self.tournament_of[label] = header[1]
                    self.duplicates += self._keep(self.hands, label, read_hand(block))
            except OtherGameError as error:
                other_games[error.text] += 1
            except BrokenError as error:
                self.broken[label] = error.text
            report()
        self.skipped += [Skipped("format", name, reason, count) for reason, count in other_games.items()]

    def records(self) -> Records:
        # A whole copy makes up for one that was cut short; of two whole copies that differ, neither is trusted.
        whole = self.hands.keys() | self.summaries.keys()
        problems = {label: why for label, why in self.broken.items() if label not in whole}
        problems |= dict.fromkeys(sorted(self.conflicting), _("two copies of it differ"))
        by_tournament = defaultdict(list)
        for label, hand in self.hands.items():
            if label not in problems:
                by_tournament[hand.tournament].append(hand)
        return Records(
            {number: _in_order(hands) for number, hands in by_tournament.items()},
            {summary.tournament: summary for label, summary in self.summaries.items() if label not in problems},
            [*(Skipped("broken", label, why) for label, why in problems.items()), *self.skipped],
            self.duplicates,
            frozenset(self.tournament_of[label] for label in problems if label in self.tournament_of),
        )

    def _keep(self, kept: dict[str, Record], label: str, record: Record) -> bool:
        """Returns whether it was there already."""
        first = kept.setdefault(label, record)
        if first != record:
            self.conflicting.add(label)
        return first is not record and first == record


def _in_order(hands: list[Hand]) -> list[Hand]:
    """File order, unless the clock joins Hero's stacks better, as when a tournament is split over several files."""
    return min(hands, sorted(hands, key=lambda hand: hand.played), key=lambda order: len(gaps(order)))
