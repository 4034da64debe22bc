"""Swiss pairing, against a search of every pairing."""

from collections import Counter
from dataclasses import replace
from random import Random

from bot.i18n import ENGLISH
from bot.scoring.tournaments import Format, Plan, derive, pair_round
from tests.support.draws import at_random, eventful, play, start

BYE = 0


def fresh_pairings(players, met):
    if not players:
        yield []
        return
    first, *rest = players
    for other in rest:
        if frozenset((first, other)) not in met:
            for others in fresh_pairings([each for each in rest if each != other], met):
                yield [(first, other), *others]


def pairs_of(pairing):
    return [frozenset((*sides, BYE)[:2]) for sides in pairing]


def rounds_paired(size, rounds):
    for history, draw in eventful(start(Plan(Format.SWISS, rounds=rounds), size), Random(size + rounds)):
        if draw.to_pair:
            players = [entrant for entrant in history.entrants if entrant not in history.withdrawn]
            met = {pair for pairing in history.pairings for pair in pairs_of(pairing)}
            yield draw, players + [BYE] * (len(players) % 2), met, pair_round(history)


def test_there_is_no_rematch_or_second_bye_unless_there_must_be_and_then_a_message_says_so():
    forced = 0
    for size, rounds in [*((size, 0) for size in range(2, 66)), *((size, size + 1) for size in range(2, 13))]:
        for _draw, players, met, paired in rounds_paired(size, rounds):
            pairs = pairs_of(paired.pairing)
            assert sorted(each for pair in pairs for each in pair) == sorted(players)
            assert met.isdisjoint(pairs) == (paired.notice is None)
            if paired.notice:
                forced += 1
                assert next(fresh_pairings(players, met), None) is None
    assert forced > 10


def test_no_pairing_has_smaller_score_differences():
    for size in (4, 6, 8, 10, 12):
        for draw, players, met, paired in rounds_paired(size, size // 2 + 1):
            if BYE in players or paired.notice:
                continue
            points = {row.entrant: row.points for row in draw.tables[0].rows}
            costs = [
                sum((points[one] - points[other]) ** 2 for one, other in pairing)
                for pairing in (paired.pairing, *fresh_pairings(players, met))
            ]
            assert costs[0] == min(costs)


def test_the_first_round_is_top_half_against_bottom_with_alternating_sides_and_a_bye_for_the_last():
    assert start(Plan(Format.SWISS), 9).pairings == (((1, 5), (6, 2), (3, 7), (8, 4), (9,)),)


def test_sides_stay_even_in_a_field_with_room():
    history = play(start(Plan(Format.SWISS), 64), at_random(Random(1), draws=0))
    games = derive(history).games
    sides = ["".join("WB"[game.sides.index(each)] for game in games if each in game.sides) for each in range(1, 65)]
    assert Counter(map(len, sides)) == {6: 64}
    assert sum(own.count("W") == 3 for own in sides) >= 48
    assert sum("WWW" in own or "BBB" in own for own in sides) <= 2


def test_the_message_names_the_round():
    history = play(start(Plan(Format.SWISS, rounds=3), 4))
    notice = pair_round(replace(history, plan=Plan(Format.SWISS, rounds=4))).notice
    assert ENGLISH(notice).startswith("Round 4 cannot be paired without a rematch or a second bye")


def test_a_correction_leaves_paired_rounds_alone_and_a_void_holds_up_the_next():
    history = play(start(Plan(Format.SWISS), 8), waves=1)
    first, *rest = history.results
    turned = derive(replace(history, results=[replace(first, places=first.places[::-1]), *rest]))
    assert [game.sides for game in turned.games] == [game.sides for game in derive(history).games]
    second_round = play(history, waves=1).results[4:]
    assert derive(replace(history, results=[first, *rest, *second_round])).to_pair == 3
    assert derive(replace(history, results=[*rest, *second_round])).to_pair is None
