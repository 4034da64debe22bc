"""What is left of someone who deleted their data: their open reports, their number, and their name in others' text."""

import pytest

from tests.support.leagues import add_league, points
from tests.support.matches import beats, play, record, report
from tests.support.privacy import delete
from tests.support.refereeing import confirmed, role_moderator
from tests.support.wheel_league import add_wheel

GONE = "Deleted player 1"


async def column(club, sql):
    return await club.core.db.quick.column(sql)


async def take_nickname(club, member, nickname):
    club.rename(member, nickname)
    await club.run(member, "match pending")


async def test_a_report_that_nobody_is_left_to_confirm_goes_to_the_moderators(club):
    _owl, role = await role_moderator(club)
    card = await report(club, club.badger, club.otter)
    await delete(club, club.otter)
    await club.run_jobs()
    assert "Waiting for a moderator" in card.text
    await club.restart()
    await club.run_jobs()
    assert [ids for text, ids in club.notified() if "#1 needs a moderator" in text] == [[role.id]]
    assert "Uphold" in club.posts()[-1].buttons
    await club.click(club.mod, card, "Confirm")
    assert await column(club, "SELECT status FROM matches") == ["confirmed"]


async def test_a_report_waits_while_someone_can_still_confirm_it(club):
    card = await club.run(
        club.badger, "match teams", winners=f"<@{club.badger.id}>", losers=f"<@{club.otter.id}> <@{club.heron.id}>"
    )
    await delete(club, club.otter)
    await club.run_jobs()
    assert "**Heron**: press **Confirm**" in card.text
    await delete(club, club.heron)
    await club.run_jobs()
    assert "Waiting for a moderator" in card.text


async def test_a_deleted_player_cannot_be_named(club):
    await play(club, club.otter, club.marten)
    await record(club.core, club.operator, [beats("Stoat", "Wren")])
    await add_league(club)
    await delete(club, club.otter)
    attempts = [
        (club.marten, "match teams", {"winners": "Marten", "losers": GONE}),
        (club.marten, "match lobby", {"players": f"Marten, Stoat, {GONE}"}),
        (club.mod, "referee record", {"winners": "Marten", "losers": GONE}),
        (club.mod, "referee link", {"guest": "Stoat", "name": GONE}),
        (club.mod, "referee adjust", {"name": GONE, "points": 5.0, "reason": "Why not"}),
        (club.mod, "league-admin record", {"players": f'Marten, "{GONE}"'}),
        (club.mod, "league-admin bonus", {"player": GONE, "points": 1.0, "reason": "Why not"}),
    ]
    for member, command, options in attempts:
        assert "cannot be named" in (await club.run(member, command, **options)).text, command
    assert await club.complete(club.marten, "profile", "name", "del") == []
    near_miss = await club.run(club.marten, "match teams", winners="Marten", losers="Deleted player")
    assert [label for label in near_miss.buttons if GONE in label] == []


async def test_a_preview_from_before_a_deletion_gives_them_no_new_result(club):
    await record(club.core, club.operator, [beats("Stoat", "Wren")])
    await add_league(club)
    match = await club.run(club.mod, "referee record", winners="Stoat", losers="Wren")
    event = await club.run(club.mod, "league-admin record", players="Stoat, Wren")
    await delete(club, club.mod, player="Stoat")
    assert "cannot be named" in (await club.click(club.mod, match, "Confirm")).text
    assert "cannot be named" in (await club.click(club.mod, event, "Save")).text
    assert await column(club, "SELECT number FROM matches") == [1]
    assert await points(club) == {}


async def test_a_deleted_top_finisher_is_granted_no_spin(club):
    await add_wheel(club, await add_league(club, "Otter, Marten"), {"name": "Seven", "cash": 7})
    await delete(club, club.otter)
    assert "cannot be named" in (await club.run(club.mod, "wheel-admin grant", players=GONE)).text
    await club.run(club.mod, "wheel-admin grant", top=2)
    assert await column(club, "SELECT name FROM wheel_spins JOIN players ON players.id = player_id") == ["Marten"]


