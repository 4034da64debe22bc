"""Shortcuts for tests of claims and links."""

from bot.features import imports
from bot.features.ladders import ladders, standings, verify
from bot.scoring.formula import parse
from tests.imports.importing import bring

FRIDAYS = imports.LeagueRequest("Fridays", parse("p - f + 1"))


async def bring_guests(club, matches=None):
    """By default Stoat has beaten Vole, on the ladder and in a league."""
    await bring(club.core, matches or "winner,loser\nStoat,Vole", actor=club.operator)
    if not matches:
        await bring(club.core, "event,player,place\nOpen,Stoat,1\nOpen,Vole,2", FRIDAYS, actor=club.operator)


async def board(club):
    shown = await standings.board(club.core, await ladders.pick(club.core, club.operator, "Main"))
    return {row.name: row.rating for row in shown.rows}


async def check_whole(club):
    assert not any(each.problems for each in await verify.verify(club.core, None, lambda *_progress: None))
    assert not await club.core.db.quick.all("PRAGMA foreign_key_check")
