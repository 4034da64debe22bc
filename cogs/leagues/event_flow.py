"""From a typed list, a sheet or a menu to a previewed event, and from there to a posted one."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from bot.chat import Button, Call, Card, Colour, Field, Reply, Style
from bot.chat.asking import put
from bot.chat.call import CANCEL
from bot.chat.lists import Listed, TypedList
from bot.chat.paging import turners
from bot.chat.previews import Proposal
from bot.chat.wording import short
from bot.core.context import Person
from bot.core.people import told_apart
from bot.core.previews import Preview
from bot.errors import UserError
from bot.features.leagues import League, corrections, events, posts, results, seasons
from bot.features.leagues.events import Draft, EventPlanner, NoChangeError
from bot.features.leagues.outlook import Outlook
from bot.features.leagues.pictures import building
from bot.features.leagues.results import ScoredEvent
from bot.features.leagues.rewards import SpinChange
from bot.features.matches.result import Result
from bot.i18n import Text, _, _n, join, lines, raw
from bot.questions import Answers, Choice, OpenQuestionError, Question
from bot.scoring.league.event import Finish, Terms, settled
from bot.scoring.league.figures import MissingFigureError, doubts
from bot.scoring.league.points import shown
from bot.scoring.league.typed import finish_of, write_finishers
from bot.text.moments import moment_at
from bot.text.roster import Purpose
from cogs.leagues import event_figures, pages, wording
from cogs.matches.lobbies import gather_lobby

SPINS_SHOWN = 8


@dataclass(frozen=True)
class Entering(Proposal[Outlook, ScoredEvent]):
    """A new event for a league, or a correction of the one that `was`."""

    league: League
    draft: Draft
    was: ScoredEvent | None = None
    reason: str | None = None
    caveat: Text | None = None
    """What the moderator should check in the preview."""
    answers: Answers = field(default_factory=dict)
    moves_spins: bool = True

    def with_finishers(self, finishers: Sequence[tuple[Person, Finish]]) -> "Entering":
        return replace(self, draft=replace(self.draft, finishers=finishers))

    async def planner(self, call: Call) -> EventPlanner:
        if self.was:
            return events.editing(self.was, self.draft, self.reason, moves_spins=self.moves_spins)
        return events.recording(self.league, self.draft)

    async def with_terms(self, call: Call, terms: Terms) -> None:
        await preview(replace(self, draft=replace(self.draft, terms=terms)), call)

    async def show(self, call: Call, preview: Preview[Outlook], page: int = 1) -> None:
        await call.defer(private=True)
        picture = building.event(preview.outcome.report, call.guild.zone, page)
        turns = turners(picture.page, picture.pages, lambda to: partial(self.show, preview=preview, page=to))
        heading = _("Save this correction?") if self.was else _("Record this event?")
        guests = [short(player.name) for player in preview.outcome.newcomers if player.is_guest]
        footer = _("New guests: {names}", names=guests[:30]) if guests else None
        card = replace(_outlook_card(heading, preview.outcome, self.warnings), footer=footer)
        reply = Reply(card=card, picture=picture, controls=[*self.edits, *_spins_button(self, preview.outcome), *turns])
        # Whoever pressed Save before the twin appeared must not repeat it by habit.
        if preview.is_second_look and preview.outcome.twin and not self.was:
            await self.ask(call, preview, reply, _("Save as a separate event"), Style.danger)
        else:
            await self.ask(call, preview, reply, _("Save"), Style.success)

    async def done(self, call: Call, result: ScoredEvent) -> None:
        reply = pages.event_reply(result, call.guild.zone)
        if self.was:
            corrected = _("**{event}** was corrected.", event=results.title(result.held.event))
            reply = replace(reply, text=lines(join(" ", [corrected, _reason(self.reason)]), reply.text))
        message_id = await call.reply(replace(reply, is_live=True))
        await posts.note(call.core, result, call.actor.channel_id or 0, message_id)

    @property
    def warnings(self) -> Text | None:
        return self.caveat

    @property
    def edits(self) -> list[Button]:
        return [_edit_button(self)]

    @property
    def labelled(self) -> dict[str, tuple[Person, Finish]]:
        """The finishers under distinct names that can be typed back."""
        labels = told_apart([person for person, _finish in self.draft.finishers])
        return dict(zip(labels, self.draft.finishers, strict=True))

    @property
    def typed_list(self) -> TypedList:
        async def read(call: Call, listed: Listed) -> None:
            await preview(self.with_finishers([(person, finish_of(entry)) for person, entry in listed]), call)

        own = {label: person for label, (person, _finish) in self.labelled.items()}
        return TypedList(Purpose.EVENT, read, private=True, own=own)

    @property
    def written(self) -> str:
        labels = told_apart([person for person, _finish in self.draft.finishers])
        return write_finishers(zip(labels, (finish for _person, finish in self.draft.finishers), strict=True))


async def from_text(entering: Entering, call: Call, players: str) -> None:
    await call.defer(private=True)
    await (_amending(entering) if entering.was else entering.typed_list).read(call, players)


def _amending(entering: Entering) -> TypedList:
    """Unlike the form, which opens with the whole list, the option names only what changes."""

    async def read(call: Call, listed: Listed, answers: Answers) -> None:
        stored = {person.discord_id or person.player_id: person for person, _finish in entering.draft.finishers}
        known = [(stored.get(who.discord_id or who.player_id, who), entry) for who, entry in listed]
        try:
            finishers = corrections.amended(entering.draft.finishers, known, answers)
        except OpenQuestionError as doubt:
            await put(call, doubt.question, lambda call, given: read(call, listed, given), answers)
        else:
            await preview(entering.with_finishers(finishers), call)

    return replace(entering.typed_list, purpose=Purpose.CORRECTION, then=partial(read, answers={}))


def _edit_button(entering: Entering, style: Style = Style.secondary) -> Button:
    return entering.typed_list.edit_button(entering.written, style)


async def from_nothing(entering: Entering, call: Call) -> None:
    async def picked(call: Call, order: Result) -> None:
        finishers = [(person, Finish(place)) for [person], place in order.sides]
        await preview(entering.with_finishers(finishers), call)

    text = _("Type or paste the results, or pick the members from menus. Guests and knockouts need the list.")
    menus = Button(_("Pick from menus"), lambda call: gather_lobby(call, None, picked))
    await call.whisper(Reply(text, controls=[_edit_button(entering, style=Style.primary), menus, CANCEL]))


async def preview(entering: Entering, call: Call) -> None:
    # An event with no date was played by the time of its first preview, however long Save then waits.
    if entering.draft.played_at is None:
        entering = replace(entering, draft=replace(entering.draft, played_at=call.core.now()))
    try:
        _check_figures(entering)
        await entering.offer(call)
    except OpenQuestionError as doubt:
        mends = [_edit_button(entering, Style.primary)]
        if doubt.question.kind == "prizes":
            mends.append(event_figures.pool_button(entering.draft.terms, entering.with_terms))
        await put(call, doubt.question, partial(_answered, entering), entering.answers, mends)
    except MissingFigureError as error:
        await event_figures.ask_for_missing(call, error, entering.draft.terms, entering.with_terms)
    except NoChangeError as error:
        text = join(" ", [error.text, _("Give the options that should change, or press **Edit the list**.")])
        await call.whisper(Reply(text, controls=[_edit_button(entering, Style.primary), CANCEL]))
    except UserError as error:
        await entering.typed_list.offer_mending(call, entering.written, error)


def _check_figures(entering: Entering) -> None:
    """What a stored event already has is not asked about again."""
    terms, was = entering.draft.terms, entering.was
    accepted = doubts(was.held.terms, was.held.finishes) if was else {}
    for key, doubt in doubts(terms, settled(terms, [finish for _person, finish in entering.draft.finishers])).items():
        if key not in accepted:
            text = join(" ", [doubt, _("Is that right?")])
            Question(key, text, (Choice("right", _("Yes, it is right")),)).answer(entering.answers)


async def _answered(entering: Entering, call: Call, answers: Answers) -> None:
    await preview(replace(entering, answers=answers), call)


@dataclass(frozen=True)
class Voiding(Proposal[Outlook, ScoredEvent]):
    league: League
    number: int
    voided: bool
    reason: str | None
    moves_spins: bool = True

    async def planner(self, call: Call) -> EventPlanner:
        return events.voiding(self.league, self.number, self.voided, self.reason, moves_spins=self.moves_spins)

    async def show(self, call: Call, preview: Preview[Outlook]) -> None:
        event = results.title(preview.outcome.report.held.event)
        heading = _("Void {event}?", event=event) if self.voided else _("Restore {event}?", event=event)
        reply = Reply(card=_outlook_card(heading, preview.outcome), controls=_spins_button(self, preview.outcome))
        await self.ask(call, preview, reply, style=Style.danger if self.voided else Style.success)

    async def done(self, call: Call, result: ScoredEvent) -> None:
        event, league = results.title(result.held.event), result.league.name
        void = _("**{event}** is void and no longer counts in {league}.", event=event, league=league)
        restored = _("**{event}** counts again in {league}.", event=event, league=league)
        text = join(" ", [void if self.voided else restored, _reason(self.reason)])
        await call.reply(Reply(text, controls=[pages.standings_button(result)]))


def _outlook_card(heading: Text, outlook: Outlook, caveat: Text | None = None) -> Card:
    season, twin = outlook.report.season, outlook.twin
    removed = [short(player.label) for player in outlook.removed[:30]]
    outsiders = [short(player.label) for player in outlook.unqualified[:30]]
    warnings = [
        twin
        and _(
            "⚠️ {event} has the same players in the same places, so this night may already count.",
            event=results.title(twin),
        ),
        _("⚠️ This belongs to {season}, which has ended.", season=seasons.label(season)) if season.ended_at else None,
        _("⚠️ This changes the podium of an ended season.") if outlook.moves_podium else None,
        _("⚠️ Removed from the event: {names}.", names=removed) if removed else None,
        _("⚠️ Not in the top {count:,}, who qualify for the final: {names}.", count=season.qualifiers, names=outsiders)
        if outsiders
        else None,
        _(
            "⚠️ The season has a final already: {events}. Every final counts.",
            events=results.titles(outlook.other_finals),
        )
        if outlook.other_finals
        else None,
        _(
            "⚠️ This final would be the first event of {season}. {earlier} ended {when} with no final. "
            "To count it there, set `played` to a time before that.",
            season=seasons.label(season),
            earlier=seasons.label(owed),
            when=moment_at(owed.ended_at or 0),
        )
        if (owed := outlook.owed_a_final)
        else None,
        wording.failures_text(outlook.report),
        caveat,
    ]
    fields: list[Field] = [wording.moves_field(outlook.moves)]
    if outlook.spins:
        more = len(outlook.spins) - SPINS_SHOWN
        rest = _n("…and {n:,} more player.", "…and {n:,} more players.", more) if more > 0 else None
        fields.append(Field(_("Spins won at this event"), lines(*map(_spin_line, outlook.spins[:SPINS_SHOWN]), rest)))
    return (
        Card(heading, lines(*warnings), fields, colour=Colour.WAITING) if any(warnings) else Card(heading, None, fields)
    )


def _spin_line(change: SpinChange) -> Text:
    gains, count, points = change.unspent > 0 or change.points > 0, abs(change.unspent), shown(change.points, "+")
    unspent = (
        _n("gets {n} spin", "gets {n} spins", count)
        if gains
        else _n("loses {n} unused spin", "loses {n} unused spins", count)
    )
    played = _("played spins count again") if gains else _("played spins are reversed")
    parts = [
        unspent if count else None,
        join(" ", [played, None if change.player.hidden else raw("({points})", points=points)])
        if change.points or not count
        else None,
    ]
    return raw(
        "**{name}** · {wheel}: {what}",
        name=short(change.player.label),
        wheel=short(change.wheel),
        what=join(", ", parts),
    )


def _spins_button(proposal: Entering | Voiding, outlook: Outlook) -> list[Button]:
    other = replace(proposal, moves_spins=not proposal.moves_spins)
    label = _("Leave the spins as they are") if proposal.moves_spins else _("Move the spins too")
    return [Button(label, other.offer)] if outlook.spins or not proposal.moves_spins else []


def _reason(reason: str | None) -> Text | None:
    return _("Reason: {reason}", reason=reason) if reason else None
