"""The API's reads."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query

from bot.core import people
from bot.core.records import Status
from bot.features.ladders import ladders, listing, standings
from bot.features.ladders.model import Sort
from bot.features.leagues import directory, seasons, tables
from bot.features.matches import history, views
from bot.features.tournaments import report
from bot.features.tournaments import views as tournaments
from bot.web.api import shapes
from bot.web.api.access import Asked
from bot.web.api.shapes import MAX_ID, Id, Page
from bot.web.visits import not_found

USUAL_LIMIT, MAX_LIMIT = 100, 500

Json = dict[str, Any]
SeasonNumber = Annotated[int | None, Query(ge=1, le=MAX_ID, description="By default, the running one.")]

router = APIRouter(responses={**shapes.COMMON_PROBLEMS, 304: {"description": "It has the ETag in `If-None-Match`."}})


@dataclass(frozen=True, slots=True)
class Stretch:
    limit: int
    cursor: int | None

    def of(self, everything: Sequence[object]) -> Json:
        return self.of_part(everything[self.part])

    @property
    def part(self) -> slice:
        """With one row more, which tells whether there is a next page."""
        return slice(self.cursor, (self.cursor or 0) + self.limit + 1)

    def of_part(self, rows: Sequence[object]) -> Json:
        return {"items": rows[: self.limit], "next": str(self.part.stop - 1) if len(rows) > self.limit else None}


async def _stretch(
    limit: Annotated[int, Query(ge=1, le=MAX_LIMIT)] = USUAL_LIMIT,
    cursor: Annotated[str | None, Query(pattern="^[0-9]{1,15}$", description="The last page's `next`.")] = None,
) -> Stretch:
    return Stretch(limit, None if cursor is None else int(cursor))


Paged = Annotated[Stretch, Depends(_stretch)]


@router.get("/ladders", response_model=Page[shapes.Ladder])
async def list_ladders(server: Asked, page: Paged) -> Json:
    return page.of(await listing.ladders_of(server.core, server.id))


@router.get("/ladders/{ladder_id}/standings", response_model=Page[shapes.Standing], response_model_exclude_unset=True)
async def ladder_standings(
    server: Asked, ladder_id: Id, page: Paged, season: SeasonNumber = None, sort: Sort | None = None
) -> Json:
    """Best first, and then those who have no rank."""
    ladder = await ladders.get(server.core, server.id, ladder_id)
    numbered = [each for each in await standings.seasons_of(server.core, ladder) if each.number == season]
    if season and not numbered:
        raise not_found()
    rows = await listing.rows(server.core, ladder, sort, season=next(iter(numbered), None), part=page.part)
    return page.of_part([row | {"id": player_id} for player_id, row in rows.items()])


@router.get("/ladders/{ladder_id}/matches")
async def ladder_matches(server: Asked, ladder_id: Id, page: Paged) -> Page[shapes.Match]:
    """Those that count, newest first."""
    ladder = await ladders.get(server.core, server.id, ladder_id)
    found = await history.of_ladder(server.core, ladder, page.limit, before=page.cursor)
    return Page(items=[*map(shapes.Match.of, found.views)], next=str(found.next) if found.next else None)


@router.get("/matches/{number}")
async def get_match(server: Asked, number: Id) -> shapes.Match:
    """One that counts or was voided. A report that is still open is not public."""
    view = await views.show(server.core, server.id, number)
    if view.match.status not in (Status.CONFIRMED, Status.VOID):
        raise not_found()
    return shapes.Match.of(view)


@router.get("/players/{player_id}", response_model=shapes.Profile, response_model_exclude_unset=True)
async def get_player(server: Asked, player_id: Id) -> Json:
    """Someone who has no result of any kind is unknown."""
    player = people.check_viewable(await people.get(server.core, server.id, player_id), None)
    places = [
        {"id": ladder.id, "name": ladder.name, "standing": row | {"id": player.id}}
        for ladder in await ladders.played_by(server.core, server.id, player.id)
        if (row := (await listing.rows(server.core, ladder, only=player.id)).get(player.id))
    ]
    entered = await directory.latest_seasons(server.core, server.id, player.id)
    if not (places or entered or await history.has_played(server.core, player)):
        raise not_found()
    return {"id": player.id, "name": player.name, "guest": player.is_guest, "ladders": places}


@router.get("/leagues", response_model=Page[shapes.League])
async def list_leagues(server: Asked, page: Paged) -> Json:
    found = await directory.of_guild(server.core, server.id)
    return page.of([{"id": each.id, "name": each.name, "archived": each.archived} for each in found])


@router.get("/leagues/{league_id}/standings", response_model=Page[shapes.LeagueStanding])
async def league_standings(server: Asked, league_id: Id, page: Paged, season: SeasonNumber = None) -> Json:
    league = await directory.get(server.core, server.id, league_id)
    fitting = [each for each in await seasons.of_league(server.core, league) if season in (None, each.number)]
    if not fitting:
        raise not_found()
    table = await tables.get(server.core, league, fitting[-1])
    return page.of([row | {"id": player_id} for player_id, row in table.listing.items()])


@router.get("/tournaments", response_model=Page[shapes.ListedTournament])
async def list_tournaments(server: Asked, page: Paged) -> Json:
    """Those that are on come first, and then the newest."""
    return page.of(
        [
            {"id": each.id, "name": each.name, "format": each.format.value, "status": each.status.value}
            | {"ladder": each.ladder.id, "entrants": each.entrants}
            for each in await tournaments.listing(server.core, server.id)
        ]
    )


@router.get("/tournaments/{tournament_id}", response_model=shapes.Tournament)
async def get_tournament(server: Asked, tournament_id: Id) -> Json:
    view = await tournaments.show(server.core, server.id, tournament_id)
    if view is None:
        raise not_found()
    return report.tournament_json(view)
