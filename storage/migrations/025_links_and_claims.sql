-- What each link of a guest handed over, so that it can be undone, and members' claims to be a guest.

-- Buttons hold the ids of links and claims, so an id is never reused.
CREATE TABLE links (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    name       TEXT NOT NULL,  -- the guest's
    at         INTEGER NOT NULL,
    banned     INTEGER NOT NULL,  -- the guest was
    passed_ban INTEGER NOT NULL,  -- and the player was not
    remnant_id INTEGER REFERENCES players ON DELETE SET NULL  -- the guest's row, if a voided match still needs it
) STRICT;

CREATE INDEX links_by_player ON links (player_id);
CREATE INDEX links_by_remnant ON links (remnant_id) WHERE remnant_id IS NOT NULL;

-- Each row names one thing that was the guest's.
CREATE TABLE linked_rows (
    id              INTEGER PRIMARY KEY,
    link_id         INTEGER NOT NULL REFERENCES links ON DELETE CASCADE,
    match_id        INTEGER REFERENCES matches ON DELETE CASCADE,
    adjustment_id   INTEGER REFERENCES adjustments ON DELETE CASCADE,
    event_id        INTEGER REFERENCES league_events ON DELETE CASCADE,
    bonus_id        INTEGER REFERENCES league_bonuses ON DELETE CASCADE,
    opening_id      INTEGER REFERENCES league_openings ON DELETE CASCADE,
    spin_id         INTEGER REFERENCES wheel_spins ON DELETE CASCADE,
    entry_id        INTEGER REFERENCES audit_log ON DELETE CASCADE,
    mention_id      INTEGER REFERENCES audit_log ON DELETE CASCADE,
    former_name_id  INTEGER REFERENCES former_names ON DELETE CASCADE,
    earlier_link_id INTEGER REFERENCES links ON DELETE CASCADE,
    revision_id     INTEGER REFERENCES import_revisions ON DELETE CASCADE,
    name_hash       INTEGER
) STRICT;

CREATE INDEX linked_rows_by_link ON linked_rows (link_id);
CREATE INDEX linked_rows_by_match ON linked_rows (match_id) WHERE match_id IS NOT NULL;
CREATE INDEX linked_rows_by_adjustment ON linked_rows (adjustment_id) WHERE adjustment_id IS NOT NULL;
CREATE INDEX linked_rows_by_event ON linked_rows (event_id) WHERE event_id IS NOT NULL;
CREATE INDEX linked_rows_by_bonus ON linked_rows (bonus_id) WHERE bonus_id IS NOT NULL;
CREATE INDEX linked_rows_by_opening ON linked_rows (opening_id) WHERE opening_id IS NOT NULL;
CREATE INDEX linked_rows_by_spin ON linked_rows (spin_id) WHERE spin_id IS NOT NULL;
CREATE INDEX linked_rows_by_entry ON linked_rows (entry_id) WHERE entry_id IS NOT NULL;
CREATE INDEX linked_rows_by_mention ON linked_rows (mention_id) WHERE mention_id IS NOT NULL;
CREATE INDEX linked_rows_by_former_name ON linked_rows (former_name_id) WHERE former_name_id IS NOT NULL;
CREATE INDEX linked_rows_by_earlier_link ON linked_rows (earlier_link_id) WHERE earlier_link_id IS NOT NULL;
CREATE INDEX linked_rows_by_revision ON linked_rows (revision_id) WHERE revision_id IS NOT NULL;

-- A settled claim stays only until its messages say so.
CREATE TABLE claims (
    id               INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id        INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    guest_id         INTEGER REFERENCES players ON DELETE SET NULL,  -- while it is open
    name             TEXT NOT NULL,  -- the guest's
    status           TEXT NOT NULL,
    channel_id       INTEGER NOT NULL,
    alert_channel_id INTEGER,
    alert_id         INTEGER
) STRICT;

CREATE INDEX claims_by_player ON claims (player_id);
CREATE INDEX claims_by_guest ON claims (guest_id) WHERE guest_id IS NOT NULL;
