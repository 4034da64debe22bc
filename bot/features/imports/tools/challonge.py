"""A Challonge tournament, as version 1 of its API gives it with participants and matches."""

import re
from contextlib import suppress
from typing import Any

from bot.errors import UserError
from bot.features.imports.sheets import MatchRow
from bot.features.imports.tools.collector import Collector, told_apart, two_sides
from bot.features.imports.tools.values import at, has, list_at, moment_in, not_understood, text_at
from bot.i18n import _
from bot.text.score import Score, parse_score

_NAME_KEYS = ("name", "username", "challonge_username", "display_name")
# Organisers enter -1 for a player who is disqualified: "0--1".
_NEGATIVE = re.compile(r"(?:^|[,-])\s*-\d")


def wrote(pages: list[Any]) -> bool:
    return any(
        has(at(page, "tournament"), "tournament_type")
        or any(has(match, "player1_id", "winner_id", "state") for match in _matches(page))
        for page in pages
    )


def read(pages: list[Any], collector: Collector) -> None:
    # Matches and participants that were downloaded apart are lists of their own.
    names = _names([page for page in pages if has(page, "participant")])
    for page in pages:
        names |= _names(list_at(_tournament(page), "participants"))
    matches = collector.numbered((match for page in pages for match in _matches(page)), lambda m: text_at(m, "id"))
    if not names or not matches:
        raise UserError(
            _(
                "This Challonge file lacks its participants or its matches. Download it with {options}.",
                options="include_participants=1&include_matches=1",
            )
        )

    def read_match(line: int, match: Any) -> MatchRow | None:
        ids, winner = [text_at(match, "player1_id"), text_at(match, "player2_id")], text_at(match, "winner_id")
        forfeited = at(match, "forfeited") is True or _NEGATIVE.search(text_at(match, "scores_csv"))
        if text_at(match, "state") in ("open", "pending") or forfeited or not all(ids):
            return None
        if text_at(match, "state") != "complete":
            raise not_understood(match, "state")
        for key, participant in zip(("player1_id", "player2_id"), ids, strict=True):
            if participant not in names:
                raise not_understood(match, key)
        if any(names[participant].lower() == "bye" for participant in ids):
            return None
        score = _score(match)
        is_draw = winner in ("", "tie") and (score is None or score.allows(0))
        if not is_draw and winner not in ids:
            raise not_understood(match, "winner_id")
        first, second = ([collector.player(names[participant])] for participant in ids)
        played = moment_in(match, "completed_at", "updated_at", "started_at")
        return two_sides(line, played, first, second, (winner == ids[0]) - (winner == ids[1]), score)

    collector.each(matches, read_match)


def _tournament(page: object) -> object:
    return at(page, "tournament") or page


def _matches(page: object) -> list[Any]:
    entries = [page] if has(at(page, "match"), "player1_id") else list_at(_tournament(page), "matches")
    return [at(entry, "match") or entry for entry in entries]


def _names(entries: list[Any]) -> dict[str, str]:
    participants = {text_at(each, "id"): each for each in (at(entry, "participant") or entry for entry in entries)}
    names = told_apart(
        {id_: next(filter(None, (text_at(each, key) for key in _NAME_KEYS)), "") for id_, each in participants.items()}
    )
    # In a group stage, a participant plays under another id.
    in_groups = {
        str(other): names[id_] for id_, each in participants.items() for other in list_at(each, "group_player_ids")
    }
    return in_groups | names


def _score(match: object) -> Score | None:
    with suppress(UserError):
        return parse_score(text_at(match, "scores_csv").replace(",", " "))
    return None
