from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import UserError
from bot.features.wheels.files import build_wheel, forms
from bot.features.wheels.files.fields import filled
from bot.features.wheels.files.outline import Spot, outline, table_at, with_table, without
from tests.support.wheels import document, documents

FIELDS = {field.name: field for field in (*forms.SECTOR, *forms.FREE_SPINS, *forms.MULTIPLIER, *forms.ONWARD)}
TABLE = {"spin_table": [[0, 0.7], [6.5, 0.3]]}


def typed(name, text, table=None):
    return filled(table or {}, [FIELDS[name]], {name: text})


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("weight", " 2,5 ", {"weight": 2.5}),
        ("weight", "0,125", {"weight": 0.125}),
        ("cap", "5 000", {"cap": 5000}),
        ("multiplier", "x2", {"multiplier": 2}),
        ("multiplier", "2×", {"multiplier": 2}),
        ("cash", "+5", {"cash": 5}),
        ("cash", "-5", {"cash": -5}),
        ("cash", "10-40", {"cash": [10, 40]}),
        ("cash", "0,5 – 4", {"cash": [0.5, 4]}),
        ("spin_value", "1.8", {"spin_value": 1.8}),
        ("spin_value", "0: 70%\n6.5: 30%", TABLE),
        ("spin_value", "0:70 %, 6,5:30 %", TABLE),
        ("spin_value", "0=0.7; 6.5=0.3", TABLE),
        ("spin_value", "0: 70, 6.5: 30", TABLE),
        ("retrigger", "2% +5", {"retrigger": {"chance": 0.02, "spins": 5}}),
        ("retrigger", "0.02 for 5 spins", {"retrigger": {"chance": 0.02, "spins": 5}}),
        ("boosts", "1, 2 0,5", {"boosts": [1, 2, 0.5]}),
        ("stacking", "*", {"stacking": "multiplicative"}),
    ],
)
def test_what_people_type(name, text, expected):
    assert typed(name, text) == expected


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("weight", "many", "Weight: “many” is not a number"),
        ("cap", "5,000", "could be thousands or a fraction"),
        ("boosts", "1,2", "Put spaces between"),
        ("spin_value", "0: 70%, six: 30%", "I cannot read “six: 30%”"),
        ("spin_value", "-1: 100%", "I cannot read “-”"),
        ("retrigger", "2%", "then the spins"),
        ("retrigger", "0,02", "then the spins"),
        ("stacking", "both", "Type +"),
    ],
)
def test_refusals_name_the_box(name, text, message):
    with pytest.raises(UserError) as raised:
        typed(name, text)
    assert message in str(raised.value)


def test_a_table_replaces_an_average_and_an_empty_box_removes_both():
    assert typed("spin_value", "0: 70%, 6.5: 30%", {"spins": 3, "spin_value": 2}) == {"spins": 3, **TABLE}
    assert typed("spin_value", " ", {"spins": 3, **TABLE}) == {"spins": 3}


@settings(max_examples=25)
@given(documents)
def test_every_box_reads_back_what_it_shows(written):
    wheel = build_wheel(written)
    for spot in outline(wheel):
        table = table_at(written, spot)
        again = filled({}, [*FIELDS.values()], {name: field.text(table) for name, field in FIELDS.items()})
        packs = {pack: table[pack] for pack in ("mystery", "choice") if pack in table}
        assert build_wheel(with_table(written, spot, again | packs)) == wheel


@given(st.sampled_from([*FIELDS]), st.text("0123456789.,:%+-e x\n", max_size=12))
def test_any_text_is_read_or_refused(name, text):
    with suppress(UserError):
        assert set(typed(name, text)) <= set(FIELDS[name].keys)


def test_a_stage_comes_with_its_first_mention_and_goes_with_its_last_sector():
    plain = document({"cash": 1})
    grown = with_table(plain, Spot("main", 1), {"weight": 1, "next": "Gold", "next_multiplier": 2})
    assert [*build_wheel(grown).stages] == ["main", "Gold"]
    assert without(grown, Spot("Gold", 0))["sector"] == [{"weight": 1, "cash": 1}, {"weight": 1}]
    assert plain == document({"cash": 1})


def test_a_pack_goes_with_its_last_option():
    assert without(document({"mystery": [{"cash": 1}]}), Spot("main", 0).inside("mystery", 0)) == document({})
