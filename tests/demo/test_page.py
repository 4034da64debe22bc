"""What the demo's server answers a browser tab, without a browser."""

import asyncio
import json
from contextlib import asynccontextmanager
from uuid import uuid4

import aiohttp

from bot.demo.page import open_page
from bot.demo.session import open_stage
from bot.demo.stage import MODERATOR


class Tab:
    """Otter's tab. It acts on what it last read, as the page does."""

    def __init__(self, http):
        self.http, self.seen, self.sequence = http, None, 0

    async def read(self):
        async with self.http.get("/api/state") as response:
            self.seen = await response.json()

    async def click(self, message_id, label):
        row = self.seen["messages"][str(message_id)]["components"][0]
        [button] = [each for each in row["components"] if each["label"] == label]
        action = {
            "kind": "click",
            "target_id": str(message_id),
            "control_key": button["control_key"],
            "protocol_version": 3,
            "sequence": self.sequence + 1,
            "request_id": str(uuid4()),
            "generation": self.seen["context"]["generation"],
            "bot_generation": self.seen["botGeneration"],
            "published_revision": self.seen["publishedRevision"],
        }
        async with self.http.post("/api/action", json=action) as response:
            receipt = await response.json()
        self.sequence = receipt["expectedSequence"]
        return receipt["settlement"]


async def one_report(stage):
    await stage.run(MODERATOR, "ladder create", name="Main", kind="elo")
    card = await stage.run("Marten", "match report", opponent=stage.members["Otter"], result="loss")
    stage.opening_message_id = card.response.id


@asynccontextmanager
async def visiting():
    async with open_stage(one_report) as stage, open_page(stage, None) as page:
        address, key = page.url.split("/#")
        async with aiohttp.ClientSession(address, headers={"X-Simcord-Capability": key}, raise_for_status=True) as http:
            tab = Tab(http)
            async with http.post("/api/pages", json={}) as response:
                tab.seen = await response.json()
            http.headers["X-Simcord-Context"] = tab.seen["context"]["id"]
            yield stage, page, tab


def card_text(stage):
    return str(stage.env.backend.get_message(stage.channel.id, stage.opening_message_id).embeds)


async def test_a_click_that_meets_a_tick_and_its_refresh_takes_effect():
    async with visiting() as (stage, page, tab):
        async with page.between_actions():
            click = asyncio.create_task(tab.click(stage.opening_message_id, "Confirm"))
            await stage.run(MODERATOR, "board pin")
            assert not click.done()
        assert await click == "settled"
        assert "By Otter." in card_text(stage)


async def test_a_click_does_not_reach_buttons_that_changed_unseen():
    async with visiting() as (stage, page, tab):
        card = stage.env.backend.get_message(stage.channel.id, stage.opening_message_id)
        async with page.between_actions():
            confirm, dispute, *_others = card.components[0]["components"]
            confirm["custom_id"], dispute["custom_id"] = dispute["custom_id"], confirm["custom_id"]
            confirm["label"], dispute["label"] = dispute["label"], confirm["label"]
            await stage.run(MODERATOR, "board pin")
        assert await tab.click(card.id, "Dispute") == "rejected"
        assert "Waiting for confirmation" in card_text(stage)

        await tab.read()
        assert await tab.click(card.id, "Confirm") == "settled"
        assert "By Otter." in card_text(stage)


async def test_another_members_press_is_shown_though_it_only_answers_an_interaction():
    async with visiting() as (stage, page, tab):
        async with page.between_actions():
            shown = await stage.run("Badger", "leaderboard")
        await tab.read()
        assert page.played == {stage.members["Otter"].id}
        assert str(shown.response.id) in tab.seen["messages"]


async def test_small_print_in_a_card_is_drawn_small():
    async with visiting() as (stage, page, tab):
        async with page.between_actions():
            await stage.run("Badger", "match report", opponent=stage.members["Otter"], result="loss")
            listing = await stage.run("Otter", "match pending")
            await stage.run(MODERATOR, "board pin")
        await tab.read()
        assert '"type": "subtext"' in json.dumps(tab.seen["messages"][str(listing.response.id)]["embeds"])


async def test_many_pictures_load_at_once():
    async with visiting() as (stage, page, tab):
        async with page.between_actions():
            for size in range(2, 12):
                await stage.run("Otter", "league preview", formula="linear", players=size)
            await stage.run(MODERATOR, "board pin")
        await tab.read()

        async def fetch(asset_id):
            async with tab.http.get(f"/api/assets/{asset_id}") as response:
                return await response.read()

        files = [asset_id for asset_id, asset in tab.seen["assets"].items() if asset["available"]]
        pictures = await asyncio.gather(*map(fetch, files))
        assert len({each for each in pictures if each.startswith(b"\x89PNG")}) >= 10
