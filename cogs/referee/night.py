"""`/referee night`: a typed list of results, its preview, and the message that can undo it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate, groupby

from bot.chat import Access, Button, Call, Card, Colour, Reply, Style, Upload, mention, route
from bot.chat.asking import put
from bot.chat.forms import Input, show_form
from bot.chat.lists import EditableList
from bot.chat.paging import turners
from bot.chat.players import recognise, settle
from bot.chat.previews import Proposal
from bot.chat.wording import short
from bot.core import people
from bot.core.context import Person, off_loop
from bot.core.pages import page_of
from bot.core.previews import Planner, Preview
from bot.core.records import Match, Status
from bot.errors import UserError
from bot.features.matches import result as results
from bot.features.matches.result import Result
from bot.features.referee import night
from bot.features.referee.corrections import Corrected, Correction, Outcome
from bot.features.referee.night import Batch, Night, Row
from bot.i18n import Text, Translator, _, _n, _p, join, lines, raw
from bot.questions import Answers, OpenQuestionError
from bot.text.moments import moment_at
from bot.text.names import name_key
from bot.text.roster import Typed
from bot.text.roster.results import Line, TypedResult, faults_in, read_results
from cogs.matches.wording import headline
from cogs.referee.outcome_card import outcome_reply

PAGE_SIZE = 15
# What an embed has left beside the ratings of two ladders and a changed podium.
LIST_ROOM = 2000
LADDERS_SHOWN = 2
# A mention takes up to 23 of a message's 2,000 characters.
MENTIONS_IN_A_MESSAGE = 75


@dataclass(frozen=True)
class ResultList(EditableList):
    ladder: str | None
    played_at: int | None

    async def ask(self, text: str, call: Call) -> None:
        hint = _("One result on each line, in the order of play. Join partners with &.")
        example = _("Otter 3-1 Marten\nBadger beat Heron 6-4 6-3\nOtter & Wren 2-2 Vole & Heron")
        box = Input("results", _("Results"), hint, text or None, example, long=True)
        await show_form(call, _("Record many results"), [box], lambda call, results: self.read(call, results))

    async def read(self, call: Call, text: str, answers: Answers | None = None) -> None:
        await call.defer(private=True)
        try:
            known = {name_key(call.person.name), *await people.named_within(call.core, call.guild.id, text)}
            typed = await off_loop(len(text), lambda: read_results(text, known, answers))
            spellings = _spellings(typed)
            names = [*dict.fromkeys(spellings.values())]
            found = await recognise(call, names, answers or {}, private=True)
        except OpenQuestionError as doubt:
            again = partial(self._read_again, text)
            await put(call, doubt.question, again, answers or {}, [self.edit_button(text)])
        except UserError as error:
            await self.offer_mending(call, text, error)
        else:
            await settle(call, names, found, partial(self._preview, text, typed), [self.edit_button(text)])

    async def _read_again(self, text: str, call: Call, answers: Answers) -> None:
        await self.read(call, text, answers)

    async def _preview(
        self, text: str, typed: Sequence[TypedResult], call: Call, found: Mapping[Typed, Person]
    ) -> None:
        listed, faults, spellings = [], [], _spellings(typed)
        for each in typed:
            first, second = ([found[spellings[who]] for who in side] for side in (each.first, each.second))
            try:
                listed.append((each.line, results.two_sides(first, second, each.lead, str(each.score or ""))))
            except UserError as error:
                faults.append(each.line.about(error.text))
        if faults:
            await self.offer_mending(call, text, faults_in(faults))
        else:
            await _Recording(self, text, listed, {}).offer(call)


def _spellings(typed: Sequence[TypedResult]) -> dict[Typed, Typed]:
    """Each name as it was first typed, so that `wren` and `Wren` are one newcomer."""
    first: dict[Typed, Typed] = {}
    everyone = (who for each in typed for who in (*each.first, *each.second))
    return {who: first.setdefault(name_key(who) if isinstance(who, str) else who, who) for who in everyone}


@dataclass(frozen=True)
class _Recording(Proposal[Night, Batch]):
    source: ResultList
    text: str
    listed: Sequence[tuple[Line, Result]]
    answers: Answers

    async def planner(self, call: Call) -> Planner[Night, Batch]:
        reason = Translator(call.server_language)(_("Settled by a list of results"))
        return night.recording(self.listed, self.source.ladder, self.source.played_at, self.answers, reason)

    async def offer(self, call: Call) -> None:
        try:
            await super().offer(call)
        except UserError as error:
            await self._put_back(call, error)

    async def confirm(self, preview: Preview[Night], call: Call) -> None:
        """A result that came in since the preview raises its question here."""
        try:
            await super().confirm(preview, call)
        except OpenQuestionError as doubt:
            await self._put_back(call, doubt)

    async def _put_back(self, call: Call, error: UserError) -> None:
        async def again(call: Call, answers: Answers) -> None:
            await replace(self, answers=answers).offer(call)

        if isinstance(error, OpenQuestionError):
            await put(call, error.question, again, self.answers, [self.source.edit_button(self.text)])
        else:
            await self.source.offer_mending(call, self.text, error)

    async def show(self, call: Call, preview: Preview[Night]) -> None:
        planned, played_at = preview.outcome, self.source.played_at
        reply = outcome_reply(planned.outcome, call.language, ladders_shown=LADDERS_SHOWN)
        card, rows = reply.card or Card(None), _rows(planned.rows)
        shown = _fitting(rows, call.language)
        uploads = [*reply.uploads]
        if hidden := len(rows) - len(shown):
            shown.append(_("…and {n:,} more, listed in the file.", n=hidden))
            uploads.append(Upload("results.txt", Translator(call.language)(lines(*rows)).encode()))
        when = _("Played {when}", when=moment_at(played_at)) if played_at else None
        card = replace(card, body=lines(when, *shown, card.body))
        controls = [self.source.edit_button(self.text)]
        await self.ask(call, preview, Reply(card=card, uploads=uploads, controls=controls), style=Style.success)

    async def done(self, call: Call, result: Batch) -> None:
        # The card names nobody, so it stays true whoever is corrected, hidden or deleted.
        counted = await night.results(call.core, call.guild.id, result)
        title = _n("✅ A moderator has recorded {n} match", "✅ A moderator has recorded {n} matches", len(counted))
        controls = [
            Button(_("See the results"), show_results.to(*result, 1)),
            Button(_p("a list of results", "Undo"), undo.to(*result)),
        ]
        card = Card(title, _numbers(counted), colour=Colour.GOOD)
        news = _("your results are in. If one is wrong, tell a moderator.")
        await _announce(call, Reply(card=card, controls=controls), counted, news)


async def _announce(call: Call, reply: Reply, about: Sequence[Match], news: Text) -> None:
    """Nobody was asked to confirm, so this is how the players hear of it."""
    members = (seat.player.discord_id for match in about for seat in match.participants)
    others = [each for each in dict.fromkeys(members) if each and each != call.actor.discord_id]
    for start in range(0, len(others) or 1, MENTIONS_IN_A_MESSAGE):
        told = others[start : start + MENTIONS_IN_A_MESSAGE]
        text = join(", ", [join(" ", map(mention, told)), news]) if told else None
        await call.reply(Reply(text, notify=told) if start else replace(reply, text=text, notify=told))


def _rows(rows: Sequence[Row]) -> list[Text]:
    has_several = len({row.ladder for row in rows}) > 1

    def worded(row: Row) -> Text:
        result = headline(row.match, is_lobby=False, bold=False, names=len(row.match.participants))
        if row.repeat and row.repeat.settles:
            result = raw("{result} ({note})", result=result, note=row.repeat.note)
        elif row.repeat:
            result = _("Left out: {result} ({why})", result=result, why=row.repeat.note)
        ladder = short(row.ladder, 24) if has_several else None
        return join(" · ", [raw("`{number}` {result}", number=row.line.number, result=result), ladder])

    return [*map(worded, rows)]


def _fitting(rows: Sequence[Text], language: str) -> list[Text]:
    say = Translator(language, markdown=True)
    used = accumulate(len(say(row).encode("utf-16-le")) // 2 + 1 for row in rows)
    return [row for row, total in zip(rows, used, strict=True) if total <= LIST_ROOM]


def _numbers(found: Sequence[Match]) -> Text:
    """As runs: #4, #7 – #9."""
    runs = []
    for _offset, run in groupby(enumerate(found), lambda each: each[1].number - each[0]):
        first, *rest = (_("#{number}", number=match.number) for _index, match in run)
        runs.append(raw("{first} – {last}", first=first, last=rest[-1]) if rest else first)
    return join(", ", runs)


