"""What the editor's panel shows."""

from collections.abc import Iterator

from bot.chat import Card, Colour, Option
from bot.chat.compose import MAX_MENU_OPTIONS
from bot.errors import UserError
from bot.features.wheels.directory import Saved
from bot.features.wheels.files.outline import Spot, outline
from bot.i18n import Text, _, join, lines, raw
from bot.scoring.wheel import MAIN, Analysis, check_defined, model
from bot.scoring.wheel.wording import amount, describe_prize, describe_sector, figure, percent, stage_name, volatility

Item = model.Sector | model.Option


def card(saved: Saved, analysis: Analysis, chosen: Spot | None) -> Card:
    """The whole wheel, or the chosen sector with its options."""
    summary = _(
        "A spin is worth **{value}** in {league}. Volatility: {volatility}.",
        value=figure(analysis.worth.value.times(saved.record.bet)),
        league=saved.league.name,
        volatility=volatility(analysis.worth),
    )
    problem = None
    try:
        check_defined(saved.wheel)
    except UserError as error:
        problem = raw("⚠️ {cause}", cause=error.text)
    bet = saved.record.bet
    footer = _("Prizes are listed in bets, and the bet is {bet}.", bet=amount(bet)) if bet != 1 else None
    body = lines(summary, problem, *_rows(saved, chosen))
    return Card(
        raw("{name}", name=saved.record.name), body, footer=footer, colour=Colour.WAITING if problem else Colour.INFO
    )


def menu_options(saved: Saved, chosen: Spot | None) -> list[Option]:
    """Each value is a place in the outline. A long outline is shown around the chosen item, with a way on and back."""
    items = outline(saved.wheel)
    options = [
        Option(_label(spot, item), str(place), _prize(spot, item), selected=spot == chosen)
        for place, (spot, item) in enumerate(items.items())
    ]
    if len(options) <= MAX_MENU_OPTIONS:
        return options
    size = MAX_MENU_OPTIONS - 2
    start = [*items].index(chosen) // size * size if chosen else 0
    earlier = [Option(_("Earlier sectors…"), str(start - 1))] if start else []
    later = [Option(_("Later sectors…"), str(start + size))] if start + size < len(options) else []
    return [*earlier, *options[start : start + size], *later]


def _rows(saved: Saved, chosen: Spot | None) -> Iterator[Text]:
    stage = None
    for spot, item in outline(saved.wheel).items():
        if chosen and (spot.stage, spot.index) != (chosen.stage, chosen.index):
            continue
        if spot.stage != stage:
            stage = spot.stage
            yield raw("\n**{stage}**", stage=stage_name(stage)) if len(saved.wheel.stages) > 1 else raw("")
        name = raw("▶ **{name}**" if spot == chosen else "**{name}**", name=item.name)
        indent = "\u2003" * len(spot.options) + ("↳" if spot.options else "•")
        yield raw("{indent} {name}: {facts}", indent=indent, name=name, facts=join(" · ", _facts(saved, spot, item)))


def _facts(saved: Saved, spot: Spot, item: Item) -> Iterator[Text]:
    yield _prize(spot, item)
    if spot.pack != "choice":
        yield _("weight {weight}", weight=amount(item.weight))
    if isinstance(item, model.Sector):
        if item.per_token:
            yield _("+{weight} a token", weight=amount(item.per_token))
        yield percent(saved.wheel.chances(spot.stage)[spot.index])


def _label(spot: Spot, item: Item) -> Text:
    if spot.options:
        return raw("{arrows} {name}", arrows="↳" * len(spot.options), name=item.name)
    return join(": ", [None if spot.stage == MAIN else spot.stage, item.name])


def _prize(spot: Spot, item: Item) -> Text:
    return describe_sector(spot.stage, item) if isinstance(item, model.Sector) else describe_prize(item.prize)
