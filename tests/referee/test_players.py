"""Adjusting, linking and banning players, and reading the audit log."""

import re

import discord

from bot.core import people
from bot.core.context import Person
from bot.features.ladders import verify
from bot.features.matches import result
from bot.features.referee import players
from storage.engine import schema
from tests.support.leagues import add_league, points
from tests.support.matches import beats, play, ratings, record, report
from tests.support.refereeing import confirmed, role_moderator
from tests.support.wheel_league import add_wheel

SHEET = "date,winner,loser\n2025-12-01,Stoat,Ferret\n2025-12-02,Ferret,Mink\n"


async def log(club, **only):
    return (await club.run(club.mod, "referee log", **only)).text


async def test_points_are_added_or_set_and_survive_a_replay(club):
    await play(club, club.otter, club.marten)
    done = await confirmed(club, "referee adjust", player=club.otter, points=-100.0, reason="Smurfing")
    assert "**Otter** 1548 → 1448 (−100) · rank 1 → rank 2" in done.text
    await confirmed(club, "referee adjust", name="marten", points=1700.0, mode="set", reason="Seeded")
    await confirmed(club, "referee edit", number=1, reason="x", result="reversed")
    assert await ratings(club) == {"Marten": 1700, "Otter": 1352}
    assert "**Otter** · Earned rating on Main adjusted by −100\n> Smurfing" in await log(club, player=club.otter)


async def test_a_newcomer_can_be_seeded_and_bad_adjustments_are_refused(club):
    async def refusal(**options):
        return (await club.run(club.mod, "referee adjust", **{"points": 5.0, "reason": "x"} | options)).refusal

    assert "no ladder here yet" in await refusal(player=club.otter)
    await club.run(club.mod, "ladder create", name="Lobbies", kind="autochess")
    assert "Say who" in await refusal()
    assert "Say who" in await refusal(player=club.otter, name="Otter")
    assert "don't know a player" in await refusal(name="Nobody")
    assert "is a bot" in await refusal(player=club.member("Robot", bot=True))
    assert "other than 0" in await refusal(player=club.otter, points=0.0)
    assert "must be whole" in await refusal(player=club.otter, points=0.5)
    done = await confirmed(club, "referee adjust", player=club.otter, points=1200.0, mode="set", reason="From the game")
    assert "**Otter** unrated → 1200" in done.text
    assert await ratings(club) == {"Otter": 1200}


async def test_a_link_merges_two_histories_in_order_and_leaves_no_row_behind(club):
    await record(club.core, club.operator, [beats("Stoat", "Ferret"), beats(club.person(club.otter), "Mink")])
    await record(club.core, club.operator, [result.lobby([[Person("Stoat")], [Person("Mink")]])], ladder="Lobbies")
    league = await add_league(club, "Stoat\nMarten", "Otter\nMarten")
    await add_wheel(club, league, {"name": "Seven", "cash": 7})
    await club.run(club.mod, "wheel-admin grant", players="Stoat")
    await confirmed(club, "referee edit", number=1, reason="x", score="1-0")
    await club.run(club.mod, "league-admin bonus", player="Stoat", points=5.0, reason="Host")
    stoat = await people.by_name(club.core, club.guild.id, "Stoat")
    assert [each["name"] for each in await club.complete(club.mod, "referee link", "guest", "t")] == ["Ferret", "Stoat"]

    done = await confirmed(club, "referee link", guest="stoat", player=club.otter)
    assert "**Stoat** 1548 → unrated" in done.text
    # The second win is now a 1548's over a 1500: 92.8 × 0.4314 for one, 96 × 0.4314 for the other.
    assert await ratings(club, "Main") == {"Otter": 1588.03, "Mink": 1458.59, "Ferret": 1452}
    assert await ratings(club, "Lobbies") == {"Otter": 927, "Mink": 673}
    await club.run(club.otter, "wheel spin")
    assert await points(club) == {"Otter": 2 + 2 + 5 + 7, "Marten": 2}
    assert "Before: Otter beat Ferret" in await log(club, number=1)
    assert "guest named below\n> Stoat" in await log(club, player=club.otter)

    db = club.core.db.quick
    for table in (await schema.tables(db)).values():
        for column in {link.column for link in table.links if link.parent == "players"} | {"player_id"} & {
            *table.types
        }:
            assert not await db.value(f"SELECT count(*) FROM {table.name} WHERE {column} = ?", stoat.id), table.name
    assert not any(each.problems for each in await verify.verify(club.core, None, lambda *_done: None))


