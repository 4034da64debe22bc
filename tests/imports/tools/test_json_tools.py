import json
from decimal import Decimal
from random import Random

import pytest

from bot.errors import UserError
from bot.features.imports.sheets import Shape
from bot.i18n import ENGLISH
from bot.questions import OpenQuestionError
from tests.imports.sheets.reading import problems, told
from tests.imports.tools import writers
from tests.imports.tools.writers import IDS, START, Game, games_of, history, read

DUELS = history(Random(0), 6)
DUEL = Game(START, ("Otter",), ("José",), 1)


def notes(sheet):
    return ENGLISH(sheet.describe_columns())


def asked(content, **options):
    with pytest.raises(OpenQuestionError) as doubt:
        read(content, **options)
    return doubt.value.question


def test_neatqueue_leaves_out_cancelled_games_and_lists_other_codes():
    file = writers.neatqueue_history(DUELS)
    for game, winner in zip(file["data"], (-1, -2, 2, None), strict=False):
        game["winner"] = winner
    sheet = read(file)
    assert games_of(sheet) == DUELS[:2]
    assert [*problems(sheet)] == [2, 3, 4]
    assert problems(sheet)[2] == "Game 5: The value of winner is not understood: -2."
    assert "cancelled or not played: 1." in notes(sheet)


def test_pages_that_overlap_count_each_game_once_and_a_missing_page_is_noted():
    whole = writers.neatqueue_history(DUELS)
    pages = [{**whole, "data": whole["data"][:4]}, {**whole, "data": whole["data"][3:]}]
    for content in ("".join(map(json.dumps, pages)), pages, whole["data"]):
        assert (games_of(sheet := read(content)), "only" in notes(sheet)) == (DUELS, False)
    assert "only 4 of 6 records" in notes(read(pages[0]))


def test_a_player_who_was_renamed_is_one_player_with_the_latest_name():
    file = writers.neatqueue_history([DUEL, DUEL])
    file["data"][0]["teams"][0][0]["name"] = "Sea Otter"
    assert [*map(told, read(file).matches)] == ["Sea Otter > José"] * 2


def test_several_queues_are_a_question():
    file = writers.neatqueue_history(DUELS)
    file["data"][0]["game"] = "Casual"
    assert [choice.value for choice in asked(file).choices] == ["Main", "Casual", "*"]
    assert games_of(read(file, answers={"queue": "Main"})) == DUELS[:5]
    assert games_of(read(file, answers={"queue": "*"})) == DUELS


@pytest.mark.parametrize("as_id", [float, lambda id_: int(Decimal(repr(float(id_))))])
def test_ids_that_were_rounded_make_bad_rows(as_id):
    sheet = read(writers.neatqueue_history(DUELS, as_id))
    assert (sheet.matches, len(sheet.problems)) == ([], 6)
    assert "rounded" in problems(sheet)[1]


def test_the_all_time_table_is_preferred_and_a_month_is_asked_for():
    def table(*months):
        rows = [writers.neatqueue_json([("Otter", 1000 + n, 3, 2, 1, 1100)], month) for n, month in enumerate(months)]
        return {"months": [row["months"][0] for row in rows]}

    assert read(table("2025-03", "alltime")).ratings[0].rating == 1001
    assert [choice.value for choice in asked(table("2025-02", "2025-03")).choices] == ["2025-03", "2025-02"]
    assert read(table("2025-02", "2025-03"), answers={"month": "2025-02"}).ratings[0].rating == 1000
    older = {"alltime": [{"id": IDS["Otter"], "name": "Otter", "data": {"mmr": 990.5, "wins": 1, "losses": 2}}]}
    assert read(older).ratings[0][1:6] == (("Otter", "otter", IDS["Otter"]), 990.5, 3, 1, 2)


def test_a_table_saved_again_by_a_russian_excel():
    content = writers.neatqueue_csv([("Otter", 1545.625, 3, 2, 1, 1600)]).replace(",", ";").replace(".", ",")
    assert read(content).ratings[0].rating == 1545.625


def with_lobby():
    file = writers.team_up([DUEL, DUEL._replace(at=DUELS[1].at), history(Random(0), 3, team=2)[2]])
    file["matches"][1]["results"].append({"place": 1, "players": [{"player_id": "guest", "display_name": "Vole"}]})
    return file


