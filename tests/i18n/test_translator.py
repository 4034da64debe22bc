from datetime import UTC, date, datetime

import pytest

from bot.i18n import Ago, Markup, Translator, join, language_of, raw

DISCORD = Translator("en", markdown=True)


@pytest.mark.parametrize(
    ("language", "expected"), [("en", "−1,234.50 on Mar 5, 2025"), ("ru", "−1\u00a0234,50 on 5 мар. 2025\u202fг.")]
)
def test_numbers_and_dates_are_local(language, expected):
    assert Translator(language)(raw("{x:,.2f} on {day}", x=-1234.5, day=date(2025, 3, 5))) == expected


def test_a_change_that_rounds_to_nothing_has_no_minus():
    assert DISCORD(raw("{x:+.0f}", x=-0.2)) == "+0"


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("`a`_b_", r"\`a\`\_b\_"),
        ("@everyone", "@\u200beveryone"),
        ("<@1>", r"\<@1>"),
        ("# big", r"\# big"),
        ("[x](https://x)", "\\[x\\](https:\u200b//x)"),
        ("\u202eevil", "evil"),
        ("{n}", "{n}"),
    ],
)
def test_users_text_stays_text(name, shown):
    assert DISCORD(raw("{name}", name=name)) == shown


def test_markup_and_moments_pass_through():
    text = join(" ", [Markup("<@1>"), None, Ago(datetime.fromtimestamp(60, UTC)), ["a", "b", "c"]])
    assert DISCORD(text) == "<@1> <t:60:R> a, b, and c"


def test_unknown_locales_read_english():
    assert [language_of(locale) for locale in ("ru", "en-GB", "ja")] == ["ru", "en", "en"]
