import tomllib
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import UserError
from bot.features.wheels.files import READY_MADE, build_wheel, dump_document, load_document, ready_made
from bot.features.wheels.files.prizes import PRIZE_KEYS
from bot.i18n import LANGUAGES, Translator
from bot.scoring.wheel import analyse, check_defined, playable
from tests.support.wheels import COIN, document, documents

TEXT = 'name = "Финал"\n\n[[sector]]\nname = "25x"\nweight = 5\ncash = 25\n'


def refusal(written, tokens=0):
    with pytest.raises(UserError) as raised:
        playable(build_wheel(written), tokens)
    return str(raised.value)


@pytest.mark.parametrize(
    ("sector", "cause"),
    [
        ({"weight": -1}, "“weight” cannot be negative"),
        ({"weight": "5"}, "“weight” must be a plain number"),
        ({"weight": True}, "“weight” must be a plain number"),
        ({"weight": float("nan")}, "“weight” must be from 0 to 1,000,000,000"),
        ({"cash": 10**400}, "“cash” must be from 0 to 1,000,000,000"),
        ({"cash": 1e-300}, "too near to 0"),
        ({"wieght": 1}, "unknown key “wieght”. Did you mean “weight”?"),
        ({"colour": 1}, "unknown key “colour”"),
        ({"cash": [40, 10]}, "the smaller first"),
        ({"next": "gold"}, "unknown stage, “gold”"),
        ({"next": "main", "respin": True}, "not both"),
        ({"respin": "yes"}, "respin = true"),
        ({"next_multiplier": 2}, "“next_multiplier” needs “next”"),
        ({"spins": 5}, "say what a free spin pays"),
        ({"spins": 2.5, "spin_value": 1}, "whole number"),
        ({"spin_value": 1}, "“spin_value” needs “spins”"),
        ({"spins": 5, "spin_value": 1, "spin_table": COIN}, "not both"),
        ({"spins": 5, "spin_table": [[0.7, 0], [0.3, 6]]}, "add up to 6"),
        ({"spins": 5, "spin_table": [0, 1]}, "write “spin_table” like this"),
        ({"spins": 5, "spin_table": [[1, 1 / 101]] * 101}, "101 entries. The limit is 100"),
        ({"spins": 5, "spin_value": 1, "retrigger": {"chance": 0.2, "spins": 5}}, "would never end"),
        ({"spins": 500, "spin_value": 1, "retrigger": {"chance": 0.9, "spins": 1}}, "more than 1,000 free spins"),
        ({"spins": 5, "spin_value": 1, "retrigger": {"chance": 0.1}}, "“retrigger.spins” is missing"),
        ({"spins": 1, "spin_value": 1, "retrigger": {"chance": 0.00099, "spins": 1000}}, "millions of free spins"),
        ({"spins": 900, "spin_value": 1, "weight": 9, "respin": True}, "more than 3,000 free spins"),
        ({"boosts": [1], "stacking": "both"}, "“additive” or “multiplicative”"),
        ({"boosts": [1e6] * 2, "stacking": "multiplicative"}, "Set “max_multiplier”"),
        ({"mystery": [{"weight": 0, "cash": 1}]}, "every mystery option has a weight of 0"),
        ({"mystery": [{"name": "Box", "cash": -1}]}, "option “Box”: “cash” cannot be negative"),
        ({"choice": [{"respin": True}]}, "option “#1”: unknown key “respin”"),
        ({"choice": [{"choice": [{"choice": [{}]}]}]}, "nested only 2 deep"),
        ({"weight": 500, "respin": True}, "more than 100 turns"),
        ({"respin": True, "next_multiplier": 2}, "value is unbounded"),
    ],
)
def test_a_fault_names_its_sector_and_cause(sector, cause):
    message = refusal(document({"cash": 1}, {"name": "Bad", **sector}))
    assert message.startswith("Sector “Bad”")
    assert cause in message


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ({}, "The wheel: it has no sectors"),
        ({"sector": {"weight": 1}}, "write “sector” like this: [[sector]]"),
        ({"sector": [{"name": "A"}]}, "Sector “A”: “weight” is missing"),
        (document({}, maxwin=5), "Did you mean “max_win”?"),
        (document({}, trigger=2), "“trigger” must be from 0 to 1"),
        (document({"name": "x" * 65}), "Sector “#1”: “xxxxxxxxxxxxxxxxxxxx…” is too long"),
        (document({"name": "A", "weight": 0}, {"weight": 0}), "every weight is 0, starting with “A”"),
        (document({"next": "b"}, stages={"b": [{"name": "Z", "weight": 0}]}), "Stage “b”: every weight is 0"),
        (document({"name": "Again", "respin": True}), "Sector “Again”: it is part of an endless loop"),
        (
            document({}, {"next": "b"}, stages={"b": [{"name": "Trap", "respin": True}]}, max_win=9),
            "Sector “Trap” of stage “b”: it is part of an endless loop",
        ),
        (document({"weight": 2}, {"name": "×3", "respin": True, "next_multiplier": 3}), "“×3”: its multiplier grows"),
        (document({}, {"weight": 0, "next": "b"}, stages={"b": [{"respin": True}]}), "endless loop"),
        (document({}, stages={"Main": [{}]}), "that name is taken"),
        (document(*[{}] * 65), "it has 65 sectors, and the limit is 64"),
        (document({}, stages={f"s{n}": [{}] for n in range(10)}), "Stage “s9”: a wheel can have at most 10 stages"),
        (document(*[{"mystery": [{}] * 20}] * 12), "Sector “#12”: it takes the wheel past the limit of 250"),
    ],
)
def test_faults_of_the_whole_wheel(written, message):
    assert message in refusal(written)


