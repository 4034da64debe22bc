"""`/queue-admin settings`, and the timers."""

import pytest

from bot.core.context import Core
from bot.errors import UserError
from bot.features import exports
from bot.features.queue import configuring
from bot.features.queue.settings import SETTINGS
from bot.i18n import LANGUAGES, Translator
from bot.scoring.settings import Picked, Typed
from storage.engine.database import Database
from tests.support import queues
from tests.support.panels import section, set_in

COMMAND = "queue-admin settings"


async def test_a_role_is_picked_shown_logged_and_cleared(club):
    role = club.guild.create_role("Regular")
    panel = await set_in(club, COMMAND, "Who may join", "Role needed", [role])
    assert panel.private
    assert "Main · 1v1 · Who may join" in panel.text
    assert f"Saved. Role needed: anyone → **<@&{role.id}>**" in panel.text
    assert f"Main · 1v1: Role needed anyone → <@&{role.id}>" in (await club.run(club.mod, "referee log")).text
    await club.restart()
    panel = await section(club, COMMAND, "Who may join")
    form = await club.click(club.mod, panel, "Role needed…")
    assert [int(each["id"]) for each in form.inputs["value"]["default_values"]] == [role.id]
    await club.submit(club.mod, form)
    assert f"Role needed: <@&{role.id}> → **anyone**" in panel.text


async def test_a_range_that_nobody_fits_is_refused(club):
    await queues.configure(club, min_rating=1600)
    panel = await set_in(club, COMMAND, "Who may join", "Highest rating", "1500")
    assert "The lowest rating cannot be above the highest." in panel.text
    assert "Highest rating: **none**" in panel.text


async def test_each_size_has_its_own_settings(club):
    await queues.configure(club, team_size=2, wait_minutes=10)
    assert "kept for 10 min" in (await club.run(club.otter, "queue join", team_size=2)).text
    assert "kept for 60 min" in (await club.run(club.marten, "queue join", team_size=3)).text
    await club.advance(minutes=10)
    assert "<@" + str(club.otter.id) + ">, your wait in the queue (Main · 2v2) has run out" in club.posts()[-1].text


async def test_a_game_keeps_the_settings_that_it_was_made_with(club):
    await queues.configure(club, ready_minutes=20, game_hours=1)
    game = await queues.fill(club, [club.otter, club.marten])
    await queues.configure(club, ready_minutes=1, game_hours=9)
    await club.restart(minutes=19)
    for member in (club.otter, club.marten):
        await club.click(member, game, "Ready")
    await club.advance(minutes=59)
    assert "Draw" in game.buttons
    await club.advance(minutes=1)
    assert game.buttons == ["Join"]


async def test_with_no_ready_check_the_game_starts_at_once_and_pings(club):
    await queues.configure(club, ready_minutes=0)
    for member in (club.otter, club.marten):
        await club.run(member, "queue join")
    assert "Draw" in queues.card(club, "Game on").buttons
    assert [sorted(ids) for _text, ids in club.notified()] == [[club.otter.id, club.marten.id]]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_setting_fits_a_form(language):
    say = Translator(language)
    for each in SETTINGS.values():
        assert max(len(say(each.label)), len(say(each.section))) <= 45, each.name
        if isinstance(each.takes, Typed):
            assert len(say(each.takes.allowed)) <= 100, each.name


async def test_settings_travel_with_the_server_and_unfit_ones_are_refused(club, tmp_path):
    role_id = 2**62 + 1
    queue = await queues.configure(club, team_size=2, role=role_id, confirmed_by="majority")
    content = (await exports.export(club.core, club.operator, exports.What.SERVER, None, None, "en")).content
    async with Database(tmp_path / "other.db") as other:
        with pytest.raises(UserError, match="confirmed_by"):
            await exports.load_server(Core(other), content.replace(b'\\"majority', b'\\"nobody'), None)
        await exports.load_server(Core(other), content, None)
        _queue, values = await configuring.current(Core(other), club.guild.id, queue.id)
    assert (values["role"], values["confirmed_by"], values["wait_minutes"]) == (role_id, "majority", 60)


async def test_roles_and_channels_stay_behind_under_another_id(club, tmp_path):
    picked = {name: 2**60 for name, each in SETTINGS.items() if isinstance(each.takes, Picked)}
    queue = await queues.configure(club, team_size=2, wait_minutes=10, **picked)
    content = (await exports.export(club.core, club.operator, exports.What.SERVER, None, None, "en")).content
    async with Database(tmp_path / "other.db") as other:
        await exports.load_server(Core(other), content, 99)
        _queue, values = await configuring.current(Core(other), 99, queue.id)
    assert {name: value for name, value in values.items() if value != SETTINGS[name].default} == {"wait_minutes": 10}


async def test_a_1v1_is_not_offered_what_only_teams_have(club):
    assert "confirmed by" not in (await section(club, COMMAND, "Results and pings")).text
    assert "confirmed by" in (await section(club, COMMAND, "Results and pings", team_size=2)).text
