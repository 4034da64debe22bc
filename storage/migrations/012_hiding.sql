ALTER TABLE league_posts ADD COLUMN is_stale INTEGER DEFAULT 0;
CREATE INDEX stale_league_posts ON league_posts (message_id) WHERE is_stale;

-- Hiding, coming back and deletion have to reach the cards and pictures that are already posted.
CREATE TRIGGER posted_player_hid AFTER UPDATE OF hidden ON players BEGIN
    UPDATE matches SET card_is_stale = true
    WHERE id IN (SELECT match_id FROM participants WHERE player_id = old.id) AND coalesce(card_id, alert_id) NOT NULL;
    UPDATE league_posts SET is_stale = true
    WHERE event_id IN (SELECT event_id FROM league_finishes WHERE player_id = old.id);
END;

-- The same for those who hid before that was so.
UPDATE players SET hidden = true WHERE hidden;

CREATE INDEX audit_of_hiding ON audit_log (guild_id)
WHERE action IN ('privacy.hidden', 'privacy.shown', 'privacy.deleted');
CREATE INDEX audit_of_season_ends ON audit_log (guild_id, json_extract(details, '$.number'))
WHERE action IN ('season.ended', 'league.season_ended');
