"""What stacks are worth in prize money: the Independent Chip Model (Malmuth–Harville), and splits by chips."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import comb, isfinite

from bot.errors import UserError
from bot.i18n import _

MAX_PLAYERS = 100
MAX_FULLY_PAID = 18
QUICK_PLAYERS = 10
"""Up to this many take a few milliseconds, whatever the prizes."""
_MAX_STEPS = MAX_FULLY_PAID << MAX_FULLY_PAID - 1


@dataclass(frozen=True, slots=True)
class Share:
    """One player's side of a deal."""

    stack: float
    chips: float
    """As a fraction of all chips."""
    icm: float
    by_chips: float
    chip_chop: float
    """The lowest prize left, and the rest by chips."""


def icm(stacks: Sequence[float], payouts: Sequence[float]) -> list[float]:
    """Each stack's expected prize. Prizes for more places than there are players are taken as paid already."""
    require_computable(stacks, payouts)
    alive = [stack for stack in stacks if stack]
    values = stack_values(alive, payouts)
    if busted := len(stacks) - len(alive):
        values[0] = sum(payouts[len(alive) : len(stacks)]) / busted
    return [values[stack] for stack in stacks]


def deal(stacks: Sequence[float], payouts: Sequence[float]) -> list[Share]:
    values = icm(stacks, payouts)
    pool, total = sum(payouts[: len(stacks)]), sum(stacks)
    floor = payouts[len(stacks) - 1] if len(payouts) >= len(stacks) else 0
    above_floor = pool - floor * len(stacks)
    return [
        Share(stack, stack / total, value, pool * stack / total, floor + above_floor * stack / total)
        for stack, value in zip(stacks, values, strict=True)
    ]


def max_paid_places(players: int) -> int:
    steps = accumulate(comb(players, placed) * (players - placed) for placed in range(players))
    return sum(total <= _MAX_STEPS for total in steps)


def require_computable(stacks: Sequence[float], payouts: Sequence[float]) -> None:
    if not 1 <= len(stacks) <= MAX_PLAYERS:
        raise UserError(
            _("ICM takes up to {limit} stacks, and there are {count}.", limit=MAX_PLAYERS, count=len(stacks))
        )
    if not all(isfinite(amount) and amount >= 0 for amount in (*stacks, *payouts)) or not any(stacks):
        raise UserError(_("Stacks and prizes cannot be negative, and someone must have chips."))
    if len(stacks) > MAX_FULLY_PAID and len(payouts) > (limit := max_paid_places(len(stacks))):
        raise UserError(
            _(
                "That is too large for exact ICM. With this many players ({players}) the limit on paid places "
                "is {limit}; up to {full} players can all be paid.",
                players=len(stacks),
                limit=limit,
                full=MAX_FULLY_PAID,
            )
        )


def stack_values(stacks: Sequence[float], payouts: Sequence[float]) -> dict[float, float]:
    """The ICM value of each size of stack; all must be above zero.

    Hands out one place at a time, keeping the chance of each set of players being still unplaced. Equal stacks
    are interchangeable, so a set is how many of each size are left, packed into one integer.
    """
    copies = Counter(stacks)
    sizes = []
    everyone = shift = 0
    for stack, count in copies.items():
        sizes.append((stack, shift, (1 << count.bit_length()) - 1))
        everyone |= count << shift
        shift += count.bit_length()

    won = dict.fromkeys(copies, 0.0)
    chances = {everyone: 1.0}
    for prize in payouts[: len(stacks)]:
        following: defaultdict[int, float] = defaultdict(float)
        for unplaced, chance in chances.items():
            rivals = [
                (stack, stack * left, shift) for stack, shift, mask in sizes if (left := unplaced >> shift & mask)
            ]
            per_chip = chance / sum([rival[1] for rival in rivals])
            for stack, chips, shift in rivals:
                takes_place = per_chip * chips
                won[stack] += takes_place * prize
                following[unplaced - (1 << shift)] += takes_place
        chances = following
    return {stack: total / copies[stack] for stack, total in won.items()}
