"""The club's own ranks. A first win takes 1500 to 1548, and a first loss to 1452."""

import random

import discord
import pytest

from bot.errors import UserError
from bot.features.ladders import verify
from bot.i18n import ENGLISH
from bot.scoring.ratings.kinds import KINDS
from tests.support.matches import play
from tests.support.panels import section, set_ranks
from tests.support.seasons import confirmed
from tests.support.upkeep import holders, win

METALS = "Bronze\nSilver 1480\nGold 1540"
SETTING = KINDS["elo"].settings["own_ranks"]


@pytest.fixture
async def ladder(club):
    await club.run(club.mod, "ladder create", name="Main", kind="elo")
    return await set_ranks(club, METALS)


@pytest.fixture
async def admin(club):
    return club.member("Admin", permissions=discord.Permissions(manage_guild=True, manage_roles=True))


async def promotions(club):
    await club.run_jobs()
    return [post.text.splitlines()[0] for post in club.posts() if "🎉" in post.text]


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("Bronze, Silver 1450, Gold 1,600", ("Bronze=", "Silver=1450", "Gold=1600")),
        ("1600+ Gold\r\n\n1450: Silver\n0 - Bronze", ("Bronze=0", "Silver=1450", "Gold=1600")),
        ("Бронза; Серебро от 1450; Золото — 1600", ("Бронза=", "Серебро=1450", "Золото=1600")),
        ("Division 3\nDivision 2 1400\nDivision 1 1600", ("Division 3=", "Division 2=1400", "Division 1=1600")),
        ("Top 100:\nA+ = 1700\nPit −50", ("Top 100=", "Pit=-50", "A+=1700")),
        ("3.0: 1200\n3.5: 1400\n4: 1600", ("3.0=1200", "3.5=1400", "4=1600")),
    ],
)
def test_lists_as_people_type_them(typed, stored):
    assert SETTING.read(typed) == stored


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Bronze, Silver, Gold 1600", "“Bronze” and “Silver” have no rating to start at"),
        ("Silver 1500, Gold 1500", "must start at different ratings"),
        ("Gold 1500, gold 1600", "Two ranks are called"),
        ("1400, 1500", "One to a line"),
        ("Gold 999999", "must start within"),
        (f"{'x' * 25} 1500", "1 to 24 characters"),
        (", ".join(f"R{n}x {n + 100}" for n in range(26)), "at most 25 ranks"),
    ],
)
def test_refusals(typed, cause):
    with pytest.raises(UserError) as refusal:
        SETTING.read(typed)
    assert cause in ENGLISH(refusal.value.text)


def test_any_list_reads_back_from_its_form_and_ranks_as_a_plain_search_does():
    dice = random.Random(5)
    names = ["Gold", "Gold 2", "1 dan", "Ёж", "A+", "A", "Top 10", "🥇", "Semi-pro", "7", "a=b"]
    for _ in range(500):
        floors = sorted(dice.sample(range(-300, 3000), dice.randint(1, 6)))
        ranks = list(zip(dice.sample(names, len(floors)), [dice.choice([None, floors[0]]), *floors[1:]], strict=True))
        stored = tuple(f"{name}={'' if floor is None else floor}" for name, floor in ranks)
        assert SETTING.read(ENGLISH(SETTING.takes.written(stored))) == stored
        for rating in (*floors, floors[-1] - 1, dice.randint(-500, 3500)):
            reached = [name for name, floor in ranks if floor is None or floor <= rating]
            rank = KINDS["elo"].changed({"own_ranks": stored}).rank_of(rating)
            assert ([rank.own_name] if rank else []) == reached[-1:]
            assert rank is None or rank.progress is None or 0 <= rank.progress < 1


async def test_nothing_is_said_of_ranks_until_there_are_some(club):
    await play(club, club.otter, club.marten)
    await club.run(club.mod, "ladder create", name="Lobbies", kind="autochess")
    await confirmed(club, "referee record", players="Otter, Marten", ladder="Lobbies")
    assert await promotions(club) == []
    assert "Ranks" not in (await club.run(club.otter, "rules", ladder="Main")).text


async def test_ranks_on_profiles_rules_and_podiums(club, ladder):
    assert "not set → **Bronze, Silver 1480, Gold 1540**" in ladder.text
    await play(club, club.otter, club.marten)
    assert "· Gold. Peak: 1548" in (await club.run(club.otter, "profile")).text
    assert "Bronze, Silver 1480, Gold 1540" in (await club.run(club.otter, "rules")).text
    podium = await confirmed(club, "season end")
    await set_ranks(club, "Wood, Stone 1500")
    await club.restart()
    await club.run_jobs()
    assert "Otter, 1548 · Gold" in podium.text
    assert "· Stone. Peak: 1524" in (await club.run(club.otter, "profile")).text
    assert not any(each.problems for each in await verify.verify(club.core, None, lambda *_: None))


async def test_a_card_shows_who_moved_between_ranks_or_gained_a_first(club, ladder):
    card = await play(club, club.otter, club.marten)
    assert "(+48) ▲ up to Gold" in card.text
    assert "(−48) ▼ down to Bronze" in card.text
    await set_ranks(club, "Elite 1520")
    assert "▲ up to Elite" in (await play(club, club.badger, club.heron)).text


