import pytest

from storage.engine.database import Reader


@pytest.fixture
def statements(monkeypatch):
    """The SQL and the parameters of every query."""
    made, run = [], Reader.all
    monkeypatch.setattr(Reader, "all", lambda db, sql, *rest: made.append((sql, rest)) or run(db, sql, *rest))
    return made
