"""What `ladderkeep web` keeps in memory follows each choice that is made in another process."""

import re
from datetime import UTC, datetime, timedelta

from bot.core.context import Actor
from bot.features import privacy
from bot.features.ladders.model import Sort
from bot.features.privacy import deleting, withdrawals
from bot.features.web import sites
from tests.standin.server import StandIn
from tests.standin.site import SiteProcess
from tests.support import web
from tests.support.site import GUILD, HERON, HOME, MARTEN, OPERATOR, OTTER, fill

API = "/api/v1/club"
TABLES = [
    *(f"{root}/ladders/1{end}" for root, end in [(HOME, "?season=1"), (API, "/standings?season=1")]),
    *(f"{API}/ladders/1/standings?sort={each.value}" for each in Sort),
    *(HOME + each for each in ("", "/ladders/1?q=e", "/ladders/1/embed", "/players/4?last=all", "/tournaments/2")),
    *(f"{HOME}/leagues/1{each}" for each in ("", "/race", "/statistics", "/events/1")),
    *(API + each for each in ("/leagues/1/standings", "/ladders/1/matches?cursor=4", "/tournaments/1", "/matches/1")),
]


async def test_a_warm_site_answers_as_a_fresh_reading_does(core):
    core.clock.moment = datetime.now(UTC) - timedelta(days=6)
    await fill(core)
    await web.agree(core, GUILD, OTTER, MARTEN, HERON)
    core.clock.moment = datetime.now(UTC)
    choices = {
        "Heron": lambda: privacy.set_hidden(core, GUILD, HERON, True),
        "Marten": lambda: withdrawals.set_named(core, GUILD, MARTEN, False),
        "Otter": lambda: deleting.delete_member(core, Actor(GUILD, OTTER), [], "en", everywhere=False),
    }
    async with StandIn() as discord, SiteProcess(discord, core.db.path, LADDERKEEP_WEB_RATE="1000") as site:

        async def read(client=site.client):
            return {each: await client.get(each) for each in TABLES}

        before = await read()
        for name, choose in choices.items():
            assert sum(name in each.text for each in before.values()) > len(TABLES) / 2
            await choose()
            after = await read()
            assert {each.status_code for each in after.values()} == {200}
            assert [each for each, answer in after.items() if re.search(rf"{name}|10{{12}}\d", answer.text)] == []
            before = after
        async with web.open_web(core, public_url=site.url) as fresh:
            expected = await read(fresh)
        assert [each for each in TABLES if expected[each].text != before[each].text] == []
        await sites.unpublish(core, OPERATOR)
        assert {each.status_code for each in (await read()).values()} == {404}
