"""The record of who deleted their data or hid. It names nobody, and a copy of it is kept beside the backups."""

import asyncio
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, ValidationError

from bot.core.context import off_loop
from bot.core.outbox import NO_SERVER, Topic
from bot.errors import UserError
from bot.i18n import raw
from bot.text.names import name_key
from storage import marks
from storage.engine import copying, dump
from storage.engine.database import Reader, Writer
from storage.players import Player
from storage.privacy import privacy_choices

SUFFIX = ".privacy.json"
# Whoever makes a choice lists it at once. The timer is for a kill, or a list that could not be written then.
LIST = Topic[int]("privacy.list", needs_discord=False)
LIST_CHECK_SECONDS = 60

Whole = Annotated[int, Field(ge=0, lt=2**63)]


class Choice(BaseModel, frozen=True):
    subject: str
    """A later choice on the same subject replaces this one."""
    serial: Whole
    at: Whole
    kind: Literal["deleted", "hidden", "shown", "unworn", "worn", "unnamed", "unpublished", "revoked"]
    """`unworn` stops a rating in a nickname, until `worn` replaces it.

    The last three take off the web a name, the site whose token is the subject, or the key whose hash is.
    """
    guild_id: Whole | None
    """None is every server."""
    last_player_id: Whole
    """A player with a higher id came after it."""
    player_id: Whole | None = None
    account: str | None = None
    guests: tuple[str, ...] = ()
    """The hashes of the guests that they were."""
    names: tuple[str, ...] = ()
    language: str | None = None


class Record(BaseModel, frozen=True):
    keys: tuple[str, ...]
    choices: tuple[Choice, ...]

    def news_for(self, other: "Record") -> list[Choice]:
        known = {choice.subject: choice.serial for choice in other.choices}
        return [choice for choice in self.choices if choice.serial > known.get(choice.subject, -1)]


def guest_named(name: str) -> str:
    return f"guest:{name_key(name)}"


def guest_row(player: Player) -> str:
    return f"row:{player.id}:{name_key(player.name)}"


def merged(records: Iterable[Record]) -> Record:
    records = list(records)
    choices = sorted((choice for record in records for choice in record.choices), key=lambda choice: choice.serial)
    latest = {choice.subject: choice for choice in choices}
    return Record(
        keys=tuple(dict.fromkeys(key for record in records for key in record.keys)),
        choices=tuple(choice for choice in dict.fromkeys(choices) if latest[choice.subject] == choice),
    )


async def add(db: Writer, now: int, **facts: Any) -> Choice:
    # The clock orders the choices of two databases, and the count those of one, whatever its clock does.
    serial = max(now * 1000, await privacy_choices.last_serial(db) + 1)
    choice = Choice(serial=serial, at=now, last_player_id=(await dump.last_ids(db)).get("players", 0), **facts)
    await store(db, choice)
    await LIST.add(db, NO_SERVER, 0, now + LIST_CHECK_SECONDS)
    return choice


async def store(db: Writer, choice: Choice) -> None:
    await privacy_choices.put(db, choice.subject, choice.serial, choice.model_dump_json())
    await dump.skip_ids(db, {"players": choice.last_player_id})


async def of_database(db: Reader) -> Record:
    stored = await privacy_choices.everything(db)
    choices = await off_loop(len(stored), lambda: tuple(map(Choice.model_validate_json, stored)))
    return Record(keys=tuple(await marks.keys(db)), choices=choices)


async def salvaged(database: Path) -> Record:
    keys, choices = await asyncio.to_thread(privacy_choices.salvage, database)
    return Record.model_validate({"keys": keys, "choices": choices})


def list_path(folder: Path, database: Path) -> Path:
    return folder / f"{database.stem}{SUFFIX}"


def read_list(path: Path) -> Record:
    try:
        return Record.model_validate_json(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return merged([])
    except ValidationError:
        problem = (
            "{path}, the list of who deleted their data or hid, is damaged. Put a sound copy in its place, "
            "or move it away to go on with only what the database knows."
        )
        raise UserError(raw(problem, path=str(path))) from None


def read_lists(*folders: Path) -> dict[Path, Record]:
    return {path: read_list(path) for folder in folders for path in sorted(folder.glob(f"*{SUFFIX}"))}


async def write_list(path: Path, record: Record) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    async with copying.appearing_whole(path) as unfinished:
        text = record.model_dump_json(indent=1, exclude_defaults=True)
        await asyncio.to_thread(unfinished.write_text, text, encoding="utf-8")
