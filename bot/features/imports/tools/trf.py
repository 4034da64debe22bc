"""FIDE's Tournament Report File (TRF16): a line of fixed columns for each player, with a block for each round."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import islice
from typing import NamedTuple

from bot.errors import UserError
from bot.features.imports.sheets import DateOrder, MatchRow
from bot.features.imports.sheets.date_order import date_order, day_of, numbers_in
from bot.features.imports.sheets.dates import Calendar
from bot.features.imports.tools.collector import Collector, told_apart, two_sides
from bot.i18n import _

SNIFFED = 50_000
MAX_ROUNDS = 200
MAX_LINES = 50_000
LONGEST_TOURNAMENT = timedelta(days=400)

_NUMBER, _NAME = slice(4, 8), slice(14, 47)
_FIRST_ROUND, _ROUND_WIDTH = 91, 10
_PLAYER_LINE = re.compile(r"^001 [ 0-9]{3}[0-9] [^\t;|\n]{80}", re.MULTILINE)
_ROUND = re.compile(r" *([0-9]*) ([wb -]) ([10=+wdlhfuz -])  ")
# Forfeits, byes, and games that ended before a move (W, D, L) are not rated.
_LEADS = {"1": 1, "=": 0, "0": -1}


class _Game(NamedTuple):
    """A round as one player's line has it."""

    opponent: int
    colour: str
    result: str


class _Player(NamedTuple):
    line: int
    name: str
    games: list[_Game]


def wrote(text: str) -> bool:
    return bool(_PLAYER_LINE.search(text[:SNIFFED].replace("\r", "\n")))


def read(text: str, collector: Collector) -> None:
    lines = re.split(r"\r\n?|\n", text, maxsplit=MAX_LINES)
    if len(lines) > MAX_LINES:
        raise UserError(_("The file has more than {limit:,} rows. Split it into parts.", limit=MAX_LINES))
    players = _players(lines, collector)
    names = told_apart({str(number): player.name for number, player in players.items()})
    days = _days(lines, collector)

    def read_game(line: int, pairing: tuple[int, int]) -> MatchRow | None:
        round_, number = pairing
        ours, theirs = players[number].games[round_], _other_side(players, number, round_)
        if theirs and not {ours.result, theirs.result} & _LEADS.keys():
            return None
        if theirs and ours.result == theirs.result == "0":
            return None
        if (
            not theirs
            or not {ours.result, theirs.result} <= _LEADS.keys()
            or _LEADS[ours.result] + _LEADS[theirs.result]
        ):
            raise UserError(
                _(
                    "Round {round}: the line of opponent {number} does not have the same game.",
                    round=round_ + 1,
                    number=ours.opponent,
                )
            )
        sides = [[collector.player(names[str(each)])] for each in (number, ours.opponent)]
        if ours.colour == "b":
            return two_sides(line, days[round_], sides[1], sides[0], -_LEADS[ours.result])
        return two_sides(line, days[round_], sides[0], sides[1], _LEADS[ours.result])

    collector.each(_pairings(players), read_game)


def _players(lines: list[str], collector: Collector) -> dict[int, _Player]:
    players: dict[int, _Player] = {}
    for line, text in enumerate(lines, 1):
        if not text.startswith("001"):
            continue
        if len(text.rstrip()) > _FIRST_ROUND + MAX_ROUNDS * _ROUND_WIDTH:
            raise UserError(_("Line {line} has more than {limit} rounds.", line=line, limit=MAX_ROUNDS))
        if not (player := _player(line, text)) or not text[_NUMBER].strip().isdecimal():
            collector.reject(line, _("The columns of this line are out of place."))
        elif (first := players.setdefault(int(text[_NUMBER]), player)) is not player:
            raise UserError(
                _(
                    "Lines {first} and {line} have the same player's number. Import one tournament at a time.",
                    first=first.line,
                    line=line,
                )
            )
    return players


def _player(line: int, text: str) -> _Player | None:
    # Some programs count a column's width in bytes.
    for extra in dict.fromkeys((0, len(text.encode(errors="replace")) - len(text))):
        rounds = [_ROUND.fullmatch(block.lower()) for block in _blocks(text, _FIRST_ROUND - extra)]
        if all(rounds) and extra < _NAME.stop - _NAME.start:
            games = [_Game(int(found[1] or 0), found[2], found[3]) for found in rounds if found]
            return _Player(line, text[_NAME.start : _NAME.stop - extra].strip(), games)
    return None


def _blocks(text: str, start: int = _FIRST_ROUND) -> Iterator[str]:
    text = text.rstrip()
    return (text[at : at + _ROUND_WIDTH].ljust(_ROUND_WIDTH) for at in range(max(start, 0), len(text), _ROUND_WIDTH))


def _other_side(players: dict[int, _Player], number: int, round_: int) -> _Game | None:
    opponent = players.get(players[number].games[round_].opponent)
    if opponent and round_ < len(opponent.games) and opponent.games[round_].opponent == number:
        return opponent.games[round_]
    return None


def _pairings(players: dict[int, _Player]) -> Iterator[tuple[int, tuple[int, int]]]:
    """Each game once, round by round, as its line, its round and one player's number."""
    for round_ in range(max((len(player.games) for player in players.values()), default=0)):
        for number, player in players.items():
            if round_ < len(player.games) and (opponent := player.games[round_].opponent):
                has_both_lines = _other_side(players, number, round_) is not None
                if number <= opponent if has_both_lines else player.games[round_].result in _LEADS:
                    yield player.line, (round_, number)


def _days(lines: list[str], collector: Collector) -> list[date | None]:
    """The date of each round: its own from line 132, or else that of the round before, or of the start (042)."""
    tagged = {text[:3]: (line, text) for line, text in enumerate(lines, 1) if text[:3] in ("042", "052", "132")}
    bounds = {
        tag: (text[3:].strip(), line) for tag, (line, text) in tagged.items() if tag != "132" and text[3:].strip()
    }
    start = None
    if "042" in bounds:
        order = date_order(dict(bounds.values()), collector.options, collector.sheet.signature)
        try:
            start = Calendar(order).read(bounds["042"][0])
        except UserError as error:
            raise UserError(_("Line {line}: {problem}", line=bounds["042"][1], problem=error.text)) from None
    start = start and date(start.year, start.month, start.day)
    written = [*islice(_blocks(tagged.get("132", (0, ""))[1]), MAX_ROUNDS)]
    days, day = [], start
    for block in written + [""] * (MAX_ROUNDS - len(written)):
        # The standard puts the year first, and some programs the day.
        found = numbers_in(block.strip())
        readings = (day_of(found, order) for order in (DateOrder.YMD, DateOrder.DMY)) if found else ()
        fitting = [
            each for each in readings if each and (not start or timedelta() <= each - start <= LONGEST_TOURNAMENT)
        ]
        days.append(day := (min(fitting) if start else fitting[0]) if fitting else day)
    return days
