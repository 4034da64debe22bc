"""Every ping to a report's players. A report has at most one, which says what is wanted of them now."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

import discord

from bot.chat import Call, Reply, mention, posting
from bot.chat.client import ChatClient
from bot.core.records import Notice, Participant, Player, Status
from bot.features.matches import held_pings
from bot.features.matches.views import MatchView
from bot.i18n import Ago, Text, _, join, lines
from bot.text.moments import moment_at
from cogs.matches.wording import card_link


def ping(players: Iterable[Player], news: Text) -> Reply:
    members = [player.discord_id for player in players if player.discord_id]
    return Reply(join(", ", [join(" ", map(mention, members)), news]), notify=members)


async def tell(
    bot: ChatClient,
    view: MatchView,
    call: Call | None = None,
    *,
    reminding: bool = False,
    released: set[int] | None = None,
) -> dict[str, object]:
    """Post, reword or delete the ping, and return the match's fields to note. Call it within `holding(CARD, …)`.

    With a `call`, a new ping is an answer to it, which needs no permission in the channel.
    `released` is for pings that the cooldown held back: it gathers who has been notified, so that nobody is twice.
    """
    match, (notice, reply) = view.match, _wanted(view, reminding)
    if match.channel_id is None or match.reporter_id is None:
        return {}
    where = match.guild_id, match.channel_id
    noted: dict[str, object] = {"notice": notice} if notice is Notice.COUNTED and match.notice is not notice else {}
    was_asked = match.notice is Notice.REQUEST and not match.is_corrected
    if reply and notice is Notice.COUNTED and was_asked and match.ping_id:
        # They have been notified once, and the mention stays for them to find.
        with suppress(discord.NotFound, discord.Forbidden):
            await posting.edit(bot, *where, match.ping_id, reply)
        return noted
    if reply and (reminding or _is_news(view, notice)):
        if released is not None:
            reply = replace(reply, notify=[member for member in reply.notify if member not in released])
            released.update(reply.notify)
        elif notice is Notice.REQUEST and not reminding and await held_pings.held_until(bot.core, match):
            return {}
        # The answer to the report's command may be this ping already.
        is_first = notice is Notice.REQUEST and not (reminding or match.notice or match.revision)
        since = match.reported_at if is_first else None
        name = f"ping {match.number}"
        posted = call.reply(reply) if call else posting.post_once(bot, *where, reply, name, answered_since=since)
        noted = {"ping_id": await posted, "notice": notice}
    elif (reply and notice is (match.notice or Notice.REQUEST)) or not match.ping_id:
        return noted
    if match.ping_id and match.ping_id != noted.setdefault("ping_id", None):
        await posting.delete(bot, *where, match.ping_id)
    return noted


def _is_news(view: MatchView, notice: Notice | None) -> bool:
    match = view.match
    if notice is Notice.REQUEST:
        if match.revision and match.notice is None:
            return True
        return match.ping_id is None and (match.status is Status.PENDING or match.notice is None)
    if notice is Notice.COUNTED and not (view.disputers or match.is_corrected):
        return match.notice in (None, Notice.LAPSE, Notice.VOID)
    return match.notice is not notice


def _wanted(view: MatchView, reminding: bool) -> tuple[Notice | None, Reply | None]:
    match, until = view.match, moment_at(view.match.closes_at or 0)
    number, link = match.number, card_link(match)
    if match.status in (Status.PENDING, Status.REFERRED):
        return Notice.REQUEST, _request(view, reminding)
    if match.status is Status.EXPIRED and view.reporter and (view.is_lapsed or match.notice is not Notice.LAPSE):
        news = _("match #{number} was not confirmed in time, so it does not count.", number=number)
        hope = _("Until {when} it can still be confirmed, or you can ask a moderator.", when=until)
        return Notice.LAPSE, _to(([view.reporter], join(" ", [news, hope if view.is_lapsed else None, link])))
    if match.status is Status.CONFIRMED:
        counts = _("match #{number} counts, and you are in it.", number=number)
        how = _("If it is wrong, press **Dispute** by {when}.", when=until) if view.disputers else None
        if match.is_corrected:
            settled = _("match #{number} is settled, and the result on its card counts.", number=number)
            others = [seat for seat in match.participants if seat.player.id != match.decider_id]
            late = [seat for seat in others if seat in view.disputers]
            agreed = [seat for seat in others if seat not in late]
            return Notice.COUNTED, _to((agreed, join(" ", [settled, link])), (late, join(" ", [settled, how, link])))
        return Notice.COUNTED, _to((view.silent, join(" ", [counts, how, link])))
    is_struck_unrated = match.status is Status.VOID and match.notice is not Notice.COUNTED
    if is_struck_unrated and view.reporter and match.decider_id != match.reporter_id:
        news = _("a moderator has voided your report of match #{number}.", number=number)
        return Notice.VOID, _to(([*filter(None, [view.first_reporter]), view.reporter], join(" ", [news, link])))
    return None, None


def _request(view: MatchView, reminding: bool) -> Reply | None:
    match, asked = view.match, view.confirmers
    request = _("please confirm or dispute match #{number}.", number=match.number)
    named = _("you are named in match #{number}. If it is wrong, press **Dispute**.", number=match.number)
    if match.revision:
        changed = _("the result of match #{number} has been corrected.", number=match.number)
        answer = _("Please accept it or disagree.") if match.is_corrected else _("Please confirm or dispute it.")
        request, named = join(" ", [changed, answer, card_link(match)]), join(" ", [changed, card_link(match)])
    if reminding:
        when = Ago(moment_at(match.expires_at or 0))
        waiting = _("match #{number} is still waiting for you. Time runs out {when}.", number=match.number, when=when)
        request = join(" ", [waiting, card_link(match)])
    # A reminder replaces the first ping, and so has to mention them too.
    return _to((asked, request), ([seat for seat in view.silent if seat not in asked], named))


def _to(*parts: tuple[list[Participant], Text]) -> Reply | None:
    """A line for each group that has a member in it."""
    pings = [each for seats, news in parts if (each := ping((seat.player for seat in seats), news)).notify]
    members = [member for each in pings for member in each.notify]
    return Reply(lines(*(each.text for each in pings)), notify=members) if pings else None
