"""The addresses that a page links to."""

from dataclasses import dataclass
from urllib.parse import urlencode

from fastapi import Request

from bot.i18n import LANGUAGES
from bot.web.visits import Visit, backend_of, not_found

# Any other parameter is not echoed.
PARAMETERS = (
    *("season", "ladder", "player", "section", "round", "sort", "q", "everyone"),
    *("before", "last", "events", "rows", "page"),
)


@dataclass(frozen=True, slots=True)
class Links:
    origin: str
    root: str
    path: str
    """Of this page, under the root."""
    query: dict[str, str]
    chosen_language: str | None
    """Links carry it, so that the site needs no cookie."""

    @classmethod
    def of(cls, request: Request, visit: Visit, path: str) -> "Links":
        asked = request.query_params
        ids = {name: value for name, value in request.path_params.items() if name != "address"}
        if not all(map(str.isdecimal, ids.values())):
            raise not_found()
        return cls(
            backend_of(request).public_url or str(request.base_url).rstrip("/"),
            f"/s/{visit.site.address}",
            path.format_map({name: int(value) for name, value in ids.items()}),
            {name: asked[name] for name in PARAMETERS if asked.get(name)},
            asked["lang"] if asked.get("lang") in LANGUAGES else None,
        )

    def to(self, path: str = "", /, **query: object) -> str:
        given = {name: value for name, value in {"lang": self.chosen_language, **query}.items() if value}
        return f"{self.root}{path}?{urlencode(given)}" if given else f"{self.root}{path}"

    def here(self, suffix: str = "", /, **changes: object) -> str:
        """This page with some parameters changed. None removes one."""
        return self.to(self.path + suffix, **{**self.query, **changes})
