"""Ratings in nicknames. Otter starts on 1548 and Marten on 1452."""

import asyncio
import json
import random
import sqlite3
from contextlib import closing
from itertools import product

import discord
import pytest

from bot.core import people
from bot.features import exports
from bot.text.nicknames import Nickname, is_written, length
from cogs.nicknames import keeper
from tests.compatibility.store_database import moderate
from tests.support.cli import ladderkeep
from tests.support.matches import play, ratings
from tests.support.panels import section, set_ranks, set_repeat, set_template
from tests.support.restores import back_up, restore
from tests.support.seasons import confirmed
from tests.support.upkeep import open_log, requests, win


@pytest.fixture
async def offered(club):
    await win(club, club.otter, club.marten)
    await set_template(club, "[{rating}] {name}")


def nick(club, member):
    return club.env.backend.get_member(club.guild.id, member.id).nick or None


def edits(club, member=None):
    return len(requests(club, "PATCH", f"/members/{member.id if member else ''}"))


async def shown(club):
    return {name: round(rating) for name, rating in (await ratings(club)).items()}


async def name(club, member):
    return (await people.by_discord_id(club.core, club.guild.id, member.id)).name


async def ask(club, member, **options):
    return await club.run(member, "privacy nickname", **options)


def allow_nicknames(club, allowed):
    for role in club.bot.get_guild(club.guild.id).me.roles:
        permissions = discord.Permissions(role.permissions.value)
        permissions.update(administrator=False, manage_nicknames=allowed and not role.is_default())
        club.env.backend.edit_role(club.guild.id, role.id, {"permissions": permissions.value})


def test_any_nickname_fits_and_is_known_again():
    dice = random.Random(7)
    for _ in range(2000):
        template = dice.choice(["[{rating}] {name}", "{name} ({rank} {rating})", "{rank}|{name}", "(*{rating}{name}$"])
        own = "".join(dice.choices("aЯ7 🦦[](){}\\", k=dice.randint(1, 32))).strip() or "x"
        rating = dice.choice([-100_000, 0, 99, 1548])
        made = Nickname.make(template, own, rating, dice.choice(["Gold", "🥇" * 24, "{rating}"]))
        assert length(made.text) <= 32
        assert "{rating}" not in template or str(rating) in made.text
        assert made.middle == own or (made.middle.endswith("…") and own.startswith(made.middle[:-1]))
        assert is_written(made.text, [made])
        assert not is_written(own, [made])


async def test_it_is_off_until_a_template_is_set(club):
    await win(club, club.otter, club.marten)
    assert "does not put ratings in nicknames" in (await ask(club, club.otter)).refusal
    assert (await club.run(club.otter, "profile")).buttons == []
    assert "not in your nickname" in (await ask(club, club.otter, shown=False)).text
    await club.run_jobs()
    assert not requests(club, "GET", "/members/")
    assert edits(club) == 0


async def test_one_press_and_only_for_those_who_asked(club, offered):
    await club.run(club.mod, "board panel")
    answer = await club.click(club.otter, club.posts()[-1], "Rating in my nickname")
    assert answer.private
    assert nick(club, club.otter) == "[1548] Otter"
    await club.restart()
    card = await play(club, club.marten, club.otter)
    await club.run_jobs()
    assert nick(club, club.otter) == f"[{(await shown(club))['Otter']}] Otter"
    assert "] Otter" not in card.text
    assert (nick(club, club.marten), edits(club)) == (None, 2)
    await confirmed(club, "referee void", number=2, reason="A friendly")
    await club.run_jobs()
    assert nick(club, club.otter) == "[1548] Otter"
    assert await club.core.db.quick.value("SELECT count(*) FROM former_names") == 0
    await club.click(club.marten, await club.run(club.otter, "profile"), "Rating in my nickname")
    assert nick(club, club.marten) == "[1452] Marten"


