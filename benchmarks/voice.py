"""What the `voice_states` intent costs in memory: `python -m benchmarks.voice`."""

import gc
import tracemalloc
from pathlib import Path
from typing import Any

import discord

from bot.app.client import create_bot
from tests.standin.world import BOT_USER, VOICE, Server, snowflake

IN_VOICE = 10_000


def bytes_each(client: discord.Client) -> float:
    """For each member who joins a voice channel."""
    state: Any = client._connection
    state.user = discord.ClientUser(state=state, data=BOT_USER)
    server = Server(snowflake())
    lounge = server.add_channel("Lounge", kind=VOICE)
    state._add_guild_from_data(server.payload())
    members = [server.add_member(f"Player {number}") for number in range(IN_VOICE)]
    tracemalloc.start()
    for member in members:
        member.voice = lounge
        state.parse_voice_state_update(member.voice_state())
    gc.collect()
    held, _peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return held / IN_VOICE


def main() -> None:
    bot = create_bot(Path("unopened.db"))
    ours, usual = bytes_each(bot), bytes_each(discord.Client(intents=bot.intents))
    print(f"{ours:.0f} bytes for each member in voice, {ours / usual:.0%} of the {usual:.0f} with a member cache")


if __name__ == "__main__":
    main()
