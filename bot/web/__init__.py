"""The web site and its API: a process of its own, which calls the same use cases as the bot."""
