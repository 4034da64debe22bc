"""Decides which of the words that look like a person's name mean them, and erases those.

Anyone can take any nickname, so a name alone proves nothing: "Spring" must not take the "Spring Cup" with them.
"""

from collections.abc import Iterable, Sequence
from functools import cache, partial

from bot.core.context import off_loop
from bot.features.privacy.redaction import Redactor
from bot.text.names import name_key
from storage import players
from storage.engine.database import Row, Writer
from storage.players import Player
from storage.privacy import prose
from storage.privacy.privacy import Spell
from storage.privacy.prose import Passage, Prose


async def erase(db: Writer, guild_id: int, player: Player, spells: Sequence[Spell], other_names: Iterable[str]) -> None:
    """`other_names` are names of theirs that this server never showed."""
    bystanders = [each.name for each in await players.everyone(db, guild_id) if each.id != player.id]
    log = await prose.first_logged(db, guild_id, player.id)
    judge = await off_loop(len(bystanders) + len(log), partial(_Judge, player, spells, other_names, bystanders, log))
    for column in await prose.columns(db):
        passages = await prose.passages(db, guild_id, player.id, column)
        if edits := await off_loop(len(passages), partial(judge.edits, column, passages)):
            await prose.rewrite(db, guild_id, player.id, column, edits)


class _Judge:
    """Their id means them anywhere, and so does any name of theirs in a reason about them.

    Elsewhere, a name means them only if it was theirs alone when the text was written, and nobody had used the word
    before. A title, such as a season's, must also make it a possessive: "Otter's birthday".
    """

    def __init__(
        self,
        player: Player,
        spells: Sequence[Spell],
        other_names: Iterable[str],
        bystanders: Sequence[str],
        log: Sequence[Row],
    ) -> None:
        names = [*(spell.name for spell in spells), *other_names]
        keys = set(map(name_key, names))
        taken = {key for key in map(name_key, bystanders) if any(part in key for part in keys)}
        self._redactor = cache(partial(Redactor, discord_id=player.discord_id, bystanders=taken))
        self._any_name = self._redactor(tuple(names))
        mentions = [(text, theirs, entry) for text, theirs, entry in log if self._any_name.text(text) != text]
        self._written = {text: entry for text, _theirs, entry in sorted(mentions, key=lambda each: -each[2])}

        since = {name_key(spell.name): spell.after for spell in sorted(spells, key=lambda spell: -spell.after)}

        def was_in_use(name: str) -> bool:
            alone = Redactor([name], None, taken)
            earlier = (text for text, theirs, entry in mentions if not theirs and entry <= since[name_key(name)])
            return name_key(name) in taken or any(alone.text(text) != text for text in earlier)

        self._spells = [spell for spell in spells if not was_in_use(spell.name)]
        self._first_held = min(since.values())

    def edits(self, column: Prose, passages: Iterable[Passage]) -> dict[Passage, str]:
        return {each: new for each in passages if (new := self._redacted(column, each)) != each.text}

    def _redacted(self, column: Prose, passage: Passage) -> str:
        if column.is_reason and passage.is_about_them:
            return self._any_name.text(passage.text)
        if (entry := self._written.get(passage.text)) is not None:
            held = [spell for spell in self._spells if spell.covers(entry)]
        else:
            # The log lacks the titles of imported events. In one that they played, it is the name that they came with.
            held = [spell for spell in self._spells if passage.is_about_them and spell.after == self._first_held]
        redactor = self._redactor(tuple(spell.name for spell in held), possessive=not column.is_reason)
        return (redactor.json if column.is_json else redactor.text)(passage.text)
