"""What deleting one's data does not shake off: a ban, the cooldown on pings, and for a month having played."""

from collections.abc import Iterable, Sequence

from bot.core import marks, pings
from bot.core.marks import Hasher, Marked
from bot.errors import UserError
from bot.i18n import Ago, _
from bot.scoring.ratings.decay import DAY
from bot.text.moments import moment_at
from storage import marks as stored_marks
from storage import matches
from storage.engine.database import Reader, Writer
from storage.marks import Kind, Mark
from storage.players import Player
from storage.privacy import privacy

RETURN_DAYS = 30


async def remember(db: Writer, guild_id: int, leaving: Player, account_hash: str, mark: Mark) -> None:
    """At a deletion. Someone who never played has no rating to shed."""
    if leaving.banned:
        await stored_marks.put(db, guild_id, Kind.BANNED, [account_hash], mark)
    if await privacy.has_played(db, leaving.id):
        await stored_marks.put(db, guild_id, Kind.LEFT, [account_hash], mark)
    left_open = sum(match.reporter_id == leaving.id for match in await matches.open_reports(db, guild_id, leaving.id))
    older = (await stored_marks.of_guild(db, guild_id, Kind.COOLING, mark.at)).get(account_hash, mark)
    if (until := await pings.cleared_with(db, leaving.id, left_open, older.at, mark.at)) > mark.at:
        await stored_marks.put(db, guild_id, Kind.COOLING, [account_hash], mark._replace(at=until))


async def check_rested(db: Reader, guild_id: int, discord_id: int | None, now: int) -> None:
    """Before anything that pings others. As a new player, they would have a fresh allowance of pings and of reports."""
    cooling = await Marked.load(db, guild_id, Kind.COOLING, since=now + pings.ALLOWANCE + 1)
    if mark := cooling.get(marks.account(discord_id or 0)):
        when = Ago(moment_at(mark.at - pings.ALLOWANCE))
        raise UserError(_("You have only just deleted your data. Try again {when}.", when=when))


async def left_banned(db: Reader, guild_id: int, discord_id: int | None) -> bool:
    if discord_id is None:
        return False
    return (await Marked.load(db, guild_id, Kind.BANNED)).get(marks.account(discord_id)) is not None


async def returners(db: Reader, guild_id: int, players: Sequence[Player], now: int) -> list[Player]:
    """Those who deleted their data lately, until a moderator has let a match of theirs count."""
    left = await Marked.load(db, guild_id, Kind.LEFT, since=now - RETURN_DAYS * DAY)
    back = [player for player in players if player.discord_id and left.get(marks.account(player.discord_id))]
    return [player for player in back if not await matches.any_counted(db, player.id)]


async def forget(db: Writer, guild_id: int, kind: Kind, players: Iterable[Player]) -> None:
    hasher = Hasher(await stored_marks.keys(db))
    accounts = [marks.account(player.discord_id) for player in players if player.discord_id]
    await stored_marks.remove(db, guild_id, kind, [each for account in accounts for each in hasher.every(account)])