async def test_their_old_results_can_still_be_corrected(club):
    await play(club, club.otter, club.marten)
    await add_league(club, "Otter, Marten")
    await delete(club, club.otter)
    await confirmed(club, "referee edit", number=1, result="reversed", reason="Wrong way round")
    assert f"**Marten** beat **{GONE}**" in (await club.run(club.marten, "match show", number=1)).text
    await club.click(club.mod, await club.run(club.mod, "league-admin edit", number=1, name="Opener"), "Save")
    assert await column(club, "SELECT name FROM league_events") == ["Opener"]


async def write_about_spring(club):
    await club.run(club.mod, "season rename", name="Spring Cup", ladder="Main")
    await club.run(club.mod, "ladder create", name="Spring ladder", kind="elo")
    await add_league(club, name="Spring league")
    event = await club.run(club.mod, "league-admin record", players=f"<@{club.otter.id}>, Marten", name="Spring Open")
    await club.click(club.mod, event, "Save")
    await confirmed(club, "referee adjust", name="Marten", points=5.0, reason="Spring cleaning", ladder="Main")


async def all_text(club):
    return await column(
        club,
        """SELECT name FROM seasons UNION ALL SELECT name FROM league_events
           UNION ALL SELECT details || coalesce(reason, '') FROM audit_log WHERE action != 'privacy.deleted'""",
    )


async def test_a_nickname_taken_later_erases_nobody_elses_text(club):
    await play(club, club.otter, club.marten)
    await write_about_spring(club)
    await take_nickname(club, club.otter, "Spring")
    await club.run(club.mod, "league-admin bonus", player="Marten", points=1.0, reason="Spring's best hand")
    before = await all_text(club)
    assert {"Spring Cup", "Spring Open"} <= set(before)
    await delete(club, club.otter)
    assert await all_text(club) == before
    assert await column(club, "SELECT reason FROM league_bonuses") == ["Spring's best hand"]


async def test_a_nickname_taken_early_erases_no_title(club):
    await play(club, club.otter, club.marten)
    await take_nickname(club, club.otter, "Spring")
    await write_about_spring(club)
    titles = [text for text in await all_text(club) if "cleaning" not in str(text)]
    await delete(club, club.otter)
    assert [text for text in await all_text(club) if "cleaning" not in str(text)] == titles


@pytest.mark.parametrize("nickname", ["Marten", "late"])
async def test_a_borrowed_or_discarded_nickname_spares_reasons_about_others(club, nickname):
    await play(club, club.otter, club.marten)
    await play(club, club.badger, club.heron)
    await take_nickname(club, club.otter, nickname)
    if nickname == "late":
        await take_nickname(club, club.otter, "Otter")
    await confirmed(club, "referee adjust", name="Badger", points=5.0, reason="Marten was late, says Otter")
    await confirmed(club, "referee adjust", player=club.otter, points=5.0, reason=f"Now called {nickname}")
    await delete(club, club.otter)
    about_badger, about_otter = await column(club, "SELECT reason FROM audit_log WHERE reason NOT NULL ORDER BY id")
    assert about_badger.startswith("Marten was late")
    assert about_otter == "Now called […]"


async def test_a_name_leaves_what_was_written_about_them_while_they_had_it(club):
    await play(club, club.otter, club.marten)
    await take_nickname(club, club.otter, "Lutra")
    await club.run(club.mod, "season rename", name="Lutra's farewell")
    await add_league(club)
    await club.click(
        club.mod, await club.run(club.mod, "league-admin record", players="Marten, Lutra", name="Lutra's day"), "Save"
    )
    await confirmed(club, "referee adjust", name="Marten", points=5.0, reason="Lent Lutra a racket")
    await take_nickname(club, club.otter, "Otter")
    await delete(club, club.otter)
    after = await all_text(club)
    assert {"[…]'s farewell", "[…]'s day"} <= set(after)
    assert [text for text in after if "Lutra" in str(text)] == []
