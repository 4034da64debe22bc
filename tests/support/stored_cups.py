"""Puts a tournament of guests into a database file, for commands of the terminal."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from bot.cli.data import open_core, operator
from bot.core import people, previews
from bot.core.context import Person
from bot.features.tournaments import choosing, entries, pairing, results, running
from bot.scoring.tournaments import Format


def store_cup(database, players, games=(), *, format_=Format.SINGLE, start=True, **options):
    """It is called Cup. A game is a winner, a loser and a score, or for a lobby the players' order."""

    async def store():
        async with open_core(database, create=True) as core:
            actor = await operator(core, None, create=True)
            cup = await running.create(core, actor, "Cup", format_, given=options)
            await entries.add(core, actor, cup, [*map(Person, players)])
            if start:
                await previews.apply(core, actor, running.starting(cup))
                await pairing.pair(core, actor.guild_id, cup)
            for game in games:
                state = await choosing.pick(core, actor, "Cup")
                if format_ is Format.LOBBIES:
                    order = [choosing.entrant_called(state, name).players[0] for name in game]
                    planner = results.of_lobby(state, [[people.person_of(player)] for player in order])
                else:
                    winner, loser = (choosing.entrant_called(state, name) for name in game[:2])
                    planner = results.of_duel(state, winner, loser, False, game[2])
                await previews.apply(core, actor, planner)

    # A thread of its own, so that async tests can call it.
    with ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, store()).result()
    return database