async def test_two_who_met_are_linked_only_once_those_matches_are_void(club):
    otter = club.person(club.otter)
    doubles = result.two_sides([otter, Person("Stoat")], [Person("Mink")], 1)
    await record(club.core, club.operator, [beats("Stoat", otter), beats("Stoat", "Mink"), doubles])
    assert (
        "took part in: #1, #3." in (await club.run(club.mod, "referee link", guest="Stoat", player=club.otter)).refusal
    )
    for number in (1, 3):
        await confirmed(club, "referee void", number=number, reason="One person")
    await confirmed(club, "referee link", guest="Stoat", player=club.otter)
    assert await ratings(club) == {"Otter": 1548, "Mink": 1452}
    assert "**Stoat (1)** beat **Otter**" in (await club.run(club.mod, "match show", number=1)).text
    assert await people.by_name(club.core, club.guild.id, "Stoat") is None


async def test_links_that_are_refused(club):
    await play(club, club.otter, club.marten)
    await add_league(club, "Stoat\nMarten")
    for options, cause in [
        ({"guest": "Otter", "player": club.badger}, "Only a guest"),
        ({"guest": "Stoat", "name": "Stoat"}, "same player twice"),
        ({"guest": "Stoat", "player": club.marten}, "event 1 of Poker"),
        ({"guest": "Stoot", "player": club.otter}, "Similar names: Stoat"),
    ]:
        assert cause in (await club.run(club.mod, "referee link", **options)).refusal
    slower = await club.run(club.mod, "referee link", guest="Stoat", player=club.badger)
    await confirmed(club, "referee link", guest="Stoat", player=club.heron)
    assert "no longer a player" in (await club.click(club.mod, slower, "Confirm")).refusal


async def test_a_sheet_imported_again_after_a_link_and_an_edit_adds_only_its_new_rows(club):
    await club.click(club.mod, await club.run(club.mod, "data import", file=("a.csv", SHEET.encode())), "Import")
    await confirmed(club, "referee link", guest="Stoat", player=club.otter)
    await confirmed(club, "referee link", guest="Mink", name="Otter")
    await confirmed(club, "referee edit", number=2, reason="x", score="2-0", played="2025-11-20")
    assert "Nothing new" in (await club.run(club.mod, "data import", file=("a.csv", SHEET.encode()))).text
    longer = ("a.csv", f"{SHEET}2025-12-03,Stoat,Ferret\n".encode())
    await club.click(club.mod, await club.run(club.mod, "data import", file=longer), "Import")
    assert (await ratings(club)).keys() == {"Otter", "Ferret"}
    assert (await club.run(club.otter, "match history", player=club.otter)).text.count("`#") == 3


async def test_a_link_lets_the_member_confirm_the_guests_open_report(club):
    question = await club.run(club.otter, "match teams", winners=club.otter.mention, losers="Stoat")
    await club.click(club.otter, question, "Add as a guest")
    card = club.posts()[0]
    await confirmed(club, "referee link", guest="Stoat", player=club.marten)
    await club.run_jobs()
    assert "**Otter** beat **Marten**" in card.text
    await club.click(club.marten, card, "Confirm")
    assert await ratings(club) == {"Otter": 1548, "Marten": 1452}


