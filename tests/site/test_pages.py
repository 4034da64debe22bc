"""What the pages say."""

import io
import re
from itertools import pairwise

import pytest
from PIL import Image

from bot.core.context import Person
from bot.features import privacy
from bot.features.ladders import ladders
from bot.features.leagues import directory, events
from bot.features.tournaments.layout import whole_brackets
from bot.scoring.formula import parse
from bot.scoring.league.event import Finish, Terms
from bot.scoring.tournaments import Format, Plan, derive
from bot.web.pages import leagues
from storage import matches
from tests.support import draws, web
from tests.support.cli import ladderkeep
from tests.support.matches import beats, record
from tests.support.site import GUILD, HERON, HOME, OPERATOR, Read, by_route, crawl, play_cup


async def read(client, path, **query):
    answer = await client.get(HOME + path, params=query)
    assert answer.status_code == 200, path
    return Read(answer.text)


def names(page):
    return [row[1].split()[0] for row in page.rows]


async def test_the_site_the_api_the_images_and_the_terminal_give_the_same_figures(core, pictures_as_text, visitor):
    """On Cups, whose ratings have a deviation; and on Main after a decay."""
    await record(core, OPERATOR, [beats("Stoat", "Vole")] * 2)
    core.clock.advance(days=45)
    moment = core.clock().isoformat(" ", "minutes")[:16]
    for ladder_id, name in ((1, "Main"), (3, "Cups")):
        typed = ladderkeep("leaderboard", "--ladder", name, "--at", moment, "--json", "--db", core.db.path).json()
        served = (await visitor.get(f"/api/v1/club/ladders/{ladder_id}/standings")).json()["items"]
        expected = [(row["rank"], row["name"], round(row["rating"])) for row in typed]
        assert [(row["rank"], row["name"], round(row["rating"])) for row in served] == expected
        for form in ("", "/embed"):
            rows = (await read(visitor, f"/ladders/{ladder_id}{form}")).rows
            assert [(int(row[0]), row[1].split()[0], int(row[-1][:4])) for row in rows] == expected
            assert [row[2] for row in rows] == ["{wins}–{losses}–{draws}".format(**row) for row in typed]
            assert all(f"± {t['deviation']}" in r[-1] for t, r in zip(typed, rows, strict=True) if "deviation" in t)
        image = (await visitor.get(f"{HOME}/ladders/{ladder_id}/table.png")).text.splitlines()[0]
        assert [(int(at), who, int(x)) for at, who, x in re.findall(r"(\d)\. (\w+), (\d+)", image)] == expected
        assert len(expected) >= 4

    # The best two of three: Marten has 3, 2 and 3 points, Otter 4, 1 and 2, Heron 2, 3 and 1, and Stoat 1 and 4.
    totals = {"Otter": 6, "Marten": 6, "Heron": 5, "Stoat": 5}
    typed = ladderkeep("league", "standings", "--json", "--db", core.db.path).json()
    served = (await visitor.get("/api/v1/club/leagues/1/standings")).json()["items"]
    image = (await visitor.get(f"{HOME}/leagues/1/table.png")).text.splitlines()[0]
    assert {row["name"]: row["points"] for row in typed} == {row["name"]: row["points"] for row in served} == totals
    assert {row[0].split()[1]: int(row[1]) for row in (await read(visitor, "/leagues/1")).rows} == totals
    assert {who: int(points) for who, points in re.findall(r"\d\. (\w+), (\d+)", image)} == totals


async def test_a_ladder_is_searched_sorted_and_read_by_season(visitor):
    assert names(await read(visitor, "/ladders/1", q=" MAR ")) == ["Marten"]
    assert "Nobody here is called “zz”." in (await read(visitor, "/ladders/1", q="zz")).text
    by_wins = await read(visitor, "/ladders/1", sort="wins")
    assert (names(by_wins)[:2], by_wins.rows[0][-1].split()[0]) == (["Otter", "Heron"], "3")
    past = await read(visitor, "/ladders/1", season=1)
    assert [(row[0], row[-1]) for row in past.rows] == [("1", "1548?")] * 2 + [("3", "1452?")] * 2
    assert "Final table" in past.text
    assert "K for a newcomer 96" in (await read(visitor, "/ladders/1/rules")).text


