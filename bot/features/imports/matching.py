"""Matches the people in a sheet to a server's players. The rest become guests, or members if they have an id."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence, Set
from itertools import count
from unicodedata import category

from bot.core import marks, people
from bot.core.context import off_loop
from bot.core.marks import Marked
from bot.errors import UserError
from bot.features.imports.sheets import Entrant
from bot.features.imports.sheets.cells import listed_twice
from bot.i18n import _
from bot.questions import Answers, Choice, Question
from bot.text.digests import digest
from bot.text.names import name_key
from storage import imports, players
from storage import marks as stored_marks
from storage.engine.database import Reader, Writer
from storage.marks import Kind, Mark
from storage.players import Player

MAX_NEW_PLAYERS = 100_000
LINK, APART = "link", "apart"


def bare(key: str) -> str:
    """A name's key with only its letters and digits, if it has any."""
    return "".join(char for char in key if category(char)[0] in "LMN") or key


class PlayerMatcher:
    """Each entrant's player. A newcomer has a negative id until `enrol` stores them.

    Someone who deleted their data is their "Deleted player", unless their name in the file is in `coming_back`.
    """

    def __init__(
        self,
        everyone: Sequence[Player],
        earlier_names: dict[int, int],
        deleted: Marked,
        hidden: Marked,
        coming_back: Set[str],
        answers: Answers,
        has_all_ids: bool,
    ) -> None:
        self._has_all_ids = has_all_ids
        self._deleted, self._hidden, self._coming_back = deleted, hidden, coming_back
        self._answers = answers
        self._by_bare_name: dict[str, Player] | None = None
        self._recognised: dict[Entrant, Player] = {}
        self._marks: dict[str, Mark] = {}
        self._clashes: set[int] = set()
        self._unstored: dict[Mark, Player] = {}
        self.players = {player.id: player for player in everyone}
        self._ids: dict[Entrant, int] = {}
        self._claims: dict[int, int] = {}
        self._earlier_names = earlier_names
        self._answered: dict[int, int] = {}
        self._by_discord_id = {player.discord_id: player for player in everyone}
        self._by_name: dict[str, list[Player]] = defaultdict(list)
        for player in everyone:
            self._by_name[name_key(player.name)].append(player)
        self.has_guests = any(player.is_guest for player in everyone)
        self._stand_in_ids = count(-1, -1)

    @classmethod
    async def load(
        cls, db: Reader, guild_id: int, coming_back: Set[str], answers: Answers, *, has_all_ids: bool = False
    ) -> "PlayerMatcher":
        """If the file `has_all_ids`, a name without one is not the member that the file gives one for."""
        everyone, earlier_names = await players.everyone(db, guild_id), await imports.names(db, guild_id)
        deleted, hidden = [await Marked.load(db, guild_id, kind) for kind in (Kind.DELETED, Kind.HIDDEN)]
        return await off_loop(
            len(everyone), lambda: cls(everyone, earlier_names, deleted, hidden, coming_back, answers, has_all_ids)
        )

    def introduce(self, entrants: Iterable[Entrant]) -> None:
        """Those with an id go first, so that the same name without one means them too."""
        for entrant in entrants:
            if entrant.discord_id is not None:
                self.id_of(entrant)

    def id_of(self, entrant: Entrant) -> int:
        if entrant not in self._ids:
            self._ids[entrant] = (
                self._find(entrant) or self._recognise(entrant) or self._ask(entrant) or self._add(entrant)
            ).id
        return self._ids[entrant]

    def check_distinct(self, ids: Sequence[int]) -> None:
        if len(set(ids)) < len(ids):
            twice = next(player for player in ids if ids.count(player) > 1)
            self._clashes.add(twice)
            raise listed_twice(self.players[twice].name)

    def newcomers(self, ids: set[int]) -> list[Player]:
        return [
            self.players[player]
            for player in sorted(ids, reverse=True)
            if player < 0 and not self.players[player].is_deleted
        ]

    def deleted_among(self, ids: set[int]) -> list[str]:
        """Their names in the file. Two names of one of them in a row may be two people, so those count too."""
        wanted = ids | self._clashes
        return [*dict.fromkeys(entrant.name for entrant, player in self._recognised.items() if player.id in wanted)]

    def known_among(self, entrants: Iterable[Entrant]) -> set[int]:
        """The players whom these names may mean, found without adding anyone."""
        found = set()
        for entrant in entrants:
            if entrant in self._ids:
                found.add(self._ids[entrant])
            else:
                found |= {player.id for player in self._by_name.get(entrant.key, ())}
                found.add(self._earlier_names.get(digest(entrant.key), 0))
        return found

    def guests_with_ids(self, entrants: Set[Entrant]) -> tuple[dict[int, Player], dict[Player, Player]]:
        """The guests whom the file's ids mean, by id; and by member, the one guest of a known member's name."""
        identified: dict[int, Player] = {}
        namesakes: dict[Player, Player] = {}
        without_id = {entrant.key for entrant in entrants if not entrant.discord_id}
        for entrant in sorted((each for each in entrants if each.discord_id), key=lambda each: each[1:]):
            player = self.players[self._ids[entrant]] if entrant in self._ids else self._find(entrant)
            if player is None or player.id < 0 or player.is_deleted or entrant.discord_id is None:
                continue
            guests = [each for each in self._by_name.get(entrant.key, ()) if each.is_guest and not each.hidden]
            if player.is_guest and not self._deleted.get(marks.account(entrant.discord_id)):
                identified[entrant.discord_id] = player
            elif not player.is_guest and len(guests) == 1 and entrant.key not in without_id:
                namesakes[player] = guests[0]
        uses = Counter([*identified.values(), *namesakes.values()])
        return (
            {discord_id: guest for discord_id, guest in identified.items() if uses[guest] == 1},
            {member: guest for member, guest in namesakes.items() if uses[guest] == 1},
        )

    async def enrol(self, db: Writer, guild_id: int, ids: set[int]) -> dict[int, int]:
        """Store the newcomers among these players, and return the real id of each."""
        real = {player: player for player in ids}
        for player in self.newcomers(ids):
            real[player.id] = (await people.add(db, guild_id, player.discord_id, player.name)).id
        for mark, player in self._unstored.items():
            if player.id in ids:
                real[player.id] = await self._store_deleted(db, guild_id, mark)
        by_name = {
            digest(entrant.key): real[player]
            for entrant, player in self._ids.items()
            if player in ids and not (entrant.discord_id or self.players[player].is_deleted)
        }
        await imports.remember_names(db, guild_id, by_name)
        return real

    async def remember_answers(self, db: Writer, guild_id: int) -> None:
        """The names that were said to be those of known players."""
        await imports.remember_names(db, guild_id, self._answered)

    def _find(self, entrant: Entrant) -> Player | None:
        namesakes = self._by_name.get(entrant.key, [])
        guests = [player for player in namesakes if player.is_guest]
        if entrant.discord_id is not None:
            return self._by_discord_id.get(entrant.discord_id) or self._claim(entrant.discord_id, guests)
        if earlier := self.players.get(self._earlier_names.get(digest(entrant.key), 0)):
            return earlier
        if self._has_all_ids:
            namesakes = [player for player in namesakes if player.id > 0 or player.is_guest]
        if len(namesakes) > 1 and len(guests) != 1:
            raise UserError(
                _("Several players here are called {name}. Put a Discord id in place of the name.", name=entrant.name)
            )
        return next(iter(guests or namesakes), None)

    def _claim(self, discord_id: int, guests: Sequence[Player]) -> Player | None:
        """A guest of that name has this person's history, and is to be linked. Two ids cannot share one."""
        if self._answers.get(LINK) == APART:
            return None
        return next((guest for guest in guests if self._claims.setdefault(guest.id, discord_id) == discord_id), None)

    def _recognise(self, entrant: Entrant) -> Player | None:
        """Only a name that no present player has gets this far, so taking a nickname and leaving harms nobody."""
        if entrant.name in self._coming_back:
            return None
        by_id = self._deleted.get(marks.account(entrant.discord_id)) if entrant.discord_id else None
        mark = by_id or self._marks.get(entrant.key) or self._deleted.get(marks.sheet_name(digest(entrant.key)))
        if mark is None:
            return None
        self._marks[entrant.key] = mark
        player = self._recognised[entrant] = self.players.get(mark.player_id or 0) or self._stand_in(mark)
        return player

    def _ask(self, entrant: Entrant) -> Player | None:
        """Whether a new name that is another but for spaces and punctuation means that player."""
        if self._by_bare_name is None:
            named = (player for player in self.players.values() if not player.is_deleted)
            self._by_bare_name = {bare(name_key(player.name)): player for player in named}
        other = self._by_bare_name.get(bare(entrant.key))
        if other is None or name_key(other.name) == entrant.key or (entrant.discord_id and other.discord_id):
            return None
        if entrant.discord_id and self._answers.get(LINK) == APART:
            return None
        # Whoever has been asked once may have many more to come.
        many = any(key.startswith("name:") for key in self._answers)
        choices = (
            Choice("same", _("The same player"), for_all=_("The same, for all such names") if many else None),
            Choice("new", _("Someone else"), for_all=_("Different, for all such names") if many else None),
        )
        text = _("Is “{name}” in the file the same player as “{other}”?", name=entrant.name, other=other.name)
        if Question(f"name:{entrant.key}", text, choices).answer(self._answers) != "same":
            return None
        if other.id > 0 and not entrant.discord_id:
            self._answered[digest(entrant.key)] = other.id
        return other

    def _stand_in(self, mark: Mark) -> Player:
        """For someone who came and went after the backup that this database was restored from."""
        if mark not in self._unstored:
            player = self._unstored[mark] = Player(next(self._stand_in_ids), None, "?", hidden=True)
            self.players[player.id] = player
        return self._unstored[mark]

    async def _store_deleted(self, db: Writer, guild_id: int, mark: Mark) -> int:
        name = await people.next_deleted_name(db, guild_id)
        player = await players.add(db, guild_id, None, name, name_key(name), hidden=True)
        hashes = [each for each, theirs in self._deleted.by_hash.items() if theirs == mark]
        await stored_marks.put(db, guild_id, Kind.DELETED, hashes, mark._replace(player_id=player.id))
        return player.id

    def _add(self, entrant: Entrant) -> Player:
        hid_earlier = entrant.discord_id is not None and self._hidden.get(marks.account(entrant.discord_id)) is not None
        player = Player(next(self._stand_in_ids), entrant.discord_id, entrant.name, hid_earlier)
        self.players[player.id] = self._by_discord_id[entrant.discord_id] = player
        self._by_name[entrant.key].append(player)
        if self._by_bare_name is not None:
            self._by_bare_name.setdefault(bare(entrant.key), player)
        return player
