import pytest

from bot.core.context import Person
from bot.features.matches import result
from tests.support.matches import play, ratings, record
from tests.support.privacy import delete


def mentions(members, separator=" "):
    return separator.join(member.mention for member in members)


def eight(club):
    return [club.otter, club.marten, club.badger, club.heron, *map(club.member, ["Stoat", "Wren", "Ёж", "Рысь"])]


async def lobby(club, players, reporter=None, **options):
    return await club.run(reporter or club.otter, "match lobby", players=players, **options)


async def test_a_lobby_counts_once_half_of_it_has_confirmed(club):
    members = eight(club)
    card = await lobby(club, mentions(members))
    assert "Match #1 · Auto Chess" in card.text
    assert "`1` **Otter** 800 → 927 (+127) ▲ up to Knight-2 ✅" in card.text
    assert "`8` **Рысь** 800 → 673 (−127) ▼ down to Pawn-8\n" in card.text
    assert club.notified()[0][1] == [member.id for member in members[1:]]

    await club.together(club.click(club.marten, card, "Confirm"), club.click(club.badger, card, "Confirm"))
    assert "3 of the 4 it needs" in card.text
    assert card.text.count("✅") == 3
    assert "already confirmed this match" in (await club.click(club.marten, card, "Confirm")).refusal
    assert await ratings(club) == {}

    await club.restart()
    await club.click(members[-1], card, "Confirm")
    assert "By 4 of its players" in card.text
    assert list((await ratings(club)).values()) == [927, 902, 877, 851, 749, 723, 698, 673]


@pytest.mark.parametrize(("size", "needed"), [(2, 2), (3, 2), (5, 3)])
async def test_half_is_rounded_up_and_is_at_least_two(club, size, needed):
    assert f"1 of the {needed} it needs" in (await lobby(club, mentions(eight(club)[:size]))).text


async def test_any_other_player_can_dispute_even_after_confirming(club):
    card = await lobby(club, mentions(eight(club)))
    await club.click(club.marten, card, "Confirm")
    await club.submit(club.marten, await club.click(club.marten, card, "Dispute"), reason="wrong order")
    assert "Disputed" in card.text


async def test_known_names_with_spaces_or_commas_and_ties(club):
    heron = club.member("Night Heron")
    await play(club, club.otter, club.marten)
    await play(club, club.badger, heron)
    card = await lobby(club, "marten night heron = BADGER Otter")
    assert [line.split(" 800")[0] for line in card.text.splitlines() if line.startswith("`")] == [
        "`1` **Marten**",
        "`2` **Night Heron**",
        "`2` **Badger**",
        "`4` **Otter**",
    ]


async def test_an_unknown_name_is_asked_about_with_the_nearest_known(club):
    await play(club, club.otter, club.marten)
    question = await lobby(club, "Otter, Martin, Visitor, Stranger")
    assert question.private
    assert question.buttons == ["I meant Marten", "Add as a guest", "Add them all as guests", "Edit the list", "Cancel"]
    await club.click(club.otter, question, "I meant Marten")
    card = await club.click(club.otter, question, "Add them all as guests")
    assert "1 of the 2 it needs" in card.text
    await club.click(club.marten, card, "Confirm")
    assert await ratings(club, "Auto Chess") == {"Otter": 927, "Marten": 868, "Visitor": 732, "Stranger": 673}
    assert not (await lobby(club, "visitor, Otter, Marten")).private


async def test_the_typed_name_of_a_member_who_has_not_played_leads_to_them_and_not_to_a_guest(club):
    club.member("Badgerbot", bot=True)
    question = await lobby(club, "Otter, badger, the tall one")
    assert question.buttons[:2] == ["I meant Badger", "Add as a guest"]
    await club.click(club.otter, question, "I meant Badger")
    card = await club.choose(club.otter, question, [club.heron])
    assert club.notified()[-1][1] == [club.badger.id, club.heron.id]
    assert "`3` **Heron**" in card.text


async def test_stakes_with_one_name_are_against_the_asker(club):
    await play(club, club.otter, club.marten)
    text = (await club.run(club.otter, "match stakes", players="Marten")).text
    # 1548 against 1452 is a 63.5% chance, and K is 92.8.
    assert "Otter: +34 for a win, −59 for a loss. Marten: +59 for a win, −34 for a loss." in text
    assert "has 1" in (await club.run(club.otter, "match stakes", players="Otter")).refusal


async def test_with_too_few_members_a_moderator_confirms(club):
    card = await club.click(club.otter, await lobby(club, "Otter, Visitor"), "Add as a guest")
    assert "Waiting for a moderator" in card.text
    assert "needs a moderator" in club.posts()[-1].text
    assert "a moderator has to confirm" in (await club.click(club.otter, card, "Confirm")).refusal
    await club.click(club.mod, card, "Confirm")
    assert await ratings(club) == {"Otter": 927, "Visitor": 673}


