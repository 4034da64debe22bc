"""Who may make a challenge, and who may be in one."""

from dataclasses import dataclass

from bot.core import admission, pings
from bot.errors import UserError
from bot.features.ladders import choosing, standings
from bot.i18n import Ago, Text, _, _n
from bot.scoring.ratings.decay import DAY
from bot.scoring.ratings.rules import Rules
from bot.text.moments import moment_at
from storage import absence, challenges, stats
from storage.engine.database import Reader
from storage.games import LIVE, Game, Phase
from storage.ladders import Ladder
from storage.matches import OPEN
from storage.players import Player

MAX_OWN = 5
MAX_ON_A_SERVER = 200
# After a challenge has come to nothing, the same opponent is left in peace for this long.
PEACE_SECONDS = DAY


class AwayError(UserError):
    """The one who asked is away, which they can end themselves."""


class StillOpenError(UserError):
    """An earlier challenge is in the way."""

    def __init__(self, text: Text, game: Game) -> None:
        super().__init__(text)
        self.game = game


@dataclass(frozen=True, slots=True)
class Attendance:
    """Who cannot play at some moment."""

    away: dict[int, int | None]
    retired: frozenset[int]

    @classmethod
    async def at(cls, db: Reader, guild_id: int, moment: int) -> "Attendance":
        return cls(await absence.away(db, guild_id, moment), await absence.retired(db, guild_id))

    def lacks(self, player: Player) -> bool:
        return is_gone(player) or player.id in self.retired or player.id in self.away

    def check_self(self, player: Player) -> None:
        if player.banned:
            raise UserError(_("A moderator has barred you from playing here."))
        if player.id in self.retired:
            raise UserError(_("You are listed as retired. Ask a moderator to bring you back."))
        if player.id in self.away:
            raise AwayError(_("You are marked as away, and so are out of challenges."))

    def check_other(self, player: Player) -> None:
        if is_gone(player) or player.id in self.retired:
            raise UserError(_("{name} does not play here at present.", name=player.label))
        if ends_at := self.away.get(player.id):
            raise UserError(
                _(
                    "{name} is away until {when}. With `when`, you can ask for a game after that.",
                    name=player.label,
                    when=moment_at(ends_at),
                )
            )
        if player.id in self.away:
            raise UserError(_("{name} is away, and has not said for how long.", name=player.label))


def is_gone(player: Player) -> bool:
    return player.banned or player.is_guest


async def check_not_pestering(db: Reader, guild_id: int, asker: Player, opponent: Player | None, now: int) -> None:
    await admission.check_rested(db, guild_id, asker.discord_id, now)
    if until := await pings.held_until(db, [asker.id], now):
        raise UserError(
            _("Too many of your calls to others have come to nothing. Try again {when}.", when=Ago(moment_at(until)))
        )
    own = [each for each in await challenges.involving(db, guild_id, asker.id) if each.challenger.id == asker.id]
    if sum(each.game.phase is Phase.CHECKING for each in own) >= MAX_OWN:
        raise UserError(
            _("You have {limit} challenges waiting for an answer, which is the limit. Withdraw one.", limit=MAX_OWN)
        )
    if await challenges.count_live(db, guild_id) >= MAX_ON_A_SERVER:
        raise UserError(_("A server can have at most {limit} open challenges.", limit=MAX_ON_A_SERVER))
    if opponent is None:
        return
    for each in own:
        game = each.game
        if each.opponent_id != opponent.id or game.phase in (Phase.REPORTED, Phase.PLAYING):
            continue
        if game.phase is Phase.CHECKING:
            raise StillOpenError(
                _("You have already challenged {name}, and that is still open.", name=opponent.label), game
            )
        if now < (peace_ends := (game.deadline or 0) + PEACE_SECONDS):
            raise UserError(
                _(
                    "Your last challenge to {name} came to nothing. You can ask again {when}, or they can ask you now.",
                    name=opponent.label,
                    when=Ago(moment_at(peace_ends)),
                )
            )


