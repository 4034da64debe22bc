"""Settings, read from the environment and `.env` when a command starts."""

import re
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.errors import UserError
from bot.i18n import raw

ENV_FILE = Path(".env")

HomePath = Annotated[Path, AfterValidator(Path.expanduser)]


class SettingError(UserError):
    """Starting again cannot help until a setting is changed."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="LADDERKEEP_",
        env_file=ENV_FILE,
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
    )

    discord_token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    database: HomePath = Path("ladderkeep.db")
    backup_folder: HomePath | None = None
    backups_kept: int = Field(default=7, ge=0, le=3650)
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)] = "INFO"

    @property
    def backups(self) -> Path:
        return self.backups_of(self.database)

    def backups_of(self, database: Path) -> Path:
        return self.backup_folder or database.parent / "backups"

    def token(self) -> str:
        token = self.discord_token.get_secret_value().strip() if self.discord_token else ""
        if not token:
            raise SettingError(raw("DISCORD_TOKEN is not set. Put your bot's token in the environment or in .env."))
        if not re.fullmatch(r"[\w.-]+", token, re.ASCII):
            raise SettingError(raw("DISCORD_TOKEN holds spaces, quotes or other stray characters. Paste it alone."))
        return token


def load_settings() -> Settings:
    try:
        return Settings()
    except UnicodeDecodeError:
        raise SettingError(raw(".env is not UTF-8 text. Save it again as UTF-8.")) from None
    except ValidationError as error:
        problem = error.errors()[0]
        setting = f"LADDERKEEP_{problem['loc'][0]}".upper()
        raise SettingError(raw("{setting}: {problem}.", setting=setting, problem=problem["msg"])) from None
