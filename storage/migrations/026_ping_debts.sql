-- A player who has made the bot ping others for nothing, and when that will be forgotten.
CREATE TABLE ping_debts (
    player_id  INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    cleared_at INTEGER NOT NULL
) STRICT;
