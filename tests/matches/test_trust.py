"""Two members cannot drain a third."""

import discord
import pytest

from tests.support.matches import ratings, report, side


@pytest.fixture
async def main(club):
    await club.run(club.mod, "ladder create", name="Main", kind="elo")


async def drain(club, **options):
    """Otter throws a game with Marten as his partner, for Badger to confirm."""
    return await club.run(
        club.otter, "match teams", winners=side(club.badger), losers=side(club.otter, club.marten), **options
    )


async def drained(club):
    card = await on_main(club, club.otter, await drain(club))
    await club.click(club.badger, card, "Confirm")
    return card


async def on_main(club, member, answer):
    """Past the question about a size that is new to the ladder, if it comes."""
    return await club.click(member, answer, "On Main") if "On Main" in answer.buttons else answer


async def dispute(club, member, card, reason="I was not there"):
    return await club.submit(member, await club.click(member, card, "Dispute"), reason=reason)


async def lobby(club, *members):
    return await club.run(members[0], "match lobby", players=side(*members))


def pinged(club, member):
    return [text for text, ids in club.notified() if member.id in ids]


def back_room(club, *members):
    opened = {member: discord.PermissionOverwrite(view_channel=True) for member in members}
    closed = {club.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    return club.guild.create_text_channel("back-room", overwrites=closed | opened)


async def test_a_teammate_is_pinged_once_and_the_mention_stays(club):
    card = await drain(club)
    [ping] = pinged(club, club.marten)
    assert f"<@{club.marten.id}>, you are named in match #1" in ping
    await club.click(club.badger, card, "Confirm")
    await club.run_jobs()
    [_card, notice] = club.posts()
    assert notice.text.startswith(f"<@{club.marten.id}>, match #1 counts, and you are in it. If it is wrong, press")
    assert len(pinged(club, club.marten)) == 1
    assert card.buttons == ["Rematch", "Dispute"]


async def test_a_match_that_everyone_confirmed_leaves_only_a_rematch(club):
    card = await report(club, club.otter, club.marten)
    await club.click(club.marten, card, "Confirm")
    await club.run_jobs()
    assert [post.id for post in club.posts()] == [card.id]
    assert card.buttons == ["Rematch"]


async def test_a_disputed_match_counts_until_a_moderator_voids_it(club):
    card = await drained(club)
    counted = await ratings(club)
    assert counted["Marten"] == 1452
    await dispute(club, club.marten, card)
    assert "Disputed by Marten. It counts until a moderator rules.\n> I was not there" in card.text
    assert await ratings(club) == counted
    alert = club.posts()[-1]
    assert "Match #1 needs a moderator" in alert.text
    await club.advance(days=30)
    listed = (await club.run(club.mod, "referee disputes")).text
    assert "Disputed" in listed
    assert "it counts until a moderator rules · I was not there" in listed
    assert "Match #1" in (await club.run(club.marten, "match pending")).text

    preview = await club.submit(club.mod, await club.click(club.mod, alert, "Void"), reason="Never played")
    await club.click(club.mod, preview, "Confirm")
    await club.run_jobs()
    assert await ratings(club) == {}
    assert "is settled" in alert.text
    assert "No match is waiting" in (await club.run(club.mod, "referee disputes")).text


@pytest.mark.parametrize(
    ("command", "options", "marten"),
    [
        ("referee resolve", {"decision": "uphold"}, 1452),
        ("referee edit", {"winners": "Marten, Otter", "losers": "Badger"}, 1548),
    ],
)
async def test_a_ruling_is_final_and_ends_the_guard(club, command, options, marten):
    card = await drained(club)
    await dispute(club, club.marten, card)
    await club.click(club.mod, await club.run(club.mod, command, number=1, reason="Saw it", **options), "Confirm")
    await club.run_jobs()
    assert "Confirmed: By Keeper" in card.text
    assert card.buttons == ["Rematch"]
    assert (await ratings(club))["Marten"] == marten
    assert "Confirmed" in (await drained(club)).text


async def test_only_those_who_did_not_confirm_can_dispute_and_only_once(club):
    card = await lobby(club, club.otter, club.badger, club.heron, club.marten)
    await club.click(club.badger, card, "Confirm")
    assert pinged(club, club.marten)
    for member in (club.otter, club.badger):
        assert "You agreed to this result" in (await club.click(member, card, "Dispute")).refusal
    assert "Only those who played" in (await club.click(club.mod, card, "Dispute")).refusal
    await dispute(club, club.marten, card)
    assert "already disputed" in (await club.click(club.marten, card, "Dispute")).refusal
    await dispute(club, club.heron, card)
    assert "Disputed by Heron and Marten" in card.text
    assert card.buttons == ["Rematch"]


async def test_the_week_for_disputes_ends(club):
    first, second = await drained(club), await drained(club)
    await club.advance(days=6, hours=23)
    await dispute(club, club.marten, first)
    await club.advance(minutes=59)
    form = await club.click(club.marten, second, "Dispute")
    await club.advance(minutes=2)
    await club.run_jobs()
    assert second.buttons == ["Rematch"]
    assert "can dispute" not in second.text
    assert "already confirmed" in (await club.submit(club.marten, form, reason="Late")).refusal


async def test_after_a_dispute_their_reports_need_him_even_those_filed_before(club):
    first, early = await drained(club), await drain(club)
    await dispute(club, club.marten, first)
    later = await drain(club)
    by_the_confirmer = await club.run(club.badger, "match teams", winners="Badger, Marten", losers="Otter")
    before = await ratings(club)
    for card, accomplice in [(early, club.badger), (by_the_confirmer, club.otter)]:
        await club.click(accomplice, card, "Confirm")
        assert "It will not count without confirmation from Marten, or from a moderator." in card.text
    assert await ratings(club) == before
    assert later.buttons == ["Same game", "Another game", "Cancel"]

    await club.click(club.marten, early, "Confirm")
    await club.click(club.mod, by_the_confirmer, "Confirm")
    assert "Confirmed: By Marten" in early.text
    assert "Confirmed: By Keeper" in by_the_confirmer.text


async def test_his_confirmation_does_not_stand_in_for_the_other_sides(club):
    await dispute(club, club.marten, await drained(club))
    card = await drain(club)
    await club.click(club.marten, card, "Confirm")
    assert "**Badger**: press **Confirm**" in card.text
    await club.click(club.badger, card, "Confirm")
    assert "Confirmed" in card.text


async def test_a_lobby_with_enough_confirmations_still_needs_him(club):
    players = club.otter, club.badger, club.heron, club.marten
    first = await lobby(club, *players)
    await club.click(club.badger, first, "Confirm")
    await dispute(club, club.marten, first)
    card = await lobby(club, *players)
    await club.click(club.badger, card, "Confirm")
    assert "It still needs Marten" in (await club.click(club.heron, card, "Confirm")).refusal
    await club.click(club.marten, card, "Confirm")
    assert "Confirmed" in card.text


async def test_other_players_reports_are_not_held_up(club):
    await dispute(club, club.marten, await drained(club))
    card = await club.run(club.heron, "match teams", winners="Heron, Marten", losers=side(club.mod))
    await club.click(club.mod, card, "Confirm")
    assert "Confirmed" in card.text


@pytest.mark.parametrize("is_typed", [False, True])
async def test_a_game_that_he_joined_is_exempt(club, is_typed):
    false = await club.run(
        club.otter, "match teams", winners=side(club.badger, club.heron), losers=side(club.otter, club.marten)
    )
    await club.click(club.badger, false, "Confirm")
    await dispute(club, club.marten, false)
    await club.advance(hours=3)
    players = [club.otter, club.marten, club.badger, club.heron]
    for member in players:
        await on_main(club, member, await club.run(member, "queue join", team_size=2))
    await club.run_jobs()
    [game] = [post for post in club.posts() if "Ready" in post.buttons]
    for member in players:
        await club.click(member, game, "Ready")
    await club.run_jobs()
    if is_typed:
        await club.run(club.otter, "match teams", winners="Otter, Marten", losers="Badger, Heron")
    else:
        await club.click(club.otter, game, game.buttons[0])
    [card] = [post for post in club.posts() if "Withdraw" in post.buttons]
    assert "Waiting for confirmation" in card.text
    assert "will not count without" not in card.text


async def test_ten_false_matches_are_disputed_with_one_more_press(club):
    await club.run(club.mod, "ladder create", name="Main", kind="elo")
    cards = []
    for _each in range(10):
        cards.append(await drained(club))
        await club.advance(hours=1)
    offer = await dispute(club, club.marten, cards[-1])
    assert "You are in 9 more matches from the same reporter" in offer.text
    await club.click(club.marten, offer, "Dispute all 9 from Otter")
    assert offer.text == "9 matches have gone to the moderators."
    await club.run_jobs()
    assert all("Disputed by Marten" in card.text for card in cards)
    assert "Waiting for a moderator: 10" in (await club.run(club.mod, "referee disputes")).text


@pytest.mark.usefixtures("main")
async def test_what_silence_confirmed_can_be_disputed_and_then_silence_counts_nothing(club):
    await club.run(club.mod, "ladder rules", auto_confirm=True)
    first = await report(club, club.otter, club.marten)
    await club.advance(days=2)
    await club.run_jobs()
    assert "match #1 counts" in club.posts()[-1].text
    await dispute(club, club.marten, first)
    second = await report(club, club.otter, club.marten, score="2-0")
    assert "With no answer, it expires" in second.text
    await club.advance(days=2)
    await club.run_jobs()
    assert "Expired" in second.text
    assert await ratings(club) == {"Otter": 1548, "Marten": 1452}


@pytest.mark.usefixtures("main")
async def test_a_report_where_he_cannot_see_it_goes_to_the_moderators(club):
    await club.run(club.mod, "ladder rules", auto_confirm=True)
    room = back_room(club, club.otter, club.badger, club.bot.user)
    card = await drain(club, where=room)
    why = "It names someone who cannot view the channel"
    assert why in card.text
    assert "needs a moderator" in club.posts(room)[-1].text
    await club.click(club.badger, card, "Confirm")
    await club.advance(days=3)
    assert await ratings(club) == {}
    assert why in (await club.run(club.mod, "referee disputes")).text

    await club.click(club.marten, await club.run(club.marten, "match pending"), "Confirm")
    assert "Confirmed: By Marten" in card.text


async def test_a_member_who_has_left_cannot_be_named_unseen(club):
    await drained(club)
    club.guild.remove_member(club.marten)
    card = await club.run(club.otter, "match teams", winners="Badger", losers="Otter, Marten", played="2h ago")
    assert "cannot view the channel" in card.text


async def test_a_private_thread_hides_a_report_from_those_not_in_it(club):
    backend = club.env.backend
    thread = backend.create_thread(
        club.channel.id, "plot", club.otter.id, type=discord.ChannelType.private_thread.value
    )
    for member in (club.otter, club.badger, club.heron, club.bot.user):
        backend.add_thread_member(thread.id, member.id)
    await club.env.settle()
    where = type(club.channel)(club.env, club.guild, thread)
    assert "without confirmation from Marten," in (card := await drain(club, where=where)).text
    assert "cannot view the channel" in card.text
    singles = await on_main(club, club.otter, await report(club, club.otter, club.badger, where=where))
    assert "Waiting for confirmation" in singles.text


async def test_where_the_bot_cannot_tell_who_sees_it_everyone_confirms(club):
    card = await drain(club, where=back_room(club, club.otter, club.badger))
    await club.click(club.badger, card, "Confirm")
    assert "without confirmation from Marten," in card.text
    assert await ratings(club) == {}


async def test_a_ping_that_failed_is_sent_when_the_match_counts(club):
    club.env.inject_error("POST", "/webhooks/*", status=503)
    card = await drain(club)
    [card] = club.posts()
    await club.click(club.badger, card, "Confirm")
    await club.run_jobs()
    assert "match #1 counts" in pinged(club, club.marten)[-1]
    assert "match #1 counts" in club.posts()[-1].text
