"""Linking all the likely pairs at once, and undoing a link."""

import pytest

from bot.features.ladders import ladders
from bot.features.referee import likely_links
from storage import links
from storage.engine import schema
from tests.imports.importing import bring
from tests.support.cli import ladderkeep
from tests.support.linking import board, bring_guests, check_whole
from tests.support.matches import play
from tests.support.refereeing import confirmed, role_moderator
from tests.support.seasons import end_season

SHEET = "winner,loser\notter,Stoat\nMARTEN.,Vole\nBadger_,Ash"


async def test_all_likely_pairs_in_one_preview(club):
    await bring_guests(club, SHEET)
    await club.run(club.heron, "claim", name="Vole")
    preview = await club.run(club.mod, "referee link")
    assert "Link 4 guests to members?" in preview.text
    assert f"**otter** → <@{club.otter.id}>" in preview.text
    assert f"**Vole** → <@{club.heron.id}> · by their claim" in preview.text
    assert "No ratings change." in preview.text
    wrong = [each["value"] for each in preview.menus[0]["options"] if each["label"] == "Badger_ → Badger"]
    await club.choose(club.mod, preview, wrong)
    assert "Link 3 guests" in preview.text
    await club.click(club.mod, preview, "Confirm")
    assert await board(club) == dict.fromkeys(["Otter", "Marten", "Badger_"], 1548) | dict.fromkeys(
        ["Stoat", "Heron", "Ash"], 1452
    )
    await check_whole(club)


async def test_a_doubtful_pair_is_left_to_the_moderator(club):
    assert "no guests" in (await club.run(club.mod, "referee link")).refusal
    await bring_guests(club, SHEET)
    club.member("Otter!")
    await confirmed(club, "referee record", winners=f"<@{club.marten.id}>", losers="MARTEN.")
    preview = await club.run(club.mod, "referee link")
    assert "Link the guest Badger\\_ to Badger?" in preview.text
    assert "one by one: otter, MARTEN." in preview.text
    assert "Name the `guest` too" in (await club.run(club.mod, "referee link", player=club.otter)).refusal


async def test_many_guests_come_in_turns(club):
    names = [f"Fox{number:02}" for number in range(likely_links.MAX_PAIRS + 5)]
    for name in names:
        club.member(name)
    await bring_guests(club, "name,rating\n" + "\n".join(f"{name},1500" for name in names))
    seen = await confirmed(club, "referee link")
    assert "Guests not looked at yet: 5." in seen.text
    await club.click(club.mod, seen, "Next guests")
    assert "Link 5 guests" in seen.text


async def everything(club):
    """By name, so that a guest's new id does not show."""
    tables = dict(links.RETURNED.values())
    return await board(club), {
        table: await club.core.db.quick.all(
            f"SELECT {table}.{key}, players.name FROM {table} JOIN players ON players.id = player_id ORDER BY 1, 2"
        )
        for table, key in tables.items()
        if not table.startswith(("audit", "former"))
    }


async def test_undo_gives_everything_back_and_its_preview_is_right(club):
    await bring_guests(club)
    await confirmed(club, "referee adjust", name="Stoat", points=10, reason="Prize")
    await play(club, club.otter, club.marten)
    before = await everything(club)
    done = await confirmed(club, "referee link", guest="Stoat", player=club.otter)
    assert [each["name"] for each in await club.complete(club.mod, "referee link", "guest", undo=True)] == ["Stoat"]
    preview = await club.click(club.mod, done, "Undo a link")
    assert "Undo the link of the guest Stoat to Otter?" in preview.text
    assert "**Stoat** unrated → 1558" in preview.text
    twice = await club.run(club.mod, "referee link", guest="stoat", undo=True)
    await club.click(club.mod, preview, "Confirm")
    assert await everything(club) == before
    assert "already been undone" in (await club.click(club.mod, twice, "Confirm")).refusal
    assert "no such link" in (await club.run(club.mod, "referee link", undo=True)).refusal
    assert "Link to the guest Stoat undone" in (await club.run(club.mod, "referee log")).text
    await check_whole(club)


