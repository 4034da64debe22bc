"""What the web process holds open."""

from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field, replace

from bot.core.context import Core
from bot.core.rates import Buckets
from bot.drawing.renderer import Renderer
from bot.i18n import LANGUAGES, Translator, _, _p
from bot.text.names import name_key
from storage.web.public import Placeholders, PublicDatabase

# Each write holds the one writer, which the bot needs too.
WRITE_BURST, WRITES_PER_SECOND = 120, 2


@dataclass(frozen=True)
class Backend:
    private: Core
    """Only for checking a key and for what a key writes. Nothing that it reads goes into an answer."""
    public: Mapping[str, Core]
    """By the language of its placeholders."""
    renderer: Renderer
    public_url: str | None
    """With no slash at its end."""
    writers: Buckets = field(default_factory=lambda: Buckets(WRITE_BURST, WRITES_PER_SECOND))
    """By server."""


@asynccontextmanager
async def open_backend(core: Core, renderer: Renderer, public_url: str | None) -> AsyncIterator[Backend]:
    async with AsyncExitStack() as opened:
        public = {}
        for language in LANGUAGES:
            database = PublicDatabase(core.db.path, _placeholders(Translator(language)))
            public[language] = replace(core, db=await opened.enter_async_context(database), backups=None)
        yield Backend(core, public, renderer, public_url)


def _placeholders(say: Translator) -> Placeholders:
    unnamed = say(_p("before the number of an unnamed member", "Player"))
    return Placeholders(f"{unnamed} ", f"{name_key(unnamed)} ", say(_("Hidden player")))
