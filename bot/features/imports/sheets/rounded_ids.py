"""Discord ids that a program has kept as floating-point numbers, so that they now belong to nobody."""

from decimal import Decimal

from bot.features.imports.sheets.model import Entrant, Problem, Sheet
from bot.i18n import _

KEPT_DIGITS = 15


def reject_rounded_ids(sheet: Sheet) -> None:
    players = {player for side in {side for match in sheet.matches for side in match.sides} for player in side.players}
    players.update(finish.player for event in sheet.events for finish in event.finishes)
    players.update(row.player for row in sheet.ratings)
    players.update(row.player for row in sheet.standings)
    ids = {player.discord_id for player in players if player.discord_id}
    if not (rounded := _rounded(ids)):
        return

    def is_sound(line: int, *players: Entrant) -> bool:
        spoilt = next((player.discord_id for player in players if player.discord_id in rounded), None)
        if spoilt:
            text = _(
                "The last digits of the Discord id {text} have been rounded off. "
                "Use the file as it was downloaded, or keep ids as text.",
                text=str(spoilt),
            )
            sheet.problems.append(Problem(line, text))
        return not spoilt

    sheet.matches = [row for row in sheet.matches if is_sound(row.line, *(p for s in row.sides for p in s.players))]
    sheet.events = [row for row in sheet.events if all(is_sound(each.line, each.player) for each in row.finishes)]
    sheet.ratings = [row for row in sheet.ratings if is_sound(row.line, row.player)]
    sheet.standings = [row for row in sheet.standings if is_sound(row.line, row.player)]
    sheet.problems.sort(key=lambda problem: problem.line)


def _rounded(ids: set[int]) -> set[int]:
    """A true id looks rounded now and then, so one alone proves nothing."""
    # JavaScript and jq write the nearest number that a double holds.
    if len(ids) >= 4 and all(each > 1 << 56 and Decimal(repr(float(each))) == each for each in ids):
        return ids
    # A spreadsheet fills up with zeros.
    padded = {each for each in ids if len(tail := str(each)[KEPT_DIGITS:]) > 1 and not int(tail)}
    return padded if len(padded) >= max(2, len(ids) / 10) else set()
