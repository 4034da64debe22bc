from bot.demo.scenes import seed_all
from bot.demo.session import open_stage
from bot.features.seasons import calendars, repeats


async def test_the_visitor_can_try_ranks_nicknames_and_repeating_seasons():
    async with open_stage(seed_all) as stage:
        await stage.run("Otter", "privacy nickname")
        nickname = stage.env.backend.get_member(stage.guild.id, stage.members["Otter"].id).nick
        rating, name = nickname.split()
        assert name == "Otter"
        profile = await stage.run("Otter", "profile", ladder="Main")
        described = profile.response.attachments[0].description
        assert described.startswith("Player profile: Otter.")
        assert any(f"Rating: {rating[1:-1]} · {rank}" in described for rank in ("Gold", "Diamond"))
        cycle, _running = await repeats.current(
            stage.core, await calendars.pick(stage.core, stage.actor(), "Main", None)
        )
        assert cycle.repeat == "quarterly"
