"""A match that a game server sends. It goes the way of a referee's record, and counts at once."""

import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import partial
from typing import NamedTuple

from bot.core import ledger, marks, people
from bot.core.context import Actor, Core, Person
from bot.core.previews import Snapshot
from bot.errors import UserError
from bot.features.ladders import choosing, ladders
from bot.features.matches import result as results
from bot.features.matches import views
from bot.features.matches.duplicates import SENT
from bot.features.matches.picks import Picks
from bot.features.matches.reports import NO_GAME, UnsureGameError
from bot.features.matches.result import Result
from bot.features.privacy.erasure import name_subject
from bot.features.referee import rulings
from bot.features.referee.corrections import Amendment
from bot.features.web import twins
from bot.i18n import raw
from bot.scoring.ratings.decay import DAY
from bot.scoring.ratings.kinds import format_of
from bot.scoring.ratings.system import Format
from bot.text.digests import digest as digest_of
from bot.text.names import checked_name, name_key
from storage import imports
from storage.engine.database import Writer
from storage.ladders import Ladder
from storage.ledger import seasons
from storage.marks import Kind
from storage.matches import Status
from storage.web import keys
from storage.web.keys import Key

REMEMBERED_SECONDS = 30 * DAY
# A game server's clock may be this far ahead of ours.
CLOCK_SLACK_SECONDS = 5 * 60
_DISCORD_ID = re.compile(r"[1-9][0-9]{14,18}")


@dataclass(frozen=True, slots=True)
class Sent:
    sides: Sequence[Sequence[str]]
    """Names, or Discord ids."""
    places: Sequence[int] | None = None
    score: str | None = None
    guests: bool = False
    played_at: int | None = None
    map: str | None = None
    characters: Mapping[str, str] = field(default_factory=dict)
    leavers: Sequence[str] = ()
    scheduled: bool | None = None
    """Whether it is the scheduled game that has most of its players, where that is in doubt."""
    reported: bool | None = None
    """False if it is none of the matches that people have entered."""


class Recorded(NamedTuple):
    number: int
    is_repeat: bool


class ConflictError(UserError):
    """It is well formed, but does not fit what happened before."""


class RevokedError(Exception):
    """The key was revoked while its request waited."""


async def record(core: Core, key: Key, ladder_id: int, sent: Sent, token: str | None = None) -> Recorded:
    """With a `token`, the same request counts once. Errors name people only as the request did."""
    # Without what is empty, so that a release which adds a field still knows a repeat.
    given = {name: value for name, value in asdict(sent).items() if value not in (None, [], {})}
    digest = hashlib.sha256(json.dumps([ladder_id, given], sort_keys=True).encode()).hexdigest()
    async with core.db.write() as db:
        now = core.now()
        if await keys.by_hash(db, key.hash) is None:
            raise RevokedError
        await keys.forget_before(db, now - REMEMBERED_SECONDS)
        if token is not None and (earlier := await keys.earlier(db, key.id, token)):
            if earlier.digest != digest or earlier.number is None:
                raise ConflictError(raw("That Idempotency-Key was already used for a different request."))
            return Recorded(earlier.number, True)
        ladder = await ladders.by_id(db, key.guild_id, ladder_id)
        match_id, number = await _count(core, db, key, ladder, sent, now)
        await keys.note_use(db, key.id, now)
        if token is not None:
            await keys.remember(db, key.id, token, digest, match_id, now)
    return Recorded(number, False)


