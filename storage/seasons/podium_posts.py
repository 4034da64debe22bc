"""The messages that show a season's podium, and those that are still to be posted."""

from dataclasses import astuple, dataclass, replace

from storage.engine.database import Reader, Writer

_COLUMNS = "id, guild_id, ladder_id, league_id, season_number, announces_end, channel_id, asked_at, message_id, digest"


@dataclass(frozen=True, slots=True)
class PodiumPost:
    id: int
    guild_id: int
    ladder_id: int | None
    league_id: int | None
    season_number: int
    announces_end: bool
    channel_id: int
    """0 if none was chosen."""
    asked_at: int | None = None
    """When a command set out to answer with it, or its scheduled end was due."""
    message_id: int | None = None
    digest: str | None = None
    """Of the podium that the message is known to show."""


async def add(db: Writer, post: PodiumPost) -> PodiumPost:
    """The post's own id is ignored."""
    values = astuple(post)[1:]
    adding = f"INSERT INTO podium_posts ({_COLUMNS}) VALUES (NULL{', ?' * len(values)}) RETURNING id"
    return replace(post, id=await db.value(adding, *values))


async def get(db: Reader, guild_id: int, post_id: int) -> PodiumPost | None:
    row = await db.one(f"SELECT {_COLUMNS} FROM podium_posts WHERE guild_id = ? AND id = ?", guild_id, post_id)
    return PodiumPost(*row) if row else None


async def of_guild(db: Reader, guild_id: int) -> list[PodiumPost]:
    rows = await db.all(f"SELECT {_COLUMNS} FROM podium_posts WHERE guild_id = ?", guild_id)
    return [PodiumPost(*row) for row in rows]


async def save(db: Writer, post: PodiumPost) -> None:
    saving = "UPDATE podium_posts SET (channel_id, message_id, digest) = (?, ?, ?) WHERE id = ?"
    await db.run(saving, post.channel_id, post.message_id, post.digest, post.id)


async def forget_digests(db: Writer, guild_id: int) -> None:
    await db.run("UPDATE podium_posts SET digest = NULL WHERE guild_id = ?", guild_id)


async def delete(db: Writer, post: PodiumPost) -> None:
    await db.run("DELETE FROM podium_posts WHERE id = ?", post.id)
