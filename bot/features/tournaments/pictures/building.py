"""Turns a tournament's view into its pictures."""

from dataclasses import replace

from bot.drawing import Entry, Heading, theme
from bot.drawing.picture import Picture
from bot.features.seasons.model import Medallist, Podium
from bot.features.seasons.pictures.podium import PodiumPicture
from bot.features.tournaments.layout import BracketSection
from bot.features.tournaments.pictures.bracket import BracketPicture, Spot
from bot.features.tournaments.pictures.games import GameBox, Side
from bot.features.tournaments.pictures.rounds import RoundPicture
from bot.features.tournaments.pictures.standings import number, standings_picture
from bot.features.tournaments.pictures.table import Line, TablePicture
from bot.features.tournaments.sections import PAGE, RoundSection, current_section, sections
from bot.features.tournaments.views import STATUS_LABELS, TournamentView
from bot.i18n import Text, _, _n, _p, join, raw
from bot.scoring.tournaments import Game, Stage, Status

FAVOURITES = 10


def section_picture(
    language: str, view: TournamentView, index: int | None = None, highlight: int | None = None
) -> Picture:
    """Without an index, where the play is. One past the end is the last. Before the start it lists the entrants."""
    if not view.draw or not (found := sections(view.draw)):
        return _entrants(language, view, highlight)
    section = found[current_section(view.draw) if index is None else min(index, len(found) - 1)]
    heading = heading_of(view, section.title)
    if isinstance(section, BracketSection):
        spots = tuple(Spot(game_box(view, game, highlight), column, row) for game, column, row in section.cells)
        links = tuple((section.cells.index(start), section.cells.index(end)) for start, end in section.links)
        return BracketPicture(language, heading, spots, links, _footer(view, section.games))
    if isinstance(section, RoundSection):
        byes = [Side(view.names[each], each, highlight=each == highlight) for each in section.byes]
        boxes = [game_box(view, game, highlight) for game in section.games]
        boxes += [GameBox(_p("bracket", "Bye"), (side,)) for side in byes]
        return RoundPicture(language, heading, tuple(boxes), _footer(view, [*section.games]))
    playing = [game.round for game in view.draw.games if game.status is Status.READY]
    if playing and playing[-1].stage in (Stage.SWISS, Stage.LOBBY):
        progress = _p("round", "Round {number} of {rounds}", number=playing[-1].number, rounds=playing[-1].of)
        heading = heading_of(view, join(" · ", [section.title, progress]))
    table = standings_picture(language, heading, view.plan, view.draw, section, view.names, highlight)
    return replace(table, names_label=view.names_label)


def chances_picture(language: str, view: TournamentView, highlight: int | None = None) -> TablePicture:
    """The favourites, and the highlighted entrant wherever they stand."""
    out = {place.entrant for place in view.draw.places if place.out and place.rank > 1} if view.draw else set()
    order = sorted((entrant for entrant in view.chances if entrant not in out), key=lambda each: -view.chances[each])
    lines = [
        Line(
            Entry(rank, view.names[entrant], highlight=entrant == highlight),
            _percentage(view.chances[entrant]),
            share=view.chances[entrant] / (view.chances[order[0]] or 1),
        )
        for rank, entrant in enumerate(order, 1)
        if rank <= FAVOURITES or entrant == highlight
    ]
    heading = Heading(_("Chances of the title"), view.name, _("From the ratings and the results so far"), theme.VIOLET)
    footer = _more(len(order) - len(lines))
    return TablePicture(language, heading, tuple(lines), _("Chance"), footer=footer, names_label=view.names_label)


def podium_picture(language: str, view: TournamentView) -> PodiumPicture:
    assert view.draw
    tables = () if view.draw.qualified else view.draw.tables
    points = {row.entrant: _points(row.points) for table in tables for row in table.rows}
    medallists = tuple(
        Medallist(place.rank, view.names[place.entrant], points.get(place.entrant))
        for place in view.draw.places
        if place.rank in theme.PODIUM
    )
    podium = Podium(view.name, join(" · ", [view.plan.format.label, _field(view)]), medallists)
    return PodiumPicture(language, podium, _("Tournament podium"))


