"""Numbers typed for a setting."""

import pytest

from bot.errors import UserError
from bot.i18n import raw
from bot.scoring.settings import Number, Setting


def read(typed, *, whole):
    return Setting("n", 0, Number(-2000, 2000, whole), raw("Section"), raw("Size"), raw("About")).read(typed)


@pytest.mark.parametrize(
    ("typed", "whole", "value"),
    [("1,125", False, 1.125), ("1,000", False, 1000), ("1,125", True, 1125), ("−1 200", True, -1200), ("3.0", True, 3)],
)
def test_a_comma_is_read_as_its_writer_meant(typed, whole, value):
    assert read(typed, whole=whole) == value


@pytest.mark.parametrize("typed", ["2,5", "1.500", "nan", "inf", "1e99", "2001", "9" * 400])
def test_what_is_not_a_whole_number_in_bounds_is_refused(typed):
    with pytest.raises(UserError, match="“Size”"):
        read(typed, whole=True)
