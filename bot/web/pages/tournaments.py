"""Tournaments: the whole bracket and crosstables, each round's games, the entrants and their chances."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from fastapi import Depends, Query

from bot.core.pages import page_of
from bot.drawing import Heading, Stat, theme
from bot.errors import UserError
from bot.features.tournaments import views
from bot.features.tournaments.chances import with_chances
from bot.features.tournaments.layout import whole_brackets
from bot.features.tournaments.pictures import building
from bot.features.tournaments.pictures.games import GameBox
from bot.features.tournaments.pictures.standings import standings_picture
from bot.features.tournaments.sections import TableSection
from bot.features.tournaments.views import STATUS_LABELS, TournamentView
from bot.i18n import _, _n, _p, raw
from bot.scoring.tournaments import Draw, Game, Place, Stage, Status
from bot.scoring.tournaments.draw import group_name
from bot.scoring.tournaments.plan import MAX_ROUNDS
from bot.web.limits import too_many
from bot.web.pages.page import MAX_ID, ROWS, Id, Link, Number, Page, PageNumber, Route
from bot.web.pages.preview import placed
from bot.web.visits import Visiting, not_found

TOURNAMENTS = _p("page", "Tournaments")


class Fixture(NamedTuple):
    box: GameBox
    number: int | None
    """Of the match that settled it."""


async def _shown(visit: Visiting, tournament_id: Id) -> TournamentView:
    if (view := await views.show(visit.core, visit.guild.id, tournament_id)) is None:
        raise not_found()
    return view


Shown = Annotated[TournamentView, Depends(_shown)]


async def listing(visit: Visiting, page: PageNumber = 1) -> Page:
    every = await views.listing(visit.core, visit.guild.id)
    count = _n("{n:,} tournament", "{n:,} tournaments", len(every))
    highlights = [Stat(raw("{name}", name=each.name), STATUS_LABELS[each.status]) for each in every[:ROWS]]
    heading = Heading(TOURNAMENTS, visit.site.title, count)
    return Page("tournaments.html", heading, {"listed": page_of(every, page, ROWS)}, highlights)


async def tournament(visit: Visiting, view: Shown, page: PageNumber = 1, section: Number = None) -> Page:
    """`page` turns its tables. A picture shows one `section`, by default where the play is."""
    language, draw, heading = visit.say.language, view.draw, building.heading_of(view, None)
    picture = building.section_picture(language, view, section and section - 1)
    if draw is None:
        return Page("entrants.html", heading, _entrants(view, page), _highlights(view), picture=picture)
    parts = _tables(draw)
    listed = page_of(parts, page, ROWS // len(parts[0].rows) if parts else 1)
    values = {
        "view": view,
        "podium": _podium(draw),
        "brackets": whole_brackets(draw.games),
        "fixtures": {game.key: _fixture(view, game) for game in draw.games if game.round.stage.is_bracket},
        "listed": listed,
        "tables": [
            (part, standings_picture(language, heading, view.plan, draw, part, view.names, None, MAX_ROUNDS))
            for part in listed.rows
        ],
        "linked": _with_pages(view),
    }
    return Page("tournament.html", heading, values, _highlights(view), _tabs(view), picture)


async def games(view: Shown, asked: Annotated[int | None, Query(alias="round", ge=1, le=MAX_ID)] = None) -> Page:
    """One round's, by default the one that is being played."""
    if not (view.draw and view.draw.games):
        raise not_found()
    every = view.draw.games
    rounds = list(dict.fromkeys(game.round for game in every))
    current = next((game for game in every if game.status is Status.READY), every[-1]).round
    chosen = page_of(rounds, asked, 1).rows[0] if asked else current
    own = [game for game in every if game.round == chosen]
    byes = view.draw.byes.get(chosen.number, ()) if chosen.stage in (Stage.SWISS, Stage.LOBBY) else ()
    values = {
        "rounds": rounds,
        "chosen": chosen,
        "fixtures": [(_group(view.draw, game), _fixture(view, game)) for game in own],
        "byes": [view.names[entrant] for entrant in byes],
    }
    return Page("games.html", building.heading_of(view, chosen.label), values, _highlights(view), _tabs(view))