async def test_a_ban_stops_reporting_and_ranking_until_it_is_lifted(club):
    await play(club, club.otter, club.marten)
    assert "off the tables" in (await club.run(club.mod, "referee ban", player=club.otter, reason="Boosting")).text
    assert "already banned" in (await club.run(club.mod, "referee ban", name="Otter", reason="x")).refusal
    assert "barred you" in (await report(club, club.otter, club.marten)).refusal
    board = (await club.run(club.marten, "leaderboard")).text
    assert "1. Marten" in board
    assert "Otter" not in board

    await club.run(club.mod, "referee unban", player=club.otter)
    assert "not banned" in (await club.run(club.mod, "referee unban", player=club.otter)).refusal
    assert "1. Otter, 1548" in (await club.run(club.marten, "leaderboard")).text
    assert not (await report(club, club.otter, club.marten)).private


async def test_a_correction_in_a_closed_season_refolds_the_next_and_logs_a_changed_podium(club):
    await play(club, club.otter, club.marten, score="1-0")
    await confirmed(club, "season end")
    harmless = await confirmed(club, "referee edit", number=1, reason="x", score="2-0")
    assert "Its podium stays as it is" in harmless.text
    assert "podium" not in await log(club)

    done = await confirmed(club, "referee edit", number=1, reason="x", result="reversed")
    change = "Before: 1. Otter, 2. Marten\nAfter: 1. Marten, 2. Otter"
    assert change in done.text
    assert f"The podium of season 1 of Main changed\n{change}" in await log(club, number=1)
    assert await ratings(club) == {"Marten": 1524, "Otter": 1476}


async def test_a_whole_season_rule_leaves_earlier_seasons_alone(club):
    await play(club, club.otter, club.marten)
    await confirmed(club, "season end")
    await play(club, club.badger, club.heron)
    done = await confirmed(club, "ladder rules", k_new=40.0, scope="season")
    assert "closed season" not in done.text
    assert await ratings(club) == {"Otter": 1524, "Badger": 1520, "Heron": 1480, "Marten": 1476}


async def test_the_log_filters_by_player_match_and_moderator(club):
    assert "empty so far" in await log(club)
    owl, _role = await role_moderator(club)
    await play(club, club.otter, club.marten, score="3-1")
    await play(club, club.badger, club.heron)
    await confirmed(club, "referee edit", by=owl, number=1, reason="**Wrong** @everyone", losers="Heron", score="3-0")

    by_owl = await log(club, moderator=owl)
    assert re.search(
        r"· Owl\n`#1` Match edited\nBefore: Otter beat Marten · 3-1 · <t:.*\nAfter: Otter beat Heron", by_owl
    )
    assert "> \\*\\*Wrong\\*\\* @\u200beveryone" in by_owl
    assert "reported" not in by_owl
    assert "Match edited" in await log(club, name="Marten")
    assert "`#1`" not in await log(club, player=club.badger)
    assert (await log(club, number=2)).count("`#") == 2
    assert "no such entries" in await log(club, number=2, moderator=owl)
    assert "nothing about Vole" in (await club.run(club.mod, "referee log", player=club.member("Vole"))).refusal
    assert "no match #7" in (await club.run(club.mod, "referee log", number=7)).refusal

    elsewhere = club.env.create_guild("Elsewhere")
    boss = club.member("Boss", guild=elsewhere, permissions=discord.Permissions(manage_guild=True))
    assert "empty so far" in (await club.run(boss, "referee log", where=elsewhere.create_text_channel("x"))).text


async def test_pages_of_the_log_miss_nothing_across_new_entries_and_a_restart(club):
    async def toggle(number):
        await players.set_banned(club.core, club.operator, Person("Stoat"), number % 2 == 0, f"n{number} " + "*" * 290)

    for number in range(20):
        await toggle(number)
    page = await club.run(club.mod, "referee log")
    first = page.text
    await toggle(20)
    await club.restart()
    seen = re.findall(r"> n(\d+)", first)
    while "Older ▶" in page.buttons:
        await club.click(club.mod, page, "Older ▶")
        seen += re.findall(r"> n(\d+)", page.text)
    assert seen == [str(number) for number in reversed(range(20))]
    while "◀ Newer" in page.buttons:
        await club.click(club.mod, page, "◀ Newer")
    assert "> n20" in page.text
