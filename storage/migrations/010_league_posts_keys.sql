-- SQLite 3.40 reports false NULLs in a WITHOUT ROWID table unless the columns of its key come first.

CREATE TABLE league_posts_reordered (
    event_id   INTEGER NOT NULL REFERENCES league_events ON DELETE CASCADE,
    message_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    PRIMARY KEY (event_id, message_id)
) STRICT, WITHOUT ROWID;

INSERT INTO league_posts_reordered SELECT event_id, message_id, channel_id FROM league_posts;
DROP TABLE league_posts;
ALTER TABLE league_posts_reordered RENAME TO league_posts;
