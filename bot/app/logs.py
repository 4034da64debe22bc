"""The running bot's log."""

import logging
import re

import discord

FORMAT = "%(asctime)s %(levelname)s %(name)s: %(message)s"
_OURS = ("bot", "cogs", "storage")
# Whoever has an interaction's token can answer as the bot for 15 minutes.
_TOKEN_IN_URL = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/?\s'\"]+")


class Redacting(logging.Formatter):
    """Works on the finished line, so that tracebacks and other libraries' messages are covered too."""

    def __init__(self, token: str) -> None:
        super().__init__(FORMAT)
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return _TOKEN_IN_URL.sub(r"\1[token]", super().format(record).replace(self._token, "[token]"))


def _without_traceback(record: logging.LogRecord) -> bool:
    """In a network outage every attempt to reconnect would log sixty lines, of which the last says it all."""
    if record.exc_info and isinstance(error := record.exc_info[1], discord.HTTPException):
        record.msg, record.args, record.exc_info = f"{record.getMessage()}: {error}", (), None
    return True


def start(level: str, token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(token))
    # At DEBUG the libraries would log every message and SQL parameter, which is members' data.
    logging.basicConfig(level="INFO" if level == "DEBUG" else level, handlers=[handler])
    logging.captureWarnings(capture=True)
    for name in _OURS:
        logging.getLogger(name).setLevel(level)
    logging.getLogger("discord.client").setLevel(logging.WARNING)
    logging.getLogger("discord.shard").addFilter(_without_traceback)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
