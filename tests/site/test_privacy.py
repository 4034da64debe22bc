"""A visitor follows every link, picture, preview, search and sort, and learns nothing that is not public."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from bot.core import people
from bot.core.context import Actor, Person
from bot.features import privacy
from bot.features.privacy import deleting
from bot.features.referee import players as refereeing
from bot.features.web import sites
from tests.support import web
from tests.support.matches import beats, record
from tests.support.site import GUILD, HERON, HOME, MARTEN, OPERATOR, OTTER, Read, by_route, crawl, fill, site_routes

pytestmark = pytest.mark.usefixtures("pictures_as_text")

SEARCHES = [f"{HOME}/ladders/1?{each}" for each in ("q=mart", "q=her", "q=hidden", "q=player", "q=e", "everyone=1")]


def seen(answer):
    return answer.status_code, dict(answer.headers), answer.content


async def everything(client, **limit):
    answers = await crawl(client, HOME, *SEARCHES, **limit)
    assert {address: each.status_code for address, each in answers.items() if each.status_code != 200} == {}
    assert [route for route, found in by_route(answers).items() if not found] == []
    return answers


async def test_nothing_depends_on_a_name_that_is_withheld_and_unpublishing_closes_everything(core):
    await fill(core)
    await web.agree(core, GUILD, OTTER, HERON)
    await privacy.set_hidden(core, GUILD, HERON, True)
    async with web.open_web(core) as client:
        answers = await everything(client)
        # What a visitor typed comes back to them.
        said = " ".join(f"{each.headers} {each.text}" for address, each in answers.items() if "q=" not in address)
        assert all(word in said for word in ("Otter", "Stoat", "Player 2", "Hidden player"))
        assert re.findall(r"(?i)marten|heron|10000000000000\d+|players/3\b|player=3\b|player_id=3\b", said) == []
        assert [Read(answers[each].text).rows for each in SEARCHES[:3]] == [[], [], []]
        assert [row[1].split()[:2] for row in Read(answers[SEARCHES[3]].text).rows] == [["Player", "2"]]

        async with core.db.write() as db:
            await people.enrol_all(db, GUILD, [replace(MARTEN, name="Aardvark"), replace(HERON, name="Otter")])
        assert [address for address, was in answers.items() if seen(await client.get(address)) != seen(was)] == []

        await sites.unpublish(core, OPERATOR)
        unknown = seen(await client.get("/s/nobody"))
        assert unknown[0] == 404
        for address, was in answers.items():
            if address.startswith(HOME):
                assert seen(await client.get(address, headers={"If-None-Match": was.headers["etag"]})) == unknown


@pytest.mark.parametrize("how", ["hides", "is deleted"])
async def test_a_player_leaves_every_page_and_cached_picture_at_once(core, visitor, how):
    before = {address: each for address, each in (await everything(visitor, most=3)).items() if "Heron" in each.text}
    assert sum(".png" in address for address in before) > 10
    if how == "hides":
        await privacy.set_hidden(core, GUILD, HERON, True)
    else:
        await deleting.delete_member(core, Actor(GUILD, HERON), [], "en", everywhere=False)
    unknown = seen(await visitor.get(f"{HOME}/players/99"))
    for address, was in before.items():
        answer = await visitor.get(address, headers={"If-None-Match": was.headers["etag"]})
        assert "Heron" not in answer.text, address
        if re.search(r"players/3\b|player=3", address):
            assert seen(answer) == unknown, address
        else:
            assert answer.status_code == 200, address


async def test_a_match_with_a_hidden_player_has_no_figures(core, visitor):
    forms = [f"{HOME}/matches/1", f"{HOME}/matches/1/preview.png"]
    assert all(["1452" in (await visitor.get(each)).text for each in forms])
    await privacy.set_hidden(core, GUILD, HERON, True)
    page, preview = [await visitor.get(each) for each in forms]
    assert re.findall(r"1500|1548|1452|\b48\b|expected", Read(page.text).text + preview.text) == []
    assert "Hidden player vs Otter" in Read(page.text).text
    listed = Read((await visitor.get(f"{HOME}/players/1/matches?ladder=1")).text).text
    assert "#1 W Hidden player L Otter vs" in listed


async def test_another_servers_ids_are_as_unknown_as_any(core, visitor):
    other = Actor.operator(GUILD + 1)
    await record(core, other, [beats("Vole", "Wren")])
    await web.publish(core, other.guild_id, "other")
    ours = [re.sub(r"{\w+_id}|{number}", "1", each.path) for each in site_routes() if "_id}" in each.path]
    assert {(await visitor.get(each.format(address="club"))).status_code for each in ours} == {200}
    borrowed = [each.format(address="other") for each in ours]
    borrowed += ["/s/other/matches/2", "/s/other/players/5?ladder=1", "/s/other/ladders/4/matches?before=2"]
    borrowed += [f"{HOME}/players/5", f"{HOME}/ladders/4", f"{HOME}/leagues/1/race?player=5"]
    unknown = seen(await visitor.get("/s/nobody"))
    assert [each for each in borrowed if seen(await visitor.get(each)) != unknown] == []
    theirs = " ".join(each.text for each in (await crawl(visitor, "/s/other")).values())
    assert ("Vole" in theirs, re.findall("Otter|Stoat|Poker", theirs)) == (True, [])


async def test_a_ban_and_its_reason_are_not_public(core, visitor):
    await refereeing.set_banned(core, OPERATOR, MARTEN, True, "Rude words")
    for form in ("", "/embed", "/table.png", "/preview.png"):
        said = (await visitor.get(f"{HOME}/players/2{form}")).text
        assert ("Marten" in said, re.findall("Barred|Rude", said)) == (True, [])


async def test_names_stay_text(core):
    attack = """<script>{{7*7}}"'&</svg>"""
    names = [f"{attack}1", f"**`{attack}`**", "</title><img src=x>", "%s{0}{% raw %}"]
    await fill(core, [*map(Person, names)], lambda name: f"{attack}{name}")
    async with web.open_web(core) as client:
        answers = await everything(client, most=4)
        answers["search"] = await client.get(f"{HOME}/ladders/1", params={"q": attack, "x": "<b>"})
    texts = ""
    for address, answer in answers.items():
        assert not re.search("script>|7\\*7", str(answer.headers)), address
        if "text/html" in answer.headers["content-type"]:
            page = Read(answer.text)
            assert not {tag for tag, _attributes in page.tags} & {"script", "img", "style", "iframe"}, address
            assert not [each for _tag, found in page.tags for each in found if re.match(r"on|style$|.*[^\w-]", each)]
            assert "<script>49" not in page.text
            for drawing in re.findall("<svg.*?</svg>", answer.text, re.DOTALL):
                ElementTree.fromstring(drawing)
            texts += page.text
    assert all(name in texts for name in (*names, f"{attack}Club", f"{attack}Poker", f"{attack}Cup"))
