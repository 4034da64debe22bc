"""Wheels for tests: written briefly, or drawn at random."""

from hypothesis import strategies as st

from bot.features.wheels.files import build_wheel
from bot.scoring.wheel import analyse

COIN = [[0, 0.5], [2, 0.5]]


def document(*sectors, stages=None, **top):
    """Sectors weigh 1 unless they say otherwise."""

    def weighed(tables):
        return [{"weight": 1, **table} for table in tables]

    later = {"stage": {name: {"sector": weighed(tables)} for name, tables in stages.items()}} if stages else {}
    return {**top, "sector": weighed(sectors), **later}


def analysed(*sectors, tokens=0, **top):
    return analyse(build_wheel(document(*sectors, **top)), tokens)


_amounts = st.sampled_from([0, 0.5, 1, 2, 3, 7, 12.5])
_tables = st.builds(lambda a, b, c: [[a, 0.5], [b, 0.3], [c, 0.2]], _amounts, _amounts, _amounts)
_parts = st.one_of(
    st.fixed_dictionaries({"cash": _amounts}),
    st.fixed_dictionaries({"cash": st.sampled_from([[0, 4], [2, 11]])}),
    st.fixed_dictionaries(
        {"spins": st.integers(1, 4), "spin_table": _tables},
        optional={"spin_multiplier": st.just(2), "retrigger": st.just({"chance": 0.1, "spins": 2})},
    ),
    st.fixed_dictionaries({"multiplier": st.sampled_from([1.5, 3])}, optional={"base_table": _tables}),
    st.fixed_dictionaries(
        {
            "boosts": st.just([1, 0.5]),
            "base_table": _tables,
            "stacking": st.sampled_from(["additive", "multiplicative"]),
        }
    ),
)
_options = st.lists(_parts, min_size=1, max_size=3)
_packs = st.one_of(st.fixed_dictionaries({"mystery": _options}), st.fixed_dictionaries({"choice": _options}))
_extras = st.sampled_from([{}, {}, {"cap": 6}, {"cash": 1}, {"per_token": 0.25}])
_onward = st.sampled_from(
    [
        {},
        {},
        {"respin": True},
        {"next": "gold"},
        {"next": "main", "next_multiplier": 0.5},
        {"next": "gold", "next_multiplier": 1.2},
    ]
)
_sectors = st.builds(
    lambda *tables: {k: v for table in tables for k, v in table.items()}, _parts | _packs, _extras, _onward
)
# A heavy sector that stops keeps every loop short.
_stages = st.lists(_sectors, min_size=1, max_size=3).map(lambda sectors: [*sectors, {"weight": 9, "cash": 1}])
_limits = st.sampled_from([{}, {}, {"max_win": 9}, {"max_win": 25}, {"max_multiplier": 1.3}])

documents = st.builds(lambda main, gold, top: document(*main, stages={"gold": gold}, **top), _stages, _stages, _limits)
