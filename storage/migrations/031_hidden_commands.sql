-- Moderators' commands are now hidden from whoever lacks Manage Server, so a server with a moderator role is told.
INSERT INTO outbox (guild_id, topic) SELECT id, 'server.commands_hidden' FROM guilds WHERE moderator_role_id NOT NULL;
