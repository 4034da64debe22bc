"""Results, gaps in time and rules, drawn so that ties, boundaries and decay come up often."""

from hypothesis import strategies as st

from tests.proof.model import DAY

KIND_OF = {"elo": "elo", "autochess": "autochess", "switching": "elo", "skill lobbies": "skill-lobby"}
"""By the ladder's name. One goes back and forth between Elo and Skill."""
OF_LOBBIES = ("autochess", "skill-lobby")
LADDERS = st.sampled_from(list(KIND_OF))
GAPS = st.sampled_from([3600, 0, 1, DAY, 2 * DAY, 6 * DAY, 31 * DAY - 1, 31 * DAY, 75 * DAY, 200 * DAY])
AHEAD = st.sampled_from([None, None, 1, 3600, DAY])
PERCENTS = st.sampled_from([50, 0, 100, 35, 70])

_WINS = [[(3, 1)], [], [(11, 0)], [(6, 4), (0, 6), (7, 6)]]
_COMMON = {
    "start": [1000, 0],
    "decay": [True, False],
    "decay_after_days": [0, 5],
    "decay_per_day": [2.5, 0],
    "decay_cap": [20, 400],
    "decay_lift_matches": [1, 5],
    "min_matches": [0, 2],
    "max_idle_days": [0, 40],
}
_SETTINGS = {
    "elo": {"margin": [True, False], "k_new": [40, 200], "k_settled": [10], "k_matches": [0, 3], "scale": [100]},
    "autochess": {"gap_factor": [0.3, 0], "guarantee": [0, 140], "place_values": [(100, 10, -90), (25, -25)]},
}


@st.composite
def settings_for(draw, kind, without=()):
    choices = {name: each for name, each in (_SETTINGS.get(kind, {}) | _COMMON).items() if name not in without}
    names = draw(st.lists(st.sampled_from(list(choices)), min_size=1, max_size=4, unique=True))
    return {name: draw(st.sampled_from(choices[name])) for name in names}


@st.composite
def results(draw, kind, names, most_strangers=0):
    """(sides, sets), as the model's `Match` holds them."""
    players = draw(st.permutations(names))[: draw(st.integers(2, len(names) if kind in OF_LOBBIES else 5))]
    is_tie = st.sampled_from([False, False, False, True])
    if kind == "elo":
        half, is_draw = draw(st.integers(1, len(players) - 1)), draw(is_tie)
        sets = draw(st.sampled_from([[(2, 2)], []] if is_draw else _WINS))
        return [(players[:half], 1), (players[half:], 1 if is_draw else 2)], sets
    sides, seats = [], [[name] for name in players]
    for _stranger in range(draw(st.just(0) | st.integers(0, most_strangers))):
        seats.insert(draw(st.integers(0, len(seats))), [])
    for place, seat in enumerate(seats, 1):
        sides.append((seat, sides[-1][1] if sides and draw(is_tie) else place))
    return sides, []
