"""`/stats`."""

from tests.support.matches import play, report, side
from tests.support.picks import with_lists


async def stats(club, member=None, **options):
    return await club.run(member or club.otter, "stats", **options)


async def test_a_record_is_broken_down_and_follows_corrections_and_hiding(club):
    await with_lists(club)
    await with_lists(club, team_sizes="1v1, 2v2")
    assert "not played" in (await stats(club)).refusal
    for opponent, outcome, picks in [
        (club.marten, "win", {"map": "Mirage", "character": "Ryu", "opponent_character": "Ken"}),
        (club.marten, "loss", {"map": "Mirage", "character": "Ryu", "opponent_character": "Ken"}),
        (club.badger, "draw", {"map": "Dust", "opponent_character": "Chun"}),
        (club.heron, "win", {"character": "Ken"}),
    ]:
        await club.click(opponent, await report(club, club.otter, opponent, outcome, **picks), "Confirm")
    sides = {"winners": side(club.otter, club.marten), "losers": side(club.badger, club.heron)}
    await club.click(club.heron, await club.run(club.otter, "match teams", **sides, map="Mirage"), "Confirm")
    await report(club, club.otter, club.badger, map="Mirage")
    assert (await stats(club)).text.endswith(
        "Matches: 5, W–L–D: 3–1–1, Win rate: 60%. By map: Mirage 2–1–0 (67%); Dust II 0–0–1 (0%). "
        "By character: Ryu 1–1–0 (50%); Ken 1–0–0 (100%). "
        "By match-up: Ryu vs Ken 1–1–0 (50%); vs Chun-Li 0–0–1 (0%). By partner: Marten 1–0–0 (100%)."
    )
    await club.click(club.mod, await club.run(club.mod, "referee void", number=2, reason="A friendly"), "Confirm")
    assert "Ken vs Ryu 0–1–0" in (await stats(club, player=club.marten)).text
    await club.run(club.marten, "privacy hide")
    assert (await stats(club)).text.endswith("By match-up: vs Chun-Li 0–0–1 (0%).")
    assert "private" in (await stats(club, player=club.marten)).refusal
    assert (await stats(club, club.marten)).private


async def test_lobbies_give_places_and_a_plain_ladder_its_totals(club):
    await play(club, club.otter, club.marten)
    chess = await with_lists(club, "Chess", "autochess")
    assert "no confirmed matches on Chess" in (await stats(club, ladder="Chess")).refusal
    for order in [(club.otter, club.marten, club.badger), (club.badger, club.marten, club.otter)]:
        card = await club.run(club.otter, "match lobby", players=side(*order), character="Ryu")
        await club.click(club.marten, card, "Confirm")
    seen = await stats(club, ladder="Main")
    assert "None of these matches has a map" in seen.text
    await club.choose(club.otter, seen, [str(chess.id)])
    assert seen.text.endswith("First places: 1, Average place: 2.0. By character: Ryu 2 games (2.0).")


async def test_a_long_part_has_pages_of_its_own(club):
    await with_lists(club, maps=", ".join(f"Court {n}" for n in range(10, 27)))
    for n in range(10, 27):
        await play(club, club.otter, club.marten, map=f"Court {n}")
    seen = await stats(club)
    assert "Court 26" not in seen.text
    for label in ("By map", "Next ▶"):
        await club.click(club.badger, seen, label)
    assert seen.text.endswith("By map: Court 26 1–0–0 (100%).")
    await club.click(club.otter, seen, "Summary")
    assert seen.buttons == ["By map"]
