"""Settings, read from the environment and `.env` when a command starts."""

import re
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.errors import UserError
from bot.i18n import raw

ENV_FILE = Path(".env")

HomePath = Annotated[Path, AfterValidator(Path.expanduser)]


def _checked_url(url: str) -> str:
    if not re.fullmatch(r"https?://([\w.-]+|\[[0-9a-fA-F:]+\])(:[0-9]+)?/?", url):
        raise ValueError("it must be like https://ladder.example.org, with no path")
    return url.removesuffix("/")


def _checked_networks(listed: str) -> str:
    return ",".join(str(ip_network(each.strip())) for each in listed.split(","))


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
    public_url: Annotated[str, AfterValidator(_checked_url)] | None = None
    web_host: str = "127.0.0.1"
    web_port: int = Field(default=8080, ge=0, le=65535)
    web_proxies: Annotated[str, AfterValidator(_checked_networks)] = "127.0.0.1,::1"
    """Those whose X-Forwarded-For is believed."""
    web_rate: float = Field(default=10, ge=0.1, le=1_000_000)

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
