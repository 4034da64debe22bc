-- A game can have a thread, voice channels and a lobby code.

CREATE TABLE game_venues (
    game_id             INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    home_channel_id     INTEGER NOT NULL,  -- where it was scheduled
    has_voice           INTEGER NOT NULL,
    category_channel_id INTEGER,
    waiting_channel_id  INTEGER,
    is_housed           INTEGER NOT NULL DEFAULT 0,  -- it is settled whether its card is in a thread
    is_voiced           INTEGER NOT NULL DEFAULT 0  -- its voice channels were made, or could not be
) STRICT;

-- No table below belongs to a server by a required link, so none is in a server's export:
-- a file must not be able to name a channel for the bot to delete, and a code is only for its game's players.

-- What the bot has made and has yet to tidy away. A row is written before the request, and outlives its game.
CREATE TABLE rooms (
    id                 INTEGER PRIMARY KEY,
    guild_id           INTEGER NOT NULL,
    game_id            INTEGER NOT NULL,
    side               INTEGER,  -- of a voice channel; null for a thread
    name               TEXT NOT NULL,
    asked_at           INTEGER NOT NULL,
    after_id           INTEGER NOT NULL,  -- the server's newest channel or thread at that moment
    home_channel_id    INTEGER NOT NULL,
    waiting_channel_id INTEGER,
    channel_id         INTEGER UNIQUE  -- null until Discord has answered
) STRICT;
CREATE INDEX rooms_by_game ON rooms (guild_id, game_id);

-- Who has been given a voice channel, and where they were before.
CREATE TABLE room_players (
    room_id           INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    player_id         INTEGER REFERENCES players ON DELETE CASCADE,
    origin_channel_id INTEGER,
    is_moved          INTEGER NOT NULL,
    UNIQUE (room_id, player_id)
) STRICT;
CREATE INDEX room_players_by_player ON room_players (player_id);

CREATE TABLE lobby_codes (
    game_id INTEGER UNIQUE REFERENCES games ON DELETE CASCADE,
    code    TEXT NOT NULL
) STRICT;
