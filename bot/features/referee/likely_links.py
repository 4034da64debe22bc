"""Which guests are probably which members: by a claim, or by a name that differs only in case and punctuation."""

import re
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field

from bot.core import people
from bot.core.context import Actor, Core, Person, off_loop
from bot.features.referee import links
from bot.features.referee.links import Pair
from bot.text.names import name_key
from storage import claims, players
from storage.players import Player

# As many as one menu can list.
MAX_PAIRS = 25
# Discord takes 120 searches a minute, for all the servers of a shard.
MAX_SEARCHES = 50

Search = Callable[[str], Awaitable[Iterable[tuple[Person, Sequence[str]]] | None]]
"""The members with a name that starts so, each with all their names. None if Discord gave no answer."""


@dataclass(slots=True)
class Likely:
    guests: int
    pairs: list[Pair] = field(default_factory=list)
    claimed: set[int] = field(default_factory=set)
    """The ids of the guests whom their member has claimed."""
    unsure: list[str] = field(default_factory=list)
    """Guests who fit several members, or one whom they cannot be linked to here."""
    last_id: int = 0
    left: int = 0
    """How many guests come after `last_id`, and were not looked at."""
    was_cut_short: bool = False


async def find(core: Core, actor: Actor, search: Search, after: int = 0) -> Likely:
    """Among the guests with an id above `after`."""
    actor.require_moderator()
    async with core.db.read() as db:
        everyone, claimants = await players.everyone(db, actor.guild_id), defaultdict(list)
        for claim in await claims.of_guild(db, actor.guild_id):
            claimants[claim.guest_id].append(people.person_of(claim.member))
    stored = await off_loop(len(everyone), lambda: _members_by_name(everyone))
    guests = [player for player in everyone if player.is_guest and not player.hidden]
    waiting = [guest for guest in guests if guest.id > after]
    found = Likely(len(guests), last_id=after, left=len(waiting))
    for guest in waiting[:MAX_SEARCHES]:
        key, fitting = _bare(guest.name), claimants[guest.id]
        if fitting:
            found.claimed.add(guest.id)
        elif (members := await search(_start_of(guest.name))) is None:
            found.was_cut_short = True
            break
        else:
            named = [*stored.get(key, ()), *(person for person, names in members if key in map(_bare, names))]
            fitting = list({person.discord_id: person for person in named}.values())
        if len(fitting) == 1 and await _can_link(core, actor, Pair(guest, fitting[0]), found.pairs):
            found.pairs.append(Pair(guest, fitting[0]))
        elif fitting:
            found.unsure.append(guest.name)
        found.last_id, found.left = guest.id, found.left - 1
        if len(found.pairs) == MAX_PAIRS:
            break
    return found


async def _can_link(core: Core, actor: Actor, pair: Pair, others: Sequence[Pair]) -> bool:
    taken = {other.heir.discord_id for other in others} | (set() if actor.manages_server else {actor.discord_id})
    if pair.heir.discord_id in taken:
        return False
    async with core.db.read() as db:
        heir = await people.find(db, actor.guild_id, pair.heir)
        return heir is None or await links.meetings(db, pair.guest, heir) is None


def _members_by_name(everyone: Iterable[Player]) -> dict[str, list[Person]]:
    members = defaultdict(list)
    for player in everyone:
        if not player.is_guest:
            members[_bare(player.name)].append(people.person_of(player))
    return members


def _bare(name: str) -> str:
    return "".join(filter(str.isalnum, name_key(name))) or name_key(name)


def _start_of(name: str) -> str:
    """Discord searches by the start of a name, so this ends at the first space or punctuation."""
    word = re.match(r"[^\W_]{2,}", name)
    return word[0] if word else name
