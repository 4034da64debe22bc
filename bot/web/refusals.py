"""How an error is answered: as JSON under the API, and elsewhere as a page."""

import logging
from urllib.parse import quote

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, RedirectResponse
from starlette.exceptions import HTTPException

from bot.drawing.renderer import RendererBusyError
from bot.errors import UserError
from bot.i18n import DEFAULT_LANGUAGE, Text, Translator, _, raw
from bot.web import pages
from bot.web.limits import MAX_BODY_BYTES, too_many
from bot.web.visits import asked_language
from storage.engine.errors import StorageError

EXPECTED = (HTTPException, RequestValidationError, UserError, StorageError)

_CAUSES = {
    400: raw("The body cannot be read as JSON."),
    401: raw("This needs a valid key, sent as `Authorization: Bearer KEY`."),
    403: raw("That key belongs to another server."),
    404: _("There is no such page."),
    405: _("That address does not take this kind of request."),
    408: _("The request took too long to arrive."),
    413: _("A request can be at most {limit:,} bytes long.", limit=MAX_BODY_BYTES),
    429: _("There are too many requests right now. Try again in a few seconds."),
    500: _("Something went wrong on our side. Try again later."),
}

_UNKNOWN_TO_THE_API = raw("Not found: the route, the server, or an id, season or cursor is unknown or not public.")

log = logging.getLogger(__name__)


def refuse(request: Request, error: Exception) -> Response:
    path, query = request.scope["path"], request.url.query
    is_api = path.startswith("/api/")
    refusal = _as_refusal(error, is_api=is_api)
    if refusal.status_code == 404 and path.startswith("/s/") and path.endswith("/"):
        # People type addresses with a slash at the end. The server is not looked up, so this tells nothing.
        return RedirectResponse(quote(path.rstrip("/")) + (f"?{query}" if query else ""))
    status, say = refusal.status_code, Translator(asked_language(request) or DEFAULT_LANGUAGE)
    detail: object = _UNKNOWN_TO_THE_API if is_api and status == 404 else refusal.detail
    text = detail if isinstance(detail, Text) else _CAUSES.get(status, _CAUSES[500])
    response = JSONResponse({"error": say(text)}, status) if is_api else pages.error_page(request, say, status, text)
    response.headers.update(refusal.headers or {})
    return response


def with_cause(status: int, cause: Text) -> HTTPException:
    return HTTPException(status, cause)  # type: ignore[arg-type]


def _as_refusal(error: Exception, *, is_api: bool) -> HTTPException:
    match error:
        case HTTPException():
            return error
        case RendererBusyError():
            return too_many(2)
        case RequestValidationError() if error.errors()[0]["type"] == "json_invalid":
            return HTTPException(400)
        case RequestValidationError() if isinstance(error.body, bytes):
            return with_cause(400, raw("Send the body as JSON, with `Content-Type: application/json`."))
        case RequestValidationError() if is_api and (problem := error.errors()[0])["loc"][0] != "path":
            where = ".".join(map(str, problem["loc"])).encode(errors="replace").decode()[:200]
            return with_cause(422, raw("{where}: {problem}.", where=where, problem=problem["msg"]))
        case RequestValidationError() | UserError():
            # A use case's words could tell what is hidden from what is missing.
            return HTTPException(404)
        case StorageError():
            log.error("%s", error)
            return HTTPException(503, headers={"Retry-After": "30"})
    return HTTPException(500)
