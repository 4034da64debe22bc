"""Previews of a formula: for a new league, for a running one, or just to try it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.chat import Button, Call, Card, Colour, Field, Menu, Option, Reply, Style
from bot.chat.controls import Handler
from bot.chat.previews import Proposal
from bot.core.previews import Planner, Preview
from bot.features.leagues import League, LeagueSeason, changes, directory, trials
from bot.features.leagues.changes import Change, Effect
from bot.features.leagues.pictures.formula_chart import FormulaChart
from bot.features.leagues.trials import Sample
from bot.i18n import DEFAULT_LANGUAGE, Text, _, _n, lines, raw
from bot.scoring.formula import Formula, code, parse
from bot.scoring.league.points import shown
from bot.scoring.league.trial import Caution
from cogs.leagues import wording
from cogs.leagues.formula_option import Then, ask_for_formula
from cogs.leagues.rules import formula_block, rules_card, rules_text

FIELD_SIZES = (2, 4, 6, 8, 9, 10, 12, 16, 18, 20, 24, 27, 30, 40, 50, 75, 100, 200)


async def try_formula(title: Text | str, sample: Sample, call: Call, formula: Formula) -> None:
    with call.core.workers.turn(call.actor.discord_id):
        await call.defer(private=True)
        fields = []
        if sample.place:
            score = await trials.earned(formula, sample, sample.place)
            heading = _("Place {place} of {size} would earn", place=sample.place, size=sample.players)
            figure = raw("**{points}**", points=shown(score.points))
            fields.append(Field(heading, lines(figure, score.failure)))
        cautions = await trials.cautions(call.core, call.actor, formula)

        def again(other: Sample) -> Then:
            return partial(try_formula, title, other)

        await call.whisper(await _preview(_("Formula preview"), title, formula, sample, cautions, fields, again))


async def preview_new(name: str, sample: Sample, call: Call, formula: Formula) -> None:
    async def save(call: Call) -> None:
        await call.defer()
        league = await directory.create(call.core, call.actor, name, formula)
        hint = _(
            "Run the first event from a card with `/league-admin open`, or type its results into "
            "`/league-admin record`. Choose what counts with `/league-admin rules`."
        )
        body = lines(formula_block(formula.text), hint)
        await call.reply(Reply(card=Card(_("League {name} created", name=league.name), body, colour=Colour.GOOD)))

    heading = _("Create {name} with this formula?", name=name)
    with call.core.workers.turn(call.actor.discord_id):
        await call.defer(private=True)
        cautions = await trials.cautions(call.core, call.actor, formula)
        preview = await _preview(heading, name, formula, sample, cautions, [], lambda s: partial(preview_new, name, s))
        await call.ask(
            preview, save, _("Save"), _save_style(cautions), _guard(cautions, partial(preview_new, name, sample))
        )


@dataclass(frozen=True)
class NewRules(Proposal[Effect, LeagueSeason]):
    league: League
    change: Change

    async def planner(self, call: Call) -> Planner[Effect, LeagueSeason]:
        return changes.changing(self.league, self.change)

    async def show(self, call: Call, preview: Preview[Effect]) -> None:
        heading, effect = _("Change how {name} counts this season?", name=self.league.name), preview.outcome
        card = Card(heading, rules_text(effect.season), [wording.moves_field(effect.moves)])
        await self.ask(call, preview, Reply(card=card), _("Save"), Style.success)

    async def done(self, call: Call, result: LeagueSeason) -> None:
        heading = changes.heading(
            self.league.name, formula=bool(self.change.formula), whole_season=self.change.whole_season
        )
        await call.reply(Reply(card=replace(await rules_card(call, heading, self.league, result), colour=Colour.GOOD)))


@dataclass(frozen=True)
class NewFormula(NewRules):
    formula: Formula
    sample: Sample | None

    async def show(self, call: Call, preview: Preview[Effect]) -> None:
        league, formula, whole_season = self.league, self.formula, self.change.whole_season
        sample = self.sample or await trials.usual_sample(call.core, league)

        def again(other: Sample, whole_season: bool = whole_season) -> Then:
            return partial(preview_change, league, whole_season, other)

        heading, effects = _("Change the formula of {name}?", name=league.name), _effects(preview.outcome, whole_season)
        with call.core.workers.turn(call.actor.discord_id):
            cautions = await trials.cautions(call.core, call.actor, formula)
            reply = await _preview(heading, league.name, formula, sample, cautions, effects, again)
        if preview.outcome.events:
            label = _("Apply from now on instead") if whole_season else _("Apply to the whole season instead")
            switch = Button(label, lambda call: again(sample, not whole_season)(call, formula))
            reply = replace(reply, controls=[switch, *reply.controls])
        await self.ask(call, preview, reply, _("Save"), _save_style(cautions), _guard(cautions, again(sample)))


def _guard(cautions: Sequence[Caution], then: Then) -> list[Button]:
    return [
        Button(_("Use the guarded formula"), partial(_with, then, caution.guarded), Style.success)
        for caution in cautions
        if caution.guarded
    ]


async def _with(then: Then, formula: str, call: Call) -> None:
    await then(call, parse(formula))


def _save_style(cautions: Sequence[Caution]) -> Style:
    return Style.secondary if any(caution.guarded for caution in cautions) else Style.success


async def preview_change(
    league: League, whole_season: bool, sample: Sample | None, call: Call, formula: Formula
) -> None:
    await NewFormula(league, Change(formula, whole_season), formula, sample).offer(call)


def _effects(effect: Effect, whole_season: bool) -> list[Field]:
    if not effect.events:
        return []
    if not whole_season:
        return [Field(_("From now on"), _("The events already recorded keep their points."))]
    rescored = _n("{n} event will be scored again.", "{n} events will be scored again.", effect.events)
    failed = _n("⚠️ {n:,} result would get no points.", "⚠️ {n:,} results would get no points.", effect.failures)
    kept = _("Results that keep the points from their sheet: {n:,}.", n=effect.awarded) if effect.awarded else None
    return [
        Field(_("The whole season"), lines(rescored, kept, failed if effect.failures else None)),
        wording.moves_field(effect.moves),
    ]


async def _preview(
    heading: Text,
    title: Text | str,
    formula: Formula,
    sample: Sample,
    cautions: Sequence[Caution],
    fields: Sequence[Field],
    again: Callable[[Sample], Then],
) -> Reply:
    """`again` gives the step that shows this preview for another sample or formula."""
    warnings = [Field(_("⚠️ Warning"), caution.text) for caution in cautions]
    warnings += [
        Field(
            _("Guarded, so that a place past the table's end is no failure"),
            raw("{formula}", formula=code(caution.guarded, 900)),
        )
        for caution in cautions
        if caution.guarded
    ]
    clean = None if cautions else _("Works for every place in fields of 2 to 200.")
    card = Card(
        heading,
        formula_block(formula.text),
        [*warnings, *fields],
        clean,
        Colour.WAITING if warnings else Colour.INFO,
    )
    controls: list[Button | Menu] = [
        Button(_("Edit the formula"), partial(ask_for_formula, formula.text, again(sample))),
        _field_sizes(sample, lambda call: again(replace(sample, players=int(call.chosen[0])))(call, formula)),
    ]
    chart = FormulaChart(
        DEFAULT_LANGUAGE, title, await trials.points_by_place(formula, sample), sample.buy_in, sample.place
    )
    return Reply(card=card, picture=chart, controls=controls)


def _field_sizes(sample: Sample, action: Handler) -> Menu:
    options = [
        Option(_n("{n:,} player", "{n:,} players", size), str(size), selected=size == sample.players)
        for size in sorted({*FIELD_SIZES, sample.players})
        if size >= (sample.place or 1)
    ]
    return Menu(_("Field size"), action, options)
