"""Forms take text, members and choices, and no answer is lost to a refusal."""

import pytest
from discord.ext import commands

from bot.chat import Access, Call, Option, Reply, command
from bot.chat.forms import ChoiceInput, Input, MemberInput, show_form
from bot.errors import UserError
from bot.i18n import raw
from tests.support.matches import report


@pytest.fixture
async def card(club):
    return await report(club, club.otter, club.marten)


@pytest.fixture
async def form(club, card):
    return await club.click(club.marten, card, "Dispute")


async def test_a_form_left_open_for_an_hour_has_expired(club, card, form):
    await club.advance(minutes=61)
    club.set_locale(club.marten, "ru")
    refusal = (await club.submit(club.marten, form, reason="@everyone _saw_ it")).refusal
    assert "Срок действия формы истёк" in refusal
    assert refusal.endswith("Вы ввели:\n```\n@everyone _saw_ it\n```")
    assert "Waiting for confirmation" in card.text


async def test_text_that_a_code_block_cannot_hold_comes_back_as_a_file(club, form):
    await club.restart()
    answer = await club.submit(club.marten, form, reason="see ```this```")
    assert "has expired" in answer.refusal
    assert answer.files == {"typed.txt": b"see ```this```"}


async def test_a_form_that_a_busy_bot_turns_away_is_given_back(club, form, monkeypatch):
    monkeypatch.setattr("bot.chat.client.MAX_IN_FLIGHT", 0)
    refusal = (await club.submit(club.marten, form, reason="It was 2-1")).refusal
    assert "very busy" in refusal
    assert "It was 2-1" in refusal


@pytest.fixture
async def taken(club):
    """What `/sample` has accepted. Its note says what to do: refuse, refuse after a question, or fail."""
    taken = []

    def options(*values):
        return [Option(raw(value), value) for value in values]

    async def refuse(_call):
        raise UserError(raw("Not like that."))

    async def submit(call, **answers):
        if answers["note"] == "refuse":
            await refuse(call)
        elif answers["note"] == "ask":
            await call.ask(Reply(raw("Sure?")), refuse)
        else:
            taken.append(answers)
            await call.reply(raw("Taken."))

    class Sample(commands.Cog):
        @command(Access.PLAYER)
        async def sample(self, call: Call) -> None:
            """Open a form."""
            inputs = [
                MemberInput("who", raw("Who"), selected=[club.heron.id], max_values=3),
                ChoiceInput("side", raw("Side"), options("white", "black")),
                ChoiceInput("maps", raw("Maps"), options(*"abcde"), required=False, max_values=9),
                Input("note", raw("Note"), required=False),
            ]
            await show_form(call, raw("Sample"), inputs, submit)

    await club.bot.add_cog(Sample())
    await club.bot.tree.sync()
    return taken


async def test_members_and_choices_reach_the_handler(club, taken):
    with club.counting_actions() as actions:
        form = await club.run(club.otter, "sample")
        await club.amend(club.otter, form, side="black")
    assert actions == ["command", "submit"]
    assert taken == [{"who": [club.person(club.heron)], "side": ["black"], "maps": [], "note": ""}]
    assert (form.inputs["maps"]["min_values"], form.inputs["maps"]["max_values"]) == (0, 5)


@pytest.mark.parametrize("note", ["refuse", "ask"])
async def test_a_refused_form_opens_again_with_its_answers(club, taken, note):
    given = {"who": [club.marten, club.badger], "side": "white", "maps": ["b", "d"], "note": note}
    refusal = await club.submit(club.otter, await club.run(club.otter, "sample"), **given)
    if note == "ask":
        refusal = await club.click(club.otter, refusal, "Confirm")
    assert "Not like that." in refusal.refusal
    again = await club.click(club.otter, refusal, "Back to the form")
    assert again.answers == given
    await club.amend(club.otter, again, note="fine")
    assert [[person.name for person in each["who"]] for each in taken] == [["Marten", "Badger"]]
    assert not refusal.exists


async def test_a_second_refusal_takes_the_place_of_the_first_and_has_the_newer_answers(club, taken):
    robot = club.member("Robot", bot=True)
    refusal = await club.submit(club.otter, await club.run(club.otter, "sample"), who=[robot], side="white")
    assert "bots do not play" in refusal.refusal
    await club.amend(
        club.otter, await club.click(club.otter, refusal, "Back to the form"), who=[club.marten], note="refuse"
    )
    assert "Not like that." in refusal.refusal
    again = await club.click(club.otter, refusal, "Back to the form")
    assert again.answers == {"who": [club.marten], "side": "white", "note": "refuse"}
