import pytest

from bot.errors import UserError
from bot.text.names import checked_name, clean_name, name_key


@pytest.mark.parametrize(
    ("one", "other"), [("Night Heron", " night\u00a0 HERON\u200b"), ("Ёж", "еж"), ("𝐎𝐭𝐭𝐞𝐫", "otter"), ("é", "e\u0301")]
)
def test_spellings_of_one_name(one, other):
    assert name_key(one) == name_key(other)


def test_cleaning_keeps_case_and_drops_direction_marks():
    assert clean_name(" \u202eNight\t Heron\n") == "Night Heron"


@pytest.mark.parametrize(("name", "cause"), [(" \u200b", "empty"), ("x" * 65, "64 characters")])
def test_unusable_names(name, cause):
    with pytest.raises(UserError, match=cause):
        checked_name(name)