async def test_what_was_played_since_stays_and_a_closed_season_follows(club):
    await bring_guests(club)
    await confirmed(club, "referee link", guest="Stoat", player=club.otter)
    await end_season(club.core, club.operator, await ladders.pick(club.core, club.operator, "Main"), keep=1)
    await play(club, club.otter, club.marten)
    undone = await confirmed(club, "referee link", player=club.otter, undo=True)
    assert "1. Stoat" in undone.text
    assert await board(club) == {"Otter": 1548, "Marten": 1452}
    await check_whole(club)


@pytest.mark.parametrize("order", [("Stoat", "Ash"), ("Ash", "Stoat")])
async def test_a_chain_of_links_comes_apart_in_either_order(club, order):
    await bring_guests(club, "winner,loser\nStoat,Vole\nBirch,Ash")
    before = await everything(club)
    await confirmed(club, "referee link", guest="Stoat", name="Ash")
    await confirmed(club, "referee link", guest="Ash", player=club.otter)
    assert len((await club.run(club.mod, "referee link", undo=True)).menus[0]["options"]) == 2
    for guest in order:
        await confirmed(club, "referee link", guest=guest, undo=True)
    assert await everything(club) == before


async def test_a_ban_and_a_voided_match_between_the_two_go_back(club):
    await bring_guests(club)
    await confirmed(club, "referee record", winners=f"<@{club.otter.id}>", losers="Stoat")
    await confirmed(club, "referee void", number=2, reason="The same person")
    await club.run(club.mod, "referee ban", name="Stoat", reason="No-shows")
    before = await everything(club)
    await confirmed(club, "referee link", guest="Stoat", player=club.otter)
    await confirmed(club, "referee link", undo=True)
    assert await everything(club) == before
    assert await club.core.db.quick.column("SELECT name FROM players WHERE banned") == ["Stoat"]


async def test_after_an_undo_the_name_is_no_longer_the_members(club):
    await bring_guests(club)
    await confirmed(club, "referee link", guest="Stoat", player=club.otter)
    await confirmed(club, "referee link", undo=True)
    await confirmed(club, "privacy delete", by=club.otter)
    await bring(club.core, "winner,loser\nStoat,Ash", actor=club.operator)
    assert (await board(club))["Stoat"] > 1548


async def test_who_may_undo(club):
    owl, _role = await role_moderator(club)
    await bring_guests(club)
    await confirmed(club, "referee link", guest="Stoat", player=owl)
    await confirmed(club, "referee link", guest="Vole", player=club.otter)
    await club.run(club.otter, "privacy hide")
    assert "another moderator" in (await club.run(owl, "referee link", guest="Stoat", undo=True)).refusal
    assert "Manage Server" in (await club.run(owl, "referee link", guest="Vole", undo=True)).refusal
    await confirmed(club, "privacy delete", by=club.otter)
    assert "no such link" in (await club.run(club.mod, "referee link", guest="Vole", undo=True)).refusal


async def test_links_and_claims_travel_with_the_server(club, tmp_path):
    await bring_guests(club)
    await confirmed(club, "referee link", guest="Stoat", player=club.otter)
    await club.run(club.marten, "claim", name="Vole")
    exported = ladderkeep("export", tmp_path / "server.json", "--db", club.database)
    loaded = ladderkeep("import", tmp_path / "server.json", "--db", tmp_path / "new.db")
    assert (exported.code, loaded.code) == (0, 0), exported.err + loaded.err
    assert all(table in loaded.out for table in ("links", "linked_rows", "claims"))


async def test_every_table_of_a_players_rows_is_given_back_or_known_not_to_be(core):
    with_players = {
        table.name
        for table in (await schema.tables(core.db.quick)).values()
        if any(link.parent == "players" and link.owned for link in table.links)
    }
    # A cache, and what only a member can have.
    others = {"standings", "claims", "game_seats", "ping_debts", "queue_entries", "queue_holds", "role_grants"}
    others |= {"party_invitations", "party_members", "position_wishes"}
    others |= {"queue_no_shows", "queue_subs", "queue_timeouts", "web_consents"}
    # A link ends a guest's retirement.
    others |= {"absences", "challenges", "nicknames", "retirements"}
    assert with_players - {table for table, _key in links.RETURNED.values()} <= others
