"""The club panel shows what the server uses, stays true, and answers each player in private."""

import discord
import pytest

from tests.support.club_panel import post_panel, report_by_form
from tests.support.matches import beats, play, record, report

EVERYTHING = ["Report", "Table", "Me", "Find a game", "Rules"]


async def moderate(club, command, **options):
    seen = await club.run(club.mod, command, **options)
    if "Cancel" in seen.buttons:
        await club.click(club.mod, seen, seen.buttons[0])
    await club.run_jobs()


async def league(club, name="Fridays"):
    await moderate(club, "league-admin create", name=name, formula="p - f + 1")
    await moderate(club, "league-admin record", league=name, players=f"{club.otter.mention} {club.marten.mention}")


async def test_its_buttons_follow_what_the_server_uses_and_help_has_the_same(club):
    panel = await post_panel(club)

    async def buttons():
        assert (await club.run(club.otter, "help")).buttons == panel.buttons
        return panel.buttons

    assert await buttons() == EVERYTHING
    await league(club)
    assert await buttons() == ["Table", "Me", "Rules"]
    await club.restart()
    await moderate(club, "ladder create", name="Lobbies", kind="autochess")
    assert await buttons() == EVERYTHING
    await moderate(club, "ladder create", name="Chess", kind="elo")
    assert await buttons() == ["Report", "Report a lobby", *EVERYTHING[1:]]
    await moderate(club, "ladder rename", ladder="Chess", name="Darts")
    await moderate(club, "ladder archive", ladder="Lobbies")
    await moderate(club, "league-admin manage", name="Sundays")
    assert await buttons() == EVERYTHING
    assert "Ladders: Darts · Leagues: Sundays" in panel.text
    await moderate(club, "setup", language="ru")
    assert panel.buttons == ["Заявить", "Таблица", "Мой профиль", "Найти игру", "Правила"]


@pytest.mark.parametrize("has_played", [False, True])
async def test_looking_changes_nothing_for_others(club, has_played):
    if has_played:
        await play(club, club.otter, club.marten)
    panel = await post_panel(club)
    await club.restart(days=30)
    await club.run_jobs()
    guide = await club.run(club.otter, "help")
    before = [(each.id, each.text, each.buttons) for each in (*club.posts(), guide)]
    for source in (panel, guide):
        for label in EVERYTHING[1:]:
            answer = await club.click(club.otter, source, label)
            assert answer.private
            assert not answer.text.startswith("⚠️")
    assert [(each.id, each.text, each.buttons) for each in (*club.posts(), guide)] == before


async def test_a_panel_is_not_edited_for_nothing(club):
    await play(club, club.otter, club.marten)
    panel = await post_panel(club)
    await moderate(club, "ladder rules", expiry_hours=72)
    await club.restart()
    await club.run_jobs()
    assert not [each for each in club.env.http_requests if each.method == "PATCH" and str(panel.id) in each.path]


async def test_posting_again_moves_it_and_remove_takes_it_down(club):
    first, second = await post_panel(club), await post_panel(club)
    assert (first.exists, second.exists) == (False, True)
    assert f"Club panels: <#{club.channel.id}>" in (await club.run(club.mod, "board list")).text
    await moderate(club, "board panel", remove=True)
    assert club.posts() == []
    assert "has no club panel" in (await club.run(club.mod, "board panel", remove=True)).refusal


async def test_a_deleted_panel_stays_deleted(club):
    panel = await post_panel(club)
    await club.bot.get_partial_messageable(club.channel.id).get_partial_message(panel.id).delete()
    await moderate(club, "ladder create", name="Chess", kind="elo")
    assert club.posts() == []
    assert "None yet. `/board panel`" in (await club.run(club.mod, "board list")).text


async def test_an_outage_only_delays_it(club):
    club.env.inject_error("POST", "/channels/*/messages", status=503)
    await club.run(club.mod, "board panel")
    assert club.posts() == []
    await club.restart()
    await club.run_jobs()
    assert [each.buttons for each in club.posts()] == [EVERYTHING]


