"""What a page is, and the parameters that pages share."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple, TypeVar

from fastapi import Path, Query

from bot.core.records import Season
from bot.drawing import Heading, Stat
from bot.drawing.picture import Picture
from bot.features.leagues import LeagueSeason
from bot.i18n import Text
from bot.web.visits import not_found

ROWS = 50
MAX_ID = 2**62

Id = Annotated[int, Path(ge=1, le=MAX_ID)]
Number = Annotated[int | None, Query(ge=1, le=MAX_ID)]
PageNumber = Annotated[int, Query(ge=1, le=MAX_ID)]
Rows = Annotated[int, Query(ge=1, le=ROWS)]
AnySeason = TypeVar("AnySeason", Season, LeagueSeason)


class Link(NamedTuple):
    label: Text | str
    path: str
    """Under the site's address."""
    query: Mapping[str, object] = {}


@dataclass(frozen=True, slots=True)
class Page:
    template: str
    heading: Heading
    values: Mapping[str, object]
    highlights: Sequence[Stat] = ()
    """What a link preview shows under the heading."""
    tabs: Sequence[Link] = ()
    picture: Picture | None = None
    """Its table as the bot draws it."""


class Route(NamedTuple):
    path: str
    build: Callable[..., Awaitable[Page]]
    """Takes a `Visiting` and the address's parameters, as any FastAPI dependency does."""
    has_table: bool = False
    """Then its template has a block `table` to embed, and its page has a picture."""


def by_number(seasons: Sequence[AnySeason], number: int | None) -> AnySeason:
    """With no number, the running one."""
    for season in reversed(seasons):
        if number in (None, season.number):
            return season
    raise not_found()
