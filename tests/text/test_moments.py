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
    ],
)
def test_spellings(text, moment):
    assert read(text) == moment


def test_a_date_with_no_year_can_look_ahead():
    assert read("01.02", ahead=True) == "2027-02-01 18:00"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("03/04/2026", "day-first or month-first"),
        ("30.02.2026", "cannot read"),
        ("25:00", "cannot read"),
        ("soon", "cannot read"),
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
