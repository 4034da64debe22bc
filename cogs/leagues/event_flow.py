"""From a typed list, a sheet or a menu to a previewed event, and from there to a posted one."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.chat import Button, Call, Card, Colour, Field, Reply, Style
from bot.chat.call import CANCEL
from bot.chat.forms import Input, show_form
from bot.chat.paging import turners
from bot.chat.players import identify, split_names
from bot.chat.rosters import Groups, gather_lobby
from bot.chat.wording import short
from bot.core.context import Person
from bot.errors import UserError
from bot.features.leagues import League, events, results, seasons
from bot.features.leagues.events import Draft, Outcome
from bot.features.leagues.pictures import building
from bot.features.leagues.results import ScoredEvent
from bot.i18n import Text, _, join, lines, raw
from bot.scoring.league.event import Finish
from bot.scoring.league.typed import read_finishers, write_finishers
from bot.text.roster import Typed, read_player
from cogs.leagues import pages, posts, wording

MAX_FORM_LENGTH = 4000


@dataclass(frozen=True, slots=True)
class Entering:
    """A new event for a league, or a correction of the one that `was`."""

    league: League
    draft: Draft
    was: ScoredEvent | None = None
    reason: str | None = None
    caveat: Text | None = None
    """What the moderator should check in the preview."""

    def with_finishers(self, finishers: Sequence[tuple[Person, Finish]]) -> "Entering":
        return replace(self, draft=replace(self.draft, finishers=finishers))

    async def apply(self, call: Call, *, rehearsal: bool) -> Outcome:
        if self.was is None:
            return await events.record(call.core, call.actor, self.league, self.draft, rehearsal=rehearsal)
        return await events.edit(call.core, call.actor, self.was, self.draft, self.reason, rehearsal=rehearsal)

    @property
    def labelled(self) -> dict[str, tuple[Person, Finish]]:
        """The finishers under distinct names that can be typed back."""
        labelled: dict[str, tuple[Person, Finish]] = {}
        for person, finish in self.draft.finishers:
            label = person.name.translate(str.maketrans('"”»', "'''"))
            while label in labelled:
                label += "+"
            labelled[label] = person, finish
        return labelled


async def from_text(entering: Entering, call: Call, players: str) -> None:
    await call.defer(private=True)
    try:
        known = {label: person for label, (person, _finish) in entering.labelled.items()}
        finishers = read_finishers(await _with_commas(call, players, known))
        typed = {name: read_player(name) for name, _finish in finishers if name not in known}
    except UserError as error:
        return await _offer_mending(entering, players, call, error)

    async def identified(call: Call, found: Mapping[Typed, Person]) -> None:
        people = known | {name: found[entry] for name, entry in typed.items()}
        await preview(entering.with_finishers([(people[name], finish) for name, finish in finishers]), call)

    return await identify(call, list(typed.values()), identified, private=True)


async def _with_commas(call: Call, text: str, known: Mapping[str, Person]) -> str:
    """Part known names that were typed with only spaces between them."""
    for name, _finish in read_finishers(text):
        if " " not in name or name in known or f'"{name}"' in text:
            continue
        if len(parts := await split_names(call, [[read_player(name)]])) > 1:
            text = text.replace(name, ", ".join(str(part) for [part] in parts))
    return text


async def _offer_mending(entering: Entering, typed: str, call: Call, error: UserError) -> None:
    """A long list is not lost to one slip in it."""
    controls = [_edit_button(entering, typed, Style.primary), CANCEL]
    await call.whisper(Reply(raw("⚠️ {cause}", cause=error.text), controls=controls))


def _edit_button(entering: Entering, typed: str | None = None, style: Style = Style.secondary) -> Button:
    text = typed or write_finishers((label, finish) for label, (_person, finish) in entering.labelled.items())
    label = _("Edit the list") if text else _("Type the list")
    return Button(label, partial(_ask_for_list, entering, text), style, disabled=len(text) > MAX_FORM_LENGTH)


async def _ask_for_list(entering: Entering, text: str, call: Call) -> None:
    box = Input(
        "players",
        _("Players in finishing order"),
        _("One a line. After a name: k knockouts, r rebuys, a add-ons, e re-entries, w winnings"),
        default=text or None,
        placeholder=raw("Otter k3 w120\nMarten k1 r2\nBadger = Heron"),
        long=True,
    )
    await show_form(call, _("Event results"), [box], partial(from_text, entering))


async def from_nothing(entering: Entering, call: Call) -> None:
    async def picked(call: Call, groups: Groups) -> None:
        finishers = [(person, Finish(place)) for place, tied in enumerate(groups, 1) for person in tied]
        await preview(entering.with_finishers(finishers), call)

    text = _("Type or paste the results, or pick the members from menus. Guests and knockouts need the list.")
    menus = Button(_("Pick from menus"), lambda call: gather_lobby(call, None, picked))
    await call.whisper(Reply(text, controls=[_edit_button(entering, style=Style.primary), menus, CANCEL]))


async def preview(entering: Entering, call: Call) -> None:
    await call.defer(private=True)
    try:
        with call.core.workers.turn(call.actor.discord_id):
            outcome = await entering.apply(call, rehearsal=True)
    except UserError as error:
        return await _offer_mending(entering, "", call, error)
    return await _show(entering, outcome, 1, call)


async def _show(entering: Entering, outcome: Outcome, page: int, call: Call) -> None:
    await call.defer(private=True)
    picture = building.event(outcome.report, call.guild.zone, page)
    turns = turners(picture.page, picture.pages, lambda to: partial(_show, entering, outcome, to))
    heading = _("Save this correction?") if entering.was else _("Record this event?")
    guests = [short(who.name) for who, _finish in entering.draft.finishers if who == Person(who.name)]
    footer = _("New guests: {names}", names=guests[:30]) if guests else None
    card = replace(_outcome_card(heading, outcome, entering.caveat), footer=footer)
    reply = Reply(card=card, picture=picture, controls=[_edit_button(entering), *turns])
    await call.ask(reply, partial(_save, entering), _("Save"), Style.success)


def _outcome_card(heading: Text, outcome: Outcome, caveat: Text | None = None) -> Card:
    season, twin = outcome.report.season, outcome.twin
    warnings = [
        _("⚠️ {event} has the same players in the same places.", event=results.title(twin)) if twin else None,
        _("⚠️ This belongs to {season}, which has ended.", season=seasons.label(season)) if season.ended_at else None,
        wording.failures_text(outcome.report),
        caveat,
    ]
    fields: list[Field] = [wording.moves_field(outcome.moves)]
    return (
        Card(heading, lines(*warnings), fields, colour=Colour.WAITING) if any(warnings) else Card(heading, None, fields)
    )


async def _save(entering: Entering, call: Call) -> None:
    await call.defer()
    report = (await entering.apply(call, rehearsal=False)).report
    reply = pages.event_reply(report, call.guild.zone)
    if entering.was:
        corrected = _("**{event}** was corrected.", event=results.title(report.held.event))
        reply = replace(reply, text=lines(join(" ", [corrected, _reason(entering.reason)]), reply.text))
    message_id = await call.reply(replace(reply, is_live=True))
    await posts.redraw(call, report.league, report.season, report)
    await posts.remember(call, report, message_id)


def _reason(reason: str | None) -> Text | None:
    return _("Reason: {reason}", reason=reason) if reason else None


async def preview_voiding(call: Call, league: League, number: int, voided: bool, reason: str | None) -> None:
    await call.defer(private=True)
    change: Callable[..., Awaitable[Outcome]] = partial(
        events.set_voided, league=league, number=number, voided=voided, reason=reason
    )
    outcome = await change(call.core, call.actor, rehearsal=True)
    event = results.title(outcome.report.held.event)

    async def confirm(call: Call) -> None:
        await call.defer()
        report = (await change(call.core, call.actor)).report
        done = _("**{event}** is void and no longer counts in {league}.", event=event, league=league.name)
        undone = _("**{event}** counts again in {league}.", event=event, league=league.name)
        text = join(" ", [done if voided else undone, _reason(reason)])
        await call.reply(Reply(text, controls=[pages.standings_button(report)]))
        await posts.redraw(call, league, report.season, report)

    heading = _("Void {event}?", event=event) if voided else _("Restore {event}?", event=event)
    await call.ask(
        Reply(card=_outcome_card(heading, outcome)), confirm, style=Style.danger if voided else Style.success
    )