async def test_a_hundred_changes_at_once_are_one_edit_each(club, offered, monkeypatch):
    monkeypatch.setattr(keeper, "MEMBERS_PER_TURN", 2)
    asking = [club.otter, club.marten, club.badger]
    for member in asking:
        await ask(club, member)
    await club.run_jobs()
    before, dice = [edits(club, member) for member in asking], random.Random(1)
    for _ in range(100):
        await win(club, *dice.sample([*asking, club.heron], 2))
    for _turn in range(3):
        await club.run_jobs()
    assert [edits(club, member) - was for member, was in zip(asking, before, strict=True)] == [1, 1, 1]
    table = await shown(club)
    assert [nick(club, member) for member in asking] == [f"[{table[each.name]}] {each.name}" for each in asking]
    assert edits(club, club.heron) == 0
    fetches = len(requests(club, "GET", "/members/"))
    await win(club, club.heron, "Stoat")
    await club.run_jobs()
    assert len(requests(club, "GET", "/members/")) == fetches


@pytest.mark.parametrize(
    ("how", "own"),
    [
        *product(["stop", "delete"], [None, "Выдра с очень длинным именем 123", "[1500] Otter"]),
        *product(["hide", "turned off", "archived", "retired"], ["Ottie"]),
    ],
)
async def test_the_old_nickname_comes_back(club, offered, own, how):
    club.rename(club.otter, own)
    answer = await ask(club, club.otter)
    await win(club, club.otter, club.badger)
    await club.run_jobs()
    assert nick(club, club.otter).startswith(f"[{(await shown(club))[own or 'Otter']}] {(own or 'Otter')[:20]}")
    assert len(nick(club, club.otter)) <= 32
    await club.run(club.otter, "profile")
    assert await name(club, club.otter) == (own or "Otter")
    if how == "stop":
        assert "Your own nickname is back" in (await club.click(club.otter, answer, "Stop")).text
    elif how == "hide":
        await club.run(club.otter, "privacy hide")
    elif how == "delete":
        await club.click(club.otter, await club.run(club.otter, "privacy delete"), "Confirm")
    elif how == "retired":
        await moderate(club, "referee retire", player=club.otter)
    elif how == "archived":
        await club.run(club.mod, "ladder archive")
    else:
        await set_template(club, "")
    await club.run_jobs()
    assert nick(club, club.otter) == own
    if how == "delete":
        assert await club.core.db.quick.value("SELECT count(*) FROM nicknames") == 0
        assert await club.core.db.quick.value("SELECT count(*) FROM outbox WHERE topic LIKE 'nicknames%'") == 0
    else:
        assert await name(club, club.otter) == (own or "Otter")


@pytest.mark.parametrize("typed", ["Ottie", "[1548] Ottie", "[9999] Ottie"])
@pytest.mark.parametrize("is_seen", [False, True])
async def test_a_rename_is_kept_whether_or_not_the_bot_saw_it(club, offered, typed, is_seen):
    await ask(club, club.otter)
    club.rename(club.otter, typed)
    if is_seen:
        await club.run(club.otter, "help")
        assert await name(club, club.otter) == "Ottie"
    await club.advance(days=31, hours=1)
    assert (nick(club, club.otter), await name(club, club.otter)) == ("[1547] Ottie", "Ottie")
    await ask(club, club.otter, shown=False)
    assert nick(club, club.otter) == "Ottie"


async def test_a_newcomer_waits_for_a_rating_and_a_rank_can_be_shown(club, offered):
    await set_ranks(club, "Bronze, Gold 1540")
    await set_template(club, "{name} · {Rank}")
    assert "Once you have a rating" in (await ask(club, club.badger)).text
    await win(club, club.badger, club.heron)
    await club.run_jobs()
    assert nick(club, club.badger) == "Badger · Gold"
    await set_template(club, "{rating} {name}")
    await club.run_jobs()
    assert nick(club, club.badger) == "1548 Badger"


async def test_the_owner_a_higher_role_and_the_hidden_are_told(club, offered):
    await club.run(club.badger, "privacy hide")
    assert "You are hidden" in (await ask(club, club.badger)).text
    high = club.guild.create_role("Founders")
    club.env.backend.edit_role(club.guild.id, high.id, {"position": 500})
    assert "roles are all below mine" in (await ask(club, club.member("Founder", roles=[high]))).refusal
    club.bot.get_guild(club.guild.id).owner_id = club.otter.id
    assert "server's owner" in (await ask(club, club.otter)).refusal
    assert (edits(club), await club.core.db.quick.value("SELECT count(*) FROM nicknames")) == (0, 0)


