"""Takes a stated result of any kind to a public card that is waiting for confirmation."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.chat import Button, Call, Reply, Style
from bot.chat.asking import put
from bot.chat.call import CANCEL
from bot.chat.controls import Handler
from bot.chat.wording import short
from bot.core import draws
from bot.core.records import Status
from bot.features.matches import confirmation, disputes, fixes, reports, views
from bot.features.matches.duplicates import JUST_NOW_SECONDS, DuplicateReportError
from bot.features.matches.reports import NO_GAME, Report, UnsureGameError
from bot.features.matches.result import Result
from bot.features.matches.unanswered import UnansweredError
from bot.i18n import _, join, lines, raw
from bot.questions import OpenQuestionError
from bot.text.moments import moment_at, read_moment
from cogs.matches import backlog, buttons, posts, viewers
from cogs.matches.card import match_card
from cogs.matches.wording import card_link

GAMES_OFFERED = 20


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
        another = replace(report, is_another_game=True)
        await _ask_if_same_game(
            call, duplicate, report.result, lambda call: post_report(call, another, all_joined=all_joined)
        )
    except UnsureGameError as unsure:
        await ask_if_scheduled(call, unsure, lambda call, game_id: post_report(call, replace(report, game_id=game_id)))
    except OpenQuestionError as doubt:
        await put(
            call,
            doubt.question,
            lambda call, answers: post_report(call, replace(report, answers=answers), all_joined=all_joined),
            report.answers,
        )
    else:
        await posts.answer_with_card(call, view)


async def ask_if_scheduled(call: Call, unsure: UnsureGameError, then: Callable[[Call, int], Awaitable[None]]) -> None:
    """Goes on with `then(call, game_id)`, whose last is `NO_GAME` for another game."""
    game = unsure.game
    question = lines(
        join(" ", [unsure.text, card_link(game)]),
        _("Is this its result? If so, the game closes and its players are free for the next."),
    )
    labels = {game.id: _("That game")}
    if unsure.others:
        question = join(" ", [unsure.text, _("Which one is this?")])
        for each in [game, *unsure.others][:GAMES_OFFERED]:
            cup = await draws.name_of_game(call.core, each.id)
            labels[each.id] = raw("{name}", name=cup) if cup else _("Challenge: {name}", name=each.ladder.name)

    def meaning(game_id: int) -> Handler:
        return lambda call: then(call, game_id)

    controls = [
        *(Button(label, meaning(game_id), Style.success) for game_id, label in labels.items()),
        Button(_("Another game"), meaning(NO_GAME)),
        CANCEL,
    ]
    await call.whisper(Reply(question, controls=controls))


async def _ask_if_same_game(call: Call, duplicate: DuplicateReportError, result: Result, report_it: Handler) -> None:
    number = duplicate.number
    earlier = await views.glance(call.core, call.guild.id, number)
    seat, counts = earlier.seat_of(call.actor.discord_id), earlier.match.status is Status.CONFIRMED

    async def keep_earlier(call: Call) -> None:
        await call.update(
            _("Nothing was added. Match #{number} counts once.", number=number)
            if counts
            else _("Nothing was added. Match #{number} is still waiting to be confirmed.", number=number)
        )

    async def replace_earlier(call: Call) -> None:
        await confirmation.withdraw(call.core, call.actor, number)
        await report_it(call)

    async def propose(call: Call) -> None:
        await buttons.propose(earlier, call, result)

    can_confirm = not counts and seat in earlier.confirmers
    same = [Button(_("Same game"), keep_earlier)]
    if can_confirm:
        same = [Button(_("Same game: confirm it"), buttons.confirming(earlier), Style.success)]
    likeness = (
        _("This looks like match #{number}, which has just been counted.", number=number)
        if counts
        else _("This looks like match #{number}, which is still open.", number=number)
    )
    if counts and earlier.match.played_at < call.core.now() - JUST_NOW_SECONDS:
        when = moment_at(earlier.match.played_at)
        likeness = _("This looks like match #{number} of {when}, which counts.", number=number, when=when)
    difference = None
    if duplicate.scores:
        stored, stated = (short(str(score).replace("-", "–"), 30) for score in duplicate.scores)
        difference = _("Its score is **{stored}**, and yours is **{stated}**.", stored=stored, stated=stated)
        if can_confirm:
            same = [Button(_("Same game: confirm {score}", score=stored), buttons.confirming(earlier), Style.success)]
        if not counts and seat == earlier.reporter:
            change = propose if earlier.match.is_corrected else replace_earlier
            same = [Button(_("Same game: change it to {score}", score=stated), change, Style.success)]
        elif fixes.can_fix(call.actor, earlier):
            same.append(Button(_("Same game: propose {score}", score=stated), propose, Style.primary))
        elif disputes.is_disputable(earlier, call.actor):
            same.append(Button(_("Same game: dispute it"), buttons.dispute.to(number), Style.danger))
    question = join(" ", [likeness, difference, _("Is it that game, or another?")])
    controls = [*same, Button(_("Another game"), report_it, Style.primary), CANCEL]
    await call.whisper(Reply(question, match_card(earlier), controls=controls))
