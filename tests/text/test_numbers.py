import pytest

from bot.errors import UserError
from bot.text.numbers import read_number


@pytest.mark.parametrize("text", ["1234.5", "1234,5", "1,234.50", "1.234,50", "+1234.5", "12345e-1"])
def test_what_can_be_read_only_one_way(text):
    assert read_number(text, doubtful=".,") == 1234.5


def test_the_caller_says_what_a_lone_mark_before_three_digits_is():
    assert (read_number("1,234"), read_number("1,234", thousands=",")) == (1.234, 1234)
    with pytest.raises(UserError, match=r"“\$1,234” could be thousands or a fraction"):
        read_number("1,234", doubtful=",", typed="$1,234")


@pytest.mark.parametrize("text", ["", "nan", "inf", "1_000", "1,2,3", "1e999"])
def test_what_is_not_a_number(text):
    with pytest.raises(UserError, match="is not a number"):
        read_number(text)
