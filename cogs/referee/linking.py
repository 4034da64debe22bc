"""`/referee link`: one pair, all the likely ones, or the undoing of a link."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.chat import Access, Button, Call, Card, Field, Menu, Option, Reply, Style, completer, mention, route
from bot.chat.access import person_of
from bot.chat.commands import MAX_CHOICES
from bot.chat.players import SEARCH_SECONDS
from bot.chat.previews import Proposal
from bot.chat.wording import short
from bot.core.context import Person
from bot.core.previews import Preview
from bot.errors import UserError
from bot.features.imports import some
from bot.features.referee import likely_links, links, unlinking
from bot.features.referee.corrections import Corrected, Correction, Outcome
from bot.features.referee.effects import Effect
from bot.features.referee.likely_links import Likely
from bot.features.referee.links import Pair
from bot.i18n import Text, _, _n, join, lines, raw
from bot.text.moments import moment_at
from bot.text.names import name_key
from cogs.referee.outcome_card import NAME_ROOM, outcome_reply
from cogs.referee.preview import propose

MEMBERS_SEARCHED = 100


@completer
async def guest_names(call: Call, typed: str) -> list[str]:
    if getattr(call.interaction.namespace, "undo", False):
        linked = await unlinking.undoable(call.core, call.actor)
        return [*dict.fromkeys(link.name for link in linked if name_key(typed) in name_key(link.name))]
    return await links.guests_like(call.core, call.guild.id, typed, MAX_CHOICES)


async def propose_link(call: Call, correction: Correction) -> None:
    await _Linking(correction).offer(call)


@route("referee.likely", Access.MODERATOR)
async def propose_likely(call: Call, after: int = 0) -> None:
    await call.defer(private=True)
    with call.core.workers.turn(call.actor.discord_id):
        likely = await likely_links.find(call.core, call.actor, partial(_search, call), after)
    if not likely.guests:
        raise UserError(_("There are no guests here, so there is nobody to link."))
    await _offer_pairs(call, likely)


async def _search(call: Call, start: str) -> list[tuple[Person, Sequence[str]]] | None:
    guild = call.interaction.guild
    try:
        async with asyncio.timeout(SEARCH_SECONDS):
            members = await guild.query_members(start, limit=MEMBERS_SEARCHED, cache=False) if guild else []
    except TimeoutError:
        return None
    return [
        (person_of(member), [name for name in (member.nick, member.global_name, member.name) if name])
        for member in members
        if not member.bot
    ]


async def _offer_pairs(call: Call, likely: Likely) -> None:
    if likely.pairs:
        await _Linking(links.link_all(likely.pairs), likely).offer(call)
        return
    advice = _("Name a guest and a member in `/referee link`, or ask members to run `/claim`.")
    card = Card(_("No likely pairs"), lines(advice, _remarks(likely)))
    await call.whisper(Reply(card=card, controls=_more(likely)))


def _remarks(likely: Likely) -> Text:
    return lines(
        _("Left for you to link one by one: {names}.", names=some([short(name) for name in likely.unsure]))
        if likely.unsure
        else None,
        _("Discord did not answer a search for members.") if likely.was_cut_short else None,
        _("Guests not looked at yet: {n:,}.", n=likely.left) if likely.left else None,
    )


def _more(likely: Likely | None) -> list[Button]:
    return [Button(_("Next guests"), propose_likely.to(likely.last_id))] if likely and likely.left else []


@dataclass(frozen=True)
class _Linking(Proposal[Outcome, Corrected]):
    correction: Correction
    likely: Likely | None = None

    async def planner(self, call: Call) -> Correction:
        return self.correction

    async def show(self, call: Call, preview: Preview[Outcome]) -> None:
        reply = self._reply(call, preview.outcome, done=False)
        if likely := self.likely:
            options = [Option(_arrow(pair.guest.name, pair.heir.name), str(pair.guest.id)) for pair in likely.pairs]
            menu = Menu(_("Leave out a pair that is wrong"), partial(_leave_out, likely), options, len(options))
            reply = replace(reply, controls=[*_more(likely), menu])
        await self.ask(call, preview, reply)

    async def done(self, call: Call, result: Corrected) -> None:
        reply = self._reply(call, result.outcome, done=True)
        await call.update(replace(reply, controls=[*_more(self.likely), Button(_("Undo a link"), choose_link.to())]))

    def _reply(self, call: Call, outcome: Outcome, *, done: bool) -> Reply:
        if self.likely is None:
            return outcome_reply(outcome, call.language, done=done)
        outcome = replace(outcome, effects=[*map(_without_handovers, outcome.effects)])
        # The pairs take the room of two ladders.
        reply = outcome_reply(outcome, call.language, done=done, ladders_shown=1)
        assert reply.card
        pairs = lines(*(_pair_line(pair, pair.guest.id in self.likely.claimed) for pair in self.likely.pairs))
        remarks = [Field(_("Other guests"), said)] if (said := _remarks(self.likely)).values else []
        card = replace(reply.card, body=lines(reply.card.body, pairs), fields=[*reply.card.fields, *remarks])
        return replace(reply, card=card)


def _without_handovers(effect: Effect) -> Effect:
    """A rating that only passes from a guest to their member is no news."""
    left = {move.before for move in effect.moves if move.after is None}
    passed = left & {move.after for move in effect.moves if move.before is None}
    moves = [move for move in effect.moves if (move.before and move.after) or (move.before or move.after) not in passed]
    return effect._replace(moves=moves)


def _arrow(guest: str, heir: str) -> Text:
    return raw("{guest} → {name}", guest=short(guest), name=short(heir))


def _pair_line(pair: Pair, is_claimed: bool) -> Text:
    line = raw("**{guest}** → {who}", guest=short(pair.guest.name, NAME_ROOM), who=mention(pair.heir.discord_id or 0))
    return join(" · ", [line, _("by their claim") if is_claimed else None])


async def _leave_out(likely: Likely, call: Call) -> None:
    kept = [pair for pair in likely.pairs if str(pair.guest.id) not in call.chosen]
    await _offer_pairs(call, replace(likely, pairs=kept))


async def offer_undo(call: Call, guest: str | None, heir: Person | None) -> None:
    found = [
        link
        for link in await unlinking.undoable(call.core, call.actor)
        if guest is None or name_key(link.name) == name_key(guest)
        if heir is None or (link.heir.discord_id == heir.discord_id and heir.player_id in (None, link.heir.id))
    ]
    if not found:
        raise UserError(_("There is no such link to undo. Only links that I kept a record of can be undone."))
    if len(found) == 1:
        await propose(call, unlinking.unlink(found[0].id), Style.danger)
        return

    async def chosen(call: Call) -> None:
        await propose(call, unlinking.unlink(int(call.chosen[0])), Style.danger)

    options = [
        Option(
            _arrow(link.name, link.heir.name),
            str(link.id),
            raw("{day}", day=moment_at(link.at, call.guild.zone).date()),
        )
        for link in found[:MAX_CHOICES]
    ]
    older = _n(
        "For the {n:,} older one, name its guest in `/referee link` with `undo`.",
        "For the {n:,} older ones, name the guest in `/referee link` with `undo`.",
        len(found) - len(options),
    )
    question = lines(_("Which link should be undone?"), older if len(found) > len(options) else None)
    await call.whisper(Reply(question, controls=[Menu(_("Guest → player"), chosen, options)]))


@route("referee.unlink", Access.MODERATOR)
async def choose_link(call: Call) -> None:
    await offer_undo(call, None, None)
