-- NULL in a season from before this rule, which goes by all results. The season after it takes the default.
ALTER TABLE league_seasons ADD COLUMN tie_break TEXT;

-- What a season's formula was before each change "from now on".
CREATE TABLE league_formulas (
    id          INTEGER PRIMARY KEY,
    season_id   INTEGER NOT NULL REFERENCES league_seasons ON DELETE CASCADE,
    formula     TEXT NOT NULL,
    replaced_at INTEGER NOT NULL
) STRICT;
CREATE INDEX league_formulas_by_season ON league_formulas (season_id);

-- The log knows the earlier changes. Its ids are another database's if the server was imported, so a name will do too.
WITH logged AS MATERIALIZED (
    SELECT id, guild_id, at, details FROM audit_log WHERE action = 'league.formula' AND json_valid(details)
), changes AS MATERIALIZED (
    SELECT logged.id, at, league_seasons.id AS season_id, json_extract(details, '$.was.formula') AS formula,
           json_extract(details, '$.whole_season') AS whole_season
    FROM logged JOIN leagues USING (guild_id) JOIN league_seasons ON league_id = leagues.id
    WHERE number = json_extract(details, '$.was.number') AND started_at = json_extract(details, '$.was.started_at')
      AND (leagues.id = json_extract(details, '$.league_id') OR leagues.name = json_extract(details, '$.league'))
)
INSERT INTO league_formulas (season_id, formula, replaced_at)
SELECT season_id, formula, at FROM changes AS this
WHERE typeof(formula) = 'text'
  AND NOT EXISTS (SELECT 1 FROM changes WHERE season_id = this.season_id AND id >= this.id AND whole_season)
ORDER BY id;

-- A spin for a top finish: the last place that earned one, and whether a void or a correction has taken it away.
ALTER TABLE wheel_spins ADD COLUMN top INTEGER;
ALTER TABLE wheel_spins ADD COLUMN withdrawn INTEGER NOT NULL DEFAULT 0;
UPDATE wheel_spins SET top = (
    SELECT max(place) FROM wheel_spins AS granted JOIN league_finishes USING (event_id, player_id)
    WHERE granted.event_id = wheel_spins.event_id AND granted.wheel_id = wheel_spins.wheel_id
) WHERE event_id IS NOT NULL;
