"""Leavers and strangers: what a ladder allows of them, and who has to vouch for a lobby that has strangers."""

from bot.core import ledger
from bot.core.context import Actor, Core
from bot.errors import UserError
from bot.features.ladders import ladders
from bot.features.matches.result import Result
from bot.i18n import _, _n
from bot.scoring.ratings.rules import Rules
from bot.scoring.ratings.system import Format
from bot.text.roster import PLAIN, Seating
from storage.ladders import Ladder
from storage.matches import Match


def under(rules: Rules, was: Match | None = None) -> Seating:
    """A correction can keep what the match already has, whatever the rules have become."""
    had_leavers = was is not None and any(seat.is_leaver for seat in was.participants)
    return Seating(rules.leavers or had_leavers, max(rules.max_strangers, len(was.strangers) if was else 0))


async def likely(core: Core, actor: Actor, ladder_name: str | None) -> Seating:
    """For a list that is read before its ladder is settled: the most that any likely one allows."""
    db = core.db.quick
    try:
        found = await ladders.candidates(db, actor, ladder_name, Format.LOBBY)
    except UserError:
        # A wrong name is refused later, where the list is not lost.
        return PLAIN
    allowed = [PLAIN, *[under((await ledger.rulebook(db, ladder)).current) for ladder in found]]
    return Seating(any(each.leavers for each in allowed), max(each.strangers for each in allowed))


def check(ladder: Ladder, allowed: Seating, result: Result) -> None:
    if result.leavers and not allowed.leavers:
        raise no_leavers(ladder)
    check_strangers(ladder, allowed, len(result.strangers))


def no_leavers(ladder: Ladder) -> UserError:
    return UserError(_("{ladder} does not mark leavers. Give their places with no mark.", ladder=ladder.name))


def check_strangers(ladder: Ladder, allowed: Seating, count: int) -> None:
    if count and not allowed.strangers:
        raise UserError(_("{ladder} takes no lobbies with bots or strangers.", ladder=ladder.name))
    if count > allowed.strangers:
        raise UserError(
            _n(
                "{ladder} takes at most {n} bot or stranger in a lobby, not {count}.",
                "{ladder} takes at most {n} bots or strangers in a lobby, not {count}.",
                allowed.strangers,
                ladder=ladder.name,
                count=count,
            )
        )


def is_outnumbered(members: int, strangers: int) -> bool:
    """Strangers lose points that nobody had and dispute nothing, so a few friends could invent them all night."""
    return 0 < strangers >= members