async def entrants(view: Shown, page: PageNumber = 1) -> Page:
    return Page("entrants.html", building.heading_of(view, None), _entrants(view, page), _highlights(view), _tabs(view))


async def chances(visit: Visiting, tournament_id: Id) -> Page:
    """A page of its own, since working them out can take seconds."""
    try:
        view = await with_chances(visit.core, visit.guild.id, tournament_id)
    except UserError:
        # The workers are busy.
        raise too_many(10) from None
    if view is None:
        raise not_found()
    picture = building.chances_picture(visit.say.language, view)
    leaders = [Stat(raw("{name}", name=line.entry.name), line.figure or "") for line in picture.lines]
    return Page("chances.html", picture.heading, {"shown": picture, "view": view}, leaders, _tabs(view))


def _entrants(view: TournamentView, page: int) -> dict[str, object]:
    places = view.draw.places if view.draw else [Place(entrant, 0) for entrant in view.entrants]
    return {"view": view, "listed": page_of(places, page, ROWS), "linked": _with_pages(view)}


def _with_pages(view: TournamentView) -> set[int]:
    """The entrants whose players are sure to have a page, because they have played."""
    played = (game for game in view.draw.games if game.key in view.numbers) if view.draw else ()
    return {entrant for game in played for entrant in game.entrants}


def _tables(draw: Draw) -> list[TableSection]:
    """With every opponent. Only a table that is longer than a page is cut."""
    return [
        TableSection(
            _p("bracket", "Group {name}", name=group_name(table.group))
            if len(draw.tables) > 1
            else _p("bracket", "Standings"),
            table,
            table.rows[start : start + ROWS],
            table.rows if table.stage is Stage.GROUP else (),
        )
        for table in draw.tables
        for start in range(0, len(table.rows), ROWS)
    ]


def _fixture(view: TournamentView, game: Game) -> Fixture:
    return Fixture(building.game_box(view, game, None), view.numbers.get(game.key))


def _group(draw: Draw, game: Game) -> str | None:
    return group_name(game.group) if game.round.stage is Stage.GROUP and len(draw.tables) > 1 else None


def _podium(draw: Draw) -> Sequence[Place]:
    return [place for place in draw.places if place.rank in theme.PODIUM] if draw.finished else []


def _highlights(view: TournamentView) -> list[Stat]:
    if view.draw is None:
        return [Stat(raw("{name}", name=name), "") for name in view.names.values()]
    if view.draw.finished:
        return [placed(place.rank, view.names[place.entrant], "") for place in _podium(view.draw)]
    every = view.draw.games
    played = raw("{done} / {count}", done=sum(game.status is Status.DONE for game in every), count=len(every))
    ready = next((game.round.label for game in every if game.status is Status.READY), None)
    return [*([Stat(_("Being played"), ready, theme.ACCENT)] if ready else []), Stat(_("Games played"), played)]


def _tabs(view: TournamentView) -> list[Link]:
    if not (view.draw and view.draw.games):
        return []
    first = _p("bracket", "Bracket") if view.plan.format.is_knockout else _p("page", "Table")
    labels = {"": first, "/games": _p("page", "Games"), "/entrants": _p("page", "Entrants")}
    if view.status == "running":
        labels["/chances"] = _p("page", "Chances")
    return [Link(label, f"/tournaments/{view.id}{suffix}") for suffix, label in labels.items()]


PAGES = (
    Route("/tournaments", listing),
    Route("/tournaments/{tournament_id}", tournament, has_table=True),
    Route("/tournaments/{tournament_id}/games", games),
    Route("/tournaments/{tournament_id}/entrants", entrants),
    Route("/tournaments/{tournament_id}/chances", chances),
)
