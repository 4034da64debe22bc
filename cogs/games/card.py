"""A game's card, from its teams to how it ended."""

from collections.abc import Sequence

from bot.chat import Card, Colour, Field
from bot.chat.wording import short
from bot.core.games import is_for_lobbies
from bot.core.records import Player
from bot.features.games import Answer, Game, Phase
from bot.features.games.figures import Lineup, Rated
from bot.features.games.views import GameView
from bot.features.ladders.model import signed
from bot.i18n import Ago, Text, _, join, lines, raw
from bot.text.moments import moment_at

NAME_ROOM = 32
MARKS = ("🔵", "🟠")
# Sixteen of these lines have to fit in one field.
_NAME_ROOM_IN_LARGE_TEAMS = 24


def game_card(view: GameView, name: Text, note: Text | None = None) -> Card:
    """Of a game that is on or over. Its owner gives its `name`, and can add a `note` to its ending."""
    game, lineups = view
    if game.phase is not Phase.PLAYING:
        return Card(name, lines(_ending(game), note), colour=Colour.MUTED)
    title = _("Game on: {name}", name=name)
    when = Ago(moment_at(game.deadline)) if game.deadline else None
    closing = _("With no result, this game closes {when}.", when=when) if when else None
    if is_for_lobbies(game.ladder):
        [lobby] = lineups
        body = lines(
            *map(rated_name, lobby.players),
            None if lobby.average is None else _("Lobby average: {rating}", rating=lobby.average),
            "",
            _("When you finish, one of you reports the places."),
            closing,
        )
        return Card(title, body, colour=Colour.GOOD)
    fields = [_team(game, side, team) for side, team in enumerate(lineups)]
    fields.append(Field(_("Who won?"), lines(_("One of you reports it here, and the other side confirms."), closing)))
    footer = _("In brackets: the points for a win and for a loss.") if lineups[0].odds else None
    return Card(title, None, fields, footer, Colour.GOOD)


def side_names(game: Game) -> list[Text]:
    if len(game.seats) == 2:
        return [raw("{name}", name=short(player.label, NAME_ROOM)) for [player] in game.teams]
    return [_("Blue team"), _("Orange team")]


def bold_name(player: Player) -> Text:
    return raw("**{name}**", name=short(player.label, NAME_ROOM))


def bold_names(players: Sequence[Player]) -> Text:
    return join(", ", map(bold_name, players))


def rated_name(rated: Rated) -> Text:
    player, rating, rank = rated
    figures = None if rating is None else join(" · ", [rating, rank.label if rank else None])
    return join(" ", [bold_name(player), figures])


def _team(game: Game, side: int, team: Lineup) -> Field:
    name, odds = join(" ", [MARKS[side], side_names(game)[side]]), team.odds
    if odds is None:
        return Field(name, lines(*map(rated_name, team.players)), inline=True)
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
    return Field(name, lines(*rows, _("Average: {rating}", rating=team.average), chance), inline=True)


def _ending(game: Game) -> Text:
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
    return lines(bold_names([seat.player for seat in game.seats]), how[game.phase])
