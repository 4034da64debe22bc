from contextlib import suppress
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.text.moments import read_moment

BERLIN = ZoneInfo("Europe/Berlin")
NOW = int(datetime(2026, 3, 30, 18, 0, tzinfo=BERLIN).timestamp())


def read(text, **options):
    return f"{datetime.fromtimestamp(read_moment(text, NOW, BERLIN, **options), BERLIN):%Y-%m-%d %H:%M}"


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("Yesterday", "2026-03-29 18:00"),
        ("вчера в 9:15", "2026-03-29 09:15"),
        ("3h ago", "2026-03-30 15:00"),
        ("3 часа назад", "2026-03-30 15:00"),
        ("7:30pm", "2026-03-30 19:30"),
        ("12:05 am", "2026-03-30 00:05"),
        ("2026-03-14", "2026-03-14 18:00"),
        ("2026-03-14T19:30:00", "2026-03-14 19:30"),
        ("04.03.26", "2026-03-04 18:00"),
        ("14.03 19:30", "2026-03-14 19:30"),
        ("31.12", "2025-12-31 18:00"),
        ("3/14/2026", "2026-03-14 18:00"),
        ("14/3/2026", "2026-03-14 18:00"),
        ("в субботу", "2026-03-28 18:00"),
        ("Saturday", "2026-03-28 18:00"),
        ("во вторник", "2026-03-24 18:00"),
        ("last Monday", "2026-03-23 18:00"),
        ("в прошлый понедельник", "2026-03-23 18:00"),
        ("on Fri at 7pm", "2026-03-27 19:00"),
        ("в субботу в 7 вечера", "2026-03-28 19:00"),
        ("в субботу вечером в 7", "2026-03-28 19:00"),
        ("вечером в субботу", "2026-03-28 20:00"),
        ("сб, 14.03", "2026-03-14 18:00"),
        ("вчера вечером", "2026-03-29 20:00"),
        ("Вчера днём", "2026-03-29 15:00"),
        ("вчера в 3 часа дня", "2026-03-29 15:00"),
        ("вчера в 19.30", "2026-03-29 19:30"),
        ("вчера 19.30", "2026-03-29 19:30"),
        ("вчера в 19", "2026-03-29 19:00"),
        ("yesterday at noon", "2026-03-29 12:00"),
        ("last night", "2026-03-29 22:00"),
        ("last night at 11", "2026-03-29 23:00"),
        ("last night at 1am", "2026-03-30 01:00"),
        ("сегодня в 2 ночи", "2026-03-30 02:00"),
        ("this morning", "2026-03-30 09:00"),
        ("this evening", "2026-03-30 18:00"),
        ("tonight", "2026-03-30 18:00"),
        ("the day before yesterday", "2026-03-28 18:00"),
        ("just now", "2026-03-30 18:00"),
        ("an hour ago", "2026-03-30 17:00"),
        ("half an hour ago", "2026-03-30 17:30"),
        ("полчаса назад", "2026-03-30 17:30"),
        ("полтора часа назад", "2026-03-30 16:30"),
        ("час назад", "2026-03-30 17:00"),
        ("1h30m ago", "2026-03-30 16:30"),
        ("10m", "2026-03-30 17:50"),
        ("48h ago", "2026-03-28 17:00"),
        ("two days ago", "2026-03-28 18:00"),
        ("3 дня назад", "2026-03-27 18:00"),
        ("3 дня назад вечером", "2026-03-27 20:00"),
        ("2 days ago at 19:30", "2026-03-28 19:30"),
        ("неделю назад", "2026-03-23 18:00"),
        ("a month ago", "2026-02-28 18:00"),
        ("14 марта", "2026-03-14 18:00"),
        ("14 марта 2025 г. в 19:30", "2025-03-14 19:30"),
        ("14.03 вечером", "2026-03-14 20:00"),
        ("March 14 evening", "2026-03-14 20:00"),
        ("March 14th, 2025 7:30 p.m.", "2025-03-14 19:30"),
        ("the 1st of May", "2025-05-01 18:00"),
        ("<t:1767225600:f>", "2026-01-01 01:00"),
    ],
)
def test_spellings(text, moment):
    assert read(text) == moment


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("01.02", "2027-02-01 18:00"),
        ("3d", "2026-04-02 18:00"),
        ("in 2 weeks", "2026-04-13 18:00"),
        ("через месяц", "2026-04-30 18:00"),
        ("через 3 дня", "2026-04-02 18:00"),
        ("3d ago", "2026-03-27 18:00"),
        ("в субботу", "2026-04-04 18:00"),
        ("next Monday", "2026-04-06 18:00"),
        ("Sunday at midnight", "2026-04-06 00:00"),
        ("tonight", "2026-03-30 22:00"),
        ("1 марта", "2027-03-01 18:00"),
    ],
)
def test_looking_ahead(text, moment):
    assert read(text, ahead=True) == moment


def test_the_night_that_has_just_passed():
    morning = int(datetime(2026, 3, 30, 9, 0, tzinfo=BERLIN).timestamp())
    assert read_moment("сегодня ночью", morning, BERLIN) == morning - 7 * 3600


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("03/04/2026", "day-first or month-first"),
        ("30.02.2026", "cannot read"),
        ("25:00", "cannot read"),
        ("soon", "cannot read"),
        ("last week", "cannot read"),
        ("", "cannot read"),
        ("yesterday" + " " * 50 + "or so", "cannot read"),
        ("Monday", "today or a week away"),
        ("yesterday at 7", "morning or evening"),
        ("in 3m", "minutes or months"),
        ("Friday 14 March", "do not agree"),
        ("0001-01-01", "cannot read"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(UserError, match=cause):
        read(text)


@given(st.datetimes(datetime(1900, 1, 1), datetime(2100, 1, 1)), st.sampled_from(["%Y-%m-%d %H:%M", "%d.%m.%Y %H:%M"]))  # noqa: DTZ001
def test_written_moments_read_back(moment, layout):
    expected = moment.replace(second=0, microsecond=0, fold=0, tzinfo=BERLIN)
    assert read_moment(f"{moment:{layout}}", NOW, BERLIN) == expected.timestamp()


@given(st.text("0123456789-./: dhpm", max_size=16))
def test_any_text_is_a_showable_moment_or_a_refusal(text):
    with suppress(UserError):
        assert read(text)


WORDS = "in at on last this next ago night evening pm mon may 7 14 19:30 1.5 9999 d m years в назад через пол часа дня"


@given(st.lists(st.sampled_from(WORDS.split()), max_size=5), st.booleans())
def test_any_words_are_a_showable_moment_or_a_refusal(typed, ahead):
    with suppress(UserError):
        assert read(" ".join(typed), ahead=ahead)