async def test_it_is_refused_where_the_bot_cannot_post_and_over_the_limit(club, monkeypatch):
    closed = {club.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    channel = club.guild.create_text_channel("news", overwrites=closed)
    assert "cannot post" in (await club.run(club.mod, "board panel", channel=channel)).refusal
    monkeypatch.setattr("bot.features.club.panels.MAX_PANELS", 1)
    await post_panel(club)
    assert "at most 1" in (await club.run(club.mod, "board panel", channel=club.guild.create_text_channel("b"))).refusal


@pytest.mark.parametrize("label", ["Report", "Report a lobby"])
async def test_it_leads_to_a_lobby(club, label):
    await moderate(club, "ladder create", name="Lobbies", kind="autochess")
    if label != "Report":
        await moderate(club, "ladder create", name="Chess", kind="elo")
    picker = await club.click(club.otter, await post_panel(club), label)
    for member in (club.marten, club.otter, club.heron):
        await club.choose(club.otter, picker, [member])
    assert "Match #1 · Lobbies\n**Marten** won a lobby of 3" in (await club.click(club.otter, picker, "Done")).text


async def test_a_lobby_with_a_guest_can_be_typed(club):
    await moderate(club, "ladder create", name="Lobbies", kind="autochess")
    form = await club.click(club.otter, await club.click(club.otter, await post_panel(club), "Report"), "Type the list")
    question = await club.submit(club.otter, form, players="Stoat\nOtter")
    assert "**Stoat** won a lobby of 2" in (await club.click(club.otter, question, "Add as a guest")).text


async def test_a_stale_button_starts_no_ladder(club):
    guide = await club.run(club.otter, "help")
    await league(club)
    for label in ("Report", "Find a game"):
        assert "no open ladder" in (await club.click(club.otter, guide, label)).refusal


async def test_with_only_leagues_it_shows_the_league(club):
    await league(club)
    panel = await post_panel(club)
    assert "Fridays" in (await club.click(club.badger, panel, "Table")).text
    assert "Otter" in (await club.click(club.otter, panel, "Me")).text
    assert "Play an event" in (await club.click(club.badger, panel, "Me")).text
    for page in (await club.click(club.badger, panel, "Rules"), await club.run(club.badger, "rules")):
        assert "Rules of the league Fridays" in page.text
        assert "p - f + 1" in page.text
    await club.run(club.otter, "privacy hide")
    assert "hidden" in (await club.click(club.otter, panel, "Me")).text


async def test_each_page_opens_on_what_the_player_plays_and_turns_to_the_rest(club):
    await moderate(club, "ladder create", name="Chess", kind="elo")
    await moderate(club, "ladder create", name="Darts", kind="elo")
    await league(club)
    await play(club, club.otter, club.marten, ladder="Darts")
    panel = await post_panel(club)
    assert "Chess" in (await club.click(club.badger, panel, "Table")).text
    for label in ("Table", "Me", "Rules"):
        page = await club.click(club.otter, panel, label)
        assert "Darts" in page.text
        await club.pick(club.otter, page, "Fridays")
        assert "Fridays" in page.text
    await moderate(club, "ladder default", ladder="Chess")
    assert "Chess" in (await club.click(club.otter, panel, "Table")).text
    assert "Darts" in (await club.click(club.otter, panel, "Me")).text


async def test_every_page_of_a_table_keeps_the_menu(club):
    await record(club.core, club.operator, [beats(f"Guest {number}", "Stoat") for number in range(10)])
    await play(club, club.marten, club.otter)
    await league(club)
    page = await club.click(club.otter, await post_panel(club), "Table")
    await club.restart()
    for label, shown in [("Next ▶", "page 2"), ("◀ Previous", "page 1"), ("Find me", "Otter")]:
        await club.click(club.otter, page, label)
        assert shown in page.text
        assert [option["label"] for option in page.menus[0]["options"]] == ["Fridays"]
    await club.click(club.otter, await club.pick(club.otter, page, "Fridays"), "Find me")
    assert [option["label"] for option in page.menus[0]["options"]] == ["Main"]


async def test_me_leads_to_a_report_that_has_scrolled_away(club):
    panel = await post_panel(club)
    card = await report(club, club.otter, club.marten)
    page = await club.click(club.marten, panel, "Me")
    await club.click(club.marten, await club.click(club.marten, page, "Open reports (1)"), "Confirm")
    assert "Confirmed" in card.text
    history = await club.click(club.marten, await club.click(club.marten, panel, "Me"), "My matches")
    assert "Matches of Marten" in history.text


async def test_find_a_game_has_the_queues_and_opponents(club):
    await play(club, club.otter, club.marten)
    await moderate(club, "ladder create", name="Pairs", kind="elo")
    await club.run(club.heron, "queue join", ladder="Pairs", team_size=2)
    panel = await post_panel(club)
    page = await club.click(club.otter, panel, "Find a game")
    assert "**Pairs · 2v2** · 1 of 4 waiting" in page.text
    assert "Marten · 1452" in page.text
    assert page.buttons == ["Join: Pairs · 2v2", "Join: Main", "Arrange a game"]
    assert "**2/4**" in (await club.click(club.otter, page, "Join: Pairs · 2v2")).text
    page = await club.pick(club.otter, await club.click(club.otter, panel, "Find a game"), "Pairs")
    assert ("you are in it" in page.text, page.buttons) == (True, ["Leave the queue", "Arrange a game"])
    assert "You have left" in (await club.click(club.otter, page, "Leave the queue")).text


async def test_rules_give_a_player_the_rules_and_the_seasons_but_no_way_to_change_them(club):
    assert "The first report starts one" in (await club.run(club.otter, "rules")).text
    await play(club, club.otter, club.marten)
    await moderate(club, "ladder rules", start=1234)
    await club.advance(days=1)
    await moderate(club, "season start", name="Spring")
    page = await club.run(club.otter, "rules", ladder="main")
    assert page.private
    assert "1234" in page.text.replace(",", "")
    assert "Spring (running)" in page.text
    assert "/ladder" not in page.text
    await club.click(club.otter, page, "All seasons")
    assert ("Seasons of Main" in page.text, page.menus) == (True, [])
    assert "no ladder called" in (await club.run(club.otter, "rules", ladder="Darts")).refusal


WORDS = {
    "en": (
        *EVERYTHING,
        "Confirm",
        "Join: Main",
        "Ready",
        "On its own ladder, “2v2”",
        "Opponent",
        "Fix the result",
        "Accept",
    ),
    "ru": (
        *("Заявить", "Таблица", "Мой профиль", "Найти игру", "Правила"),
        *("Подтвердить", "В очередь: Main", "Играю", "В отдельном рейтинге «2v2»", "Соперник", "Исправить", "Принять"),
    ),
}


@pytest.mark.parametrize("language", WORDS)
async def test_a_newcomer_never_types_a_command(club, language):
    report_, table, me, find, rules, confirm, join, ready, apart, opponent, fix, accept = WORDS[language]
    otter, marten, badger, heron = everyone = club.otter, club.marten, club.badger, club.heron
    for member in everyone:
        club.set_locale(member, language if language == "ru" else "en-US")
    await moderate(club, "setup", language=language)
    panel = await post_panel(club)

    with club.counting_actions() as actions:
        form = await club.click(otter, panel, report_)
        assert form.inputs["opponents"]["label"] == opponent
        singles = await club.submit(otter, form, opponents=[marten], result="win", score="3-0")
        assert f"**{confirm}**" in singles.text
        assert f"**{fix}**" in singles.text
        await club.submit(marten, await club.click(marten, singles, fix), result="loss", score="2-3")
        await club.click(otter, singles, accept)
        await club.advance(hours=1)
        sides = {"opponents": [badger, heron], "partners": [marten]}
        question = await report_by_form(club, otter, panel, report_, **sides, result="loss", score="7-10")
        doubles = await club.click(otter, question, apart)
        await club.click(heron, doubles, confirm)
        assert "1548" in (await club.click(badger, panel, table)).text
        assert "1548" in (await club.click(badger, panel, me)).text
        assert "2v2" in (await club.click(badger, panel, rules)).text
        page = await club.pick(otter, await club.click(otter, panel, find), "Main")
        await club.click(otter, page, join)
        page = await club.click(badger, panel, find)
        [waiting] = [label for label in page.buttons if label.startswith(join)]
        await club.click(badger, page, waiting)
        await club.run_jobs()
        [check] = [each for each in club.posts() if ready in each.buttons]
        for member in (otter, badger):
            if ready in check.buttons:
                await club.click(member, check, ready)
    assert "command" not in actions
    assert "✅" in doubles.text
    assert "✅" in singles.text
    assert "3–2" in singles.text
    assert any("🔵" in label for each in club.posts() for label in each.buttons)
