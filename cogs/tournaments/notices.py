"""A tournament's pings, and what its moderators are told."""

from collections.abc import Iterator, Sequence

from bot.chat import Button, Card, Colour, Reply, Style, posting, warnings
from bot.chat.client import ChatClient
from bot.chat.controls import action_of
from bot.chat.wording import short
from bot.core.records import Player
from bot.errors import UserError
from bot.features.tournaments import Booking, Status, deadlines, endings, foresight, views
from bot.features.tournaments.state import State, is_awaited
from bot.features.tournaments.topics import News
from bot.i18n import Text, _, join, lines, raw
from bot.scoring.tournaments import Game
from cogs.matches.notices import ping
from cogs.matches.wording import card_link
from cogs.tournaments.message import check_in_button

# Discord takes 100, but their mentions would not leave room for the words.
PINGS_IN_A_MESSAGE = 70
OVERDUE_LISTED = 20


async def tell(bot: ChatClient, guild_id: int, subject: tuple[int, str, int]) -> None:
    tournament_id, news, about = subject
    state = await views.state_of(bot.core, guild_id, tournament_id)
    if state and state.tournament.channel_id:
        for number, reply in enumerate(_messages(state, News(news), about)):
            await posting.post_once(bot, guild_id, state.tournament.channel_id, reply, str(number))


def _messages(state: State, news: News, about: int) -> Iterator[Reply]:
    name = state.tournament.name
    if news is News.REMATCH:
        notice = _(
            "Round {number} cannot be paired without a rematch or a second bye, so it has as few as possible.",
            number=about,
        )
        yield Reply(raw("**{name}**: {notice}", name=name, notice=notice))
    elif state.tournament.status is not Status.SIGNUP:
        return
    elif news is News.CHECK_IN:
        absent = [player for each in state.signed_up if not each.checked_in for player in each.players]
        words = _("check in for **{tournament}** now, or you are left out at the start.", tournament=name)
        yield from _pings(absent, words, [check_in_button(state)])
    elif news is News.PROMOTED:
        promoted = [
            p for each in state.signed_up[: state.options.cap] if (each.turn or 0) >= about for p in each.players
        ]
        yield from _pings(promoted, _("a place is free, so you are now in **{tournament}**.", tournament=name))
    elif team := next((each for each in state.entrants if each.id == about), None):
        words = _(
            "**{maker}** wants you in **{team}** for **{tournament}**.",
            maker=short(team.players[0].label),
            team=short(team.name, 64),
            tournament=name,
        )
        yield from _pings(team.invited, words, invitation_buttons(state.tournament.id, team.id))


def invitation_buttons(tournament_id: int, entrant_id: int) -> list[Button]:
    return [
        Button(_("Join the team"), action_of("tournament.answer", tournament_id, entrant_id, 1), Style.success),
        Button(_("No, thanks"), action_of("tournament.answer", tournament_id, entrant_id, 0)),
    ]


def _pings(players: Sequence[Player], words: Text, controls: Sequence[Button] = ()) -> Iterator[Reply]:
    members = [player for player in players if player.discord_id]
    for start in range(0, len(members), PINGS_IN_A_MESSAGE):
        plain = ping(members[start : start + PINGS_IN_A_MESSAGE], words)
        yield Reply(plain.text, controls=controls, notify=plain.notify)


async def alert(bot: ChatClient, guild_id: int, tournament_id: int) -> int | None:
    """Nothing is forfeited by itself: only a moderator can tell who was to blame."""
    state, guild, now = await views.state_of(bot.core, guild_id, tournament_id), bot.joined(guild_id), bot.core.now()
    if state is None or guild is None:
        return None
    if late := deadlines.overdue(state, now):
        body = lines(
            *(_late_line(state, *each) for each in late[:OVERDUE_LISTED]),
            _("{n} more", n=len(late) - OVERDUE_LISTED) if late[OVERDUE_LISTED:] else None,
            "",
            _("They can still be played. Settle one with `/tournament-admin result` or `/tournament-admin forfeit`."),
            card_link(state.tournament),
        )
        card = Card(
            _("⏰ {tournament}: games with no result", tournament=state.tournament.name), body, colour=Colour.WAITING
        )
        await warnings.tell_once(bot, guild, state.tournament.channel_id, Reply(card=card))
        await deadlines.note_told(bot.core, [booking for _game, booking in late])
    return deadlines.next_due(state, now)


def _late_line(state: State, game: Game, booking: Booking) -> Text:
    why = None
    if booking.report and is_awaited(booking.report):
        why = _("match #{number} is not confirmed", number=booking.report.number)
    return raw("- {line}", line=join(": ", [foresight.game_words(state, game), why]))


async def record_event(bot: ChatClient, guild_id: int, tournament_id: int) -> None:
    try:
        await endings.record_event(bot.core, guild_id, tournament_id)
    except UserError as refusal:
        state, guild = await views.state_of(bot.core, guild_id, tournament_id), bot.joined(guild_id)
        if state and guild:
            news = _(
                "I could not record the places of **{tournament}** in its league. {cause}",
                tournament=state.tournament.name,
                cause=refusal.text,
            )
            card = Card(None, news, colour=Colour.WAITING)
            await warnings.tell_once(bot, guild, state.tournament.channel_id, Reply(card=card))
