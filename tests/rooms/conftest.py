import pytest


@pytest.fixture
def four(club):
    return [club.otter, club.marten, club.badger, club.heron]


@pytest.fixture
async def lounge(club, four):
    """A voice channel with all four in it."""
    channel = club.guild.create_voice_channel("Lounge")
    for member in four:
        await member.join_voice(channel)
    return channel
