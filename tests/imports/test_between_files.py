"""What one file means for what another brought: a history after its table, ids for guests, rows taken out."""

import pytest

from bot.core import competitions, people
from bot.core.context import Actor, Person
from bot.errors import UserError
from bot.features import exports, imports
from bot.features.ladders import ladders, standings, verify
from bot.features.leagues import directory, tables
from bot.i18n import ENGLISH
from bot.scoring.formula import parse
from storage import players
from tests.imports.importing import OPERATOR, bring, count, earned, foresee, option, question_of, saying, undo

OTTER_ID = 123456789012345678
TABLE = "name,rating,wins,losses\nOtter,1640,12,8\nMarten,1480,8,12"
HISTORY = "date,winner,loser\n2025-03-05,Otter,Marten\n2025-03-06,Marten,Stoat\n2025-03-06,Otter,Stoat\n"
WITH_IDS = f"date,winner,loser,winner_id,loser_id\n2025-04-01,Otter,Stoat,{OTTER_ID},"
LEAGUE = imports.LeagueRequest("Fridays", parse("p - f + 1"))
EVENTS = "event,date,player,place\n" + "".join(
    f"Night {day},2025-03-0{day},{name},{place}\n"
    for day, names in enumerate(["Otter Marten Stoat", "Marten Otter", "Stoat Marten"], 1)
    for place, name in enumerate(names.split(), 1)
)
INCLUDED = {"as-of": "now"}


async def points(core):
    table = await tables.get(core, await competitions.pick_league(core, OPERATOR, "Fridays"))
    return {table.players[row.player].name: (row.points, row.events) for row in table.rows}


async def is_sound(core):
    return not any(verdict.problems for verdict in await verify.verify(core, None, lambda _done, _total: None))


async def upload(club, text, **options):
    return await club.run(club.mod, "data import", file=("sheet.csv", text.encode()), **options)


@pytest.mark.parametrize("history", [HISTORY, "winner,loser\nOtter,Marten\nMarten,Stoat"])
async def test_a_history_after_its_table_does_not_count_twice(core, history):
    await bring(core, TABLE)
    core.clock.advance(days=1)
    await bring(core, f"date,winner,loser\n{core.clock().date()},Marten,Otter")
    before = await earned(core)
    core.clock.advance(days=1)
    if "date" in history:
        assert "already include 3 results" in ENGLISH((await question_of(core, history)).text)
    done = await bring(core, history, saying(**INCLUDED))
    assert before.items() <= (await earned(core)).items()
    assert done.top[0].figure == max(before.values())
    everyone = await standings.everyone(core, await ladders.pick(core, OPERATOR, "Main"))
    assert [(each.wins, each.losses) for _placing, player, each in everyone if player.name == "Otter"] == [(12, 9)]
    await undo(core, OPERATOR, done.number)
    assert (await earned(core), await is_sound(core)) == (before, True)


async def test_the_answer_holds_for_the_next_page_of_a_history(core):
    later = "date,winner,loser\n2025-05-01,Otter,Marten"
    await bring(core, TABLE)
    await bring(core, HISTORY, saying(**INCLUDED))
    assert "not counted again: 1" in ENGLISH((await foresee(core, later)).notes[0])
    await undo(core, OPERATOR, 2)
    await bring(core, HISTORY, saying(**{"as-of": "start"}))
    assert (await earned(core))["Otter"] > 1640
    assert (await bring(core, later)).new == 1


async def test_events_after_their_table_do_not_count_twice(core):
    await bring(core, "name,points,events\nOtter,40,5\nMarten,31,4", LEAGUE)
    assert (await question_of(core, EVENTS, LEAGUE)).key == "as-of"
    done = await bring(core, EVENTS, saying(LEAGUE, **INCLUDED))
    assert await points(core) == {"Otter": (40, 5), "Marten": (31, 4), "Stoat": (3, 2)}
    assert [row.figure for row in done.top] == [40, 31, 3]
    await undo(core, OPERATOR, done.number)
    assert await points(core) == {"Otter": (40, 5), "Marten": (31, 4)}


async def otters(core, guild_id=1):
    return {each.discord_id for each in await players.everyone(core.db.quick, guild_id) if each.name == "Otter"}


async def test_an_id_beside_a_guests_name_links_them(core):
    await bring(core, HISTORY)
    assert (await foresee(core, WITH_IDS, saying(link="apart"))).newcomers == ["Otter"]
    done = await bring(core, WITH_IDS)
    assert (done.linked, await otters(core), await is_sound(core)) == (["Otter"], {OTTER_ID}, True)
    assert (await earned(core))["Otter"] == done.top[0].figure + done.top[0].decay
    assert not (await bring(core, WITH_IDS)).has_work


