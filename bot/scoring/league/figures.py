"""Figures that an event lacks, and figures that can hardly be true."""

from collections.abc import Sequence
from math import fsum

from bot.errors import UserError
from bot.i18n import Text, _, _n
from bot.scoring.formula import Formula
from bot.scoring.league.event import Finish, Terms, event_variables, field_size, player_variables
from bot.scoring.league.points import rounded, shown


class MissingFigureError(UserError):
    def __init__(self, wanted: Sequence[str]) -> None:
        super().__init__(
            _("The formula needs the event's prize pool. Give `prize_pool`, or a `buy_in` to work it out from.")
            if "prize_pool" in wanted
            else _("The formula needs the event's buy-in. Give `buy_in`, as 0 if the event was free.")
        )
        self.args = (wanted,)
        self.wanted = wanted


def missing(formula: Formula, terms: Terms, finishes: Sequence[Finish]) -> tuple[str, ...]:
    """The fields of `Terms` of which the formula needs one. Empty if it has all that it reads."""
    if terms.buy_in is not None or (finishes and all(finish.awarded is not None for finish in finishes)):
        return ()
    is_spending_known = all(finish.spent is not None for finish in finishes)
    if "b" in formula.variables or ("c" in formula.variables and not is_spending_known):
        return ("buy_in",)
    is_pool_known = terms.prize_pool is not None or (is_spending_known and field_size(terms, finishes) == len(finishes))
    return ("buy_in", "prize_pool") if "z" in formula.variables and not is_pool_known else ()


def require_figures(formula: Formula, terms: Terms, finishes: Sequence[Finish]) -> None:
    if wanted := missing(formula, terms, finishes):
        raise MissingFigureError(wanted)


def doubts(terms: Terms, finishes: Sequence[Finish]) -> dict[str, Text]:
    """What does not add up, under a key that changes with the figures."""
    shared, found = event_variables(terms, finishes), {}
    knockouts = rounded(fsum(finish.knockouts for finish in finishes))
    bullets = sum(player_variables(terms, finish)["x"] for finish in finishes) + shared["p"] - len(finishes)
    # Not one fewer: many leagues give the winner their own bounty.
    most = int(max(bullets, shared["n"] + sum(finish.rebuys for finish in finishes)))
    if knockouts > most:
        found[f"knockouts:{knockouts}/{most}"] = _n(
            "The knockouts add up to {knockouts}, but there was only {n:,} entry, rebuys included.",
            "The knockouts add up to {knockouts}, but there were only {n:,} entries, rebuys included.",
            most,
            knockouts=shown(knockouts),
        )
    prizes, pool = rounded(fsum(finish.winnings for finish in finishes)), rounded(shared["z"])
    if prizes > pool and (terms.buy_in or terms.prize_pool is not None):
        found[f"prizes:{prizes}/{pool}"] = _(
            "The prizes add up to {prizes}, but the prize pool is only {pool}.", prizes=shown(prizes), pool=shown(pool)
        )
    return found
