"""A clone that is also an installation commits none of its data."""

import shutil
import subprocess
from pathlib import Path

PRIVATE = [
    ".env",
    "ladderkeep.db",
    "ladderkeep.db-wal",
    "ladderkeep.db.lock",
    "ladderkeep.db.write.lock",
    "ladderkeep.db.before-v9",
    "ladderkeep.db.replaced-20260301-120000",
    "ladderkeep.db.replaced-20260301-120000-wal",
    "ladderkeep.db.restoring",
    "club.sqlite.before-v9",
    "copy.db.part",
    "backups/ladderkeep-2026-03-01.db",
    "elsewhere/ladderkeep.privacy.json",
]


def test_git_ignores_the_data_and_not_the_stored_fixtures(tmp_path):
    shutil.copy(Path(__file__).parents[1] / ".gitignore", tmp_path)
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    asked = [*PRIVATE, ".env.example", "tests/compatibility/data/schema-9.db.gz"]
    ignored = subprocess.run(["git", "check-ignore", *asked], cwd=tmp_path, check=True, capture_output=True, text=True)
    assert ignored.stdout.split() == PRIVATE
