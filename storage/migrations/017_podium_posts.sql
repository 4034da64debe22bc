-- The podiums that are posted, or still to be, so that a correction can reach them.
CREATE TABLE podium_posts (
    id            INTEGER PRIMARY KEY,
    guild_id      INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    ladder_id     INTEGER REFERENCES ladders ON DELETE CASCADE,
    league_id     INTEGER REFERENCES leagues ON DELETE CASCADE,
    season_number INTEGER NOT NULL,
    announces_end INTEGER NOT NULL,  -- or it is the picture alone
    channel_id    INTEGER NOT NULL,  -- 0 if none was chosen
    asked_at      INTEGER,  -- when a command set out to answer with it
    message_id    INTEGER,
    digest        TEXT,  -- of the podium that the message is known to show
    CHECK ((ladder_id IS NULL) != (league_id IS NULL))
) STRICT;
CREATE INDEX podium_posts_by_guild ON podium_posts (guild_id);

INSERT INTO podium_posts (id, guild_id, ladder_id, league_id, season_number, announces_end, channel_id)
SELECT id, guild_id, ladder_id, league_id, season_number, true, coalesce(channel_id, 0) FROM unposted_podiums;
INSERT INTO outbox (guild_id, topic, subject) SELECT guild_id, 'season.podium', id FROM podium_posts;
DROP TABLE unposted_podiums;

INSERT OR IGNORE INTO outbox (guild_id, topic, subject)
SELECT guild_id, 'league.post', message_id FROM league_posts
JOIN league_events ON league_events.id = event_id JOIN leagues ON leagues.id = league_id WHERE is_stale;
DROP TRIGGER IF EXISTS posted_player_hid;
DROP INDEX stale_league_posts;
ALTER TABLE league_posts DROP COLUMN is_stale;
CREATE INDEX league_posts_by_message ON league_posts (message_id);
