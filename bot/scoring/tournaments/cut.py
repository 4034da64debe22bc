"""Who goes on from the tables, and how they are seeded."""

from collections import defaultdict
from collections.abc import Sequence

from bot.scoring.tournaments import wiring
from bot.scoring.tournaments.draw import Row, Table


def across_tables(tables: Sequence[Table], entrants: Sequence[int]) -> list[Row]:
    """Every group's winner, then every runner-up. Groups can differ in size, so they compare by the game."""
    seeds = {entrant: seed for seed, entrant in enumerate(entrants)}

    def merit(row: Row) -> tuple[float, ...]:
        games = row.wins + row.draws + row.losses or 1
        margin = row.tie_breaks.get("score_difference", 0)
        return row.withdrawn, row.rank, -row.points / games, -margin / games, seeds[row.entrant]

    return sorted((row for table in tables for row in table.rows), key=merit)


def kept_apart(qualified: Sequence[Row], tables: Sequence[Table]) -> list[int]:
    """Swaps the seeds of those with the same place in their groups, so that group-mates meet again late."""
    if len(tables) == 1:
        return [row.entrant for row in qualified]
    rounds = wiring.depth(len(qualified))
    lines = {seed: line for line, seed in enumerate(wiring.seed_order(rounds))}
    group_of = {row.entrant: table.group for table in tables for row in table.rows}
    seeds = {row.entrant: seed for seed, row in enumerate(qualified)}
    groups: dict[int, list[int]] = defaultdict(list)
    tiers: dict[int, list[int]] = defaultdict(list)
    for row in qualified:
        groups[group_of[row.entrant]].append(row.entrant)
        tiers[row.rank].append(row.entrant)

    def crowding(entrant: int, seed: int) -> int:
        """A meeting one round earlier outweighs any number of later ones."""
        mates = (mate for mate in groups[group_of[entrant]] if mate != entrant)
        return sum((1 << 10 * (rounds - (lines[seed] ^ lines[seeds[mate]]).bit_length())) - 1 for mate in mates)

    def swap(one: int, tier: list[int]) -> bool:
        if now := crowding(one, seeds[one]):
            for other in sorted(tier, key=lambda each: abs(seeds[each] - seeds[one])):
                if crowding(one, seeds[other]) + crowding(other, seeds[one]) < now + crowding(other, seeds[other]):
                    seeds[one], seeds[other] = seeds[other], seeds[one]
                    return True
        return False

    while sum(swap(entrant, tier) for rank, tier in tiers.items() if rank > 1 for entrant in tier):
        pass
    return sorted(seeds, key=seeds.__getitem__)
