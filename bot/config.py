"""Settings, read from the environment and `.env` when a command starts."""

from pathlib import Path
from typing import Literal

from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.errors import UserError
from bot.i18n import raw


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="LADDERKEEP_", env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    database: Path = Path("ladderkeep.db")
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        setting = f"LADDERKEEP_{problem['loc'][0]}".upper()
        raise UserError(raw("{setting}: {problem}.", setting=setting, problem=problem["msg"])) from None
