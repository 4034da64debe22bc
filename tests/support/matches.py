"""Shortcuts for tests that need matches to have been played."""

from bot.core import ledger
from bot.core.context import Person
from bot.features.ladders import ladders, standings
from bot.features.matches import result
from bot.scoring.ratings.kinds import default_for
from storage import matches
from storage.matches import Status


async def report(club, reporter, opponent, outcome="win", **options):
    return await club.run(reporter, "match report", opponent=opponent, result=outcome, **options)


async def play(club, winner, loser, **options):
    """Report and confirm through Discord, and return the card."""
    card = await report(club, winner, loser, **options)
    await club.click(loser, card, "Confirm")
    return card


def beats(winner, loser):
    """A result between two people, or guests by name."""
    return result.two_sides(*([Person(each) if isinstance(each, str) else each] for each in (winner, loser)), 1)


async def record(core, actor, results, *, ladder="Main", at=None):
    """Write confirmed matches straight into a ladder, made if need be, and return it."""
    at = core.now() if at is None else at
    async with core.db.write() as db:
        found = await ladders.find(db, actor.guild_id, ladder)
        found = found or await ladders.add(db, actor, core.now(), ladder, default_for(results[0].format).kind)
        new = [await each.enrolled(db, actor.guild_id, at) for each in results]
        await matches.add(db, found, new, Status.CONFIRMED, core.now(), None)
        await ledger.replay(db, found, (at, 0))
    return found


async def ratings(club, ladder=None):
    """Shown ratings by name, to two decimals."""
    chosen = await ladders.pick_to_view(club.core, club.operator, ladder)
    return {player.name: round(p.rating, 2) for p, player, _standing in await standings.everyone(club.core, chosen)}


def side(*members):
    return " ".join(member.mention for member in members)
