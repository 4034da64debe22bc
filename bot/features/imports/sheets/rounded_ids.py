"""Discord ids that a spreadsheet has cut to 15 digits and filled up with zeros. They would be other people's."""

from bot.features.imports.sheets.model import Entrant, Problem, Sheet
from bot.i18n import _

KEPT_DIGITS = 15


def reject_rounded_ids(sheet: Sheet) -> None:
    """A true id ends in zeros now and then, so it takes two, and a tenth of the file's ids."""
    players = {player for side in {side for match in sheet.matches for side in match.sides} for player in side.players}
    players.update(finish.player for event in sheet.events for finish in event.finishes)
    players.update(row.player for row in sheet.ratings)
    players.update(row.player for row in sheet.standings)
    ids = {player.discord_id for player in players if player.discord_id}
    rounded = {each for each in ids if str(each)[KEPT_DIGITS:].startswith("00") and not int(str(each)[KEPT_DIGITS:])}
    if len(rounded) < max(2, len(ids) / 10):
        return

    def is_sound(line: int, *players: Entrant) -> bool:
        spoilt = next((player.discord_id for player in players if player.discord_id in rounded), None)
        if spoilt:
            text = _(
                "“{text}” is a Discord id that the spreadsheet has rounded. Format the column as text.",
                text=str(spoilt),
            )
            sheet.problems.append(Problem(line, text))
        return not spoilt

    sheet.matches = [row for row in sheet.matches if is_sound(row.line, *(p for s in row.sides for p in s.players))]
    sheet.events = [row for row in sheet.events if all(is_sound(each.line, each.player) for each in row.finishes)]
    sheet.ratings = [row for row in sheet.ratings if is_sound(row.line, row.player)]
    sheet.standings = [row for row in sheet.standings if is_sound(row.line, row.player)]
    sheet.problems.sort(key=lambda problem: problem.line)
