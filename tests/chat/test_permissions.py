"""Whatever is not listed here as open must refuse an ordinary member, at the moment of use."""

import discord
import pytest

from bot.chat import Access, Button, Reply, posting
from bot.i18n import raw
from tests.support.matches import beats, play, ratings, record
from tests.support.refereeing import confirmed, dispute, form_values, role_moderator
from tests.support.tree import tree_payload

OPEN_COMMANDS = {
    *("help", "leaderboard", "profile", "stats", "versus", "opponents", "rules", "Profile", "Report a match"),
    *("match report", "match teams", "match lobby", "match stakes", "match pending", "match history", "match show"),
    *("queue join", "queue leave", "queue show", "queue sub", "challenge", "away"),
    *("party invite", "party leave", "party show"),
    *("league standings", "league events", "league event", "league player", "league rules", "league preview"),
    *("league stats", "tournament join", "tournament leave", "tournament show", "tournament next", "tournament list"),
    *("poker equity", "poker icm", "poker ev", "poker analyze"),
    *("wheel odds", "wheel compare", "wheel spin", "wheel spins"),
    *("privacy export", "privacy hide", "privacy nickname", "privacy web", "privacy delete", "claim"),
}
OPEN_ROUTES = {
    *(f"tournament.{each}" for each in ("join", "check-in", "leave", "answer", "entrants", "list")),
    *(f"tournament.{each}" for each in ("section", "me", "next", "chances")),
    *("game.code", "game.recode"),
    *("challenge.new", "challenge.join", "challenge.leave", "challenge.call-off", "challenge.pairs", "away.back"),
    *("help.topic", "profile.ladder", "versus.ladder", "opponents.compare", "privacy.hide", "wheel-spin"),
    *("leaderboard.page", "leaderboard.ladder", "leaderboard.me", "claim.withdraw"),
    *("club.report", "club.lobby", "club.table", "club.table-of", "club.me", "club.me-in", "club.pending"),
    *("club.table-page", "club.table-me"),
    *("club.find", "club.find-on", "club.queue", "club.unqueue", "club.rules", "club.rules-of"),
    *("match.rematch", "match.fix", "match.disagree", "referee.results", "season.page"),
    *("match.picks", "stats.page", "stats.ladder"),
    *("match.confirm", "match.dispute", "match.withdraw", "match.ask", "match.history", "match.open"),
    *("league.page", "league.table", "league.me", "league.event", "league.events"),
    *("privacy.nickname", "privacy.web"),
    *("night.join", "night.leave", "league.stats", "wheel-pick"),
    *("queue.join", "queue.leave", "queue.rejoin", "queue.ready", "queue.decline"),
    *("queue.result", "queue.score", "queue.places", "queue.stakes", "queue.call-off"),
    *("queue.replay", "queue.again", "queue.short", "queue.sub-in", "queue.sub-yes", "queue.sub-no"),
    *("draft.vote", "draft.lead", "draft.pick", "draft.ban", "draft.reshuffle"),
    *("party.accept", "party.decline", "queue.positions"),
    *("game.out", "game.back", "game.change", "game.pick", "game.move", "game.confirm"),
    *("game.left", "game.leaver", "game.stayed", "game.strangers"),
}
MANAGERS_ONLY = ("setup", "data", "web")

Option = discord.AppCommandOptionType


def leaves(commands, prefix=""):
    """(full name, type, options) of everything that can be run. The type is None for a subcommand."""
    for command in commands:
        name, options = prefix + command["name"], command.get("options", [])
        if options and options[0]["type"] in (Option.subcommand.value, Option.subcommand_group.value):
            yield from leaves(options, f"{name} ")
        else:
            yield name, None if prefix else command["type"], options


def required_values(club, options):
    samples = {
        Option.string: "1",
        Option.integer: 1,
        Option.number: 1.0,
        Option.boolean: True,
        Option.user: club.marten,
        Option.channel: club.channel,
        Option.role: club.guild.default_role,
        Option.attachment: ("file.csv", b"a,b"),
    }
    return {
        each["name"]: each["choices"][0]["value"] if each.get("choices") else samples[Option(each["type"])]
        for each in options
        if each.get("required")
    }


async def attempt(club, member, name, kind, options):
    # There are more commands than a member may send in one burst.
    await club.advance(seconds=1)
    if kind == discord.AppCommandType.user.value:
        return await club.context_menu(member, name, club.marten)
    return await club.run(member, name, **required_values(club, options))


def is_turned_away(seen):
    return bool(seen.id) and seen.private and seen.text.startswith("⚠️") and "Manage Server" in seen.text


def unhide_everything(club, member):
    for command in {name.split()[0] for name in club.offered(club.mod)}:
        club.unhide(command, member)


async def lose(club, member, role):
    await club.bot.http.remove_role(club.guild.id, member.id, role.id)


