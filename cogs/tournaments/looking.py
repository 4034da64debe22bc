"""The private answers to a tournament's buttons: a section, one's own place in it, and one's next game."""

from dataclasses import replace

from bot.chat import Access, Call, Card, Reply, route
from bot.chat.paging import turners
from bot.chat.wording import short
from bot.core.pages import page_of
from bot.errors import UserError
from bot.features.games import views as game_views
from bot.features.tournaments import Entrant, Status, chances, entries, pictures
from bot.features.tournaments.sections import section_of
from bot.features.tournaments.state import State, is_awaited
from bot.i18n import Text, _, join, lines, raw
from bot.scoring.tournaments import Game
from cogs.games.posts import cards_of
from cogs.matches.wording import card_link
from cogs.tournaments.game_cards import card_of, stage_words
from cogs.tournaments.message import LISTED, listed, tournament_reply
from cogs.tournaments.shared import state_of

LATER_GAMES = 5


@route("tournament.section", Access.PLAYER)
async def section(call: Call, tournament_id: int, _menu: int) -> None:
    await call.defer(private=True)
    state = await state_of(call, tournament_id)
    own = state.entrant_of(call.actor.discord_id)
    await call.whisper(tournament_reply(state, call.language, int(call.chosen[0]), own.seed if own else None))


@route("tournament.me", Access.PLAYER)
async def find_me(call: Call, tournament_id: int) -> None:
    await call.defer(private=True)
    state = await state_of(call, tournament_id)
    own = _own(call, state)
    reply = tournament_reply(state, call.language, section_of(state.draw, own.seed or 0), own.seed)
    await call.whisper(replace(reply, text=lines(reply.text, _prospect(state, own))))


@route("tournament.chances", Access.PLAYER)
async def show_chances(call: Call, tournament_id: int) -> None:
    call.leave_message()
    await call.defer(private=True)
    await state_of(call, tournament_id, Status.RUNNING)
    view = await chances.with_chances(call.core, call.guild.id, tournament_id, call.actor.discord_id)
    if not (view and view.chances):
        raise UserError(_("Chances are not shown, because someone who is still in keeps their rating private."))
    await call.whisper(Reply(picture=pictures.chances_picture(call.language, view)))


@route("tournament.entrants", Access.PLAYER)
async def everyone(call: Call, tournament_id: int, page: int) -> None:
    state = await state_of(call, tournament_id, Status.SIGNUP)
    shown = page_of(state.signed_up, page, LISTED)
    some = listed(state, shown.rows, LISTED, (shown.number - 1) * LISTED + 1)
    cap = state.options.cap
    footer = _("Those after number {cap} are on the waiting list.", cap=cap) if len(state.signed_up) > cap else None
    controls = turners(shown.number, shown.count, lambda to: everyone.to(tournament_id, to))
    await call.whisper(Reply(card=Card(raw("{name}", name=state.tournament.name), some, (), footer), controls=controls))


@route("tournament.next", Access.PLAYER)
async def next_button(call: Call, tournament_id: int) -> None:
    call.leave_message()
    await call.defer(private=True)
    await show_next(call, await state_of(call, tournament_id))


async def show_next(call: Call, state: State) -> None:
    """With the game's own card and buttons, since the posted one may be far up the channel."""
    own = _own(call, state)
    if not state.has_started:
        await call.whisper(entries.standing_of(state, own))
        return
    games = [game for game in state.ready if own.seed in game.entrants]
    playable = [game for game in games if not is_awaited(state.booked[game.key].report)]
    view = await game_views.show(call.core, call.guild.id, state.booked[playable[0].key].game_id) if playable else None
    if view is None:
        await call.whisper(_prospect(state, own))
        return
    others = [_game_line(state, own, game) for game in games if game is not playable[0]]
    more = _("{n} more", n=len(others) - LATER_GAMES) if others[LATER_GAMES:] else None
    text = lines(
        join(" ", [_game_line(state, own, playable[0]), card_link(view.game)]),
        _("Also to play: {games}", games=join("; ", [*others[:LATER_GAMES], more])) if others else None,
    )
    if not playable[0].round.stage.is_lobby:
        await call.whisper(replace(card_of(state, view), text=text))
        return
    # A lobby's card follows its places, so there is only the one.
    await call.whisper(text)
    if view.game.channel_id:
        await cards_of(view.game).show(call, view.game.id)


def _own(call: Call, state: State) -> Entrant:
    if own := state.entrant_of(call.actor.discord_id):
        return own
    raise UserError(_("You are not in {tournament}.", tournament=state.tournament.name))


def _game_line(state: State, own: Entrant, game: Game) -> Text:
    stage, rivals = stage_words(state, game), [each for each in game.entrants if each != own.seed]
    if game.round.stage.is_lobby:
        return raw("**{stage}**", stage=stage)
    if not rivals:
        return _("**{stage}**, once your opponent is known", stage=stage)
    return _("**{stage}** against **{name}**", stage=stage, name=short(state.by_seed[rivals[0]].name))


def _prospect(state: State, own: Entrant) -> Text:
    """What comes next for an entrant, in a line."""
    name, draw = state.tournament.name, state.draw
    if state.tournament.status is Status.CANCELLED:
        return _("{tournament} was cancelled.", tournament=name)
    if own.seed == draw.champion:
        return _("You won **{tournament}**.", tournament=name)
    if own.left_turn:
        return _("You have withdrawn from **{tournament}**.", tournament=name)
    if not state.is_still_in(own):
        place = next(each.rank for each in draw.places if each.entrant == own.seed)
        return _("Your place in **{tournament}**: {place} of {n}.", tournament=name, place=place, n=len(draw.places))
    if game := next((each for each in draw.games if own.seed in each.entrants and not each.places), None):
        report = state.booked[game.key].report if game.key in state.booked else None
        if report and is_awaited(report):
            return _("Your game is reported as match #{number}, which does not count yet.", number=report.number)
        return _("Next: {game}.", game=_game_line(state, own, game))
    if own.seed in draw.byes.get(len(state.pairings), ()):
        return _("You have a bye this round, which counts as a win.")
    return _("You have nothing to play until the other games are over.")
