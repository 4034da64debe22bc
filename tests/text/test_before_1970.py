from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from bot.text.moments import moment_at


def test_a_moment_before_1970_is_in_its_zone():
    assert moment_at(-1) == datetime(1969, 12, 31, 23, 59, 59, tzinfo=UTC)
    # The first step on the Moon.
    assert moment_at(-14159025, ZoneInfo("America/Chicago")).isoformat() == "1969-07-20T21:56:15-05:00"
