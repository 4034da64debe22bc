"""Finds the player that a mention or a typed name means, and enrols newcomers."""

import difflib
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.core import admission, changes, marks
from bot.core.context import Actor, Core, Person, off_loop
from bot.errors import UserError
from bot.i18n import DEFAULT_LANGUAGE, Translator, _
from bot.text.names import TAGGED, checked_name, clean_name, first_visible, name_key
from bot.text.nicknames import Nickname, is_written, without_figures
from storage import guilds, nicknames, players
from storage.engine.database import Reader, Writer
from storage.marks import Kind
from storage.players import Player, tagged
from storage.privacy import privacy

MAX_SUGGESTIONS = 3
# Above every stored id, as a newcomer's will be.
FIRST_STAND_IN = 2**61


def person_of(player: Player) -> Person:
    return Person(player.name, player.discord_id, player.id if player.id < FIRST_STAND_IN else None)


async def find(db: Reader, guild_id: int, person: Person) -> Player | None:
    if person.discord_id is not None:
        return await players.by_discord_id(db, guild_id, person.discord_id)
    if person.player_id is not None:
        return (await players.by_ids(db, guild_id, [person.player_id])).get(person.player_id)
    namesakes = await players.named(db, guild_id, name_key(person.name))
    return next((player for player in namesakes if player.is_guest), None)


async def enrol(db: Writer, guild_id: int, person: Person) -> Player:
    """The stored player for a person, added if new. A member's name is brought up to date."""
    player = await find(db, guild_id, person)
    name = await _name_once_enrolled(db, person, player)
    if player is None:
        return await add(db, guild_id, person.discord_id, name)
    if name != player.name:
        await _rename(db, guild_id, player, name)
    return replace(player, name=name)


async def enrol_all(db: Writer, guild_id: int, everyone: Sequence[Person]) -> list[Player]:
    unchanged = await _carried_over(db, guild_id, everyone)
    return [unchanged.get(person) or await enrol(db, guild_id, person) for person in everyone]


async def foresee(db: Reader, guild_id: int, person: Person, stand_in: int = FIRST_STAND_IN) -> Player:
    """What `enrol` would give, with nothing written. A newcomer gets the id `stand_in`."""
    player = await find(db, guild_id, person)
    name = await _name_once_enrolled(db, person, player)
    if player is None:
        return await _as_they_left(db, guild_id, Player(stand_in, person.discord_id, name))
    return replace(player, name=name)


async def foresee_all(db: Reader, guild_id: int, everyone: Sequence[Person]) -> list[Player]:
    unchanged = await _carried_over(db, guild_id, everyone)
    numbered = enumerate(everyone, FIRST_STAND_IN)
    foreseen = [unchanged.get(person) or await foresee(db, guild_id, person, stand_in) for stand_in, person in numbered]
    shared = _shared_keys(foreseen)
    return [replace(each, has_namesake=True) if name_key(each.name) in shared else each for each in foreseen]


async def _carried_over(db: Reader, guild_id: int, everyone: Sequence[Person]) -> dict[Person, Player]:
    """A correction or an import can carry over a deleted player, as `person_of` gives them."""
    stored = await players.by_ids(db, guild_id, (person.player_id for person in everyone if person.player_id))
    return {person_of(player): player for player in stored.values()}


async def _name_once_enrolled(db: Reader, person: Person, player: Player | None) -> str:
    if player is None and person.player_id is not None:
        raise UserError(_("{name} is no longer a player here. Run the command again.", name=person.name))
    name = checked_name(person.name) if person.discord_id is None else _member_name(person)
    if player is None:
        return name
    check_not_deleted(player)
    return await _own_name(db, player, name) if person.discord_id and person.player_id is None else player.name


async def _own_name(db: Reader, player: Player, shown: str) -> str:
    """Without the rating that the bot has put in their nickname."""
    if shown == player.name or (wearer := await nicknames.get(db, player.id)) is None:
        return shown
    written = [Nickname(*each) for each in wearer.written]
    if wearer.state is nicknames.State.OFF:
        return player.name if shown in (each.text for each in written) else shown
    return player.name if is_written(shown, written) else without_figures(shown, written)


async def add(db: Writer, guild_id: int, discord_id: int | None, name: str) -> Player:
    new = await _as_they_left(db, guild_id, Player(FIRST_STAND_IN, discord_id, name))
    if new.banned:
        # Their row holds the ban from here on, so that a moderator can lift it.
        await admission.forget(db, guild_id, Kind.BANNED, [new])
    return await players.add(db, guild_id, discord_id, name, name_key(name), hidden=new.hidden, banned=new.banned)


async def _as_they_left(db: Reader, guild_id: int, new: Player) -> Player:
    hidden = await hid_earlier(db, guild_id, new.discord_id)
    return replace(new, hidden=hidden, banned=await admission.left_banned(db, guild_id, new.discord_id))


async def hid_earlier(db: Reader, guild_id: int, discord_id: int | None) -> bool:
    """Whether a member who is not stored had hidden, before a restore went back to a time without them."""
    if discord_id is None:
        return False
    return (await marks.Marked.load(db, guild_id, Kind.HIDDEN)).get(marks.account(discord_id)) is not None


