"""A match's picks: its map and its players' characters, from its ladder's lists. They move no rating."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bot.core import audit, ledger, people
from bot.core.cards import CARD, RESULT
from bot.core.context import Actor, Core, Person
from bot.errors import UserError
from bot.features.ladders import ladders
from bot.features.matches import confirmation, views
from bot.features.matches.views import MatchView
from bot.i18n import Text, _, _p, join, lines, raw
from bot.scoring import name_lists
from bot.scoring.ratings.rules import Rules
from bot.scoring.ratings.system import Format
from storage import picks as stored
from storage import result_posts
from storage.engine.database import Writer
from storage.ladders import Ladder
from storage.matches import Participant, Status
from storage.picks import Kind as Kind
from storage.players import Player

NAMES_OFFERED = 8


def _describe(details: audit.Details) -> Text:
    def change(subject: Text | str, names: Sequence[str | None]) -> Text:
        return raw("{subject}: {was} → {now}", subject=subject, was=names[0] or "–", now=names[1] or "–")

    changed = [change(_p("of a match", "Map"), details["map"])] if details["map"] else []
    changed += map(change, details["people"], details["characters"])
    return lines(_("Map or characters changed"), join(", ", changed))


CHANGED = audit.action("match.picks", _describe)


@dataclass(frozen=True, slots=True)
class Picks:
    """As they were typed. What is None or left out stays as it is, and an empty text clears it."""

    map: str | None = None
    characters: Mapping[Person, str | None] = field(default_factory=dict)

    def listed(self, ladder: Ladder, rules: Rules) -> "Picks":
        """In the spelling of the ladder's lists. Anything else is refused."""
        return Picks(
            self.map and _listed(self.map, Kind.MAP, rules.maps, ladder),
            {
                person: typed and _listed(typed, Kind.CHARACTER, rules.characters, ladder)
                for person, typed in self.characters.items()
                if typed is not None
            },
        )

    async def store(self, db: Writer, guild_id: int, match_id: int) -> None:
        """Of picks that are `listed`, for people who are in the match."""
        if self.map is not None:
            await stored.set_maps(db, [(self.map or None, match_id)])
        for person, name in self.characters.items():
            if player := await people.find(db, guild_id, person):
                await stored.set_characters(db, [(name or None, match_id, player.id)])


def open_to(actor: Actor, view: MatchView, now: int) -> list[Participant]:
    """The seats whose characters they may set, their own first. Raises if they may set nothing, not even the map.

    Another's character is theirs to fill in, and to change until that player has reported or confirmed the match.
    """
    match, own = view.match, view.seat_of(actor.discord_id)
    seats = sorted(match.participants, key=lambda seat: seat != own)
    if actor.is_moderator:
        return seats
    if own is None:
        raise UserError(_("Only its players, or a moderator, can set a match's map and characters."))
    if own.player.banned:
        raise UserError(_("A moderator has barred you from reporting matches here."))
    if not (view.is_open or view.is_lapsed or match.status is Status.CONFIRMED):
        raise confirmation.TooLateError(view)
    if not view.is_unsettled and now > match.reported_at + views.LATE_SECONDS:
        raise UserError(_("This match was reported over a week ago, so only a moderator can change that now."))
    return [seat for seat in seats if seat == own or not (seat.character and seat.confirmed)]


async def change(core: Core, actor: Actor, number: int, typed: Picks) -> MatchView:
    async with core.db.write() as db:
        now = core.now()
        view = await confirmation.take_up(db, actor.guild_id, number, now)
        match = view.match
        seats = {seat.player.id: seat for seat in open_to(actor, view, now)}
        picks, changed = typed.listed(view.ladder, view.present), {}
        for person, name in picks.characters.items():
            player = await people.find(db, actor.guild_id, person)
            if player is None or player.id not in seats:
                raise UserError(_("The character of {name} is no longer yours to set.", name=person.name))
            if (was := seats[player.id].character) != (name or None):
                changed[player.id] = was, name
        maps = None if picks.map is None or match.map == (picks.map or None) else (match.map, picks.map)
        if not (maps or changed):
            return view
        await picks.store(db, actor.guild_id, match.id)
        await CHANGED.record(
            db, actor, now, match_id=match.id, map=maps, people=[*changed], characters=[*changed.values()]
        )
        await CARD.add(db, actor.guild_id, number)
        await RESULT.add_all(db, actor.guild_id, await result_posts.numbers_among(db, [view.match.id]))
        return await views.load(db, actor.guild_id, number, now)


async def usual_first(core: Core, ladder: Ladder, player: Player | None, viewer: Actor) -> list[str]:
    """The ladder's characters. What a hidden player usually plays is for them alone."""
    listed = (await ledger.rulebook(core.db.quick, ladder)).current.characters
    if not (listed and player and people.is_viewable(player, viewer)):
        return [*listed]
    usual = await stored.usual_characters(core.db.quick, ladder.id, player.id)
    return [*dict.fromkeys([*(name for name in usual if name in listed), *listed])]


async def suggest(
    core: Core, actor: Actor, kind: Kind, typed: str, ladder: str | None, shape: Format, member_id: int | None = None
) -> list[str]:
    """From the lists of the ladders that a report may go to. `member_id` is whose character it is."""
    player = await people.by_discord_id(core, actor.guild_id, member_id) if member_id else None
    likely = await ladders.candidates(core.db.quick, actor, ladder, shape)
    others = [] if ladder else [each for each in await ladders.of_guild(core, actor.guild_id) if not each.archived]
    names: list[str] = []
    for each in dict.fromkeys([*likely, *others]):
        # The other ladders serve only where the channel's has no list: a report of another size may go to one.
        if names and each not in likely:
            break
        rules = (await ledger.rulebook(core.db.quick, each)).current
        if rules.format is shape:
            names += rules.maps if kind is Kind.MAP else await usual_first(core, each, player, actor)
    return name_lists.like(typed, [*dict.fromkeys(names)])


def _listed(typed: str, kind: Kind, names: Sequence[str], ladder: Ladder) -> str:
    if not names:
        raise UserError(
            _("{ladder} has no list of maps. A moderator can add one in `/ladder settings`.", ladder=ladder.name)
            if kind is Kind.MAP
            else _(
                "{ladder} has no list of characters. A moderator can add one in `/ladder settings`.", ladder=ladder.name
            )
        )
    found = name_lists.meant(typed, names)
    if len(found) == 1:
        return found[0]
    typed = typed[:100]
    if found:
        raise UserError(_("“{name}” could be {names}. Type more of it.", name=typed, names=_some(found)))
    unknown = (
        _("{ladder} has no map called “{name}”.", ladder=ladder.name, name=typed)
        if kind is Kind.MAP
        else _("{ladder} has no character called “{name}”.", ladder=ladder.name, name=typed)
    )
    near = name_lists.nearest(typed, names)
    hint = _("The nearest: {names}.", names=_some(near)) if near else _("It has: {names}.", names=_some(names))
    raise UserError(join(" ", [unknown, hint]))


def _some(names: Sequence[str]) -> Text:
    return join(", ", [*names[:NAMES_OFFERED], "…" if len(names) > NAMES_OFFERED else None])