async def test_a_slash_at_the_end_is_forgiven_whether_or_not_the_server_exists(visitor):
    for path in (HOME, f"{HOME}/ladders/1", "/s/nobody"):
        answer = await visitor.get(f"{path}/?lang=ru")
        assert (answer.status_code, answer.headers["location"]) == (307, f"{path}?lang=ru")


async def test_the_unranked_are_found_and_listed_last(core, visitor):
    core.clock.advance(days=400)
    await record(core, OPERATOR, [beats("Vole", "Wren")])
    table = await read(visitor, "/ladders/1")
    assert (names(table), f"{HOME}/ladders/1?everyone=1" in table.addresses) == (["Vole", "Wren"], True)
    assert [row[0] for row in (await read(visitor, "/ladders/1", everyone=1)).rows] == ["1", "2", *"––––"]
    assert names(await read(visitor, "/ladders/1", q="otter")) == ["Otter"]


async def test_long_lists_page_with_nothing_lost_or_repeated(core):
    await record(core, OPERATOR, [beats("Otter", f"guest{number}") for number in range(55)])
    await web.publish(core, GUILD)
    async with web.open_web(core) as client:
        tables = [await read(client, "/ladders/1", page=page) for page in (1, 2, 99)]
        assert [len(each.rows) for each in tables] == [50, 6, 6]
        assert len({*names(tables[0]), *names(tables[1])}) == 56
        assert len((await read(client, "/ladders/1/embed", rows=10)).rows) == 10
        latest, whole = [await read(client, "/players/1", **query) for query in ({}, {"last": "all"})]
        assert f"{HOME}/players/1?last=all#counted" in latest.addresses
        assert re.search("By opponent The last 50 matches .* and 20 more", latest.text)
        assert ("By opponent All matches" in whole.text, whole.text.count("1–0–0 100%")) == (True, 55)
        for start in ("/ladders/1/matches", "/players/1/matches"):
            numbers, address = [], HOME + start
            while address:
                page = Read((await client.get(address)).text)
                numbers += map(int, re.findall(r"#(\d+) W", page.text))
                address = next((found["href"] for _tag, found in page.tags if found.get("rel") == "next"), None)
            assert numbers == [*range(55, 0, -1)]


async def test_a_match_shows_its_arithmetic_and_only_if_it_counts(core, visitor):
    text = (await read(visitor, "/matches/1")).text
    assert "Heron 1500 → 1548 (+48)" in text
    assert "Otter 96 × (0 − 0.500) = −48.0" in text
    assert [row[0] for row in (await read(visitor, "/matches/6")).rows] == [*"1234"]
    assert not re.search(r"-#|\*\*|`", (await read(visitor, "/matches/7")).text)
    assert "It is unrated" in (await read(visitor, "/matches/10")).text
    async with core.db.write() as db:
        claim = await beats("Claimant", "Stoat").enrolled(db, GUILD, core.now())
        ladder = await ladders.by_id(db, GUILD, 1)
        _ids, [number] = await matches.add(db, ladder, [claim], matches.Status.PENDING, core.now(), None)
    assert [(await visitor.get(HOME + each)).status_code for each in (f"/matches/{number}", "/players/5")] == [404, 404]


async def test_a_player_has_opponents_partners_picks_and_titles(core, visitor):
    async with core.db.write() as db:
        await db.run("UPDATE matches SET map = 'Harbour' WHERE number IN (1, 3)")
        await db.run("UPDATE participants SET character = 'Ryu' WHERE player_id = 1 AND match_id = 3")
    page = await read(visitor, "/players/1", ladder=1)
    for expected in (
        *("Marten 2–0–0 100%", "Heron 0–1–0 0%", "By partner All matches · W–L–D Heron 1–0–0 100%"),
        *("Harbour 1–1–0 50%", "Ryu 1–0–0 100%", "3 Season 1", "Poker Season 1 · 3 events 6"),
    ):
        assert expected in page.text
    assert "polyline" in {tag for tag, _attributes in page.tags}


