"""The API's one write."""

import time
from typing import Annotated

from fastapi import APIRouter, Depends, Header, HTTPException, Request, Response

from bot.errors import UserError
from bot.features.ladders import ladders
from bot.features.matches import views
from bot.features.web import recording
from bot.features.web.keys import Key
from bot.web.api import shapes
from bot.web.api.access import Asked, unauthorised
from bot.web.limits import too_many
from bot.web.refusals import with_cause
from bot.web.visits import backend_of

MAX_TOKEN_LENGTH = 255

Token = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        min_length=1,
        max_length=MAX_TOKEN_LENGTH,
        description="Your own id for this match. For 30 days, the same request counts once and gets the same match.",
    ),
]

_PROBLEMS = {
    400: "The body is not JSON.",
    403: "The key belongs to another server.",
    408: "The body took too long to arrive.",
    409: "The Idempotency-Key was used for another request, or `scheduled` is needed.",
    413: "The body is too long.",
}

router = APIRouter(responses=shapes.COMMON_PROBLEMS | shapes.problems(_PROBLEMS))


async def _own_key(request: Request, server: Asked) -> Key:
    if server.key is None or server.key.guild_id != server.id:
        raise HTTPException(403)
    if wait := backend_of(request).writers.spend(server.id, time.monotonic()):
        raise too_many(wait)
    return server.key


@router.post("/ladders/{ladder_id}/matches", status_code=201)
async def record_match(
    request: Request,
    response: Response,
    server: Asked,
    key: Annotated[Key, Depends(_own_key)],
    ladder_id: shapes.Id,
    match: shapes.NewMatch,
    token: Token = None,
) -> shapes.Match:
    """It counts at once, as a referee's record does."""
    ladder = await ladders.get(server.core, server.id, ladder_id)
    try:
        done = await recording.record(backend_of(request).private, key, ladder.id, match.sent(), token)
    except recording.RevokedError:
        raise unauthorised() from None
    except UserError as error:
        raise with_cause(409 if isinstance(error, recording.ConflictError) else 422, error.text) from None
    response.headers["Location"] = request.url_for("get_match", address="-", number=done.number).path
    if done.is_repeat:
        response.headers["Idempotent-Replayed"] = "true"
    return shapes.Match.of(await views.show(server.core, server.id, done.number))
