"""The errors that users are meant to read."""

from bot.i18n import ENGLISH, Text


class UserError(Exception):
    """Bad input or a refusal. Its text names the cause and says what to do."""

    def __init__(self, text: Text) -> None:
        super().__init__(text)
        self.text = text

    def __str__(self) -> str:
        return ENGLISH(self.text)
