"""A visitor plays alone: nobody but Otter is made to press anything here."""

from functools import partial

import pytest

from bot.demo import site
from bot.demo.regulars import PAUSE_SECONDS, Regulars
from bot.demo.scenes import cup, draft, picks
from bot.demo.session import open_stage
from bot.demo.stage import MODERATOR
from bot.features.queue import configuring
from bot.features.tournaments import choosing
from tests.support.web import open_web


class Visit:
    def __init__(self, stage):
        self.stage, self.regulars, self.me = stage, Regulars(stage), stage.members["Otter"]

    async def wait(self, ticks, seconds=PAUSE_SECONDS):
        for _tick in range(ticks):
            self.stage.env.backend.advance_clock(seconds)
            await self.regulars.take_a_turn({self.me.id})
            await self.stage.env.settle()

    def showing(self, text):
        history = self.stage.channel.history(viewer=self.me)
        return next((each for each in reversed(history) if text in text_of(each)), None)

    async def until(self, text):
        for _tick in range(30):
            if found := self.showing(text):
                return found
            await self.wait(1)
        raise AssertionError(f"never shown: {text}")

    async def press(self, text, label):
        message = await self.until(text)
        [button] = [each for each in controls(message) if label in (getattr(each, "label", None) or "")]
        await self.me.click(message, custom_id=button.custom_id)


def text_of(message):
    return f"{message.content} {[each.to_dict() for each in message.embeds]}"


def controls(message):
    return [each for row in message.components for each in row.children if not each.disabled]


async def test_a_drafted_5v5_from_join_to_a_result_that_counts():
    async with open_stage(draft.seed) as stage:
        visit = Visit(stage)
        await visit.wait(3)
        await visit.press("**6/10**", "Join")
        await visit.wait(3, seconds=0)
        assert visit.showing("**7/10**")

        await visit.until("Ready check")
        await visit.wait(12)
        assert text_of(visit.showing("Ready check")).count("⏳") == 1
        await visit.press("⏳ **Otter**", "Ready")

        for _pick in range(8):
            card = await visit.until("Otter's turn")
            await visit.wait(3)
            assert text_of(visit.showing("Otter's turn")) == text_of(card)
            if "Map bans" in text_of(card):
                break
            await visit.me.select(card, [controls(card)[0].options[0].value])
        for _ban in range(2):
            card = await visit.until("Otter's turn")
            await visit.me.click(card, custom_id=controls(card)[0].custom_id)
        await visit.press("Game on", "Blue team won")
        await visit.until("Match #61")
        await visit.wait(8)
        assert "Confirmed" in text_of(visit.showing("Match #61"))
        assert not visit.showing("⚠️")


async def test_they_follow_the_visitors_votes_and_leave_a_captains_place():
    async def seed(stage):
        await draft.seed(stage)
        settings = {"teams": "vote", "captains": "volunteers", "ready_minutes": 0}
        await configuring.change(stage.core, stage.actor(), 1, settings)

    async with open_stage(seed) as stage:
        visit = Visit(stage)
        await visit.press("Queue: Arena", "Join")
        await visit.until("Vote on the teams")
        await visit.wait(8)
        await visit.press("Vote on the teams", "Captains' draft")
        await visit.until("Captains wanted")
        await visit.wait(4)
        await visit.press("Captains wanted", "Be a captain")
        assert "👑 **Otter**" in text_of(await visit.until("Draft: Arena"))


async def half_played(stage):
    await picks.seed(stage)
    await cup.seed(stage)


@pytest.mark.parametrize("winner", ["Otter", "Stoat"])
async def test_the_cup_waits_for_the_visitor_and_ends_whether_they_win_or_lose(winner):
    async with open_stage(half_played) as stage:
        visit = Visit(stage)
        for viewer in ("Kestrel", MODERATOR, "Otter"):
            visit.me = stage.members[viewer]
            await visit.wait(3)
        assert len((await choosing.pick(stage.core, stage.actor(), cup.NAME)).ready) == 2
        assert not visit.showing("Quarter")

        await visit.press("🟠 Stoat", f"{winner} won")
        if winner == "Otter":
            await visit.press("Arcade Cup · Final", "Otter won")
        await visit.until(f"**{winner}** wins **Arcade Cup**")
        profile = (await stage.run(winner, "profile")).response.message
        assert "Arcade Cup" in text_of(profile) + profile.attachments[0].description


async def test_the_cup_is_on_the_demos_site():
    async with open_stage(partial(site.seed, half_played)) as stage, open_web(stage.core) as client:
        page = (await client.get(f"/s/{site.ADDRESS}/tournaments/1")).text
        assert all(each in page for each in ("Arcade Cup", "Semi-final", "Otter", "Stoat"))
