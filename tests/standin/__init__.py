"""A loopback stand-in for Discord's REST API and gateway, against which `ladderkeep run` runs as a real process.

async with StandIn() as discord:
    server = discord.add_server()
    otter = server.add_member("Otter")
    async with BotProcess(discord, database):
        message = await discord.slash(otter, "leaderboard").answer()
"""
