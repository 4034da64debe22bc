"""A game's card, which goes from the ready check to the teams to how it ended."""

from collections.abc import Sequence

from bot.chat import Button, Card, Colour, Field, Reply, Style, mention
from bot.chat.wording import moment, short
from bot.core.records import Player
from bot.features.queue import Answer, Game, Phase
from bot.features.queue.figures import Lineup
from bot.features.queue.flow import votes_to_call_off
from bot.i18n import Ago, Text, _, _p, join, lines, raw
from cogs.queue.panel import NAME_ROOM, bold_name, queue_name, rated_name
from cogs.queue.routes import Press

_MARKS = ("🔵", "🟠")
# Sixteen of these lines have to fit in one field.
_NAME_ROOM_IN_LARGE_TEAMS = 24


def game_reply(game: Game, lineups: Sequence[Lineup]) -> Reply:
    if game.phase is Phase.CHECKING:
        return _ready_check(game)
    return _in_play(game, lineups) if game.phase is Phase.PLAYING else _ended(game)


def ping(players: Sequence[Player], news: Text) -> Reply:
    members = [player.discord_id for player in players if player.discord_id]
    return Reply(join(", ", [join(" ", map(mention, members)), news]), notify=members)


def side_names(game: Game) -> list[Text]:
    if game.queue.size == 1:
        return [raw("{name}", name=short(player.name, NAME_ROOM)) for [player] in game.teams]
    return [_("Blue team"), _("Orange team")]


def call_off_button(game: Game) -> Button:
    votes = len(game.answered(Answer.OUT))
    tally = raw("({votes}/{needed})", votes=votes, needed=votes_to_call_off(game)) if votes else None
    return Button(join(" ", [_("Call off"), tally]), Press.CALL_OFF.to(game.id), Style.danger)


def _ready_check(game: Game) -> Reply:
    body = lines(
        *(join(" ", ["✅" if seat.answer else "⏳", bold_name(seat.player)]) for seat in game.seats),
        "",
        _("Time runs out {when}. Whoever has not answered by then loses their place.", when=Ago(moment(game.deadline))),
    )
    call = ping(game.answered(None), _("the queue is full. Are you ready?"))
    controls = [
        Button(_("Ready"), Press.READY.to(game.id), Style.success),
        Button(_("Not now"), Press.DECLINE.to(game.id)),
    ]
    card = Card(_("Ready check: {queue}", queue=queue_name(game.queue)), body, colour=Colour.WAITING)
    return Reply(call.text, card, controls=controls, notify=call.notify)


def _in_play(game: Game, lineups: Sequence[Lineup]) -> Reply:
    title = _("Game on: {queue}", queue=queue_name(game.queue))
    closing = _("With no result, this game closes {when}.", when=Ago(moment(game.deadline)))
    if game.queue.is_lobby:
        [lobby] = lineups
        body = lines(
            *map(rated_name, lobby.players),
            None if lobby.average is None else _("Lobby average: {rating}", rating=lobby.average),
            "",
            _("When you finish, one of you reports the places."),
            closing,
        )
        controls = [Button(_("Report the places"), Press.PLACES.to(game.id), Style.primary)]
        controls += [Button(_("Stakes"), Press.STAKES.to(game.id))] * (lobby.average is not None)
        return Reply(card=Card(title, body, colour=Colour.GOOD), controls=[*controls, call_off_button(game)])

    fields = [_team(game, side, team) for side, team in enumerate(lineups)]
    fields.append(Field(_("Who won?"), lines(_("One of you reports it here, and the other side confirms."), closing)))
    controls = [
        *(
            Button(join(" ", [mark, _("{side} won", side=name)]), Press.RESULT.to(game.id, lead))
            for mark, name, lead in zip(_MARKS, side_names(game), (1, -1), strict=True)
        ),
        Button(_p("result button", "Draw"), Press.RESULT.to(game.id, 0)),
        Button(_("Enter a score"), Press.SCORE.to(game.id)),
        call_off_button(game),
    ]
    footer = _("In brackets: the points for a win and for a loss.") if lineups[0].odds else None
    return Reply(card=Card(title, None, fields, footer, Colour.GOOD), controls=controls)


def _team(game: Game, side: int, team: Lineup) -> Field:
    name, odds = join(" ", [_MARKS[side], side_names(game)[side]]), team.odds
    if odds is None:
        return Field(name, lines(*map(rated_name, team.players)), inline=True)
    figures = [
        raw("{rating} ({win:+} / {loss:+})", rating=rating, win=odds.wins[player.id], loss=odds.losses[player.id])
        for player, rating, _rank in team.players
    ]
    chance = _("Chance to win: **{chance:.0%}**", chance=odds.chance)
    if len(figures) == 1:
        return Field(name, lines(figures[0], chance), inline=True)
    room = NAME_ROOM if len(figures) <= 12 else _NAME_ROOM_IN_LARGE_TEAMS
    rows = [
        raw("**{name}** {figures}", name=short(each.player.name, room), figures=own)
        for each, own in zip(team.players, figures, strict=True)
    ]
    return Field(name, lines(*rows, _("Average: {rating}", rating=team.average), chance), inline=True)


def _ended(game: Game) -> Reply:
    def names(players: Sequence[Player]) -> Text:
        return join(", ", map(bold_name, players))

    everyone = names([seat.player for seat in game.seats])
    declined = game.answered(Answer.OUT)
    back = _("Everyone else is back at the front of the queue.")
    body = {
        Phase.DECLINED: lines(_("{names} cannot play now.", names=names(declined)), back)
        if declined
        else _("This game can no longer be played."),
        Phase.UNANSWERED: lines(
            _("No answer in time from {names}.", names=names(game.answered(None))),
            back if game.answered(Answer.READY) else None,
        ),
        Phase.REPORTED: lines(everyone, _("Reported as match #{number}.", number=game.match_number or 0)),
        Phase.WITHDRAWN: lines(everyone, _("Its report was withdrawn. Report it again with `/match`.")),
        Phase.CALLED_OFF: lines(everyone, _("Called off. It changes no rating.")),
        Phase.ABANDONED: lines(everyone, _("No result came in time. If it was played, report it with `/match`.")),
    }[game.phase]
    again = Button(_("Play again") if game.phase is Phase.REPORTED else _("Join"), Press.REJOIN.to(game.queue.id))
    return Reply(card=Card(queue_name(game.queue), body, colour=Colour.MUTED), controls=[again])
