-- What the bot still has to do: updates of Discord, and timers. It is not linked to its server, so that it stays out
-- of the server's export.
CREATE TABLE outbox (
    guild_id INTEGER NOT NULL,
    topic    TEXT NOT NULL,
    subject  ANY NOT NULL DEFAULT 0,  -- a number, or a JSON array
    due_at   INTEGER NOT NULL DEFAULT 0,  -- 0 is as soon as may be
    attempts INTEGER NOT NULL DEFAULT 0,  -- that failed in a row
    stamp    INTEGER NOT NULL DEFAULT (random()),  -- new whenever the row is added again
    posts    TEXT NOT NULL DEFAULT '{}',  -- JSON: the messages that unfinished attempts set out to post
    PRIMARY KEY (guild_id, topic, subject)
) STRICT, WITHOUT ROWID;

INSERT INTO outbox (guild_id, topic) SELECT id, 'server.arrived' FROM guilds;

INSERT INTO outbox (guild_id, topic, due_at)
SELECT -1, 'database.compaction', CAST(value AS INTEGER) FROM bot_state WHERE key = 'compact_at';
DELETE FROM bot_state WHERE key = 'compact_at';
