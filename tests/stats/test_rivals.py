"""`/versus`, `/opponents` and the context menus."""

from bot.features.ladders import ladders
from bot.features.matches import result
from tests.support.matches import beats, play, record, report
from tests.support.queues import card, flag, rate


def suggested(seen):
    return [field.name.split(" · ")[0] for field in seen.message.embeds[0].fields]


async def test_versus_counts_confirmed_matches_on_opposite_sides(club):
    otter, marten, badger, heron = map(club.person, (club.otter, club.marten, club.badger, club.heron))
    games = [
        result.two_sides([otter], [marten], 1, "3-1"),
        result.two_sides([otter], [marten], 0),
        result.two_sides([otter, badger], [marten, heron], 1),
        result.two_sides([otter, marten], [badger, heron], 1),
        result.two_sides([marten], [otter], 1, "6-4 6-2"),
    ]
    await record(club.core, club.operator, games)
    await report(club, club.otter, club.marten)

    seen = await club.run(club.otter, "versus", player=club.marten)
    assert seen.image
    assert not seen.private
    assert "4 matches against each other" in seen.text
    assert "Wins: 2–1, 1 draw" in seen.text
    assert seen.text.index("4–6 2–6") < seen.text.index("W – L") < seen.text.index("D – D") < seen.text.index("3–1")
    mirrored = await club.run(club.badger, "versus", player=club.marten, other=club.otter)
    assert "Wins: 1–2, 1 draw" in mirrored.text
    assert "6–4 6–2" in mirrored.text


async def test_the_stakes_are_what_the_match_then_pays(club):
    await rate(club, {club.otter: 1700})
    seen = await club.run(club.otter, "versus", player=club.marten)
    # 200 points up is a 76% chance. K is 32 for Otter, and 96 for a newcomer.
    assert "They have not met yet" in seen.text
    assert "Chance to win: 76% / 24%. For a win: +8 / +73. For a draw: −8 / +25. For a loss: −24 / −23" in seen.text
    played = await play(club, club.marten, club.otter)
    assert "(+73)" in played.text
    assert "(−24)" in played.text


async def test_versus_in_lobbies_and_on_the_ladder_where_they_last_met(club):
    otter, marten, badger = map(club.person, (club.otter, club.marten, club.badger))
    await record(club.core, club.operator, [beats(otter, marten)])
    await club.advance(hours=1)
    orders = [[[badger], [otter], [marten]], [[otter], [badger], [marten]], [[marten, otter], [badger]]]
    await record(club.core, club.operator, list(map(result.lobby, orders)), ladder="Chess")
    seen = await club.run(club.otter, "versus", player=club.marten)
    assert "3 shared lobbies" in seen.text
    assert "Finished ahead: 2–0, 1 tie. Average place: 1.3 / 2.3. First places: 2 / 1" in seen.text
    assert "Chance" not in seen.text

    await club.restart()
    await club.choose(club.badger, seen, [seen.menus[0]["options"][0]["value"]])
    assert "Head to head: Main" in seen.text


async def test_versus_with_a_guest_and_its_refusals(club):
    assert "no ladder here yet" in (await club.run(club.otter, "versus", player=club.marten)).refusal
    await record(club.core, club.operator, [beats(club.person(club.otter), "Old Moose")])
    assert "Wins: 1–0" in (await club.run(club.heron, "versus", player=club.otter, name="old moose")).text
    assert (await club.run(club.heron, "versus", player=club.badger)).image
    assert "two different players" in (await club.run(club.otter, "versus", player=club.otter)).refusal
    assert "bots do not play" in (await club.run(club.otter, "versus", player=club.member("Bot", bot=True))).refusal
    assert "no ladder called" in (await club.run(club.otter, "versus", player=club.heron, ladder="Darts")).refusal

    await flag(club, club.badger, "banned")
    assert "Chance" not in (await club.run(club.otter, "versus", player=club.badger)).text
    await flag(club, club.otter, "hidden")
    assert "private" in (await club.run(club.marten, "versus", player=club.otter)).refusal
    assert "private" in (await club.run(club.marten, "versus", player=club.heron, other=club.otter)).refusal
    own = await club.run(club.otter, "versus", player=club.marten)
    assert own.private
    assert own.image