async def test_an_ordinary_member_can_run_only_the_open_commands(club):
    unhide_everything(club, club.otter)
    tree = list(leaves(tree_payload()))
    let_in = {leaf[0] for leaf in tree if not is_turned_away(await attempt(club, club.otter, *leaf))}
    assert let_in == OPEN_COMMANDS


async def test_a_moderators_role_opens_everything_except_settings_and_data(club):
    owl, _role = await role_moderator(club)
    for hidden in MANAGERS_ONLY:
        club.unhide(hidden, owl)
    closed = [leaf for leaf in leaves(tree_payload()) if leaf[0] not in OPEN_COMMANDS]
    turned_away = {leaf[0] for leaf in closed if is_turned_away(await attempt(club, owl, *leaf))}
    assert turned_away == {name for name, _kind, _options in closed if name.startswith(MANAGERS_ONLY)}


async def test_a_player_is_offered_exactly_the_commands_that_let_them_in(club):
    shown = list(leaves(each for each in tree_payload() if not each["default_member_permissions"]))
    assert {leaf[0] for leaf in shown} == OPEN_COMMANDS
    assert club.offered(club.otter) == OPEN_COMMANDS - {"Profile", "Report a match"}
    for leaf in shown:
        assert not is_turned_away(await attempt(club, club.otter, *leaf)), leaf[0]


async def test_an_ordinary_member_can_press_only_the_open_buttons(club):
    assert {name for name, route in club.bot.routes.items() if route.access is Access.PLAYER} == OPEN_ROUTES
    for name in club.bot.routes.keys() - OPEN_ROUTES:
        message = Reply(raw("{name}", name=name), controls=[Button(raw("Press"), club.bot.routes[name].to(1))])
        await posting.post(club.bot, club.guild.id, club.channel.id, message)
        assert is_turned_away(await club.click(club.otter, club.posts()[-1], "Press")), name


async def test_a_closed_command_suggests_nothing_to_an_ordinary_member(club):
    await play(club, club.otter, club.marten)
    assert await club.complete(club.mod, "referee void", "number")
    unhide_everything(club, club.otter)
    for name, _kind, options in leaves(tree_payload()):
        if name not in OPEN_COMMANDS:
            for option in filter(lambda each: each.get("autocomplete"), options):
                assert await club.complete(club.otter, name, option["name"]) == [], name


async def test_a_role_lost_after_a_preview_or_a_form_no_longer_works(club):
    owl, role = await role_moderator(club)
    await dispute(club, club.otter, club.marten)
    alert = club.posts()[-1]
    preview = await club.click(owl, alert, "Uphold")
    correcting, voiding = await club.click(owl, alert, "Correct"), await club.click(owl, alert, "Void")
    rules = await club.run(owl, "ladder rules", start=1000, scope="season")
    await lose(club, owl, role)

    assert is_turned_away(await club.click(owl, preview, "Confirm"))
    assert is_turned_away(await club.click(owl, rules, "Confirm"))
    assert is_turned_away(await club.submit(owl, correcting, **form_values(correcting) | {"score": "=", "reason": "x"}))
    assert is_turned_away(await club.submit(owl, voiding, reason="x"))
    assert is_turned_away(await club.click(owl, alert, "Uphold"))
    assert await ratings(club) == {}
    assert "Disputed" in alert.text


@pytest.mark.parametrize("manages_server", [False, True])
async def test_only_manage_server_lets_a_moderator_rule_on_themselves(club, manages_server):
    owl, _role = await role_moderator(club)
    who = club.mod if manages_server else owl
    await play(club, who, club.otter)
    await dispute(club, who, club.marten)
    await play(club, club.badger, club.heron)
    for command, options in [
        ("void", {"number": 1, "reason": "x"}),
        ("edit", {"number": 1, "reason": "x", "score": "9-0"}),
        ("edit", {"number": 3, "reason": "x", "winners": who.mention}),
        ("resolve", {"number": 2, "decision": "uphold"}),
        ("record", {"winners": who.mention, "losers": "Otter"}),
        ("adjust", {"player": who, "points": 50.0, "reason": "x"}),
        ("adjust", {"name": who.name, "points": 50.0, "reason": "x"}),
    ]:
        answer = await club.run(who, f"referee {command}", **options)
        assert "Confirm" in answer.buttons if manages_server else "another moderator" in answer.refusal
    await confirmed(club, "referee void", by=owl, number=3, reason="Not my match")


async def test_a_moderator_cannot_take_a_guests_rating_or_lift_their_own_ban(club):
    owl, _role = await role_moderator(club)
    await record(club.core, club.operator, [beats("Champion", "Stoat")])
    await club.run(club.mod, "referee ban", player=owl, reason="x")
    assert "another moderator" in (await club.run(owl, "referee link", guest="Champion", player=owl)).refusal
    assert "another moderator" in (await club.run(owl, "referee unban", player=owl)).refusal