async def test_a_missing_permission_is_named_once_and_caught_up_with(club, offered):
    log = await open_log(club)
    await ask(club, club.otter)
    allow_nicknames(club, False)
    await club.run_jobs()
    assert "Manage Nicknames" in (await ask(club, club.marten)).refusal
    assert "Manage Nicknames" in (await section(club, "ladder settings", "Nicknames")).text
    for _ in range(2):
        await win(club, club.otter, club.badger)
        await club.run_jobs()
    assert sum("Manage Nicknames" in post.text for post in club.posts(log)) == edits(club) == 1
    assert "cannot give your nickname back yet" in (await ask(club, club.otter, shown=False)).text
    allow_nicknames(club, True)
    await club.run_jobs()
    assert nick(club, club.otter) is None


async def test_an_outage_and_a_departure_hold_up_nobody(club, offered):
    for member in (club.otter, club.marten):
        await ask(club, member)
    club.env.backend.remove_member(club.guild.id, club.otter.id)
    club.env.inject_error("PATCH", "/guilds/*/members/*", status=503)
    await win(club, club.marten, club.otter)
    await club.run_jobs()
    await club.restart(minutes=10)
    await club.run_jobs()
    assert nick(club, club.marten) == f"[{(await shown(club))['Marten']}] Marten"
    fetches = len(requests(club, "GET", f"/members/{club.otter.id}"))
    await win(club, club.marten, club.otter)
    await club.run_jobs()
    assert len(requests(club, "GET", f"/members/{club.otter.id}")) == fetches


@pytest.mark.parametrize(
    ("template", "cause"),
    [
        ("{rating}", "A template has {name}"),
        ("{name}", "A template has {name}"),
        ("{name} {name} {rating}", "once each"),
        ("{name} {rating} {name.x}", "no other braces"),
        ("Rated at {rating} {name}", "at most 8"),
        ("{name} {rank}", "no ranks to show"),
    ],
)
async def test_unfit_templates(club, offered, template, cause):
    text = (await set_template(club, template)).text.replace("\\", "")
    assert cause in text
    assert "**[{rating}] {name}**" in text


async def test_another_ladder_takes_over(club, offered):
    await ask(club, club.otter)
    await club.run(club.mod, "ladder create", name="Blitz", kind="elo")
    await confirmed(club, "referee record", winners="Marten", losers="Otter", ladder="Blitz")
    assert "Nicknames follow Main now" in (await section(club, "ladder settings", "Nicknames", ladder="Blitz")).text
    await set_template(club, "{name} {rating}", ladder="Blitz")
    await club.run_jobs()
    assert nick(club, club.otter) == "Otter 1452"


async def test_a_restore_renames_nobody_who_had_stopped_unless_they_asked_again(club, offered):
    for member in (club.otter, club.marten):
        await ask(club, member)
    backup = back_up(club, "backup.db")
    for member in (club.otter, club.marten):
        await ask(club, member, shown=False)
    await ask(club, club.marten)
    await restore(club, backup)

    await win(club, club.otter, club.marten)
    await club.advance(minutes=5)
    assert nick(club, club.otter) is None
    assert nick(club, club.marten) == f"[{(await shown(club))['Marten']}] Marten" != "[1452] Marten"


async def test_it_is_in_a_members_export(club, offered):
    club.rename(club.otter, "Ottie")
    await ask(club, club.otter)
    [content] = (await club.run(club.otter, "privacy export")).files.values()
    [row] = json.loads(content)["servers"][str(club.guild.id)]["nicknames"]
    assert (row["wanted"], row["own"]) == (1, "Ottie")


async def test_it_follows_a_link_and_travels_with_the_server(club, offered, tmp_path):
    await win(club, "Stoat", "Wren")
    await ask(club, club.badger)
    await moderate(club, "referee link", guest="Stoat", player=club.badger)
    await club.run_jobs()
    assert (nick(club, club.badger), await name(club, club.badger)) == ("[1548] Badger", "Badger")
    await set_ranks(club, "Bronze, Gold 1540")
    await set_repeat(club, "monthly")
    await play(club, club.heron, club.otter)
    await club.run_jobs()
    document = await exports.export(club.core, club.operator, exports.What.SERVER, None, None)
    (tmp_path / "server.json").write_bytes(document.content)
    await asyncio.to_thread(ladderkeep, "import", tmp_path / "server.json", "--db", tmp_path / "other.db")
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        for table in ("nicknames", "nickname_templates", "season_repeats", "promotion_posts"):
            assert other.execute(f"SELECT count(*) FROM {table}").fetchone() == (1,), table
