"""Refuses wheels that cannot stop, have no finite value, or cannot be spun for real."""

import math

import numpy as np

from bot.errors import UserError
from bot.i18n import Text, _, _n
from bot.scoring.wheel.chain import loop_sums, transitions
from bot.scoring.wheel.model import Prize, Wheel, fault, sector_place, stage_place

MAX_MEAN_TURNS = 100
MAX_MEAN_FREE_SPINS = 3000
MAX_TOKENS = 10_000
MIN_BET = 0.0001
MAX_BET = 1_000_000_000


def check_bet(bet: float) -> None:
    if not MIN_BET <= bet <= MAX_BET:
        raise UserError(_("The bet must be from {least} to {most:,}.", least=MIN_BET, most=MAX_BET))


def playable(wheel: Wheel, tokens: int) -> Wheel:
    """The wheel with the weights that `tokens` give it, if it is sound with them."""
    if not 0 <= tokens <= MAX_TOKENS:
        raise UserError(_("The number of tokens must be from 0 to {most:,}.", most=MAX_TOKENS))
    weighted = wheel.with_tokens(tokens)
    try:
        _check_weights(weighted)
        _check_loops(weighted)
        _check_length(weighted)
    except UserError as error:
        if not (tokens and wheel.uses_tokens):
            raise
        raise fault(_n("With {n} token", "With {n} tokens", tokens), error.text) from None
    return weighted


def check_defined(wheel: Wheel) -> None:
    """A real spin needs every outcome, and an average does not say what to pay."""
    for stage, sector in wheel.sectors():
        if sector.prize.mean_only:
            cause = _("only its average is known, so the wheel cannot be spun. Give it a payout table.")
            raise fault(sector_place(stage, sector.name), cause)


def _check_weights(wheel: Wheel) -> None:
    for stage, sectors in wheel.stages.items():
        if not any(sector.weight for sector in sectors):
            cause = _(
                "every weight is 0, starting with “{name}”. Give a sector a weight above 0.", name=sectors[0].name
            )
            raise fault(stage_place(stage), cause)


def _check_loops(wheel: Wheel) -> None:
    """Of every stage, because a sector of weight 0 is still appraised with all that follows it."""
    stages = [*wheel.stages]
    for stage in stages:
        onward = wheel.reachable(stage)
        if all(sector.next is not None for later in onward for _chance, sector in wheel.odds(later)):
            cause = _("it is part of an endless loop. Add a sector on which the wheel can stop.")
            raise fault(_worst_loop(wheel, onward, power=0), cause)

    ones = np.ones(len(stages))
    turns = loop_sums(transitions(wheel, stages, 0), ones)
    if turns is None or round(turns.max(), 6) > MAX_MEAN_TURNS:
        cause = _("its loop averages more than {limit} turns a spin. Lower its weight.", limit=MAX_MEAN_TURNS)
        raise fault(_worst_loop(wheel, stages, power=0), cause)

    unlimited = math.isinf(wheel.max_win) and math.isinf(wheel.max_multiplier)
    if unlimited and loop_sums(transitions(wheel, stages, 1), ones) is None:
        cause = _(
            "its multiplier grows faster than its loop ends, so the wheel's value is unbounded. "
            "Lower its weight or multiplier, or set a max win."
        )
        raise fault(_worst_loop(wheel, stages, power=1), cause)


def _check_length(wheel: Wheel) -> None:
    stages = [*wheel.stages]
    own = [sum(chance * _free_spins(sector.prize) for chance, sector in wheel.odds(stage)) for stage in stages]
    played = loop_sums(transitions(wheel, stages, 0), np.array(own))
    if played is None or played.max() > MAX_MEAN_FREE_SPINS:
        stage, sector = max(wheel.sectors(), key=lambda pair: _free_spins(pair[1].prize))
        cause = _("with all its turns, a spin averages more than {limit:,} free spins.", limit=MAX_MEAN_FREE_SPINS)
        raise fault(sector_place(stage, sector.name), cause)


def _free_spins(prize: Prize) -> float:
    """On average, with the longest option of each pack."""
    packs = (max(_free_spins(option.prize) for option in pack) for pack in (prize.mystery, prize.choice) if pack)
    return sum(packs) + (prize.free_spins.mean_count if prize.free_spins else 0.0)


def _worst_loop(wheel: Wheel, stages: list[str], power: int) -> Text:
    """The sector that does most to keep a loop going."""
    _gain, stage, name = max(
        (chance * sector.next_multiplier**power, stage, sector.name)
        for stage in stages
        for chance, sector in wheel.odds(stage)
        if stage in wheel.reachable(sector.next)
    )
    return sector_place(stage, name)
