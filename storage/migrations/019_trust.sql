-- Why a report's players cannot settle it as usual.
ALTER TABLE matches ADD COLUMN referral TEXT;
-- What its players were last pinged about. NULL until everyone in it has been.
ALTER TABLE matches ADD COLUMN notice TEXT;
-- The end of the week in which an expired report can be confirmed, or a counted one disputed. NULL once it is over.
ALTER TABLE matches ADD COLUMN closes_at INTEGER;
CREATE INDEX matches_closing ON matches (guild_id, closes_at) WHERE closes_at IS NOT NULL;

-- The report does not count without this player's confirmation, or a moderator's.
ALTER TABLE participants ADD COLUMN required INTEGER NOT NULL DEFAULT 0;
-- This player disputes the match though it counts, and no moderator has ruled.
ALTER TABLE participants ADD COLUMN objects INTEGER NOT NULL DEFAULT 0;
CREATE INDEX participants_objecting ON participants (player_id) WHERE objects;

-- Nobody is pinged about what was settled before.
UPDATE matches SET notice = iif(status = 'expired', 'lapse', 'counted')
WHERE reporter_id IS NOT NULL AND status NOT IN ('pending', 'disputed', 'referred');

UPDATE matches SET closes_at = expires_at + 7 * 86400
WHERE status = 'expired' AND expires_at + 7 * 86400 > (SELECT max(reported_at) FROM matches);
