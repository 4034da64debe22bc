"""`ladderkeep run` when things come late or not at all: old forms, expired tokens, new names, broken connections."""

import asyncio

from tests.standin.process import BotProcess, until
from tests.standin.rest import Break

SHEET = ("games.csv", b"winner,loser\nWren,Stoat\n")
MACOS_RESET, WINDOWS_RESET = "54", "10054"


class Club:
    def __init__(self, discord):
        self.discord, self.server = discord, discord.add_server()
        self.mod = self.server.add_member("Keeper", manager=True)
        self.otter, self.marten = self.server.add_member("Otter"), self.server.add_member("Marten")

    async def report(self):
        return await self.discord.slash(self.otter, "match report", opponent=self.marten, result="win").answer()

    async def play(self):
        await self.discord.click(self.marten, await self.report(), "Confirm").answer()

    def posts(self, saying=""):
        here = (each for each in self.discord.messages.values() if each.channel_id == self.server.channel_id)
        return [each for each in here if not each.private and saying in each.text]


async def a_reset_is_retried(club):
    """Nothing else would send the board again at once: a failed one waits two minutes, and the reply says so."""
    await club.play()
    reset = club.discord.fail("POST", f"/channels/{club.server.channel_id}/messages", Break.RESET)
    assert "is now live" in (await club.discord.slash(club.mod, "board pin").answer()).text
    assert (reset.times, len(club.posts("Live board"))) == (0, 1)


async def a_reset_of_a_reply_is_retried(club):
    card = await club.report()
    confirming = club.discord.click(club.marten, card, "Confirm")
    reset = club.discord.fail("POST", confirming.token, Break.RESET)
    assert "Confirmed" in (await confirming.answer()).text
    assert reset.times == 0


async def other_broken_connections_are_one_failure(club):
    await club.play()
    for how in (None, Break.MID_ANSWER):
        club.discord.fail("POST", f"/channels/{club.server.channel_id}/messages", how)
        assert "I will keep trying" in (await club.discord.slash(club.mod, "board pin").answer()).text
        await club.discord.click(club.mod, await club.discord.slash(club.mod, "board unpin").answer(), "Unpin").answer()


async def a_late_private_answer_is_announced_without_its_content(club):
    preview = await club.discord.slash(club.mod, "data import", file=SHEET).answer()
    await until(lambda: preview.buttons)
    club.discord.click(club.mod, preview, "Import").has_expired = True
    [notice] = await until(club.posts)
    assert notice.text == (
        f"<@{club.mod.id}>, your request took more than 15 minutes, after which Discord lets me give no private "
        "answer. It has finished, so check the result before you repeat it."
    )
    assert "Wren" in (await club.discord.slash(club.mod, "match show", number=1).answer()).text

    club.discord.slash(club.mod, "data import", file=("secret.csv", b"\0")).has_expired = True
    [failure] = await until(lambda: club.posts("It ended in an error"))
    assert "secret" not in failure.text


async def a_late_public_answer_goes_to_the_channel(club):
    club.discord.slash(club.otter, "match report", opponent=club.marten, result="win").has_expired = True
    await until(lambda: club.posts("please confirm"))
    [card] = [each for each in club.posts() if each.buttons]
    club.discord.click(club.marten, card, "Confirm").has_expired = True
    await until(lambda: "Confirmed" in card.text)
    assert not club.posts("15 minutes")


async def a_new_name_comes_with_any_mention(club):
    await club.play()
    club.marten.nick = "Pine Marten"
    await club.discord.slash(club.mod, "profile", player=club.marten).answer()
    assert "Pine Marten" in (await club.discord.slash(club.mod, "match show", number=1).answer()).text

    club.marten.nick = "Stone Marten"
    sides = {"winners": f"<@{club.marten.id}>", "losers": f"<@{club.otter.id}>"}
    assert "Stone Marten" in (await club.discord.slash(club.otter, "match teams", **sides).answer()).text


CASES = [
    a_reset_is_retried,
    a_reset_of_a_reply_is_retried,
    other_broken_connections_are_one_failure,
    a_late_private_answer_is_announced_without_its_content,
    a_late_public_answer_goes_to_the_channel,
    a_new_name_comes_with_any_mention,
]


async def test_resets_expired_tokens_new_names_and_a_form_from_before_a_restart(discord, database):
    """A start is slow, so the cases share two, and each has a server of its own."""
    clubs = [Club(discord) for _case in CASES]
    disputing, on_windows = Club(discord), Club(discord)
    marten = disputing.marten
    async with BotProcess(discord, database, STANDIN_RESET_ERRNO=MACOS_RESET) as first:
        await first.logged("Ready as")
        await asyncio.gather(*(case(club) for case, club in zip(CASES, clubs, strict=True)))
        card = await disputing.report()
        form = await discord.click(marten, card, "Dispute").answer()

    async with BotProcess(discord, database, STANDIN_RESET_ERRNO=WINDOWS_RESET) as second:
        short = await discord.submit(marten, form, reason="It was *2-1*").answer()
        assert short.private
        assert "That form has expired" in short.text
        assert short.text.endswith("You typed:\n```\nIt was *2-1*\n```")
        essay = "Счёт был другой. " * 230
        assert (await discord.submit(marten, form, reason=essay).answer()).files == {"typed.txt": essay.encode()}

        form = await discord.click(marten, card, "Dispute").answer()
        discord.submit(marten, form, card, reason="It was 2-1")
        await until(lambda: "Disputed" in card.text)
        await a_reset_of_a_reply_is_retried(on_windows)
    assert "Traceback" not in first.log + second.log
