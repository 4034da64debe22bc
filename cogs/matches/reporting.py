"""Takes a stated result of any kind to a public card that is waiting for confirmation."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.chat import Button, Call, Reply, Style
from bot.chat.call import CANCEL
from bot.features.matches import reports, views
from bot.features.matches.reports import NO_GAME, DuplicateReportError, Report, UnsureGameError
from bot.features.matches.unanswered import UnansweredError
from bot.features.matches.views import MatchView
from bot.i18n import _, join, lines
from bot.text.moments import read_moment
from cogs.matches import backlog, buttons, viewers
from cogs.matches.card import match_card
from cogs.matches.posts import answer_with_card
from cogs.matches.wording import card_link


def played_at(call: Call, typed: str | None) -> int | None:
    return read_moment(typed, call.core.now(), call.guild.zone) if typed else None


async def post_report(call: Call, report: Report, *, all_joined: bool = False) -> None:
    """Checks come before the public defer, so that a refusal stays private.

    `all_joined` is for a game's own buttons: its players have answered its card, and so can view the channel.
    """
    try:
        await reports.check(call.core, call.actor, report)
        await call.defer()
        view = await reports.submit(
            call.core, call.actor, report if all_joined else await viewers.checked(call, report)
        )
    except UnansweredError as unanswered:
        await backlog.ask_first(call, unanswered, lambda call: post_report(call, report, all_joined=all_joined))
    except DuplicateReportError as duplicate:
        await _ask_if_same_game(call, report, await views.glance(call.core, call.guild.id, duplicate.number))
    except UnsureGameError as unsure:
        await ask_if_scheduled(
            call,
            unsure,
            lambda call, ladder, game_id: post_report(call, replace(report, ladder=ladder, game_id=game_id)),
        )
    else:
        await answer_with_card(call, view)


async def ask_if_scheduled(
    call: Call, unsure: UnsureGameError, then: Callable[[Call, str, int], Awaitable[None]]
) -> None:
    """Goes on with `then(call, ladder, game_id)`, whose last is `NO_GAME` for another game."""
    game = unsure.game
    question = lines(
        join(" ", [unsure.text, card_link(game)]),
        _("Is this its result? If so, the game closes and its players are free for the next."),
    )
    controls = [
        Button(_("That game"), lambda call: then(call, game.ladder.name, game.id), Style.success),
        Button(_("Another game"), lambda call: then(call, game.ladder.name, NO_GAME)),
        CANCEL,
    ]
    await call.whisper(Reply(question, controls=controls))


async def _ask_if_same_game(call: Call, report: Report, earlier: MatchView) -> None:
    number = earlier.match.number

    async def keep_earlier(call: Call) -> None:
        await call.update(_("Nothing was added. Match #{number} is still waiting to be confirmed.", number=number))

    async def report_another(call: Call) -> None:
        await post_report(call, replace(report, is_another_game=True))

    same = Button(_("Same game"), keep_earlier)
    if earlier.seat_of(call.actor.discord_id) in earlier.confirmers:
        same = Button(_("Same game: confirm it"), buttons.confirm.to(number), Style.success)
    question = _("This looks like match #{number}, which is still open. Is it that game, or another?", number=number)
    controls = [same, Button(_("Another game"), report_another, Style.primary), CANCEL]
    await call.whisper(Reply(question, match_card(earlier), controls=controls))
