"""The one check of a result against its ladder's match format. Imported history is not put to it."""

from dataclasses import replace

from bot.core import games, ledger
from bot.core.context import Core
from bot.errors import UserError
from bot.features.matches.result import Result
from bot.i18n import Text, _, join
from bot.scoring.ratings.kinds import format_of
from bot.scoring.ratings.lengths import Length, lengths_of
from bot.scoring.ratings.rules import Rules
from bot.scoring.ratings.system import Format
from storage import ladders
from storage.engine.database import Reader
from storage.games import Game
from storage.ladders import Ladder


async def check(
    db: Reader,
    ladder: Ladder,
    present: Rules | None,
    result: Result,
    played_at: int | None,
    game: Game | None = None,
) -> None:
    """A result must fit the present format, or the one that held when it was played.

    `present` saves reading the rules. A scheduled `game` may have a length of its own, and may need a winner.
    """
    if result.format is not Format.SIDES:
        return
    if game and game.needs_winner and all(place == 1 for _side, place in result.sides):
        raise UserError(_("This is a knockout game, so it cannot be drawn. Play on until one side wins."))
    agreed = games.agreed_length(game)
    fault = _fault(ladder, present or (await ledger.rulebook(db, ladder)).current, result, agreed)
    if fault and played_at is not None and ladder.id:
        then = (await ledger.rulebook(db, ladder)).before((played_at + 1, 0))
        fault = _fault(ladder, then, result, agreed) and fault
    if fault:
        raise UserError(fault)


async def possible_rules(core: Core, guild_id: int, name: str | None) -> list[Rules]:
    """Those of the ladder with this very name, or of each open one for two sides."""
    db = core.db.quick
    return [
        (await ledger.rulebook(db, ladder)).current
        for ladder in await ladders.of_guild(db, guild_id)
        if name == ladder.name or not (name or ladder.archived or format_of(ladder.kind) is Format.LOBBY)
    ]


def _fault(ladder: Ladder, rules: Rules, result: Result, agreed: Length | None) -> Text | None:
    if agreed:
        rules = replace(rules, lengths=(str(agreed),))
    (_first, place), (_second, other_place) = result.sides
    if place == other_place and not rules.can_draw:
        return _("{ladder} has no draws: every match there has a winner.", ladder=ladder.name)
    if result.score is None:
        return _("{ladder} needs a score with every result.", ladder=ladder.name) if rules.score_required else None
    faults = [(length, length.fault(result.score)) for length in lengths_of(rules.lengths)]
    if not faults or not all(fault for _length, fault in faults):
        return None
    score = str(result.score).replace("-", "–")
    return join(
        "\n",
        [
            _("The score {score} cannot happen in the game that these players arranged.", score=score)
            if agreed
            else _("The score {score} cannot happen on {ladder}.", score=score, ladder=ladder.name),
            *(_("In {length}, {fault}", length=each.words, fault=fault) for each, fault in faults),
        ],
    )
