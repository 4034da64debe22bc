"""Drafts, parties and positions in a server's JSON and in a player's own data."""

import json

import pytest

from bot.features.exports import checking
from storage.engine.dump import UnfitRowsError
from tests.support import drafts, queues
from tests.support.picks import with_lists
from tests.support.privacy import delete


@pytest.fixture
async def members(club):
    """In a draft that has a party, a wish and an open invitation."""
    ant, _bee, cat, *_others = members = await drafts.rated(club, 6)
    await with_lists(club)
    await queues.configure(
        club, team_size=3, teams="draft", maps="bans", positions=("A", "B", "B"), largest_party=3, ready_minutes=0
    )
    await club.choose(ant, await club.run(ant, "queue show", team_size=3), ["A"])
    await drafts.party(club, ant, cat)
    await club.run(ant, "party invite", player=club.otter)
    await drafts.join(club, [each for each in members if each is not cat], team_size=3)
    return members


async def test_every_step_passes_the_checks_of_a_servers_json_and_a_spoiled_one_does_not(club, members):
    card, steps = queues.card(club, "Draft"), set()
    for spoiling, cause in (
        ("drafts SET step = NULL", "does not go with its seats"),
        ("game_seats SET side = 0", "does not go with its seats"),
        ("drafts SET step = 'map vote'", "two maps"),
        ("drafts SET bans = '[3]'", "numbers that fit"),
    ):
        with pytest.raises(UnfitRowsError, match=cause):  # noqa: PT012
            async with club.core.db.write() as db:
                await db.run(f"UPDATE {spoiling}")
                await checking.check_server(db, club.guild.id)
    for _turn in range(6):
        await checking.check_server(club.core.db.quick, club.guild.id)
        steps.add(card.text.partition(":")[0])
        await club.advance(minutes=1)
    assert steps == {"Draft", "Map bans", "Game on"}


async def test_a_player_can_export_and_delete_their_party_and_positions(club, members):
    tables = ("party_members", "party_invitations", "position_wishes")
    [content] = (await club.run(members[0], "privacy export")).files.values()
    assert all(json.dumps(table).encode() in content for table in tables)
    await delete(club, members[0])
    await club.run_jobs()
    for table in tables:
        assert not await club.core.db.quick.all(f"SELECT * FROM {table}")