async def test_title_chances_are_shown_unless_they_would_tell_a_hidden_rating(core, pictures_as_text, visitor):
    cup = await play_cup(core, OPERATOR, "Open", Format.SINGLE, [HERON, *map(Person, ["Ash", "Elm", "Oak"])], 0, "Main")
    path = f"/tournaments/{cup}/chances"
    assert HOME + path in (await read(visitor, f"/tournaments/{cup}")).addresses
    shown = [*map(int, re.findall(r"(?:Heron|Ash|Elm|Oak) (\d+)%", (await read(visitor, path)).text))]
    assert (len(shown), sum(shown)) == (4, pytest.approx(100, abs=2))
    await privacy.set_hidden(core, GUILD, HERON, True)
    text = (await read(visitor, path)).text + (await visitor.get(f"{HOME}{path}/preview.png")).text
    assert ("keeps their rating private" in text, re.findall(r"\d%|Heron", text)) == (True, [])
    assert "while a tournament is in play" in (await read(visitor, "/tournaments/1/chances")).text


async def test_a_league_marks_what_is_dropped_and_pages_its_events(core, visitor, monkeypatch):
    otter = next(row for row in (await read(visitor, "/leagues/1")).rows if "Otter" in row[0])
    assert otter[1:] == ["6", "4 #1", "1 #4 dropped", "2 #2"]
    assert "p - f + 1 p Players f Finishing place" in (await read(visitor, "/leagues/1/formula")).text
    assert [row[1:] for row in (await read(visitor, "/leagues/1/statistics", sort="events")).rows][-1] == ["2", "1"]
    assert [row[1:] for row in (await read(visitor, "/leagues/1/events/3")).rows] == [
        *(["Marten", "3"], ["Otter", "2"], ["Heron", "1"])
    ]
    draft = events.Draft([(Person("Vole"), Finish(1))], Terms())
    await events.record(core, OPERATOR, await directory.get(core, GUILD, 1), draft)
    assert "Poker Season 1 · 1 event" in (await read(visitor, "/players/5")).text
    monkeypatch.setattr(leagues, "EVENTS_ACROSS", 3)
    pages = [(await read(visitor, "/leagues/1", events=each)).rows for each in (1, 2)]
    assert [next(row[2:] for row in rows if "Otter" in row[0]) for rows in pages] == [
        *(["1 #4 dropped", "2 #2", "–"], ["4 #1"])
    ]


@pytest.mark.parametrize("format_", [Format.SINGLE, Format.DOUBLE])
def test_a_whole_bracket_has_every_game_once_and_none_on_another(format_):
    for size in (*range(2, 20), 33, 100):
        games = derive(draws.play(draws.start(Plan(format_, third_place=True), size))).games
        sections = whole_brackets(games)
        assert sorted(game.key for each in sections for game in each.games) == sorted(game.key for game in games)
        for section in sections:
            spots = sorted((cell.column, cell.row) for cell in section.cells)
            assert all(a[0] < b[0] or b[1] - a[1] >= 1 for a, b in pairwise(spots)), size
            assert all(start.column < end.column for start, end in section.links)


async def test_a_crosstable_is_whole_and_a_swiss_has_every_round(core):
    await record(core, OPERATOR, [beats("a", "b")])
    await web.publish(core, GUILD)
    field = [Person(f"guest{number}") for number in range(10)]
    await play_cup(core, OPERATOR, "All play all", Format.ROUND_ROBIN, field, 1)
    await play_cup(core, OPERATOR, "Open", Format.SWISS, field[:7], 6, rounds=6)
    async with web.open_web(core) as client:
        crosstable, swiss = [(await read(client, f"/tournaments/{each}")).rows for each in (1, 2)]
        assert ([len(row) - 2 for row in crosstable], [len(row) - 2 for row in swiss]) == ([10] * 10, [6] * 7)
        assert sum(cell == "1" for row in crosstable for cell in row[2:]) == 5
        assert "Bye: guest" in (await read(client, "/tournaments/2/games", round=3)).text


