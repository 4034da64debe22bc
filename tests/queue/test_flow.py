"""Whatever players do and whenever they do it, a queue keeps its promises."""

import asyncio
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from bot.core.context import Actor, Person
from bot.core.people import person_of
from bot.errors import UserError
from bot.features.games import LIVE, Answer, Phase
from bot.features.matches import confirmation, reports, result
from bot.features.queue import answers, flow, views, waiting
from storage import games
from storage.queue import queues

GUILD = 1
ACTORS = [Actor(GUILD, Person(f"P{number}", number), channel_id=7) for number in range(1, 10)]


async def act(core, random, actor, lines):
    known = await games.select(core.db.quick, "true")
    game = next((game for game in reversed(known) if game.seat_of(actor.discord_id)), None)
    roll = random.random()
    with suppress(UserError):
        if roll < 0.04:
            await waiting.leave(core, actor, actor.person)
        elif game and game.phase is Phase.CHECKING:
            await answers.answer_check(core, actor, game.id, Answer.READY)
        elif game and game.phase is Phase.PLAYING and roll < 0.5:
            await answers.call_off(core, actor, game.id)
        elif game and game.phase is Phase.PLAYING:
            sides = ([person_of(player) for player in team] for team in game.teams)
            await reports.submit(
                core, actor, reports.Report(result.two_sides(*sides, 1), is_another_game=True, answers={"size": "here"})
            )
        elif game and game.match and roll < 0.4:
            await confirmation.withdraw(core, actor, game.match.number)
        else:
            await waiting.join(core, actor, actor.person, random.choice(lines).id)


@pytest.mark.parametrize("seed", range(2))
async def test_nobody_is_in_two_places_and_no_full_queue_is_left_waiting(core, seed):
    random, seen = Random(seed), set()
    lines = [await waiting.choose(core, ACTORS[0], waiting.QueueOptions(team_size=size)) for size in (1, 2, 3)]
    for _round in range(40):
        await asyncio.gather(*(act(core, Random(random.random()), a, lines) for a in random.sample(ACTORS, 6)))
        core.clock.advance(minutes=random.choice([0, 0, 0, 0, 1, 1, 6, 250]))
        await flow.catch_up(core, GUILD)

        known = await games.select(core.db.quick, "true")
        seen |= {game.phase for game in known}
        live = [game for game in known if game.phase in LIVE]
        playing = Counter(player for game in live for player in game.player_ids)
        assert set(playing.values()) <= {1}
        assert all([len(game.seats) == 2 * (await views.queue_of(core, game)).size for game in live])
        for line in lines:
            entries = await queues.waiting(core.db.quick, line.id)
            assert len(entries) < 2 * line.size
            assert all(entry.player.id not in playing and entry.expires_at > core.now() for entry in entries)
    assert seen >= {Phase.CHECKING, Phase.PLAYING, Phase.REPORTED, Phase.CALLED_OFF, Phase.UNANSWERED}
