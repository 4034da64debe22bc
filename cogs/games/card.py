"""A game's card, from its teams to how it ended."""

from collections.abc import Iterable, Sequence
from math import ceil

from bot.chat import Card, Colour, Field
from bot.chat.wording import short
from bot.core.games import is_for_lobbies, knockout
from bot.core.records import Player, Status
from bot.features.games import Answer, Game, Phase
from bot.features.games.figures import Lineup, Rated
from bot.features.games.views import GameView
from bot.features.ladders.model import signed
from bot.features.matches.seating import is_outnumbered
from bot.features.matches.stating import A_STRANGER, LEFT
from bot.features.matches.views import MatchView
from bot.i18n import Ago, Text, _, join, lines, raw
from bot.text.moments import moment_at

NAME_ROOM = 32
MARKS = ("🔵", "🟠")
CROWN = "👑"
# Sixteen of these lines have to fit in one field.
_NAME_ROOM_IN_LARGE_TEAMS = 24


def game_card(view: GameView, name: Text, note: Text | None = None) -> Card:
    """Of a game that is on or over. Its owner gives its `name`, and a `note` on who confirms it or on its ending."""
    game, lineups = view.game, view.lineups
    if game.phase is not Phase.PLAYING:
        return Card(name, lines(_ending(view), note), colour=Colour.WAITING if view.takes_answers else Colour.MUTED)
    title = _("Game on: {name}", name=name)
    when = Ago(moment_at(game.deadline)) if game.deadline else None
    closing = _("With no result, this game closes {when}.", when=when) if when else None
    if view.awaits_confirmation:
        wanted = lines(_who_confirms(game), note, closing)
        order = lines(*(placed_name(*each) for each in view.order))
        return Card(
            _("Finished: {name}", name=name), order, [Field(_("Is this the order?"), wanted)], None, Colour.WAITING
        )
    if is_for_lobbies(game.ladder):
        return _lobby_card(view, title, closing)
    fields = team_fields(game, lineups)
    how = note or _("One of you reports it here, and the other side confirms.")
    fields.append(Field(_("Who won?"), lines(how, closing)))
    return Card(title, _map_line(game), fields, stakes_key(lineups), Colour.GOOD)


def team_fields(game: Game, lineups: Sequence[Lineup]) -> list[Field]:
    return [_team(game, side, team) for side, team in enumerate(lineups)]


def stakes_key(lineups: Sequence[Lineup]) -> Text | None:
    return _("In brackets: the points for a win and for a loss.") if lineups[0].odds else None


def side_names(game: Game) -> list[Text]:
    if game.team_names:
        return [raw("{name}", name=short(name, NAME_ROOM)) for name in game.team_names]
    if len(game.seats) == 2:
        return [raw("{name}", name=short(player.label, NAME_ROOM)) for [player] in game.teams]
    return [_("Blue team"), _("Orange team")]


def bold_name(player: Player) -> Text:
    return raw("**{name}**", name=short(player.label, NAME_ROOM))


def bold_names(players: Sequence[Player]) -> Text:
    return join(", ", map(bold_name, players))


def plain_name(player: Player | None) -> Text:
    return raw("{name}", name=short(player.label, NAME_ROOM)) if player else A_STRANGER


def seat_name(player: Player | None, is_leaver: bool = False) -> Text:
    return join(" ", [bold_name(player), LEFT if is_leaver else None]) if player else raw("*{name}*", name=A_STRANGER)


def placed_name(place: int, player: Player | None, is_leaver: bool) -> Text:
    return raw("`{place}` {name}", place=place, name=seat_name(player, is_leaver))


def _who_confirms(game: Game) -> Text:
    if not game.strangers:
        return _("It counts once half of you press **Confirm**.")
    members = sum(not seat.player.is_guest for seat in game.seats)
    if is_outnumbered(members, len(game.strangers)):
        return _("**Confirm** sends it to a moderator, since it has no more members than bots and strangers.")
    return _("It counts once {n} of you press **Confirm**.", n=ceil((members + len(game.strangers)) / 2))


def rated_name(rated: Rated) -> Text:
    player, rating, rank = rated
    figures = None if rating is None else join(" · ", [rating, rank.label if rank else None])
    return join(" ", [bold_name(player), figures])