def _points(points: float) -> Text:
    return _p("bracket", "1 pt") if points == 1 else _p("bracket", "{points} pts", points=number(points))


def _field(view: TournamentView) -> Text:
    return _n("{n} entrant", "{n} entrants", len(view.names))


def _more(count: int) -> Text | None:
    return _("and {count} more", count=count) if count > 0 else None


def _percentage(chance: float) -> Text:
    if chance < 0.005:
        return raw("<{chance:.0%}", chance=0.01)
    return raw(">{chance:.0%}", chance=0.99) if 0.995 <= chance < 1 else raw("{chance:.0%}", chance=chance)


def heading_of(view: TournamentView, title: Text | None) -> Heading:
    kind = join(" · ", [view.plan.format.label, STATUS_LABELS[view.status]])
    return Heading(
        kind, view.name, title or _field(view), theme.GOLD if view.draw and view.draw.finished else theme.ACCENT
    )


def _entrants(language: str, view: TournamentView, highlight: int | None) -> TablePicture:
    lines = tuple(Line(Entry(None, view.names[each], highlight=each == highlight)) for each in view.entrants[:PAGE])
    footer = _more(len(view.names) - PAGE)
    return TablePicture(language, heading_of(view, None), lines, footer=footer, names_label=view.names_label)


def _footer(view: TournamentView, games: list[Game]) -> Text | None:
    if view.draw and (champion := view.draw.champion) is not None:
        return _p("bracket", "Champion: {name}", name=view.names[champion])
    ready = _("Outlined games are ready to play") if any(game.status is Status.READY for game in games) else None
    return join(" · ", [ready, _("FF is a forfeit") if any(game.forfeited for game in games) else None])


def game_box(view: TournamentView, game: Game, highlight: int | None) -> GameBox:
    stage, label = game.round.stage, game.round.label
    sides = [_side(view, game, at, highlight) for at in range(len(game.sides))]
    if stage.is_lobby:
        places = game.places or [None] * len(sides)
        sides = [replace(side, number=place, lost=False) for side, place in zip(sides, places, strict=True)]
        sides.sort(key=lambda side: side.number or 0)
    if stage is Stage.LOBBY:
        label = _p("bracket", "Lobby {number}", number=game.index + 1)
    elif stage is Stage.SWISS:
        label = _p("bracket", "Game {number}", number=game.index + 1)
    elif stage in (Stage.WINNERS, Stage.LOSERS) and game.round.number < game.round.of:
        label = _p("bracket", "Round {number}", number=game.round.number)
    # A grand final that was reset crowned nobody.
    is_final = game.round.is_final and view.draw is not None and game.round.overall == view.draw.games[-1].round.overall
    return GameBox(label, tuple(sides), game.status is Status.READY, is_final, stage.is_lobby)


def _side(view: TournamentView, game: Game, at: int, highlight: int | None) -> Side:
    if (entrant := game.sides[at]) is None:
        if (feed := game.feeds[at]) is None or feed.winner:
            return Side(_p("bracket", "To be decided"))
        if game.round.stage is Stage.THIRD_PLACE:
            return Side(_p("bracket", "Semi-final loser"))
        return Side(_p("bracket", "From the winners' bracket"))
    won, lost = entrant == game.winner, bool(game.places and game.places[at] > 1)
    figure = number(game.scores[at]) if game.scores else None
    if game.forfeited and lost:
        figure = _p("forfeit", "FF")
    elif game.places == (1, 1) and not figure:
        figure = raw("½")
    qualified = view.draw.qualified if view.draw and game.round.stage.is_bracket else ()
    seed = qualified.index(entrant) + 1 if qualified else entrant
    return Side(view.names[entrant], seed, figure, won, lost, entrant == highlight)
