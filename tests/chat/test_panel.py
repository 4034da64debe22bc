"""The settings panel serves any declarations, within Discord's limits."""

from dataclasses import dataclass

import pytest
from discord.ext import commands

from bot.chat import Access, Call, command
from bot.chat.panel import Panel
from bot.chat.panel_card import Configuration, page_card, pages_of
from bot.errors import UserError
from bot.features.ladders.rules import ALL_SETTINGS
from bot.i18n import LANGUAGES, Translator, raw
from bot.scoring.ratings.systems.autochess import PlaceValues
from bot.scoring.settings import Number, Setting, Switch, Typed, setting, settings_of, values_of

GAME = raw("The game")


@dataclass(frozen=True)
class Pickup:
    draft: bool = setting(False, Switch(), GAME, raw("Draft"), raw("Captains pick the teams"))
    party: int = setting(1, Number(1, 5), GAME, raw("Party"), raw("The largest party"))


@pytest.fixture
async def stored(club):
    values = values_of(Pickup())

    async def read(call):
        return Configuration("Pickup", settings_of(Pickup()), values)

    async def save(call, changes):
        if changes.get("party", 1) > 1 and values["draft"]:
            raise UserError(raw("A draft splits parties."))
        was = dict(values)
        values.update(changes)
        return was

    class Sample(commands.Cog):
        @command(Access.MODERATOR)
        async def sample(self, call: Call) -> None:
            """Open the panel."""
            await Panel(read, save).show(call)

    await club.bot.add_cog(Sample())
    await club.bot.tree.sync()
    return values


async def test_a_panel_of_one_section_whose_owner_refuses_a_value(club, stored):
    panel = await club.run(club.mod, "sample")
    assert panel.menus == []
    await club.click(club.mod, panel, "✕ Draft")
    assert stored == {"draft": True, "party": 1}
    await club.submit(club.mod, await club.click(club.mod, panel, "Party…"), value="2")
    assert "A draft splits parties." in panel.text.partition("⚠️")[2]
    await club.choose(club.mod, panel, ["draft"])
    assert stored == {"draft": False, "party": 1}


def test_a_long_section_of_long_values_is_paged_and_fits():
    label, long = raw("x" * 45), (10_000,) * 32
    settings = {str(n): Setting(str(n), long, PlaceValues(), GAME, label, raw("y" * 100)) for n in range(20)}
    pages = pages_of(settings)
    assert [len(page.settings) for page in pages] == [8, 8, 4]
    now = Configuration("n" * 64, settings, dict.fromkeys(settings, long))
    card, say = (
        page_card(now, pages[0], dict.fromkeys(settings, (-10_000,) * 32), "ru"),
        Translator("ru", markdown=True),
    )
    assert len(say(card.body)) <= 4096 - 500, "a notice needs room too"
    assert sum(len(say(part)) for part in (card.title, card.body, card.footer)) <= 6000


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_setting_of_a_ladder_fits_a_form_and_reads_back_its_default(language):
    say = Translator(language)
    for each in ALL_SETTINGS.values():
        assert max(len(say(each.label)), len(say(each.section))) <= 45, each.name
        if isinstance(each.takes, Typed):
            assert len(say(each.takes.allowed)) <= 100
            assert each.read(say(each.takes.written(each.default))) == each.default