async def test_ids_added_to_a_sheet_link_with_no_new_rows(club):
    await bring(club.core, "date,winner,loser\n2025-04-01,Otter,Stoat", actor=club.operator)
    seen = await upload(club, WITH_IDS)
    assert "Link 1 guest to a member" in seen.text
    await club.click(club.mod, seen, "Import")
    assert "Linked to members: Otter." in seen.text
    assert await otters(club.core, club.guild.id) == {OTTER_ID}


async def test_the_namesake_of_a_known_member_is_linked_only_on_request(core):
    await bring(core, HISTORY)
    await bring(core, WITH_IDS.replace("04-01", "03-30"), saying(link="apart"))
    assert [offer.key for offer in (await bring(core, WITH_IDS)).offers] == ["namesakes"]
    assert await otters(core) == {None, OTTER_ID}
    await bring(core, WITH_IDS, saying(namesakes="link"))
    assert (await otters(core), await is_sound(core)) == ({OTTER_ID}, True)


async def test_a_member_with_no_results_takes_over_the_guest(core):
    await bring(core, HISTORY)
    async with core.db.write() as db:
        await people.enrol(db, 1, Person("Otter", OTTER_ID))
    await bring(core, WITH_IDS)
    assert (await otters(core), await is_sound(core)) == ({OTTER_ID}, True)


@pytest.mark.parametrize("what", [exports.What.MATCHES, exports.What.STANDINGS])
async def test_a_guest_and_a_member_of_one_name_read_back_as_two(core, what):
    await bring(core, HISTORY)
    await bring(core, WITH_IDS, saying(link="apart"))
    made = await exports.export(core, OPERATOR, what, "Main", None)
    await bring(core, made.content, actor=Actor.operator(2))
    assert await otters(core, 2) == {None, OTTER_ID}
    assert not (await bring(core, made.content, actor=Actor.operator(2))).has_work


async def test_a_row_taken_out_is_seen_though_a_name_was_respelt_throughout(core):
    pairs = ["Otter,Marten", "Stoat,Marten", "Marten,Vole", "Otter,Vole", "Marten,Otter", "Vole,Stoat"]
    sheet = "date,winner,loser\n" + "".join(f"2025-03-05,{pair}\n" for pair in pairs)
    await bring(core, sheet)
    edited = sheet.replace("2025-03-05,Vole,Stoat\n", "").replace("Marten", "Martin")
    assert (await foresee(core, edited, saying(changed="replace"))).left_behind == [6]


async def test_a_row_taken_out_can_be_voided_and_brought_back(club):
    core, shorter = club.core, HISTORY.replace("2025-03-06,Marten,Stoat\n", "")
    await bring(core, HISTORY, actor=club.operator)
    await bring(core, shorter)
    whole = await earned(core, guild_id=club.guild.id)
    seen = await upload(club, shorter)
    assert "#2: Mar 6, 2025 · Marten beat Stoat" in seen.text
    for label in ("Void 1 missing result", "Import"):
        await club.click(club.mod, seen, label)
    assert await earned(core, guild_id=club.guild.id) == await earned(core)
    assert (await upload(club, shorter)).buttons == ["Read it another way"]
    assert (await bring(core, HISTORY, actor=club.operator)).new == 1
    assert await earned(core, guild_id=club.guild.id) == whole
    for number in (3, 2):
        await undo(core, club.operator, number)
    assert (await earned(core, guild_id=club.guild.id), await is_sound(core)) == (whole, True)


async def test_a_moderator_cannot_lift_themselves_by_taking_out_an_event(core):
    await directory.create(core, OPERATOR, "Fridays", LEAGUE.formula)
    async with core.db.write() as db:
        otter = people.person_of(await people.enrol(db, 1, Person("Otter", OTTER_ID)))
    await bring(core, EVENTS, LEAGUE)
    shorter, void = EVENTS.partition("Night 3")[0], saying(LEAGUE, missing="void")
    with pytest.raises(UserError, match="your own record"):
        await bring(core, shorter, void, actor=Actor(1, otter, is_moderator=True))
    await bring(core, shorter, void, actor=Actor(1, Person("Heron", OTTER_ID + 1), is_moderator=True))
    assert await points(core) == {"Otter": (4, 2), "Marten": (4, 2), "Stoat": (1, 1)}
    await undo(core, OPERATOR, None)
    assert (await points(core))["Stoat"] == (3, 2)


async def test_answers_are_kept_when_nothing_is_new(club):
    await bring(club.core, "date,winner,loser\n2025-03-05,Otter,Marten", actor=club.operator)
    sheet = "date,winner,loser\n05/03/2025,O'Tter,Marten"
    seen = await upload(club, sheet)
    await club.choose(club.mod, seen, [option(seen, "Day first")])
    await club.click(club.mod, seen, "The same player")
    assert "Nothing new" in seen.text
    assert "Nothing new" in (await upload(club, sheet)).text
    assert await count(club.core, "imports") == 1