async def test_a_promotion_is_announced_once_a_season(club, ladder):
    await play(club, club.otter, club.marten)
    assert await promotions(club) == ["🎉 **Otter** is promoted to **Gold** on Main!"]
    await club.restart()
    await play(club, club.badger, club.otter)
    await play(club, club.otter, club.heron)
    await play(club, club.otter, club.member("Wren"))
    assert "Gold" in (await club.run(club.otter, "profile")).text
    assert [line.split("**")[1] for line in await promotions(club)] == ["Otter", "Badger"]


@pytest.mark.parametrize("undoing", ["void", "hide", "opponent hides", "delete"])
async def test_an_announcement_is_taken_back(club, ladder, undoing):
    await play(club, club.otter, club.marten)
    assert await promotions(club)
    if undoing == "void":
        await confirmed(club, "referee void", number=1, reason="A friendly")
    elif undoing == "delete":
        await club.click(club.otter, await club.run(club.otter, "privacy delete"), "Confirm")
    else:
        await club.run(club.otter if undoing == "hide" else club.marten, "privacy hide")
    await club.run_jobs()
    assert await promotions(club) == []


async def test_a_moderators_record_is_announced_and_follows_its_correction(club, ladder):
    await win(club, club.badger, club.heron)
    await play(club, club.otter, club.marten)
    await promotions(club)
    await confirmed(club, "referee edit", number=2, reason="Backwards", winners="Marten", losers="Otter")
    assert await promotions(club) == ["🎉 **Marten** is promoted to **Gold** on Main!"]
    await confirmed(club, "referee record", winners="Heron", losers="Badger")
    await confirmed(club, "referee record", winners="Heron", losers="Marten")
    assert "**Heron** is promoted to **Gold**" in (await promotions(club))[-1]


async def test_announcements_can_be_turned_off(club, ladder):
    await club.click(club.mod, ladder, "✓ Announce promotions")
    await play(club, club.otter, club.marten)
    assert await promotions(club) == []


async def test_auto_chess_announces_its_pieces_when_asked_and_can_have_other_ranks(club, admin):
    await win(club, club.otter, club.marten)
    await club.run(club.mod, "ladder create", name="Lobbies", kind="autochess")
    await club.click(
        club.mod, await section(club, "ladder settings", "Ranks", ladder="Lobbies"), "✕ Announce promotions"
    )
    await confirmed(club, "referee record", players="Otter, Marten", ladder="Lobbies")
    assert "**Otter** is promoted to **Knight-2** on Lobbies" in (await promotions(club))[0]
    await set_ranks(club, "Fish, Shark 850", ladder="Lobbies")
    assert "Shark" in (await club.run(club.otter, "profile", ladder="Lobbies")).text
    refusal = (
        await club.run(admin, "roles add", role=club.guild.create_role("K"), rank="Knight", ladder="Lobbies")
    ).refusal
    assert "Lobbies has no such ranks" in refusal


async def test_a_role_follows_its_rank_through_changes_of_the_list(club, ladder, admin):
    role = club.guild.create_role("Golden")
    await win(club, club.otter, club.marten)
    assert [each["name"] for each in await club.complete(admin, "roles add", "rank", "l")] == ["Silver", "Gold"]
    assert "The club's own are Bronze" in (await club.run(admin, "roles add", role=role, rank="Tin")).refusal
    assert "Main: Gold · 1 holder" in (await club.run(admin, "roles add", role=role, rank="gold")).text
    for ranks, name, holding in [
        ("Wood, Bronze 1400, Silver 1480, Gold 1540, Diamond 1700", "Gold", {"Otter"}),
        ("Bronze, Золото 1540", "Золото", {"Otter"}),
        ("Bronze, Elite 1600", "Elite", set()),
        ("Elite, Legend 1500", "Elite", {"Marten"}),
    ]:
        assert "Saved" in (await set_ranks(club, ranks)).text
        await club.run_jobs()
        assert f"Main: {name} ·" in (await club.run(admin, "roles list")).text
        assert holders(club, role) == holding
    for ranks in ("Legend 1500", ""):
        assert f"<@&{role.id}> is given for Elite, which this would remove" in (await set_ranks(club, ranks)).text
    await club.run_jobs()
    assert holders(club, role) == {"Marten"}


async def test_a_range_shrinks_and_a_change_for_the_whole_season_moves_roles_too(club, ladder, admin):
    role = club.guild.create_role("Strong")
    await play(club, club.otter, club.marten)
    await club.run(admin, "roles add", role=role, rank="Silver", to_rank="Gold")
    await club.choose(club.mod, ladder, ["season"], len(ladder.menus) - 1)
    await club.submit(club.mod, await club.click(club.mod, ladder, "The club's own ranks…"), value="Tin, Золото 1540")
    await club.click(club.mod, await club.click(club.mod, ladder, "Preview"), "Confirm")
    await club.run_jobs()
    assert "Main: Золото ·" in (await club.run(admin, "roles list")).text
    assert await promotions(club) == ["🎉 **Otter** is promoted to **Золото** on Main!"]


async def test_two_ladders_have_one_name_at_different_steps(club, ladder, admin):
    await club.run(club.mod, "ladder create", name="Doubles", kind="elo")
    await set_ranks(club, "Gold, Diamond 1600", ladder="Doubles")
    role = club.guild.create_role("Golden")
    assert "Doubles: Gold" in (await club.run(admin, "roles add", role=role, rank="Gold", ladder="Doubles")).text
    saved = await club.run(admin, "roles add", role=role, rank="Gold", to_rank="Diamond")
    assert "Doubles: ranks Gold to Diamond" in saved.text