def _lobby_card(view: GameView, title: Text, closing: Text | None) -> Card:
    [lobby], out = view.lineups, {each.player.id for each in view.order if each.player}
    strangers = len(view.game.strangers) - (len(view.order) - len(out))
    body = lines(
        _map_line(view.game),
        *(rated_name(each) for each in lobby.players if each.player.id not in out),
        *[seat_name(None)] * strangers,
        *(join(" ", [placed_name(*each), _("· left") if each.is_leaver else _("· out")]) for each in view.order),
    )
    wanted = lines(
        _(
            "Press **I'm out** to finish in place {place}. The last one left wins.",
            place=knockout(view.game).worst_free,
        ),
        _("If you outlasted a stranger, or won, press it too: you are then asked for your place.")
        if strangers
        else None,
        _("For a wrong place, or someone who left without pressing, use **Change places**.") if out else None,
        closing,
    )
    average = None if lobby.average is None else _("Lobby average: {rating}", rating=lobby.average)
    return Card(title, body, [Field(_("Knocked out?"), wanted)], average, Colour.GOOD)


def _map_line(game: Game) -> Text | None:
    return _("🗺️ Map: **{name}**", name=game.map) if game.map else None


def _with_roles(game: Game, team: Lineup, rows: Iterable[Text]) -> list[Text]:
    """A captain's crown before each row, and the position after it."""
    seats = {seat.player.id: seat for seat in game.seats}
    return [
        join(" ", [CROWN if seat.is_captain and len(seats) > 2 else None, join(" · ", [row, seat.position])])
        for seat, row in zip((seats[each.player.id] for each in team.players), rows, strict=True)
    ]


def _team(game: Game, side: int, team: Lineup) -> Field:
    name, odds = join(" ", [MARKS[side], side_names(game)[side]]), team.odds
    if odds is None:
        return Field(name, lines(*_with_roles(game, team, map(rated_name, team.players))), inline=True)
    figures = [
        raw(
            "{rating} ({win} / {loss})",
            rating=rating,
            win=signed(odds.wins[player.id]),
            loss=signed(odds.losses[player.id]),
        )
        for player, rating, _rank in team.players
    ]
    chance = _("Chance to win: **{chance:.0%}**", chance=odds.chance)
    if len(figures) == 1:
        return Field(name, lines(figures[0], chance), inline=True)
    room = NAME_ROOM if len(figures) <= 12 else _NAME_ROOM_IN_LARGE_TEAMS
    rows = [
        raw("**{name}** {figures}", name=short(each.player.label, room), figures=own)
        for each, own in zip(team.players, figures, strict=True)
    ]
    average = _("Average: {rating}", rating=team.average)
    return Field(name, lines(*_with_roles(game, team, rows), average, chance), inline=True)


def _ending(view: GameView) -> Text:
    game = view.game
    if game.phase is Phase.UNANSWERED:
        return _("No answer in time from {names}.", names=bold_names(game.answered(None)))
    if game.phase is Phase.DECLINED:
        if declined := game.answered(Answer.OUT):
            return _("{names} cannot play now.", names=bold_names(declined))
        return _("This game can no longer be played.")
    how = {
        Phase.REPORTED: _("Reported as match #{number}.", number=game.match.number if game.match else 0),
        Phase.WITHDRAWN: _("Its report was withdrawn. Report it again with `/match`."),
        Phase.CALLED_OFF: _("Called off. It changes no rating."),
        Phase.ABANDONED: _("No result came in time. If it was played, report it with `/match`."),
    }
    placed = [each.player for each in view.order]
    left = [] if game.phase is Phase.REPORTED and placed else [s.player for s in game.seats if s.player not in placed]
    return lines(
        bold_names(left) if left else None,
        *(placed_name(*each) for each in view.order),
        how[game.phase],
        _wanted_of_report(view.report) if view.report and view.takes_answers else None,
    )


def _wanted_of_report(report: MatchView) -> Text:
    if report.match.status is not Status.PENDING or report.awaited or report.match.strangers:
        return _("It does not count yet: see its card.")
    if report.counts_in_silence:
        return _("It counts once half of you confirm it, or if nobody objects in time.")
    return _("It counts once half of you confirm it, and expires if too few do.")
