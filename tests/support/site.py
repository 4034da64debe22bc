"""A club with something on every page, and a visitor who reads pages and follows their links."""

from collections import deque
from html.parser import HTMLParser
from random import Random
from urllib.parse import parse_qsl, urlsplit

from bot.core import people, previews
from bot.features.tournaments import entries, pairing, results, running, views
from bot.scoring.tournaments import Format


async def play_cup(core, actor, name, format_, persons, waves=99, ladder="Main", **options):
    """In each wave every game that is ready is won at random. With no waves at all it stays open for sign-up."""
    cup, random = await running.create(core, actor, name, format_, ladder, options), Random(len(persons))
    await entries.add(core, actor, cup, persons)
    if waves is None:
        return cup
    await previews.apply(core, actor, running.starting(cup))
    for _wave in range(waves):
        await pairing.pair(core, actor.guild_id, cup)
        games = (await views.state_of(core, actor.guild_id, cup)).draw.games
        for game in [each for each in games if each.status == "ready" and not each.queued]:
            state = await views.state_of(core, actor.guild_id, cup)
            order = [state.by_seed[seed] for seed in random.sample(game.entrants, len(game.entrants))]
            if format_ is Format.LOBBIES:
                planner = results.of_lobby(state, [[people.person_of(each.players[0])] for each in order])
            else:
                planner = results.of_duel(state, *order, False, f"2-{random.randrange(2)}")
            await previews.apply(core, actor, planner)
    await pairing.pair(core, actor.guild_id, cup)
    return cup