def test_team_up_with_both_lobbies_and_teams_is_a_question():
    assert asked(with_lobby()).key == "format"
    sides = read(with_lobby(), answers={"format": "sides"})
    assert (sides.shape, [len(match.sides[0].players) for match in sides.matches]) == (Shape.SIDES, [1, 2])
    for lobbies in (read(with_lobby(), answers={"format": "lobbies"}), read(with_lobby(), lobbies=True)):
        assert [*map(told, lobbies.matches)] == ["Otter > José", "Otter = Vole > José"]
        assert [side.place for side in lobbies.matches[1].sides] == [1, 1, 3]
        assert "do not fit this kind of ladder: 1." in notes(lobbies)


@pytest.mark.parametrize(
    ("changes", "outcome"),
    [
        ({}, "Otter > José 3-1 2-3 3-0"),
        ({"scores_csv": "0-0"}, "Otter > José"),
        ({"scores_csv": "0-2"}, "Otter > José"),
        ({"winner_id": None, "scores_csv": "2-2"}, "Otter = José 2-2"),
        ({"winner_id": None}, "winner_id is not understood"),
        ({"player2_id": 999}, "player2_id is not understood: 999"),
        ({"updated_at": "soon"}, "updated_at is not understood"),
        ({"state": "open"}, None),
        ({"forfeited": True}, None),
        ({"scores_csv": "0--1"}, None),
        ({"scores_csv": "-1-0"}, None),
    ],
)
def test_a_challonge_match(changes, outcome):
    file = writers.challonge([DUEL])
    file["tournament"]["matches"][0]["match"] |= changes
    if outcome is None:
        with pytest.raises(UserError, match="holds no results"):
            read(file)
    else:
        sheet = read(file)
        assert outcome in problems(sheet)[1] if "understood" in outcome else told(sheet.matches[0]) == outcome


def test_challonge_lists_that_were_downloaded_apart():
    tournament = writers.challonge(DUELS)["tournament"]
    assert games_of(read(json.dumps(tournament["matches"]) + json.dumps(tournament["participants"]))) == DUELS
    for part in (tournament["matches"], {"tournament": {"tournament_type": "swiss"}}):
        with pytest.raises(UserError, match="include_participants=1&include_matches=1"):
            read(part)


def test_start_gg_leaves_out_disqualifications_byes_and_open_sets():
    file = writers.start_gg(DUELS)
    nodes = file["data"]["event"]["sets"]["nodes"]
    nodes[0]["winnerId"] = None
    nodes[1]["slots"][0]["standing"]["stats"]["score"]["value"] = -1
    nodes[2]["slots"][1]["entrant"] = None
    nodes[3]["slots"][0]["standing"] = None
    sheet = read(file)
    assert (games_of(sheet), sheet.problems) == (DUELS[:3], [])
    assert [match.score is None for match in sheet.matches] == [False, False, True]


def test_start_gg_drops_a_sponsor_where_it_has_the_tag_and_keeps_namesakes_apart():
    file = writers.start_gg([DUEL])
    for slot, sponsor in zip(file["data"]["event"]["sets"]["nodes"][0]["slots"], "AB", strict=True):
        slot["entrant"] |= {"name": f"{sponsor} | Otter", "participants": [{"gamerTag": "Otter"}]}
    assert told(read(file).matches[0]) == "Otter > Otter (2) 2-1"


def test_a_set_with_no_time_among_others_is_bad():
    file = writers.start_gg(DUELS)
    file["data"]["event"]["sets"]["nodes"][0]["completedAt"] = None
    assert (games_of(sheet := read(file)), [*problems(sheet)]) == (DUELS[:5], [1])


@pytest.mark.parametrize("wrapping", ["```json\n{}\n```", "// page 1\n{}"])
def test_json_that_was_pasted(wrapping):
    assert games_of(read(wrapping.format(json.dumps(writers.team_up(DUELS), indent=2)))) == DUELS


def test_a_table_under_a_title_keeps_its_ids_and_records():
    content = "Season 3\n\n" + writers.neatqueue_csv([("Otter", "1,545.5", 3, 2, 1, 1600)], ids=True)
    assert read(content).ratings[0][1:6] == (("Otter", "otter", IDS["Otter"]), 1545.5, 3, 2, 1)


def test_a_rating_that_may_have_grouped_thousands_is_not_guessed():
    assert [*problems(read(writers.neatqueue_csv([("Otter", "1.010", 3, 2, 1, 1600)])))] == [2]
    assert read(writers.neatqueue_json([("Otter", 1.125, 3, 2, 1, 1600)])).ratings[0].rating == 1.125
