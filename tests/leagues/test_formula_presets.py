"""The presets can be found without suggestions."""

import pytest

from tests.support.leagues import add_league

NAMES = {
    "en-US": ["Linear", "Logarithmic", "Square root", "Fixed", "Dr Neau"],
    "ru": ["Линейная", "Логарифмическая", "Квадратный корень", "Фиксированная", "Dr Neau"],
}


@pytest.mark.parametrize("locale", NAMES)
async def test_every_formula_option_and_the_form_name_them(club, locale):
    await add_league(club)
    club.set_locale(club.mod, locale)
    form = await club.run(club.mod, "league-admin formula")
    descriptions = [
        option.get("description_localizations", {}).get(locale, option["description"])
        for group in await club.bot.tree.payload()
        for command in group.get("options", ())
        for option in command.get("options", ())
        if option["name"] == "formula"
    ]
    assert len(descriptions) >= 3
    for text in [str(form.result.modal), *descriptions]:
        assert all(name in text for name in NAMES[locale]), text