async def test_menus_take_one_place_at_a_time(club):
    menus = await club.run(club.otter, "match lobby")
    assert menus.buttons == ["Type the list", "Cancel"]
    for picked in ([club.heron], [club.marten], [club.badger]):
        await club.choose(club.otter, menus, picked)
    await club.click(club.otter, menus, "Undo")
    assert "Marten is named twice" in (await club.choose(club.otter, menus, [club.marten])).refusal
    assert "is a bot" in (await club.choose(club.otter, menus, [club.member("Robot", bot=True)])).refusal
    assert "Only someone who played" in (await club.click(club.otter, menus, "Done")).refusal
    await club.choose(club.otter, menus, [club.marten, club.otter, club.badger])
    await club.click(club.otter, menus, "Yes, they tied")
    card = await club.click(club.otter, menus, "Done")
    assert "`3` **Badger** 800 → 703 (−97)" in card.text


async def test_a_prompt_does_not_outlive_a_restart_and_says_so(club):
    menus = await club.run(club.otter, "match lobby")
    await club.restart()
    assert "Run the command again" in (await club.click(club.otter, menus, "Cancel")).refusal


async def test_refusals_name_the_cause(club):
    await play(club, club.otter, club.marten)
    both = mentions([club.otter, club.marten])
    for players, options, cause in [
        (both, {"ladder": "Main"}, "Main is a ladder for two sides"),
        (f"{both} Otter", {}, "Otter is named twice"),
        (f"{both} {club.guild.create_role('Crew').mention}", {}, "is a role"),
        (f"{both} {club.member('Robot', bot=True).mention}", {}, "Robot is a bot"),
        (f"{both} <@123>", {}, "not a member of this server"),
        (f"{both} =", {}, "marks a tie"),
        ("Otter", {}, "this one has 1"),
        (", ".join(f"p{number}" for number in range(33)), {}, "at most 32 players"),
        (mentions([club.marten, club.badger]), {}, "Only someone who played"),
    ]:
        assert cause in (await lobby(club, players, **options)).refusal
    assert len(club.posts()) == 1
    await lobby(club, both)
    wrong_kind = await club.run(club.otter, "match report", opponent=club.marten, result="win", ladder="Auto Chess")
    assert "Use `/match lobby`" in wrong_kind.refusal


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_thirty_two_of_the_longest_names_fit_whole(club, language):
    await club.run(club.mod, "setup", language=language)
    members = [club.member(f"{number:02}" + "_*" * 15) for number in range(32)]
    club.set_locale(members[0], language if language == "ru" else "en-US")
    await club.run(club.mod, "ladder create", name="*" * 64, kind="autochess")
    await club.run(club.mod, "ladder rules", decay=True, start=10_000, rank_offset=8000)
    await record(club.core, club.operator, [result.lobby([[club.person(m)] for m in members])], ladder="*" * 64)
    await club.advance(days=200)
    card = await lobby(club, mentions(members[::-1]), members[0])
    shown = await club.run(members[0], "match show", number=2)
    for seen in (card, shown):
        [embed] = seen.message.embeds
        assert embed.description.splitlines()[-1].startswith("`32` **00")
        assert not embed.description.endswith("…")
        assert len(embed) <= 6000


async def test_show_explains_the_arithmetic(club):
    people = [club.person(club.otter), Person("Visitor")]
    await record(club.core, club.operator, [result.lobby([[each] for each in people])] * 14, ladder="Auto Chess")
    second = (await club.run(club.otter, "match show", number=2)).text
    # 927 against 673: the gap term is 127 * 0.1725 = 21.9.
    assert "Lobby average: **800.0**" in second
    assert "**Otter** `−21.9 +127 = +105.1` 927 → 1032 (+105)" in second
    assert "guarantee" not in second
    assert "(+15) by the guarantee" in (await club.run(club.otter, "match show", number=14)).text


async def test_stakes_show_the_worst_place_that_still_gains(club):
    members = eight(club)
    chart = await club.run(club.otter, "match stakes", players=mentions(members))
    assert chart.image
    assert not chart.private
    assert "Otter" in chart.text
    assert "4" in chart.text
    assert "this one has 1" in (await club.run(club.otter, "match stakes", players=club.otter.mention)).refusal
    await play(club, club.otter, club.marten)
    assert (await club.run(club.otter, "match stakes", players="Otter, Marten")).image
    on_elo = await club.run(club.otter, "match stakes", players=mentions(members), ladder="Main")
    assert "Team 2" in on_elo.text
    await club.run(club.marten, "privacy hide")
    assert "results private" in (await club.run(club.otter, "match stakes", players="Otter, Marten")).refusal


async def test_the_board_and_the_profile_show_ranks(club):
    await record(club.core, club.operator, [result.lobby([[club.person(m)] for m in eight(club)])], ladder="Auto Chess")
    profile = await club.run(club.otter, "profile")
    assert "Knight-2" in profile.text
    assert "Average place: 1.0. Top half: 100%" in profile.text
    await club.run(club.mod, "ladder rules", rank_offset=340)
    assert "Pawn-7" in (await club.run(club.otter, "profile")).text
    assert (await club.run(club.otter, "leaderboard")).image


async def test_a_lobby_that_a_deletion_made_smaller_still_asks_for_one_more(club):
    members = eight(club)[:5]
    card = await lobby(club, mentions(members))
    await club.click(club.marten, card, "Confirm")
    await delete(club, members[-1])
    await club.run_jobs()
    assert "Deleted player 1" in card.text
    assert "2 of the 3 it needs" in card.text
    await club.click(club.badger, card, "Confirm")
    assert "By 3 of its players" in card.text