async def test_the_language_follows_the_browser_until_it_is_switched(visitor):
    russian = {"Accept-Language": "de, ru-RU;q=0.8, en;q=0.5"}
    page = Read((await visitor.get(HOME, headers=russian)).text)
    assert (page.tags[0][1]["lang"], "Последние результаты" in page.text) == ("ru", True)
    assert f"{HOME}?lang=en" in page.addresses
    switched = Read((await visitor.get(f"{HOME}/ladders/1?lang=en&sort=wins", headers=russian)).text)
    assert "Latest results" in switched.text
    assert [each for each in switched.addresses if HOME in each and "lang=" not in each] == [f"{HOME}/ladders/1"]
    assert ("input", {"type": "hidden", "name": "lang", "value": "en"}) in switched.tags


async def test_every_picture_draws_and_only_embeds_can_be_framed(visitor):
    paths = ["", "/ladders/1", "/ladders/1/matches", "/ladders/1/rules", "/players/1", "/players/1/matches"]
    paths += ["/matches/1", "/leagues/1", "/leagues/1/race", "/leagues/1/statistics", "/leagues/1/formula"]
    paths += [
        "/leagues/1/events/1",
        "/tournaments",
        "/tournaments/1",
        "/tournaments/1/games",
        "/tournaments/1/entrants",
        "/tournaments/1/chances",
    ]
    asked = ["/static/site.css"]
    for path in paths:
        answer = await visitor.get(HOME + path)
        page = Read(answer.text)
        assert "frame-ancestors 'none'" in answer.headers["content-security-policy"]
        assert page.meta("og:url") == web.PUBLIC_URL + HOME + path
        assert Image.open(io.BytesIO((await visitor.get(page.meta("og:image"))).content)).size == (1000, 524)
        asked += [HOME + path, f"{HOME}{path}/preview.png"]
        if f"{HOME}{path}/embed" in page.addresses:
            embed, image = [await visitor.get(f"{HOME}{path}/{form}") for form in ("embed", "table.png")]
            assert "frame-ancestors" not in embed.headers["content-security-policy"]
            assert Image.open(io.BytesIO(image.content)).format == "PNG"
            asked += [f"{HOME}{path}/embed", f"{HOME}{path}/table.png"]
    assert [route for route, found in by_route(asked).items() if not found] == []


async def test_a_new_club_and_empty_competitions_have_pages(core, pictures_as_text):
    await web.publish(core, GUILD)
    async with web.open_web(core) as client:
        assert "No results yet." in (await read(client, "")).text
        async with core.db.write() as db:
            await ladders.add(db, OPERATOR, core.now(), "Main", "elo")
        await directory.create(core, OPERATOR, "Poker", parse("p"))
        await play_cup(core, OPERATOR, "Cup", Format.SINGLE, [Person("Otter")], None)
        answers = await crawl(client, HOME)
        assert {each.status_code for each in answers.values()} == {200}
        assert "Nobody is ranked yet" in answers[f"{HOME}/ladders/1"].text


async def test_a_bad_address_is_a_page_that_says_so(visitor):
    paths = ["/ladders/9", "/ladders/x", f"/ladders/{2**64}", "/ladders/1?page=0", "/ladders/1?rows=51", "/nothing"]
    paths += ["/ladders/1?season=9", "/ladders/1?sort=x", f"/ladders/1?q={'x' * 101}", "/players/1?ladder=9"]
    paths += ["/leagues/1/events/9", "/tournaments/9", "/tournaments/3/games", "/ladders/1/matches?before=999"]
    for path in [*(HOME + each for each in paths), "/", "/static/x.css"]:
        answer = await visitor.get(path)
        assert (answer.status_code, "There is no such page." in Read(answer.text).text) == (404, True), path
    for odd in ("/ladders/1.0", "/ladders/+1", "/ladders/1?q=%00", "/ladders/1?q=%ff%E2%80%8B"):
        assert (await visitor.get(HOME + odd)).status_code in (200, 404)