# For everyone: it is how the players who were pinged check their results.
@route("referee.results", Access.PLAYER)
async def show_results(call: Call, first: int, size: int, at: int, settled: int, page: int) -> None:
    await call.defer(private=True)
    batch = Batch(first, size, at, settled)
    listed = page_of(await night.results(call.core, call.guild.id, batch), page, PAGE_SIZE)
    rows = [
        raw(
            "`{number}` {result}",
            number=_("#{number}", number=match.number),
            result=join(
                " · ",
                [headline(match, is_lobby=False, names=2), _("void") if match.status is Status.VOID else None],
            ),
        )
        for match in listed.rows
    ]
    pages = turners(listed.number, listed.count, partial(show_results.to, *batch))
    await call.whisper(Reply(card=Card(_("Results"), lines(*rows)), controls=pages))


@route("referee.undo_night", Access.MODERATOR)
async def undo(call: Call, first: int, size: int, at: int, settled: int) -> None:
    await _Undoing(Batch(first, size, at, settled)).offer(call)


@dataclass(frozen=True)
class _Undoing(Proposal[Outcome, Corrected]):
    batch: Batch

    async def planner(self, call: Call) -> Correction:
        return night.undoing(self.batch, Translator(call.server_language)(_("Its list of results was undone.")))

    async def show(self, call: Call, preview: Preview[Outcome]) -> None:
        await self.ask(call, preview, outcome_reply(preview.outcome, call.language))

    async def done(self, call: Call, result: Corrected) -> None:
        voided = await night.results(call.core, call.guild.id, self.batch)
        card = Card(None, _("↩️ A moderator has undone a list of results: {numbers}", numbers=_numbers(voided)))
        await _announce(call, Reply(card=card), voided, _("these results no longer count."))
