"""Shortcuts for tests of the pick-up queue, and of rivals."""

from bot.core import changes, ledger, people
from bot.features.ladders import ladders
from bot.features.queue import configuring, waiting
from bot.features.queue.waiting import QueueOptions
from bot.scoring.ratings.entries import Adjustment
from storage.ledger import add_adjustments


def card(club, title, channel=None):
    """The newest public message whose card's title starts like this."""
    return cards(club, title, channel)[-1]


def cards(club, title, channel=None):
    return [p for p in club.posts(channel) if p.message.embeds and (p.message.embeds[0].title or "").startswith(title)]


async def fill(club, members, **options):
    """Join them all, and return the ready check."""
    for member in members:
        await club.run(member, "queue join", **options)
    return card(club, "Ready check")


async def start(club, members, **options):
    game = await fill(club, members, **options)
    for member in members:
        await club.click(member, game, "Ready")
    return game


async def rate(club, ratings, *, ladder="Main", kind="elo"):
    """Give members settled ratings, on a ladder made if need be."""
    now = club.core.now()
    async with club.core.db.write() as db:
        found = await ladders.find(db, club.guild.id, ladder) or await ladders.add(db, club.operator, now, ladder, kind)
        ids = [(await people.enrol(db, club.guild.id, club.person(member))).id for member in ratings]
        rows = [
            Adjustment(*await ledger.next_position(db, found, now), player, rating, True, 20)
            for player, rating in zip(ids, ratings.values(), strict=True)
        ]
        await add_adjustments(db, found.id, rows)
        await ledger.replay(db, found, (now, 0))
    return found


async def flag(club, member, column):
    """Set `hidden` or `banned`."""
    async with club.core.db.write() as db:
        player = await people.enrol(db, club.guild.id, club.person(member))
        await db.run(f"UPDATE players SET {column} = 1 WHERE id = ?", player.id)
        await changes.player(db, club.guild.id, player.id)


async def configure(club, *, ladder=None, team_size=None, lobby_size=None, **values):
    """Change settings of a queue, which is started if need be."""
    queue = await waiting.choose(club.core, club.operator, QueueOptions(ladder, team_size, lobby_size))
    await configuring.change(club.core, club.operator, queue.id, values)
    return queue
