INSERT OR IGNORE INTO outbox (guild_id, topic, subject) SELECT guild_id, 'board', id FROM boards;
INSERT OR IGNORE INTO outbox (guild_id, topic) SELECT guild_id, 'roles' FROM rank_roles;
INSERT INTO outbox (guild_id, topic, subject) SELECT guild_id, 'recap.timer', json_array(ladder_id, done_at) FROM recaps;

ALTER TABLE recaps DROP COLUMN done_at;
ALTER TABLE role_grants DROP COLUMN retry_at;
-- The member was not on the server when the role was to be given.
ALTER TABLE role_grants ADD COLUMN absent INTEGER NOT NULL DEFAULT 0;
