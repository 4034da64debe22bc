from bot.core.context import system_clock
from bot.demo.scenes import seed_all
from bot.demo.session import open_stage
from bot.demo.stage import MODERATOR
from bot.features.ladders import ladders, standings, verify
from bot.features.matches import views
from tests.support.tree import tree_access


async def test_the_club_has_a_decayed_player_sound_ledgers_and_the_tours_first_step():
    started = system_clock()
    async with open_stage(seed_all) as stage:
        core, actor = stage.core, stage.actor()
        assert stage.env.now() >= started
        table = await standings.everyone(core, await ladders.pick(core, actor, "Main"))
        assert [player.name for placing, player, _standing in table if placing.decay > 30] == ["Old Moose"]
        assert len(await views.pending(core, actor.guild_id, stage.person("Otter"))) == 1
        verdicts = await verify.verify(core, None, lambda _done, _total: None)
        assert {verdict.ladder.name: verdict.problems for verdict in verdicts} == {
            "Main": [],
            "Doubles": [],
            "Auto Chess": [],
            "Arcade": [],
            "Arena": [],
        }
        assert [player.name for _placing, player, _standing in table[:2]] == ["Marten", "Otter"]
        assert not any(
            message.content.startswith("⚠️") for message in stage.channel.history(viewer=stage.members["Otter"])
        )

        panel, report, _ping, welcome, _board = (m for m in stage.channel.history() if m.id >= stage.opening_message_id)
        assert "5v5" in welcome.content
        assert "Arcade Cup" in welcome.content
        assert panel.embeds[0].title == "Club panel"
        assert first_on_the_board(stage) == "Marten"
        await stage.members["Otter"].click(report, label="Confirm")
        stage.env.backend.advance_clock(10)
        await stage.env.settle()
        assert first_on_the_board(stage) == "Otter"


def first_on_the_board(stage):
    [picture] = stage.channel.history()[-1].attachments
    return min(["Marten", "Otter"], key=picture.description.index)


async def test_each_persona_is_offered_only_their_commands():
    async def no_scenes(_stage):
        pass

    slash = {name: access for name, access in tree_access().items() if name.islower()}
    async with open_stage(no_scenes) as stage:
        for name, member in stage.members.items():
            usable = {command for command, access in slash.items() if access == "PLAYER" or name == MODERATOR}
            assert set(member.available_commands(stage.channel)) == usable, name
