"""Round robins: who is in which group, and who meets whom when."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.scoring.tournaments.draw import Game, Round, Stage, Status, group_name
from bot.scoring.tournaments.history import Referee


def snake(entrants: Sequence[int], count: int) -> list[list[int]]:
    """Deals them out there and back, so that the groups are about as strong as each other."""
    groups: list[list[int]] = [[] for _group in range(count)]
    for position, entrant in enumerate(entrants):
        lap, step = divmod(position, count)
        groups[count - 1 - step if lap % 2 else step].append(entrant)
    return groups


def berger(size: int) -> list[list[tuple[int, int]]]:
    """Each round's pairs, counted from 0, with White first. With an odd size, one sits out each round."""
    last = size - 1 + size % 2
    rounds = []
    for number in range(last):
        pivot = number * (last + 1) // 2 % last
        top = (last, pivot) if number % 2 else (pivot, last)
        rest = [((pivot + step) % last, (pivot - step) % last) for step in range(1, (last + 1) // 2)]
        rounds.append(rest if size % 2 else [top, *rest])
    return rounds


def schedule(size: int, cycles: int) -> list[list[tuple[int, int]]]:
    first = berger(size)
    if cycles == 1:
        return first
    back = [[(black, white) for white, black in pairs] for pairs in first]
    # Swapping the first cycle's last two rounds keeps anyone from having one side three times running.
    return [*first[:-2], *reversed(first[-2:]), *back]


def play_group(group: int, members: Sequence[int], cycles: int, referee: Referee) -> Iterator[Game]:
    rounds = schedule(len(members), cycles)
    busy: set[int] = set()
    open_pairs: set[frozenset[int]] = set()
    for number, pairs in enumerate(rounds, 1):
        round_ = Round(Stage.GROUP, number, len(rounds), number)
        for index, (white, black) in enumerate(pairs):
            sides = members[white], members[black]
            game = referee.duel(Game(f"G{group_name(group)}-{number}.{index + 1}", round_, index, sides, group=group))
            if game.status is Status.READY:
                # A return game waits for the first, so that a report can mean only one of them.
                status = Status.WAITING if frozenset(sides) in open_pairs else Status.READY
                game = replace(game, status=status, queued=not busy.isdisjoint(sides))
                busy.update(sides)
                open_pairs.add(frozenset(sides))
            yield game
