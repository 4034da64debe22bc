"""What the API sends and takes. Fields may be added, and none is ever removed or renamed."""

from datetime import datetime
from typing import Annotated, Any, Generic, Literal, TypeVar

from fastapi import Path
from pydantic import AfterValidator, AwareDatetime, BaseModel, BeforeValidator, ConfigDict, Field, StrictBool, StrictInt

from bot.core.records import Player, Status
from bot.features.matches.views import MatchView
from bot.features.web.recording import Sent
from bot.scoring.ratings.system import MAX_LOBBY, MAX_TEAM
from bot.text.moments import moment_at
from bot.text.names import MAX_NAME_LENGTH

MAX_ID = 2**53

Item = TypeVar("Item")
Id = Annotated[int, Path(ge=1, le=MAX_ID)]
Format = Literal["single", "double", "round_robin", "swiss", "lobbies"]
Progress = Literal["signup", "running", "finished", "cancelled"]


class Problem(BaseModel):
    error: str


def problems(meanings: dict[int, str]) -> dict[int | str, dict[str, Any]]:
    return {status: {"model": Problem, "description": meaning} for status, meaning in meanings.items()}


COMMON_PROBLEMS = problems(
    {
        401: "The key is missing, unknown or revoked.",
        404: "It is unknown, unpublished, hidden or another server's.",
        422: "The request is not valid, and nothing was written.",
        429: "Too many requests. `Retry-After` says how many seconds to wait.",
    }
)


class Page(BaseModel, Generic[Item]):
    items: list[Item]
    next: str | None = Field(description="The `cursor` of the following page, or null on the last.")


class Named(BaseModel):
    id: int
    name: str


class Ladder(Named):
    kind: str = Field(description="Its rating system.")
    format: Literal["sides", "lobby"]
    archived: bool
    season: int = Field(description="The number of the running one.")


class League(Named):
    archived: bool


class Standing(Named):
    rank: int | None
    rating: float = Field(description="As shown: `earned` less `decay`.")
    earned: float
    decay: float
    matches: int
    wins: int
    losses: int
    draws: int
    deviation: int | None = Field(None, description="Only where the rating system keeps one.")
    figure: float | None = Field(None, description="Only with `sort`: what the table is sorted by.")


class LeagueStanding(Named):
    rank: int | None
    points: float
    events: int


class OnLadder(Named):
    standing: Standing


class Profile(Named):
    guest: bool
    ladders: list[OnLadder]


class ListedTournament(Named):
    format: Format
    status: Progress
    ladder: int
    entrants: int


class Game(BaseModel):
    round: int
    sides: list[list[str]] = Field(description="Names. A side that is not known yet has none.")
    status: Literal["waiting", "ready", "done"]
    winner: int | None = Field(description="An index into `sides`.")
    places: list[int] | None


class Finish(BaseModel):
    rank: int | None
    name: str


class Tournament(BaseModel):
    name: str
    format: Format
    status: Progress
    games: list[Game]
    standings: list[Finish]


class Seat(BaseModel):
    id: int | None = Field(description="Null for a hidden or deleted player.")
    name: str
    character: str | None
    leaver: bool
    before: int | None = Field(description="The shown rating. Null if the match is void, or has a hidden player.")
    after: int | None


class Match(BaseModel):
    number: int
    ladder: int
    status: Literal["confirmed", "void"]
    played_at: datetime
    sides: list[list[str]] = Field(description="Names.")
    places: list[int]
    score: str | None = Field(description="The first side's points first.")
    map: str | None
    strangers: list[int] = Field(description="In a lobby, the places of bots and strangers.")
    players: list[list[Seat]] = Field(description="In the order of `sides`.")

    @classmethod
    def of(cls, view: MatchView) -> "Match":
        match, counts = view.match, view.match.status is Status.CONFIRMED

        def seat(player: Player, character: str | None, is_leaver: bool) -> Seat:
            change = view.changes.get(player.id) if counts else None
            return Seat(
                id=None if player.hidden else player.id,
                name=player.name,
                character=None if player.hidden else character,
                leaver=is_leaver and not player.hidden,
                before=change.before if change else None,
                after=change.after if change else None,
            )

        return cls(
            number=match.number,
            ladder=match.ladder_id,
            status="confirmed" if counts else "void",
            played_at=moment_at(match.played_at),
            sides=[[each.player.name for each in side] for side in match.sides],
            places=[side[0].place for side in match.sides],
            score=match.score,
            map=match.map,
            strangers=list(match.strangers),
            players=[[seat(each.player, each.character, each.is_leaver) for each in side] for side in match.sides],
        )


def _as_text(value: object) -> object:
    return str(value) if type(value) is int else value


def _storable(text: str) -> str:
    """JSON can spell half of a surrogate pair, which UTF-8 cannot."""
    text.encode()
    return text


Words = Annotated[str, Field(min_length=1, max_length=MAX_NAME_LENGTH), AfterValidator(_storable)]
Who = Annotated[Words, BeforeValidator(_as_text, json_schema_input_type=Words | int)]
Place = Annotated[StrictInt, Field(ge=1, le=MAX_LOBBY)]


class NewMatch(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        json_schema_extra={"examples": [{"sides": [["Otter"], ["Marten"]], "places": [1, 2], "score": "3-1"}]},
    )

    sides: list[Annotated[list[Who], Field(min_length=1, max_length=MAX_TEAM)]] = Field(
        min_length=2, max_length=MAX_LOBBY, description="Names or Discord ids. In a lobby, each player is a side."
    )
    places: list[Place] | None = Field(
        None, min_length=2, max_length=MAX_LOBBY, description="Equal places are a draw. By default, the sides' order."
    )
    score: Words | None = Field(None, description="The first side's points first.")
    guests: StrictBool = Field(False, description="Add an unknown name as a guest.")
    played_at: AwareDatetime | None = Field(None, description="In the running season. By default, now.")
    map: Words | None = None
    characters: dict[Words, Words] = Field({}, max_length=MAX_LOBBY, description="By player, as named in `sides`.")
    leavers: list[Who] = Field([], max_length=MAX_LOBBY, description="In a lobby, as named in `sides`.")
    scheduled: StrictBool | None = Field(None, description="Whether it is the open game that it resembles.")
    reported: StrictBool | None = Field(
        None, description="`false` keeps it apart from a like match entered in Discord."
    )

    def sent(self) -> Sent:
        played_at = int(self.played_at.timestamp()) if self.played_at else None
        return Sent(**self.model_dump(exclude={"played_at"}), played_at=played_at)