async def next_deleted_name(db: Reader, guild_id: int, language: str | None = None) -> str:
    say = Translator(language or (await guilds.get(db, guild_id)).language or DEFAULT_LANGUAGE)
    return say(_("Deleted player {number}", number=str(await privacy.count_deleted(db, guild_id) + 1)))


def check_not_deleted(player: Player) -> Player:
    if player.is_deleted:
        raise UserError(
            _(
                "{name} stands for someone whose data was deleted, and cannot be named. Choose another player.",
                name=player.name,
            )
        )
    return player


def check_distinct(everyone: Sequence[Person]) -> None:
    seen = set()
    for person in everyone:
        key = (person.discord_id, None) if person.discord_id else (None, person.player_id or name_key(person.name))
        if key in seen:
            raise UserError(_("{name} is named twice. Each player can take only one place.", name=person.name))
        seen.add(key)


def is_viewable(player: Player, asker: Actor | None) -> bool:
    """Only someone hidden sees their own figures, and only in private. No asker stands for the public."""
    return not player.hidden or (asker is not None and not player.is_guest and player.discord_id == asker.discord_id)


def check_viewable(player: Player, asker: Actor | None) -> Player:
    if not is_viewable(player, asker):
        raise UserError(_("{name} has chosen to keep their results private.", name=player.name))
    return player


async def new_name(core: Core, guild_id: int, member: Person) -> str | None:
    """None if the stored one still holds. With no member cache, interactions are the only news of a changed name."""
    shown = _member_name(member)
    player = await find(core.db.quick, guild_id, member)
    return name if player and player.name != (name := await _own_name(core.db.quick, player, shown)) else None


async def keep_name(core: Core, guild_id: int, member: Person) -> None:
    if name := await new_name(core, guild_id, member):
        async with core.db.write() as db:
            # They may have deleted their data while this waited for the writer.
            if player := await find(db, guild_id, member):
                await _rename(db, guild_id, player, name)


async def _rename(db: Writer, guild_id: int, player: Player, name: str) -> None:
    await players.rename(db, player.id, name, name_key(name))
    await changes.renamed(db, guild_id, player.id)


async def get(core: Core, guild_id: int, player_id: int) -> Player:
    if player := (await players.by_ids(core.db.quick, guild_id, [player_id])).get(player_id):
        return player
    raise UserError(_("That player is no longer here."))


async def by_discord_id(core: Core, guild_id: int, discord_id: int) -> Player | None:
    return await players.by_discord_id(core.db.quick, guild_id, discord_id)


def told_apart(everyone: Sequence[Person | Player]) -> list[str]:
    """Their names, tagged only where two of them share one."""
    shared = _shared_keys(everyone)
    return [tagged(each.name, each.discord_id) if name_key(each.name) in shared else each.name for each in everyone]


def _shared_keys(everyone: Sequence[Person | Player]) -> set[str]:
    return {key for key, count in Counter(name_key(each.name) for each in everyone).items() if count > 1}


async def namesakes(core: Core, guild_id: int, name: str) -> list[Player]:
    """Everyone whom a name can mean, also as `told_apart` writes it."""
    key = name_key(name)
    found = await players.named(core.db.quick, guild_id, key)
    if parts := TAGGED.fullmatch(key):
        untagged = await players.named(core.db.quick, guild_id, parts[1])
        found += [each for each in untagged if name_key(tagged(each.name, each.discord_id)) == key]
    return [player for player in found if not player.is_deleted] or found[:1]


async def named_within(core: Core, guild_id: int, text: str) -> set[str]:
    """The key of every known name that a text holds."""
    async with core.db.read() as db:
        found = await players.named_within(db, guild_id, name_key(text))
    return {name_key(name) for player in found for name in (player.name, tagged(player.name, player.discord_id))}


async def by_name(core: Core, guild_id: int, name: str) -> Player | None:
    found = await namesakes(core, guild_id, name)
    if len(found) <= 1:
        return next(iter(found), None)
    # A member can always be mentioned instead, but a guest has nothing except the name.
    guests = [player for player in found if player.is_guest]
    if len(guests) != 1:
        raise UserError(_("Several players here have that name: {names}. Choose one.", names=told_apart(found)[:10]))
    return guests[0]


async def search(core: Core, guild_id: int, typed: str, limit: int) -> list[Player]:
    return await players.search(core.db.quick, guild_id, name_key(typed), limit) or [
        player for player in await namesakes(core, guild_id, typed) if not player.is_deleted
    ]


async def nearest(core: Core, guild_id: int, name: str) -> list[Player]:
    """Known players whose names are closest to one that is not known."""
    async with core.db.read() as db:
        everyone = await players.everyone(db, guild_id)
    return await off_loop(len(everyone), lambda: _closest(name_key(name), everyone))


def _closest(typed: str, everyone: Sequence[Player]) -> list[Player]:
    by_key = {name_key(player.label): player for player in everyone if not player.is_deleted}
    containing = [key for key in by_key if typed in key]
    keys = dict.fromkeys([*containing, *difflib.get_close_matches(typed, by_key, MAX_SUGGESTIONS)])
    return [by_key[key] for key in keys][:MAX_SUGGESTIONS]


def _member_name(member: Person) -> str:
    return clean_name(first_visible(member.name))
