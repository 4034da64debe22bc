"""One player's season: the race, what is dropped, what would improve the total, and bonuses."""

from bot.chat import Call, Card, Field, Reply, Upload
from bot.chat.wording import short
from bot.core.records import Player
from bot.errors import UserError
from bot.features.leagues import seasons, targets
from bot.features.leagues.pictures import building
from bot.features.leagues.pictures.cells import Cell
from bot.features.leagues.tables import SeasonTable
from bot.features.leagues.targets import Target
from bot.features.wheels.labels import bonus_reason
from bot.i18n import Text, Translator, _, _n, join, lines, raw
from bot.scoring.league.points import shown

BONUSES_SHOWN = 8
# A longer list of dropped results goes into a file. In any language, this still fits a field.
_MOST_DROPPED_TEXT = 750


async def player_reply(call: Call, table: SeasonTable, player: Player | None, *, own: bool) -> Reply:
    if (row := table.row_of(player.id if player else None)) is None:
        where = join(" · ", [table.league.name, seasons.label(table.season)])
        raise UserError(
            _("You have no results to show in {where}. Name someone in the `player` option.", where=where)
            if own
            else _("That player has no results to show in {where}.", where=where)
        )
    picture = await building.race(table, row)
    fields, uploads = [], []
    if dropped := [_dropped_line(cell) for cell in picture.results if cell.dropped]:
        listed = lines(*dropped)
        if len(Translator(call.server_language, markdown=True)(listed).encode("utf-16-le")) > 2 * _MOST_DROPPED_TEXT:
            uploads.append(Upload("dropped.txt", Translator(call.server_language)(listed).encode()))
            listed = _("The attached file lists them.")
        fields.append(Field(_("Dropped results: {count:,}", count=len(dropped)), listed))
    with call.core.workers.turn(call.actor.discord_id):
        if target := await targets.of(call.core, table, row):
            fields.append(Field(_("To improve"), _target_text(target)))
    bonuses = _bonuses(table, row.player)
    card = Card(_("Bonuses and penalties") if bonuses else None, bonuses, fields) if bonuses or fields else None
    return Reply(card=card, picture=picture, uploads=uploads)


def _dropped_line(cell: Cell) -> Text:
    result = (
        _("missed")
        if cell.place is None
        else raw("{points} ({place})", points=cell.figure, place=_("place {place}", place=cell.place))
    )
    return raw("{event}: {result}", event=join(" · ", [cell.name and short(cell.name), cell.when]), result=result)


def _target_text(target: Target) -> Text:
    if not target.points:
        return _("Any points at the next event add to the total.")
    score = _("Score more than **{points}** at the next event.", points=shown(target.points))
    if target.place is None:
        return lines(score, _("In a field of {size:,}, no place earns that without extras.", size=target.field))
    place = _("In a field of {size:,}, place {place} is enough.", size=target.field, place=target.place)
    return lines(score, place)


def _bonuses(table: SeasonTable, player_id: int) -> Text | None:
    bonuses = [bonus for bonus in table.bonuses if bonus.player_id == player_id]
    more = len(bonuses) - BONUSES_SHOWN
    listed = [
        raw("**{points}** {why}", points=shown(b.points, "+"), why=bonus_reason(b.reason))
        for b in bonuses[-BONUSES_SHOWN:]
    ]
    earlier = _n("…and {n:,} earlier one.", "…and {n:,} earlier ones.", more) if more > 0 else None
    return lines(*reversed(listed), earlier) if bonuses else None
