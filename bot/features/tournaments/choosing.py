"""Which tournament a command means, and which of its entrants."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from bot.core.competitions import NAMES_IN_AN_ERROR
from bot.core.context import Actor, Core
from bot.errors import UserError
from bot.features.tournaments import state as states
from bot.features.tournaments import views
from bot.features.tournaments.state import State
from bot.i18n import _
from bot.text.names import name_key
from bot.text.roster import Purpose, Typed, read_player, read_roster
from storage.tournaments import LIVE, Entrant, Status, Tournament


async def pick(
    core: Core, actor: Actor, name: str | None, *wanted: Status, suits: Callable[[State], int] = lambda _state: 0
) -> State:
    """The one named; or else the only one that has a `wanted` status, `suits` the command best, and is in this channel.

    With no status wanted it is only to be looked at, so where several fit this takes the newest, a live one first.
    """
    async with core.db.read() as db:
        everything = await views.live_first(db, actor.guild_id)
        if name is not None:
            named = _named(everything, name)
            states.check_status(named, *wanted)
            return await states.of(db, named)
        if not everything:
            raise UserError(
                _("There is no tournament here yet. A moderator starts one with `/tournament-admin create`.")
            )
        fitting = [each for each in everything if each.status in (wanted or LIVE)]
        if not fitting:
            states.check_status(everything[0], *wanted)
            fitting = [next((each for each in everything if each.status is Status.FINISHED), everything[0])]
        found = [await states.of(db, each) for each in fitting]
    fits = [*map(suits, found)]
    found = [each for each, fit in zip(found, fits, strict=True) if fit == max(fits)]
    found = [each for each in found if each.tournament.channel_id == actor.channel_id] or found
    if len(found) > 1 and wanted:
        known = [each.tournament.name for each in found[:NAMES_IN_AN_ERROR]]
        raise UserError(_("Which tournament? It could be {known}: name one in the `tournament` option.", known=known))
    return found[0]


def _named(among: Sequence[Tournament], name: str) -> Tournament:
    """A name can be used again once its tournament is over."""
    if found := next((each for each in among if name_key(each.name) == name_key(name)), None):
        return found
    raise UserError(_("There is no tournament called “{name}”. `/tournament list` shows them all.", name=name[:100]))


async def suggest(core: Core, guild_id: int, typed: str) -> list[str]:
    names = dict.fromkeys(each.name for each in await views.live_first(core.db.quick, guild_id))
    return [name for name in names if name_key(typed) in name_key(name)]


def entrants_called(state: State, text: str) -> list[Entrant]:
    """By a team's name, or by mentions or names of any of its players."""
    key = name_key(text)
    if found := [each for each in state.entrants if key in (name_key(each.name), name_key(each.name[:100]))]:
        return found
    if state.options.team_size > 1:
        with suppress(UserError):
            typed = _typed_in(state, text)
            if typed and (found := [e for e in state.entrants if all(_has(e, who) for who in typed)]):
                return found
    who = read_player(text)
    return [each for each in state.entrants if _has(each, who)]


def _has(entrant: Entrant, who: Typed) -> bool:
    if isinstance(who, int):
        return entrant.member(who) is not None
    return any(name_key(who) in (name_key(each.name), name_key(each.label)) for each in entrant.players)


def _typed_in(state: State, text: str) -> list[Typed]:
    known = {name_key(name) for each in state.entrants for name in (each.name, *(p.label for p in each.players))}
    return [entry.who for entry in read_roster(text, Purpose.GROUP, known, {})]


def entrants_listed(state: State, text: str) -> list[Entrant]:
    """In the order of a list of mentions and names."""
    return [entrant_called(state, f"<@{who}>" if isinstance(who, int) else who) for who in _typed_in(state, text)]


def entrant_called(state: State, text: str) -> Entrant:
    found = entrants_called(state, text)
    found = [each for each in found if each.turn] or found
    if len(found) == 1:
        return found[0]
    if found:
        names = [each.name for each in found[:NAMES_IN_AN_ERROR]]
        raise UserError(_("Several players here have that name: {names}. Choose one.", names=names))
    if isinstance(read_player(text), int):
        raise UserError(_("That member is not in {tournament}.", tournament=state.tournament.name))
    raise UserError(_("{name} is not in {tournament}.", name=text[:100], tournament=state.tournament.name))
