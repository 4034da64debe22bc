-- The players whom an audit entry's details speak of, such as those who were in a match before it was edited.
CREATE TABLE audit_people (
    entry_id  INTEGER NOT NULL REFERENCES audit_log ON DELETE CASCADE,
    slot      INTEGER NOT NULL,
    player_id INTEGER REFERENCES players ON DELETE SET NULL,
    PRIMARY KEY (entry_id, slot)
) STRICT, WITHOUT ROWID;
CREATE INDEX audit_people_by_player ON audit_people (player_id);
