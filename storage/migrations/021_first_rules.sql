-- Rules that are set before a ladder's first match hold from its beginning. Only ladders that show no figures change.
UPDATE rule_changes SET at = -4611686018427387904, seq = 0
WHERE NOT EXISTS (SELECT 1 FROM matches WHERE matches.ladder_id = rule_changes.ladder_id)
AND NOT EXISTS (SELECT 1 FROM adjustments WHERE adjustments.ladder_id = rule_changes.ladder_id);
