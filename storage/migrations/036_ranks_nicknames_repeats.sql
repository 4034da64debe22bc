-- A match that may have promoted someone. The row stays for as long as a message says so.
CREATE TABLE promotion_posts (
    match_id   INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    message_id INTEGER  -- in the channel of its card
) STRICT;

-- At most one ladder of a server has a template that is not empty.
CREATE TABLE nickname_templates (
    ladder_id  INTEGER PRIMARY KEY REFERENCES ladders ON DELETE CASCADE,
    template   TEXT NOT NULL,
    channel_id INTEGER,  -- where it was set, for warnings on a server with no log channel
    blocked    INTEGER NOT NULL DEFAULT 0  -- the moderators know that the bot lacks Manage Nicknames
) STRICT;

-- A member who has asked for their rating in their nickname. A nickname is stored before Discord is asked for it.
CREATE TABLE nicknames (
    player_id INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    wanted    INTEGER NOT NULL,
    state     TEXT NOT NULL DEFAULT 'off',
    own       TEXT,  -- the nickname to give back; NULL if they had none
    written   TEXT NOT NULL DEFAULT '[]',  -- JSON: the last few, each as [before, name, after]
    retry_at  INTEGER  -- they have left, or are out of the bot's reach
) STRICT;

CREATE TABLE season_repeats (
    id         INTEGER PRIMARY KEY,
    guild_id   INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    ladder_id  INTEGER UNIQUE REFERENCES ladders ON DELETE CASCADE,
    league_id  INTEGER UNIQUE REFERENCES leagues ON DELETE CASCADE,
    settings   TEXT NOT NULL,  -- JSON
    channel_id INTEGER,  -- for notices and podiums
    planned_at INTEGER,  -- the last end that it scheduled, to tell that from one set by hand
    noticed_at INTEGER,  -- the last end of which notice was given
    CHECK ((ladder_id IS NULL) != (league_id IS NULL))
) STRICT;
CREATE INDEX season_repeats_by_guild ON season_repeats (guild_id);
