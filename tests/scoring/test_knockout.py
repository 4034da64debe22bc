from random import Random

import pytest

from bot.scoring.knockout import Knockout

A, B, C, D, E = range(5)


def lobby(taken):
    return Knockout([A, B, C, D, E], taken)


@pytest.mark.parametrize(
    ("changed", "places"),
    [
        (lobby({A: 5, B: 3}).out(C), {A: 5, C: 4, B: 3}),
        (lobby({A: 5, B: 4}).moved(C, 5), {C: 5, A: 4, B: 3}),
        (lobby({A: 5, B: 4}).moved(A, 2), {B: 5, A: 2}),
        (lobby({A: 1, B: 2}).moved(C, 1), {C: 1, A: 2, B: 3}),
        (lobby({A: 5, B: 4, C: 2}).back_in(A), {B: 5, C: 2}),
        (lobby({A: 5}).back_in(B), {A: 5}),
        (lobby({A: 5, B: 4, C: 1}).moved(D, 2), {A: 5, B: 4, E: 3, D: 2, C: 1}),
    ],
)
def test_gaps_are_filled_and_kept(changed, places):
    assert changed.places == places


@pytest.mark.parametrize("size", [2, 3, 8, 32])
def test_without_gaps_it_is_a_list_of_those_who_went_out(size):
    random, everyone = Random(size), list(range(size))
    places, gone = Knockout(everyone, {}), []
    for _step in range(1500):
        player, roll = random.choice(everyone), random.random()
        whole = gone + [each for each in everyone if each not in gone] if len(gone) == size - 1 else gone
        others = [each for each in whole if each != player]
        if roll < 0.6:
            places, gone = places.out(player), gone if player in whole else [*gone, player]
        elif roll < 0.7:
            places, gone = places.back_in(player), [each for each in gone if each != player]
        else:
            others.insert(index := random.randint(0, len(others)), player)
            places, gone = places.moved(player, size - index), others[: size - 1]
        assert places.taken == {each: size - index for index, each in enumerate(gone)}
        assert places.is_complete == (len(gone) == size - 1)


def test_no_change_gives_a_place_twice_or_loses_a_player():
    random = Random(1)
    for size in [*range(2, 9)] * 40:
        places = Knockout(range(size), {})
        for _step in range(12):
            player, place, before = random.randrange(size), random.randint(1, size), places.places
            places = places.moved(player, place)
            assert places.places[player] == place
            assert places.places.keys() >= before.keys()
            assert len({*places.places.values()} & {*range(1, size + 1)}) == len(places.places)
            places = random.choice([places.out, places.back_in])(random.randrange(size))
