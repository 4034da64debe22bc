import json
import logging
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.app.config import Settings, load_settings
from bot.app.logs import Redacting
from bot.core import changes
from bot.core.context import Actor
from bot.features.servers import retention
from storage.engine.lock import sole_use
from tests.support.cli import ladderkeep
from tests.support.matches import beats, record

TOKEN = "first.second.third"
EXAMPLE = Path(__file__).parents[2] / ".env.example"


@pytest.fixture(autouse=True)
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", *(f"LADDERKEEP_{field.upper()}" for field in Settings.model_fields)):
        monkeypatch.delenv(name, raising=False)
    path = tmp_path / ".env"
    path.write_text(EXAMPLE.read_text().replace("DISCORD_TOKEN=", f"DISCORD_TOKEN={TOKEN}"))
    path.chmod(0o600)
    return path


def troubles():
    run = ladderkeep("doctor", "--json")
    found = [each for each in json.loads(run.out) if each["health"] != "ok"]
    assert run.code == any(each["health"] == "failed" for each in found)
    assert TOKEN not in run.out
    return "\n".join("{health} {subject}: {detail}".format(**each) for each in found)


def test_a_fresh_installation_is_healthy_and_is_left_as_it_was(tmp_path):
    assert troubles() == ""
    assert [line.split()[1] for line in ladderkeep("doctor").out.splitlines()] == [
        "settings",
        "database",
        "backups",
        "disk",
        "fonts",
    ]
    assert [path.name for path in tmp_path.iterdir()] == [".env"]


def test_the_example_names_every_setting():
    assert all(field.upper() + "=" in EXAMPLE.read_text() for field in Settings.model_fields)


@pytest.mark.parametrize(
    ("line", "trouble"),
    [
        ("DISCORD_TOKEN=", "failed settings: DISCORD_TOKEN is not set"),
        ("DISCORD_TOKEN=Bot a.b.c", "failed settings: DISCORD_TOKEN holds spaces"),
        ("DISCORD_TOKEN=abcdef", "warning settings: A bot's token has three parts"),
        ("LADDERKEEP_BACKUPS_KEPT=-1", "failed settings: LADDERKEEP_BACKUPS_KEPT"),
        ("LADDERKEEP_BACKUPS_KEPT=0", "warning backups"),
        ("LADDERKEEP_BACKUP_FOLDER=.env/backups", "failed backups"),
        ("LADDERKEEP_DATABASE=no/such.db", "failed database: The folder"),
        ("LADDERKEEP_DATABASE=.env", "failed database: Cannot use the database .env: it is damaged"),
    ],
)
def test_bad_settings_are_named(env_file, line, trouble):
    env_file.write_text(f"{env_file.read_text()}\n{line}\n")
    assert troubles().startswith(trouble)


def test_env_as_windows_saves_it(env_file):
    env_file.write_bytes(f'DISCORD_TOKEN = "{TOKEN}" \r\nLADDERKEEP_LOG_LEVEL=debug\r\n'.encode("utf-8-sig"))
    assert (load_settings().token(), load_settings().log_level) == (TOKEN, "DEBUG")
    env_file.write_text(f"DISCORD_TOKEN={TOKEN}", encoding="utf-16")
    assert "not UTF-8" in troubles()


def test_a_readable_env_file_and_a_full_disk(env_file, monkeypatch):
    env_file.chmod(0o644)
    monkeypatch.setattr(shutil, "disk_usage", lambda _path: SimpleNamespace(free=1 << 20))
    assert "chmod 600" in troubles()
    assert "failed disk" in troubles()


async def test_a_running_bot_is_noticed(core):
    with sole_use(core.db.path):
        assert "A bot is running" in ladderkeep("doctor", "--db", core.db.path).out
    assert "A bot is running" not in ladderkeep("doctor", "--db", core.db.path).out


async def test_a_removed_servers_days_are_shown_and_a_restore_gives_them_back(core):
    await record(core, Actor.operator(1), [beats("Otter", "Marten")])
    for present in [{1}] + [set()] * 11:
        core.clock.advance(days=1)
        await retention.take_roll(core, 900, present)
    assert "20 more of 30 days" in ladderkeep("doctor", "--db", core.db.path).out
    assert ladderkeep("restore", core.db.path).code == 0
    assert "30 more of 30 days" in troubles()


async def test_the_backlog_counts_what_is_due_or_failing(core):
    def updates():
        found = json.loads(ladderkeep("doctor", "--json", "--db", core.db.path).out)
        return next("{health}: {detail}".format(**each) for each in found if each["subject"] == "updates")

    assert updates() == "ok: None is waiting."
    async with core.db.write() as db:
        await changes.BOARD.add_all(db, 1, [1, 2, 3])
        await changes.ROLES.add(db, 1, 0, due_at=2**40)
    assert updates().startswith("ok: 3 waiting (board 3).")
    async with core.db.write() as db:
        await db.run("UPDATE outbox SET attempts = 2, due_at = ? WHERE subject = 3", 2**40)
    assert updates().startswith("warning: 3 waiting (board 3). Failed and to be tried again: 1.")


def test_tokens_are_kept_out_of_messages_and_tracebacks():
    try:
        raise ValueError(f"header Bot {TOKEN} for /webhooks/12/aW50ZXJhY3Rpb24/messages/@original")
    except ValueError:
        record = logging.LogRecord("any", logging.ERROR, "", 0, "sent %s", (TOKEN,), sys.exc_info())
    line = Redacting(TOKEN).format(record)
    assert "sent [token]" in line
    assert line.endswith("header Bot [token] for /webhooks/12/[token]/messages/@original")
