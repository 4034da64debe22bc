"""A challenge's card while it waits for players or for its time. Once it is on, it is any game's card."""

from dataclasses import replace

from bot.chat import Card, Colour, Field
from bot.chat.wording import short
from bot.core.games import agreed_length
from bot.features.challenges import Challenge
from bot.features.challenges.views import ChallengeView, as_if_accepted
from bot.features.games import Answer, Phase
from bot.features.games.views import GameView
from bot.i18n import Ago, Text, _, _n, join, lines, raw
from bot.text.moments import moment_at
from cogs.games.card import bold_name, bold_names, game_card, rated_name, stakes_key, team_fields


def name_of(challenge: Challenge) -> Text:
    game, size = challenge.game, challenge.team_size
    length = agreed.words if (agreed := agreed_length(game)) else None
    return join(" · ", [short(game.ladder.name), _("{size}v{size}", size=size) if size > 1 else None, length])


def time_of(challenge: Challenge) -> Text | None:
    if challenge.starts_at is None:
        return None
    return raw("📅 **{when:F}**, {soon}", when=moment_at(challenge.starts_at), soon=Ago(moment_at(challenge.starts_at)))


def challenge_card(view: ChallengeView, played: GameView) -> Card:
    challenge = view.challenge
    game, name = challenge.game, name_of(challenge)
    if game.phase is Phase.CHECKING:
        return _invitation(view)
    everyone = bold_names([seat.player for seat in game.seats])
    if game.phase is Phase.UNANSWERED and challenge.free_places:
        return Card(name, lines(everyone, _("Too few players joined in time.")), colour=Colour.MUTED)
    if game.phase is Phase.DECLINED and not (game.answered(Answer.OUT) or game.ladder.archived):
        body = lines(everyone, _("This game is off: a player is away, or no longer plays here."))
        return Card(name, body, colour=Colour.MUTED)
    card = game_card(played, name)
    if game.phase is not Phase.PLAYING:
        return card
    if not view.is_ahead:
        return replace(card, body=time_of(challenge))
    later = Field(_("Afterwards"), _("One of you reports the result here, and the other side confirms."))
    fields = [*team_fields(game, played.lineups), later]
    return Card(_("Arranged: {name}", name=name), time_of(challenge), fields, card.footer, Colour.INFO)


def _invitation(view: ChallengeView) -> Card:
    challenge = view.challenge
    game, name = challenge.game, name_of(challenge)
    expiry = None if challenge.starts_at else _("It expires {when}.", when=Ago(moment_at(game.deadline or 0)))
    if challenge.is_duel:
        first, second = (bold_name(seat.player) for seat in game.seats)
        body = lines(_("{first} challenges {second}.", first=first, second=second), time_of(challenge), expiry)
        fields = team_fields(as_if_accepted(game), view.lineups)
        return Card(_("Challenge: {name}", name=name), body, fields, stakes_key(view.lineups), Colour.WAITING)
    seats = zip(game.seats, view.players, strict=True)
    free = challenge.free_places
    body = lines(
        time_of(challenge),
        *(join(" ", ["✅" if seat.answer else "⏳", rated_name(rated)]) for seat, rated in seats),
        "",
        _n("It takes {n} more player.", "It takes {n} more players.", free) if free else None,
        None if free else _("Waiting for {names}.", names=bold_names(game.answered(None))),
        expiry,
    )
    footer = _("Once everyone is in, I propose even teams.") if challenge.team_size > 1 else None
    return Card(_("Who's in? {name}", name=name), body, (), footer, Colour.WAITING)
