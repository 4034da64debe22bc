"""What becomes of a sheet's own points when its event is corrected."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import TypeVar

from bot.scoring.league.event import Finish

Who = TypeVar("Who", bound=Hashable)


def carried(old: Mapping[Who, Finish], new: Mapping[Who, Finish], scale: float = 1) -> dict[Who, Finish]:
    """Points go with their figures, so two who swap places swap points. New figures are left to the formula."""
    by_figures = {replace(finish, awarded=None): finish.awarded for finish in old.values()}

    def kept(player: Who, figures: Finish) -> Finish:
        is_unchanged = player in old and replace(old[player], awarded=None) == figures
        points = old[player].awarded if is_unchanged else by_figures.get(figures)
        return replace(figures, awarded=points and points * scale)

    return {player: kept(player, replace(finish, awarded=None)) for player, finish in new.items()}
