"""Names in replies and pictures: two players of one name, right-to-left scripts and blank names."""

import pytest

from bot.chat.wording import short
from bot.drawing import lettering
from bot.drawing.theme import Weight
from bot.i18n import raw
from bot.i18n.translator import ENGLISH
from storage.engine.migrate import MIGRATIONS
from tests.support.leagues import add_league
from tests.support.matches import play, ratings, report
from tests.support.refereeing import confirmed

BLANK = "\u3164"


def tag(member):
    return f"Sam #{str(member.id)[-4:]}"


@pytest.fixture
async def sams(club):
    for member in (club.otter, club.marten):
        club.rename(member, "Sam")
    return club.otter, club.marten


async def test_namesakes_are_told_apart_in_a_match(club, sams):
    first, second = sams
    assert f"**{tag(first)}** beat **{tag(second)}**" in (await play(club, first, second)).text
    assert f"**Heron** beat **{tag(second)}**" in (await report(club, club.heron, second)).text
    assert tag(second) in (await club.run(club.heron, "profile", player=second)).text
    await confirmed(club, "referee adjust", player=second, points=5, reason="Test")
    assert tag(second) in (await club.run(club.mod, "referee log")).text

    club.rename(first, "Otter")
    assert "**Otter** beat **Sam**" in (await club.run(first, "match show", number=1)).text


async def test_namesakes_who_have_not_played_are_told_apart_in_a_preview(club, sams):
    first, second = sams
    preview = await club.run(club.mod, "referee record", winners=first.mention, losers=second.mention)
    assert f"**{tag(first)}** beat **{tag(second)}**" in preview.text


async def test_each_choice_of_autocomplete_leads_to_its_player(club, sams):
    await play(club, *sams)
    choices = [choice["value"] for choice in await club.complete(club.heron, "profile", "name", "sa")]
    assert choices == [tag(each) for each in sams]
    for name, rating in zip(choices, ["1548", "1452"], strict=True):
        assert rating in (await club.run(club.heron, "profile", name=name)).text
        assert [choice["value"] for choice in await club.complete(club.heron, "profile", "name", name)] == [name]
    assert f"{choices[0]} and {choices[1]}" in (await club.run(club.heron, "profile", name="Sam")).refusal


async def test_a_list_asks_which_namesake_or_takes_the_tag(club, sams):
    first, second = sams
    await play(club, first, second)
    question = await club.run(club.heron, "match lobby", players="Heron, Sam")
    assert f"{tag(second)}: {second.mention}" in question.text
    assert f"`2` **{tag(second)}**" in (await club.click(club.heron, question, tag(second))).text
    card = await club.run(club.heron, "match lobby", players=f"{tag(second)}, {tag(first)}, Heron")
    assert f"`1` **{tag(second)}**" in card.text
    assert f"`2` **{tag(first)}**" in card.text


def test_a_name_that_is_cut_keeps_its_tag():
    assert short("Marten of the Northern Pines #4821", 24) == "Marten of the Nor… #4821"


@pytest.mark.parametrize("name", ["محمد", "שלום 7"])
async def test_a_right_to_left_name_is_isolated(club, name):
    club.rename(club.marten, name)
    assert f"**\u2068{name}\u2069** 1500 → 1452" in (await play(club, club.otter, club.marten)).text
    assert f"\u2068{name}\u2069" in (await club.run(club.otter, "profile", player=club.marten)).text
    # Copied from a reply, isolates and all.
    assert not (await club.run(club.otter, "match lobby", players=f"\u2068{name}\u2069, Otter")).private


def test_in_a_picture_figures_stay_to_the_right_of_a_right_to_left_name():
    line = lettering.outline(ENGLISH(raw("{name} 1500 → 1548", name="שלום")), Weight.BOLD)
    name = lettering.outline("שלום", Weight.BOLD)
    assert line.path.vertices[: len(name.path)] == pytest.approx(name.path.vertices)


@pytest.mark.parametrize("blank", [BLANK, "\u2800\u2800", "\uffa0 \u115f", "\u200d"])
async def test_a_member_with_a_blank_nickname_goes_by_their_username(club, blank):
    club.rename(club.marten, blank)
    await play(club, club.otter, club.marten)
    assert await ratings(club) == {"Otter": 1548, "Marten": 1452}
    assert "cannot be empty" in (await club.run(club.otter, "match lobby", players=f"Otter, {blank}")).refusal


async def test_a_blank_name_that_was_stored_gets_one_that_can_be_typed(club):
    await play(club, club.otter, club.marten)
    async with club.core.db.write() as db:
        await db.run("UPDATE players SET name = ?, discord_id = NULL WHERE name = 'Marten'", f"{BLANK} {BLANK}")
        await db.run(next(MIGRATIONS.glob("*_blank_names.sql")).read_text())
    assert await ratings(club) == {"Otter": 1548, "? (2)": 1452}
    assert not (await club.run(club.otter, "match lobby", players="? (2), Otter")).private


async def test_namesakes_are_told_apart_in_tables(club, sams):
    await play(club, *sams)
    await add_league(club)
    preview = await club.run(club.mod, "league-admin record", players=" ".join(each.mention for each in sams))
    posted = await club.click(club.mod, preview, "Save")
    for seen in (posted, await club.run(club.heron, "leaderboard")):
        assert f"1. {tag(sams[0])}" in seen.text
        assert f"2. {tag(sams[1])}" in seen.text


async def test_namesakes_are_told_apart_in_a_leagues_replies(club, sams):
    await add_league(club)
    preview = await club.run(club.mod, "league-admin record", players=" ".join(each.mention for each in sams))
    await club.click(club.mod, preview, "Save")
    first = {"player": sams[0].mention}
    assert tag(sams[0]) in (await club.run(club.heron, "league events")).text
    assert tag(sams[0]) in (await club.run(club.heron, "wheel spins", **first)).text
    assert tag(sams[0]) in (await club.run(club.mod, "league-admin bonus", points=1, reason="Host", **first)).text
    await club.run(sams[0], "privacy hide")
    assert tag(sams[0]) in (await club.run(club.mod, "league-admin bonus", points=1, reason="Host", **first)).text
