"""Checks an installation without contacting Discord or changing any data."""

import os
import shutil
import time
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from bot.app.backups import SPARE_BYTES, DailyBackups, refuse_to_start_empty
from bot.app.config import ENV_FILE, SettingError, Settings, load_settings
from bot.features.servers import retention
from storage import outbox
from storage.engine import backups, files
from storage.engine.errors import StorageError, check_sqlite
from storage.engine.lock import bot_is_running
from storage.engine.migrate import newest_schema

STALE_BACKUP_DAYS = 2
_SCRIPTS = {"Latin": "Otter", "Cyrillic": "Рысь", "Arabic": "ثعلب", "Thai": "นาก", "CJK": "水獺수달", "emoji": "😀"}


class Health(StrEnum):
    OK = "ok"
    WARNING = "warning"
    FAILED = "failed"


class Finding(NamedTuple):
    subject: str
    health: Health
    detail: str


async def examine(database: Path | None) -> list[Finding]:
    try:
        settings = load_settings()
    except SettingError as error:
        return [Finding("settings", Health.FAILED, str(error)), _fonts()]
    settings.database = database or settings.database
    stored = await _database(settings)
    servers = [] if stored.health is Health.FAILED else await _servers(settings.database)
    return [*_settings(settings), stored, *servers, await _backups(settings), _disk(settings), _fonts()]


def _settings(settings: Settings) -> Iterator[Finding]:
    try:
        parts = settings.token().split(".")
    except SettingError as error:
        yield Finding("settings", Health.FAILED, str(error))
    else:
        if len(parts) == 3:
            yield Finding(
                "settings", Health.OK, "DISCORD_TOKEN is set. Only `ladderkeep run` shows if Discord takes it."
            )
        else:
            advice = "A bot's token has three parts with dots between. Is DISCORD_TOKEN the client secret instead?"
            yield Finding("settings", Health.WARNING, advice)
    if os.name == "posix" and ENV_FILE.is_file() and ENV_FILE.stat().st_mode & 0o004:
        yield Finding("settings", Health.WARNING, "Every user of this machine can read .env. Run: chmod 600 .env")


async def _database(settings: Settings) -> Finding:
    path = settings.database
    try:
        check_sqlite(path)
        refuse_to_start_empty(path, settings.backups)
        if files.is_missing(path):
            return _database_to_be_made(path.absolute())
        contents = await backups.examine(path)
        await backups.check_writable(path)
        notes = [f"{path.absolute()} is sound ({contents})."]
        if bot_is_running(path):
            notes.append("A bot is running on it.")
    except (SettingError, StorageError) as error:
        return Finding("database", Health.FAILED, str(error))
    if contents.version < newest_schema():
        notes.append("The next start will back it up and upgrade it.")
    return Finding("database", Health.OK, " ".join(notes))


def _database_to_be_made(path: Path) -> Finding:
    if path.parent.is_dir() and os.access(path.parent, os.W_OK):
        return Finding("database", Health.OK, f"{path} will be made on the first start.")
    return Finding("database", Health.FAILED, f"The folder of {path} does not exist or cannot be written to.")


async def _servers(database: Path) -> list[Finding]:
    if files.is_missing(database):
        return []
    async with backups.reading(database) as db:
        notices, backlog = await retention.notices(db), await outbox.backlog(db, int(time.time()))
    return [*(Finding("servers", Health.WARNING, notice) for notice in notices.values()), _updates(backlog)]


def _updates(backlog: list[outbox.Backlog]) -> Finding:
    if not backlog:
        return Finding("updates", Health.OK, "None is waiting.")
    listed = ", ".join(f"{each.topic} {each.rows:,}" for each in backlog)
    waiting = f"{sum(each.rows for each in backlog):,} waiting ({listed})."
    if failing := sum(each.failing for each in backlog):
        return Finding("updates", Health.WARNING, f"{waiting} Failed and to be tried again: {failing:,}. See the log.")
    return Finding("updates", Health.OK, f"{waiting} They are done while the bot runs and is in their server.")


async def _backups(settings: Settings) -> Finding:
    folder = settings.backups
    if not settings.backups_kept:
        return Finding("backups", Health.WARNING, "Daily backups are off, because LADDERKEEP_BACKUPS_KEPT is 0.")
    if not ((nearest := _nearest_existing(folder)).is_dir() and os.access(nearest, os.W_OK)):
        return Finding("backups", Health.FAILED, f"{folder} cannot be written to.")
    existing = DailyBackups(settings.database, folder, settings.backups_kept).existing()
    if not existing:
        return Finding("backups", Health.OK, f"The bot will keep {settings.backups_kept} daily backups in {folder}.")
    try:
        await backups.examine(existing[-1])
    except StorageError as error:
        return Finding("backups", Health.FAILED, f"The newest cannot be restored. {error}")
    days = (time.time() - existing[-1].stat().st_mtime) / 86400
    if days > STALE_BACKUP_DAYS:
        return Finding("backups", Health.WARNING, f"The newest, {existing[-1]}, is {days:.0f} days old.")
    return Finding("backups", Health.OK, f"{len(existing)} kept; the newest, {existing[-1]}, is sound.")


def _disk(settings: Settings) -> Finding:
    size = settings.database.stat().st_size if settings.database.is_file() else 0
    free = min(shutil.disk_usage(_nearest_existing(path)).free for path in (settings.database, settings.backups))
    figures = f"{free >> 20:,} MB free; the database takes {size / (1 << 20):,.1f} MB."
    if free < SPARE_BYTES:
        return Finding("disk", Health.FAILED, f"Nearly full: {figures}")
    if free < 2 * size + SPARE_BYTES:
        return Finding("disk", Health.WARNING, f"Too little room for a backup and an upgrade: {figures}")
    return Finding("disk", Health.OK, figures)


def _fonts() -> Finding:
    try:
        from bot.drawing import fonts
        from bot.drawing.theme import Weight

        for weight in Weight:
            fonts.font_for("", weight)
        missing = [script for script, sample in _SCRIPTS.items() if fonts.drawable(sample) != sample]
    except (ImportError, OSError, RuntimeError) as error:
        return Finding("fonts", Health.FAILED, f"They cannot be loaded ({error}). Install Ladderkeep again.")
    if missing:
        return Finding("fonts", Health.FAILED, f"None draws {', '.join(missing)}. Install Ladderkeep again.")
    return Finding("fonts", Health.OK, f"Names can be drawn in {', '.join(_SCRIPTS)}.")


def _nearest_existing(path: Path) -> Path:
    return next(each for each in (path, *path.absolute().parents) if each.exists())