async def test_opponents_are_active_a_little_stronger_and_not_met_lately(club):
    away, hidden, banned, far = map(club.member, ["Away", "Hidden", "Banned", "Far"])
    await record(club.core, club.operator, [beats(club.person(away), club.person(far))])
    await club.advance(days=60)
    pairs = [(club.otter, club.marten), (club.badger, club.heron), (hidden, banned), (far, club.heron)]
    await record(club.core, club.operator, [beats(*map(club.person, pair)) for pair in pairs])
    ideal = dict.fromkeys([club.marten, club.badger, hidden, banned], 1570)
    await rate(club, {club.otter: 1500, club.heron: 1500, away: 1600, far: 2000, **ideal})
    await flag(club, hidden, "hidden")
    await flag(club, banned, "banned")

    seen = await club.run(club.otter, "opponents")
    assert seen.private
    assert suggested(seen) == ["Badger", "Heron", "Marten", "Far", "Away"]
    assert "Badger · 1570: Your chance: **40%** · win +19, loss −13\nYou have not met yet" in seen.text
    assert "Your record: 1–0–0" in seen.text
    assert "Away · 1570" in seen.text
    assert seen.text.count("💤") == 1
    compared = await club.choose(club.otter, seen, [seen.menus[0]["options"][0]["value"]])
    assert compared.private
    assert "Otter (1500) – Badger (1570)" in compared.text

    await club.advance(days=15)
    assert set(suggested(await club.run(club.otter, "opponents"))[:2]) == {"Marten", "Badger"}
    assert "Your rating is **1500**" in (await club.run(club.mod, "opponents")).text
    assert "barred" in (await club.run(banned, "opponents")).refusal


async def test_opponents_on_an_empty_an_archived_and_an_auto_chess_ladder(club):
    assert "no ladder here yet" in (await club.run(club.otter, "opponents")).refusal
    ladder = await rate(club, {club.otter: 800}, ladder="Chess", kind="autochess")
    assert "nobody to suggest" in (await club.run(club.otter, "opponents")).refusal
    lobby = result.lobby([[club.person(club.marten)], [club.person(club.badger)]])
    await record(club.core, club.operator, [lobby], ladder="Chess")
    seen = await club.run(club.otter, "opponents")
    assert "Marten · 927 · Knight-2" in seen.text
    assert "chance" not in seen.text
    await ladders.set_archived(club.core, club.operator, ladder, True)
    assert "archived" in (await club.run(club.otter, "opponents")).refusal


async def test_the_profile_menu(club):
    assert "has not played here" in (await club.context_menu(club.otter, "Profile", club.marten)).refusal
    await play(club, club.marten, club.otter)
    assert "Player profile: Marten" in (await club.context_menu(club.otter, "Profile", club.marten)).text
    await flag(club, club.marten, "hidden")
    assert "private" in (await club.context_menu(club.otter, "Profile", club.marten)).refusal


async def test_the_report_menu_needs_no_set_up(club):
    assert "against yourself" in (await club.context_menu(club.otter, "Report a match", club.otter)).refusal
    robot = club.member("Bot", bot=True)
    assert "bots do not play" in (await club.context_menu(club.otter, "Report a match", robot)).refusal
    await club.amend(club.otter, await club.context_menu(club.otter, "Report a match", club.marten), result="loss")
    await club.click(club.marten, card(club, "Match #1 · Main"), "Confirm")
    assert "**Marten** 1500 → 1548" in card(club, "Match #1").text


async def test_the_report_menu_asks_for_the_ladder_and_takes_a_score(club):
    await rate(club, {club.otter: 1500})
    await rate(club, {club.otter: 1500}, ladder="Blitz")
    form = await club.context_menu(club.otter, "Report a match", club.marten)
    prompt = await club.amend(club.otter, form, result="win", score="11:9, 9:11, 11:7")
    assert prompt.buttons == ["Main", "Blitz", "Cancel"]
    await club.click(club.otter, prompt, "Blitz")
    assert "**Otter** beat **Marten** · 11–9 9–11 11–7" in card(club, "Match #1 · Blitz").text


async def test_versus_takes_guests_on_either_side(club):
    await record(club.core, club.operator, [beats("Spain", "France"), beats("France", club.person(club.otter))])
    guests = await club.run(club.otter, "versus", name="Spain", other_name="France")
    assert "Spain (1548)" in guests.text
    assert "Wins: 1–0" in guests.text
    assert "Wins: 0–1" in (await club.run(club.otter, "versus", name="France")).text
    assert "Against whom?" in (await club.run(club.otter, "versus")).refusal
    three = await club.run(club.otter, "versus", player=club.marten, name="Spain", other_name="France")
    assert "two different players" in three.refusal
