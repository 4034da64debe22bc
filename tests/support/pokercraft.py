"""Invented PokerCraft files, from a small dealer that shares no code with the reader."""

import io
import random
import zipfile
from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import combinations

RANKS = "23456789TJQKA"
DECK = [rank + suit for rank in RANKS for suit in "shdc"]
OPENING = datetime(2026, 2, 1, 18, tzinfo=UTC)
NAMES = [f"{0x1A2B3C4D + 0x01010101 * n:x}" for n in range(17)]
STREETS = (("FLOP", 3), ("TURN", 4), ("RIVER", 5))


def five_card_strength(cards):
    counts = Counter(RANKS.index(card[0]) for card in cards)
    ranks = sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)
    shape = sorted(counts.values(), reverse=True)
    if ranks == [12, 3, 2, 1, 0]:
        ranks = [3, 2, 1, 0, -1]
    straight, flush = len(ranks) == 5 and ranks[0] - ranks[4] == 4, len({card[1] for card in cards}) == 1
    if straight or flush:
        shape = [5] if straight and flush else [3, 1, 3] if flush else [3, 1, 2]
    return shape, ranks


def strength(cards):
    return max(map(five_card_strength, combinations(cards, 5)))


class Deal:
    """One hand. `stacks` runs from the small blind to the button; Hero's cards default to 7c 2d."""

    def __init__(self, stacks, cards=None, board="Kd 9c 5h 4s Jc", *, big_blind=100, stage="final", year=2026):
        self.start, self.stacks, self.live = dict(stacks), dict(stacks), list(stacks)
        self.cards, self.board = {"Hero": "7c 2d", **(cards or {})}, board.split()
        self.big_blind, self.stage, self.year = big_blind, stage, year
        self.street, self.lines, self.streets_dealt = Counter(), [], 0
        for name in stacks:
            self.lines.append(f"{name}: posts the ante {self._pay(name, big_blind // 5):,}")
        self.street.clear()
        for name, blind, size in zip(stacks, ("small", "big"), (big_blind // 2, big_blind), strict=False):
            self.lines.append(f"{name}: posts {blind} blind {self._pay(name, size):,}")
        self.lines.append("*** HOLE CARDS ***")
        self.lines += [f"Dealt to {name} " + (f"[{self.cards[name]}]" if name == "Hero" else "") for name in stacks]

    def fold(self, *names):
        for name in names:
            self.live.remove(name)
            self.lines.append(f"{name}: folds")
        return self

    def call(self, *names):
        for name in names:
            paid = self._pay(name, max(self.street.values(), default=0) - self.street[name])
            self._act(name, f"calls {paid:,}" if paid else "checks")
        return self

    def bet(self, name, total):
        facing = max(self.street.values(), default=0)
        total = min(total, self.stacks[name] + self.street[name])
        if total <= facing:
            return self.call(name)
        self._pay(name, total - self.street[name])
        return self._act(name, f"raises {total - facing:,} to {total:,}" if facing else f"bets {total:,}")

    def shove(self, *names):
        for name in names:
            self.bet(name, 10**9)
        return self

    def next_street(self):
        self._return_uncalled()
        name, size = STREETS[self.streets_dealt]
        shown = "] [".join(filter(None, (" ".join(self.board[: size - 1]), self.board[size - 1])))
        self.lines.append(f"*** {name} *** [{' '.join(self.board[:3]) if size == 3 else shown}]")
        self.streets_dealt += 1
        return self

    def text(self, number=1, tournament=700, buy_in=10, when=None):
        """Runs out the board and pays the pots; `stacks` then holds the end stacks."""
        self._return_uncalled()
        if len(self.live) > 1:
            self.lines += [f"{name}: shows [{self.cards[name]}]" for name in self.live]
            while self.streets_dealt < 3:
                self.next_street()
        total = sum(self.start.values()) - sum(self.stacks.values())
        ante = f"({self.big_blind // 5:,})" if self.year > 2025 else ""
        when = when or OPENING.replace(year=self.year) + timedelta(minutes=number)
        return "\n".join(
            [
                f"Poker Hand #BR{number}: Tournament #{tournament}, Mystery Battle Royale ${buy_in} Hold'em No Limit"
                f" - Level5({self.big_blind // 2:,}/{self.big_blind:,}{ante}) - {when:%Y/%m/%d %H:%M:%S}",
                f"Table '4' {5 if self.stage == 'rush' else 9}-max Seat #{len(self.start)} is the button",
                *(f"Seat {seat}: {name} ({self.start[name]:,} in chips)" for seat, name in enumerate(self.start, 1)),
                *self.lines,
                "*** SHOWDOWN ***",
                *self._pay_pots(),
                "*** SUMMARY ***",
                f"Total pot {total:,} | Rake 0 | Jackpot 0 | Bingo 0 | Fortune 0 | Tax 0",
                *(
                    f"Seat {seat}: {name} {'stayed in' if name in self.live else 'folded before Flop'}"
                    for seat, name in enumerate(self.start, 1)
                ),
                "\n\n",
            ]
        )

    def _pay(self, name, chips):
        chips = min(chips, self.stacks[name])
        self.stacks[name] -= chips
        self.street[name] += chips
        return chips

    def _act(self, name, action):
        all_in = not self.stacks[name] and self.year > 2025 and action != "checks"
        self.lines.append(f"{name}: {action}{' and is all-in' * all_in}")
        return self

    def _return_uncalled(self):
        (name, most), (_name, second) = [*self.street.most_common(2), (None, 0), (None, 0)][:2]
        if most > second:
            self.stacks[name] += most - second
            self.lines.append(f"Uncalled bet ({most - second:,}) returned to {name}")
        self.street.clear()

    def _pay_pots(self):
        owed = {name: self.start[name] - self.stacks[name] for name in self.start}
        contested = len(self.live) > 1
        strengths = {name: strength(self.cards[name].split() + self.board) if contested else 0 for name in self.live}
        lines = []
        while contenders := [name for name in self.live if owed[name]]:
            level = min(owed[name] for name in contenders)
            if all(owed[name] == level for name in contenders):
                level = max(owed.values())
            pot = sum(min(chips, level) for chips in owed.values())
            owed = {name: max(chips - level, 0) for name, chips in owed.items()}
            winners = [name for name in contenders if strengths[name] == max(map(strengths.get, contenders))]
            for index, name in enumerate(winners):
                share = pot // len(winners) + (index < pot % len(winners))
                self.stacks[name] += share
                lines.append(f"{name} collected {share:,} from pot")
        return lines


def history(*hands):
    """A file of hands that are given oldest first."""
    return "".join(reversed(hands))


def summary(place, received, tournament=700, buy_in=10, when=OPENING):
    ordinal = f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(place, 'th') }"
    return (
        f"Tournament #{tournament}, Mystery Battle Royale ${buy_in}, Hold'em No Limit\n"
        f"Buy-in: ${buy_in * 0.5:g}+${buy_in * 0.08:g}+${buy_in * 0.42:g}\n18 Players\n"
        f"Total Prize Pool: ${buy_in * 16.56:g}\nTournament started {when:%Y/%m/%d %H:%M:%S} \n"
        f"{ordinal} : Hero, ${received:,g}\nYou finished the tournament in {ordinal} place.\n"
        f"You received a total of ${received:,g}.\n\n\n"
    )


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def random_deal(rng, stacks, **options):
    """A finished round of betting, in which about one hand in eight is an all-in of Hero's."""
    deck = rng.sample(DECK, 2 * len(stacks) + 5)
    cards = {name: f"{deck.pop()} {deck.pop()}" for name in stacks}
    deal = Deal(stacks, cards, " ".join(deck), **options)
    order = [name for name in [*stacks][2:] + [*stacks][:2] if deal.stacks[name]]
    playing = [name for name in order if rng.random() < 0.36] or order[-1:]
    all_in = rng.random() < 0.55
    for name in order:
        if name not in playing:
            deal.fold(name)
        else:
            deal.bet(name, 10**9 if all_in else 2 * deal.big_blind)
    while len(deal.live) > 1 and len(able := [name for name in deal.live if deal.stacks[name]]) > 1:
        deal.next_street().bet(able[0], rng.choice((0, deal.big_blind, 2 * deal.big_blind)))
        for name in able[1:]:
            deal.fold(name) if deal.street[able[0]] and rng.random() < 0.6 else deal.call(name)
        if deal.streets_dealt == 3:
            break
    return deal


def tournament(number, seed=0, buy_in=10, year=2026):
    """A whole tournament: Hero's hands, oldest first, and the summary."""
    rng = random.Random(f"{seed} {number}")
    started = OPENING.replace(year=year) + timedelta(minutes=30 * number)
    stacks, hands, bounties = dict.fromkeys(["Hero", *NAMES], 1000), [], 0
    turn = 0
    while True:
        turn += 1
        rush = len(stacks) > 9
        seated = rng.sample([*stacks], 5 if rush else len(stacks))
        deal = random_deal(
            rng,
            {name: stacks[name] for name in seated},
            big_blind=20 * (1 + turn // 6),
            stage="rush" if rush else "final",
            year=year,
        )
        text = deal.text(number * 1000 + turn, number, buy_in, started + timedelta(seconds=10 * turn))
        hands += [text] * ("Hero" in seated)
        stacks = {name: chips for name, chips in (stacks | deal.stacks).items() if chips}
        busted = [name for name in seated if name not in stacks]
        if not rush and deal.stacks["Hero"] > deal.start["Hero"]:
            bounties += sum(rng.choices((0.25, 0.5, 0.75, 1.5, 10), (30, 32, 23, 11, 4), k=len(busted))) * buy_in
        if "Hero" in busted or len(stacks) == 1:
            place = len(stacks) + ("Hero" in busted) + sum(deal.start[name] > deal.start["Hero"] for name in busted)
            place = place if "Hero" in busted else 1
            prize = {1: 4, 2: 3, 3: 2}.get(place, 0) * buy_in
            return hands, summary(place, prize + bounties, number, buy_in, started)


def export(hands, seed=0):
    """PokerCraft's two zips, histories and summaries, of as many tournaments as it takes to reach `hands`."""
    histories, summaries = {}, {}
    while hands > 0:
        number = len(histories) + 1
        played, summaries[f"Tournament #{number}.txt"] = tournament(number, seed)
        histories[f"GG{number} - Mystery Battle Royale 10.txt"] = history(*played)
        hands -= len(played)
    return zipped(histories), zipped(summaries)
