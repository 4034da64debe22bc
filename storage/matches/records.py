"""A match as it is stored."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, fields
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from storage.ledger import Position
from storage.players import Player

Sides = Sequence[tuple[Sequence[int], int]]
"""Each side's player ids, and its place."""


class Status(StrEnum):
    PENDING = "pending"
    DISPUTED = "disputed"
    REFERRED = "referred"
    """Waiting for a moderator, though nobody disputes it."""
    CONFIRMED = "confirmed"
    WITHDRAWN = "withdrawn"
    EXPIRED = "expired"
    VOID = "void"


class Referral(StrEnum):
    """Why a report is with the moderators, if not because its reporter asked or too few members played."""

    UNSEEN = "unseen"
    """It names someone who cannot view its channel."""
    BANNED = "banned"
    RETURNED = "returned"
    """It is the first match of someone who deleted their data lately."""
    STRANGERS = "strangers"
    """It has no more members than strangers."""


class Quorum(StrEnum):
    """Who has to confirm a match of two sides, if one opponent is not enough."""

    MAJORITY = "majority"
    CAPTAINS = "captains"
    """They are its `required` participants."""


class Notice(StrEnum):
    """What a report's players were last pinged about."""

    REQUEST = "request"
    LAPSE = "lapse"
    COUNTED = "counted"
    VOID = "void"


HELD = (Status.DISPUTED, Status.REFERRED)
"""For a moderator."""
OPEN = (Status.PENDING, *HELD)


@dataclass(frozen=True, slots=True)
class Participant:
    player: Player
    side: int
    place: int
    confirmed: bool = False
    required: bool = False
    """The report needs this player's confirmation, or a moderator's."""
    objects: bool = False
    """This player disputes the match though it counts."""
    first_place: int | None = None
    """In the report that another player corrected."""
    character: str | None = None
    is_leaver: bool = False
    was_leaver: bool = False
    """In the report that another player corrected."""


@dataclass(frozen=True, slots=True)
class Match:
    id: int
    guild_id: int
    ladder_id: int
    number: int
    played_at: int
    seq: int
    score: str | None
    reported_at: int
    reporter_id: int | None
    remind_at: int | None
    expires_at: int | None
    decider_id: int | None
    """Who gave the match its present status."""
    reason: str | None
    channel_id: int | None
    card_id: int | None
    card_digest: int | None
    ping_id: int | None
    alert_channel_id: int | None
    alert_id: int | None
    closes_at: int | None
    """The end of the week in which an expired report can be confirmed, or a counted one disputed."""
    revision: int
    """How many times its players have changed its result."""
    revised_at: int | None
    first_reporter_id: int | None
    """Whose report its present reporter corrected."""
    first_score: str | None
    quorum: str | None
    """A `Quorum`."""
    map: str | None
    is_unrated: bool
    """It settles its game, and is no part of the ledger."""
    strangers: tuple[int, ...]
    """In a lobby, the places of the seats that were nobody's."""
    first_strangers: tuple[int, ...]
    referral: Referral | None
    notice: Notice | None
    status: Status
    participants: tuple[Participant, ...]

    @property
    def position(self) -> Position:
        return self.played_at, self.seq

    @property
    def is_corrected(self) -> bool:
        return self.first_reporter_id is not None

    @property
    def is_contested(self) -> bool:
        """It counts, and is disputed."""
        return any(participant.objects for participant in self.participants)

    @property
    def is_held(self) -> bool:
        """It is waiting for a moderator."""
        return self.status in HELD or self.is_contested

    @property
    def sides(self) -> list[list[Participant]]:
        return [list(side) for _index, side in groupby(self.participants, lambda participant: participant.side)]


class NewMatch(NamedTuple):
    played_at: int
    sides: Sides
    score: str | None = None
    strangers: tuple[int, ...] = ()
    leavers: frozenset[int] = frozenset()


def read_places(stored: str | None) -> tuple[int, ...]:
    return tuple(json.loads(stored)) if stored else ()


def stored_places(places: Sequence[int]) -> str | None:
    return json.dumps(places) if places else None


SCALARS = [field.name for field in fields(Match)][:-1]