async def check_pair(
    db: Reader, ladder: Ladder, rules: Rules, challenger: Player, opponent: Player, starts_at: int | None, now: int
) -> None:
    """For one against one. Its words suit both the challenger and whoever takes up an open challenge."""
    names = {"first": challenger.label, "second": opponent.label}
    for each in await challenges.involving(db, ladder.guild_id, challenger.id):
        game = each.game
        if game.ladder.id != ladder.id or each.team_size > 1 or opponent.id not in game.player_ids:
            continue
        if game.phase in LIVE and not game.is_overdue(now):
            raise StillOpenError(_("{first} and {second} already have a challenge to settle.", **names), game)
        if rules.challenge_rest_days and game.match and game.match.status in OPEN:
            raise UserError(_("The last match of {first} and {second} is still waiting to be confirmed.", **names))
    if fault := await _too_soon(db, ladder, rules, challenger, opponent, starts_at or now):
        raise UserError(fault)
    if fault := await _too_far(db, ladder, rules, challenger, opponent, now):
        raise UserError(fault)


async def _too_soon(
    db: Reader, ladder: Ladder, rules: Rules, challenger: Player, opponent: Player, at: int
) -> Text | None:
    met = (await _met_lately(db, ladder, rules, challenger, at)).get(opponent.id)
    if met is None:
        return None
    return _n(
        "{ladder} asks for {n} day between matches of the same two. {first} and {second} can meet again from {when}.",
        "{ladder} asks for {n} days between matches of the same two. {first} and {second} can meet again from {when}.",
        rules.challenge_rest_days,
        ladder=ladder.name,
        first=challenger.label,
        second=opponent.label,
        when=moment_at(met + rules.challenge_rest_days * DAY),
    )


async def _too_far(
    db: Reader, ladder: Ladder, rules: Rules, challenger: Player, opponent: Player, now: int
) -> Text | None:
    best, beyond = await _reach(db, ladder, rules, challenger, now)
    if opponent.id not in beyond:
        return None
    return _n(
        "On {ladder} a challenge goes at most {n} place up. {first} can reach #{best}, and {second} is #{rank}.",
        "On {ladder} a challenge goes at most {n} places up. {first} can reach #{best}, and {second} is #{rank}.",
        rules.challenge_reach,
        ladder=ladder.name,
        first=challenger.label,
        second=opponent.label,
        best=best,
        rank=beyond[opponent.id],
    )


async def _reach(db: Reader, ladder: Ladder, rules: Rules, challenger: Player, now: int) -> tuple[int, dict[int, int]]:
    """The best rank that they may challenge, and the ranks of those above it.

    Someone unranked starts below the last place. Those who are away are stepped over, or they would block others.
    """
    if not rules.challenge_reach:
        return 1, {}
    table = await standings.table(db, ladder, now)
    ranks = {each.player: each.rank or 0 for each in await standings.every_row(table.ranked)}
    own, away = ranks.get(challenger.id, len(ranks) + 1), await absence.away(db, ladder.guild_id, now)
    above = sorted((rank for player, rank in ranks.items() if rank < own and player not in away), reverse=True)
    best = above[rules.challenge_reach - 1] if len(above) >= rules.challenge_reach else 1
    return best, {player: rank for player, rank in ranks.items() if rank < best}


async def _met_lately(db: Reader, ladder: Ladder, rules: Rules, challenger: Player, at: int) -> dict[int, int]:
    rest = rules.challenge_rest_days * DAY
    return await stats.last_met(db, ladder.id, challenger.id, at - rest + 1) if rest else {}


async def off_limits(db: Reader, ladder: Ladder, rules: Rules, challenger: Player, now: int) -> set[int]:
    """Those whom the ladder's limits keep a player from challenging now. They hold for one against one."""
    if not (rules.challenge_reach or rules.challenge_rest_days) or 1 not in await choosing.team_sizes(db, ladder):
        return set()
    _best, beyond = await _reach(db, ladder, rules, challenger, now)
    return {*beyond, *await _met_lately(db, ladder, rules, challenger, now)}