async def _count(core: Core, db: Writer, key: Key, ladder: Ladder, sent: Sent, now: int) -> tuple[int, int]:
    ladders.check_open(ladder)
    named = {typed: await _person(core, key.guild_id, typed, sent.guests) for side in sent.sides for typed in side}
    if strays := {*sent.leavers, *sent.characters} - named.keys():
        raise UserError(raw("“{name}” is in `leavers` or `characters`, but not in `sides`.", name=min(strays)))
    result, played_at = _result(ladder, sent, named), await _moment(db, ladder, sent.played_at, now)
    picks = Picks(sent.map, {named[typed]: name for typed, name in sent.characters.items()})
    picks = picks.listed(ladder, (await ledger.rulebook(db, ladder)).current)
    snapshot = Snapshot(db, Actor.operator(key.guild_id), now)
    stated_at = None if sent.played_at is None else played_at or now
    if sent.reported is not False and (
        twin := await twins.of(snapshot, ladder, result, stated_at, bool(sent.scheduled))
    ):
        if twin.status is not Status.CONFIRMED:
            await (await rulings.settlement(snapshot, twin.number, result, f"API: {key.name}")).write(db, now)
        await SENT.record(db, snapshot.actor, now, match_id=twin.id, name=key.name)
        await picks.store(db, key.guild_id, twin.id)
        return twin.id, twin.number
    answers, log = {choosing.NEW_SIZE: choosing.HERE}, partial(SENT.record, name=key.name)

    async def as_game(game_id: int | None) -> Amendment:
        return await rulings.recording(result, ladder.name, played_at, None, game_id, answers, log)(snapshot)

    try:
        amendment = await as_game(NO_GAME if sent.scheduled is False else None)
    except UnsureGameError as unsure:
        if sent.scheduled is None:
            advice = 'Send it again with "scheduled": true if this is that game, or false if it is another.'
            raise ConflictError(raw("{doubt} {advice}", doubt=unsure.text, advice=advice)) from None
        amendment = await as_game(unsure.game.id)
    match = await views.stored(db, key.guild_id, await amendment.write(db, now) or 0)
    await picks.store(db, key.guild_id, match.id)
    return match.id, match.number


async def _person(core: Core, guild_id: int, typed: str, may_be_guest: bool) -> Person:
    """Under the name that was typed, so that no error shows a name that the web may not."""
    discord_id = int(typed) if _DISCORD_ID.fullmatch(typed) and int(typed) < 2**63 else None
    if discord_id:
        player = await people.by_discord_id(core, guild_id, discord_id)
    else:
        typed = checked_name(typed)
        try:
            player = await people.by_name(core, guild_id, typed)
        except UserError:
            raise UserError(raw("Several members are called “{name}”. Give a Discord id.", name=typed)) from None
        # A game server goes on sending a guest's name after they were linked or renamed.
        if not player and (known := await imports.named(core.db.quick, guild_id, digest_of(name_key(typed)))):
            player = await people.get(core, guild_id, known)
    if player:
        return Person(typed, people.check_not_deleted(player).discord_id, player.id)
    deleted = await marks.Marked.load(core.db.quick, guild_id, Kind.DELETED)
    if deleted.get(marks.account(discord_id) if discord_id else name_subject(typed)):
        problem = "A player known as “{name}” deleted their data. Only a report in Discord can add them again."
        raise UserError(raw(problem, name=typed))
    if discord_id:
        # As after an import, their name replaces the id once they meet the bot.
        return Person(typed, discord_id)
    if not may_be_guest:
        raise UserError(
            raw('No player here is called “{name}”. To add them as a guest, send "guests": true.', name=typed)
        )
    return Person(typed)


def _result(ladder: Ladder, sent: Sent, named: Mapping[str, Person]) -> Result:
    sides = [[named[typed] for typed in side] for side in sent.sides]
    places = sent.places or range(1, len(sides) + 1)
    if len(places) != len(sides) or min(places) != 1 or max(places) > len(sides):
        raise UserError(raw("`places` needs a place for each side, from 1 to {n}, and a winner.", n=len(sides)))
    if format_of(ladder.kind) is Format.SIDES:
        if len(sides) != 2 or sent.leavers:
            raise UserError(raw("{ladder} takes exactly two sides, and no leavers.", ladder=ladder.name))
        return results.two_sides(sides[0], sides[1], places[1] - places[0], sent.score)
    if sent.score or any(len(side) != 1 for side in sides):
        raise UserError(raw("{ladder} is for lobbies: each side is one player, with no score.", ladder=ladder.name))
    tied = [[side[0] for side, own in zip(sides, places, strict=True) if own == place] for place in sorted({*places})]
    return results.lobby(tied, [named[typed] for typed in sent.leavers])


async def _moment(db: Writer, ladder: Ladder, played_at: int | None, now: int) -> int | None:
    if played_at is None or 0 <= played_at - now <= CLOCK_SLACK_SECONDS:
        return None
    # Nobody sees a preview here of what it would do to a podium.
    if played_at < max(0, (await seasons(db, ladder.id))[-1].start[0]):
        raise UserError(raw("`played_at` is before this season began. A moderator can record the match."))
    return played_at
