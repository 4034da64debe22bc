"""Everything about a ladder that its moderators can change."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any


class Kind(StrEnum):
    ELO = "elo"
    AUTOCHESS = "autochess"


@dataclass(frozen=True, slots=True)
class Rules:
    """A ladder stores only what was changed, so a new default here would rewrite its history."""

    kind: Kind = Kind.ELO
    start: int = 1500
    # Elo
    k_new: float = 96.0
    k_settled: float = 32.0
    k_matches: int = 20
    scale: float = 400.0
    margin: bool = False
    # Auto Chess
    gap_factor: float = 0.1725
    place_values: tuple[int, ...] = (127, 102, 77, 51, -51, -77, -102, -127)
    guarantee: int = 15
    rank_offset: int = 0
    # Decay
    decay: bool = True
    decay_after_days: int = 30
    decay_per_day: float = 1
    decay_cap: int = 100
    decay_lift_matches: int = 3
    # The board
    provisional_matches: int = 5
    min_matches: int = 1
    max_idle_days: int = 365
    # Confirmation
    reminder_hours: int = 24
    expiry_hours: int = 48
    auto_confirm: bool = False
    backdate_days: int = 7
    max_open_reports: int = 10

    def changed(self, settings: Mapping[str, Any]) -> "Rules":
        frozen: dict[str, Any] = {name: tuple(v) if isinstance(v, list) else v for name, v in settings.items()}
        return replace(self, **frozen)


DEFAULT_RULES = {Kind.ELO: Rules(), Kind.AUTOCHESS: Rules(Kind.AUTOCHESS, start=800, decay=False)}