def test_a_fault_that_only_tokens_cause_says_so():
    written = document({"cash": 1, "weight": 5}, {"name": "Up", "respin": True, "next_multiplier": 2, "per_token": 1})
    assert refusal(written, tokens=4).startswith("With 4 tokens: Sector “Up”")


@pytest.mark.parametrize("data", [TEXT.encode("utf-8-sig"), TEXT.replace("\n", "\r\n").encode()])
def test_files_saved_on_windows(data):
    assert load_document(data) == {"name": "Финал", "sector": [{"name": "25x", "weight": 5, "cash": 25}]}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (TEXT.encode("cp1251"), "Save it as UTF-8"),
        (TEXT.encode("utf-16"), "Save it as UTF-8"),
        (TEXT.replace("= 25", "= 2,5").encode(), "Line 6 is not valid TOML: “cash = 2,5”"),
        (TEXT.replace('"25x"', "“25x”").encode(), "Line 4 is not valid TOML"),
        (b"a = " + b"[" * 5000, "Line 1 is not valid TOML"),
        (b"a = " + b"9" * 5000, "Line 1 is not valid TOML"),
        (b"a." * 9000 + b"a = 1", "Line 1 of the wheel file is too long"),
        (b"#" * 300_000, "at most 256 KB"),
    ],
    ids=range(8),
)
def test_unreadable_files(data, message):
    with pytest.raises(UserError, match=message):
        load_document(data)


def test_no_break_spaces_are_spaces():
    assert load_document("name\xa0=\xa0'Finals'".encode()) == {"name": "Finals"}


@settings(max_examples=30)
@given(documents, st.text(max_size=12))
def test_what_is_written_reads_back_the_same(written, name):
    written = {**written, "name": name, "stage": {name: written["stage"]["gold"]}}
    assert tomllib.loads(dump_document(written)) == written


_junk = st.recursive(
    st.integers(-2, 3) | st.floats() | st.booleans() | st.text(max_size=2) | st.dates(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(PRIZE_KEYS), inner, max_size=2),
    max_leaves=4,
)


@given(st.dictionaries(st.sampled_from([*PRIZE_KEYS, "name", "weight", "next", "respin"]), _junk, max_size=2))
def test_any_sector_is_analysed_or_refused(sector):
    with suppress(UserError):
        assert analyse(build_wheel(document({"cash": 2}, sector))).worth.value.high >= 0


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("key", READY_MADE)
def test_ready_made_wheels_can_be_spun_and_pay_a_few_points(key, language):
    wheel = build_wheel(ready_made(key, Translator(language)))
    check_defined(wheel)
    assert 2 < analyse(wheel, quick=True).worth.value.low < 8
