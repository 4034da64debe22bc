"""The card of a tournament's game, which is also what calls its players."""

from dataclasses import replace

from bot.chat import Card, Colour, Reply, mention
from bot.chat.wording import short
from bot.core.context import Core
from bot.core.games import agreed_length
from bot.features.games import Game, Phase
from bot.features.games.views import GameView
from bot.features.tournaments import Status, scheduling, views
from bot.features.tournaments.state import State
from bot.i18n import Ago, Text, _, join, lines
from bot.scoring.tournaments import Game as Fixture
from bot.scoring.tournaments import Stage
from bot.scoring.tournaments.draw import group_name
from bot.text.moments import moment_at
from cogs.games.buttons import result_buttons
from cogs.games.card import bold_names, game_card
from cogs.games.posts import GameCards
from cogs.matches.wording import card_link


def stage_words(state: State, fixture: Fixture) -> Text:
    stage = fixture.round.stage
    is_in_groups = stage is Stage.GROUP and len(state.draw.tables) > 1
    return join(
        " · ",
        [
            _("Group {letter}", letter=group_name(fixture.group)) if is_in_groups else None,
            fixture.round.label,
            _("lobby {number}", number=fixture.index + 1) if stage is Stage.LOBBY else None,
        ],
    )


def card_of(state: State, view: GameView) -> Reply:
    game, fixture = view.game, state.game_of(view.game.id)
    name = join(" · ", [short(state.tournament.name), stage_words(state, fixture) if fixture else None])
    if game.phase is Phase.CALLED_OFF:
        body = lines(bold_names([seat.player for seat in game.seats]), _why_off(state, fixture))
        return Reply(card=Card(name, body, colour=Colour.MUTED))
    view = view._replace(game=_with_team_names(state, game))
    card = game_card(view, name)
    if fixture and game.phase is Phase.PLAYING:
        card = replace(card, body=lines(_terms(state, fixture, game), card.body))
    return Reply(card=card, controls=result_buttons(view))


def _with_team_names(state: State, game: Game) -> Game:
    if state.options.team_size == 1:
        return game
    [seeds] = (each.seeds for each in state.bookings if each.game_id == game.id)
    return replace(game, team_names=tuple(state.by_seed[seed].name for seed in seeds))


async def _named(core: Core, game: Game) -> Game:
    state = await views.state_of_game(core, game.id) if len(game.seats) > 2 else None
    return _with_team_names(state, game) if state else game


def _terms(state: State, fixture: Fixture, game: Game) -> Text:
    booking, length = state.booked[fixture.key], agreed_length(game)
    link = card_link(state.tournament)
    terms = [
        length.words if length else None,
        _("unrated") if game.is_unrated else None,
        _("[The whole draw]({link})", link=link) if link else None,
    ]
    has_members = any(not seat.player.is_guest for seat in game.seats)
    return lines(
        join(" · ", terms) if any(terms) else None,
        _("⏰ Play it by {when:F}, {soon}.", when=moment_at(booking.due_at), soon=Ago(moment_at(booking.due_at)))
        if booking.due_at
        else None,
        None if has_members else _("A moderator enters its result with `/tournament-admin result`."),
    )


def _why_off(state: State, fixture: Fixture | None) -> Text:
    if fixture and fixture.forfeited and fixture.winner:
        return _("**{name}** wins by forfeit. No rating moves.", name=short(state.by_seed[fixture.winner].name))
    if fixture and fixture.forfeited:
        return _("Both sides forfeit. No rating moves.")
    if state.tournament.status is Status.CANCELLED:
        return _("{tournament} was cancelled.", tournament=state.tournament.name)
    return _("This game is off: a correction has changed the draw.")


async def _word(core: Core, view: GameView) -> Reply:
    state = await views.state_of_game(core, view.game.id)
    assert state
    reply = card_of(state, view)
    members = [seat.player.discord_id for seat in view.game.seats if seat.player.discord_id]
    if view.game.phase is not Phase.PLAYING or not members:
        return reply
    return replace(reply, text=join(" ", map(mention, members)), notify=members)


async def _thread_name(core: Core, game: Game) -> Text:
    state = await views.state_of_game(core, game.id)
    assert state
    fixture = state.game_of(game.id)
    is_numbered = fixture and not (fixture.round.stage.is_lobby or fixture.round.is_final)
    number = _("game {number}", number=fixture.index + 1) if fixture and is_numbered else None
    return join(" · ", [short(state.tournament.name), fixture and stage_words(state, fixture), number])


GAME_CARDS = GameCards(scheduling.OWNER, _word, announces=False, thread_name=_thread_name, named=_named)
