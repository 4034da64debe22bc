CREATE TABLE club_panels (
    guild_id   INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    message_id INTEGER,
    digest     TEXT,  -- of what the message shows
    PRIMARY KEY (guild_id, channel_id)
) STRICT, WITHOUT ROWID;
