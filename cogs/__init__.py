"""Discord's surface: read options, call one service, reply."""
