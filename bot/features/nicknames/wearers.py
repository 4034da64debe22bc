"""Who has asked for a rating in their nickname, and how what they should have differs from what they were given."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.core import changes, people
from bot.core.context import Core, Person
from bot.errors import UserError
from bot.features import privacy
from bot.features.ladders import drift, standings
from bot.features.nicknames import templates
from bot.i18n import Translator, _
from bot.scoring.ratings.decay import DAY
from bot.scoring.ratings.standing import whole
from bot.scoring.ratings.table import is_idle
from bot.text.names import clean_name, first_visible
from bot.text.nicknames import Nickname, is_written, without_figures
from storage import nicknames, players, ratings
from storage.engine.database import Reader
from storage.nicknames import State, Template, Wearer
from storage.players import Player

# An interaction, or a question that is still open, can carry a nickname that has since been replaced.
REMEMBERED = 5
# With no member list, the only way to learn that someone is back, or within reach, is to try again.
RETRY_SECONDS = DAY
NO_RANK = "–"


@dataclass(frozen=True, slots=True)
class Job:
    """A member, and the nickname that they should have."""

    wearer: Wearer
    player: Player
    wanted: Nickname | None
    """None to give them their own back."""

    @property
    def written(self) -> list[Nickname]:
        return [Nickname(*each) for each in self.wearer.written]

    @property
    def is_done(self) -> bool:
        if self.wanted is None:
            return self.wearer.state is State.OFF
        return self.wearer.state is State.ON and self.written[-1:] == [self.wanted]


class Survey(NamedTuple):
    jobs: list[Job]
    again_at: int | None


async def choose(core: Core, guild_id: int, member: Person, wanted: bool) -> Player | None:
    """Returns their player, unless they had nothing to stop."""
    async with core.db.write() as db:
        player = await people.find(db, guild_id, member)
        if wanted:
            player = await people.enrol(db, guild_id, member)
            if player.hidden:
                raise UserError(_("You are hidden. To show your rating, first use `/privacy hide hidden:False`."))
        elif player is None or await nicknames.get(db, player.id) is None:
            return None
        await nicknames.set_wanted(db, player.id, wanted)
        await privacy.note_nickname(db, core.now(), guild_id, member, wanted)
        await changes.NICKNAMES.add(db, guild_id, 0)
    await privacy.keep_list(core)
    return player


async def is_offered(core: Core, guild_id: int) -> bool:
    return await nicknames.is_offered(core.db.quick, guild_id)


async def check_offered(core: Core, guild_id: int) -> None:
    if not await is_offered(core, guild_id):
        raise UserError(
            _("This server does not put ratings in nicknames. A moderator can turn that on in `/ladder settings`.")
        )


async def survey(core: Core, guild_id: int, language: str) -> Survey:
    """What is to be done now."""
    (jobs, drifts_at), now = await _jobs(core, guild_id, language), core.now()
    jobs = [job for job in jobs if not job.is_done]
    retries = [at for job in jobs if (at := job.wearer.retry_at) and at > now]
    return Survey([job for job in jobs if (job.wearer.retry_at or 0) <= now], drift.next_look(now, drifts_at, *retries))


async def job_of(core: Core, guild_id: int, language: str, player: Player) -> Job | None:
    """Even one that seems done, since they may have changed their nickname unseen."""
    jobs = (await _jobs(core, guild_id, language)).jobs
    return next((job for job in jobs if job.player.id == player.id and (job.wanted or not job.is_done)), None)


async def _jobs(core: Core, guild_id: int, language: str) -> Survey:
    async with core.db.read() as db:
        everyone, now = await nicknames.of_guild(db, guild_id), core.now()
        known = await players.by_ids(db, guild_id, (each.player_id for each in everyone))
        asking = {each.player_id: known[each.player_id] for each in everyone if each.wanted}
        wanted, drifts_at = await _wanted(db, guild_id, asking, now, Translator(language))
    return Survey([Job(each, known[each.player_id], wanted.get(each.player_id)) for each in everyone], drifts_at)


def own_nickname(nickname: str | None, own: str | None, written: Sequence[Nickname]) -> str | None:
    """What a member would be called without the bot, given their present nickname and the one that it replaced."""
    if is_written(nickname, written):
        return own
    return without_figures(nickname, written) if nickname else None


async def begin(core: Core, guild_id: int, job: Job, nickname: str | None, account_name: str) -> Job | None:
    """Store what is about to be asked of Discord, given the member as just fetched. None if it is no longer wanted."""
    wearer = job.wearer
    own = nickname if wearer.state is State.OFF else own_nickname(nickname, wearer.own, job.written)
    name = clean_name(first_visible(own, account_name))
    wanted = job.wanted and job.wanted._replace(name=name)
    written = [*(each for each in job.written if each != wanted), *filter(None, [wanted])][-REMEMBERED:]
    wearer = replace(wearer, state=State.UNSURE, own=own, written=written, retry_at=None)
    async with core.db.write() as db:
        if not await nicknames.save(db, wearer):
            return None
    await people.keep_name(core, guild_id, Person(name, job.player.discord_id))
    return Job(wearer, job.player, wanted)


async def finish(core: Core, job: Job) -> None:
    await _save(core, replace(job.wearer, state=State.ON if job.wanted else State.OFF))


async def put_off(core: Core, job: Job, *, has_left: bool = False) -> None:
    """Someone who leaves a server loses their nickname there."""
    state = State.OFF if has_left else job.wearer.state
    await _save(core, replace(job.wearer, state=state, retry_at=core.now() + RETRY_SECONDS))


async def template_of(core: Core, guild_id: int) -> Template | None:
    return await nicknames.template(core.db.quick, guild_id)


async def set_blocked(core: Core, guild_id: int, blocked: bool) -> None:
    async with core.db.write() as db:
        await nicknames.set_blocked(db, guild_id, blocked)


async def review(core: Core, guild_id: int) -> None:
    """The bot's permissions, or the order of the roles, may have changed."""
    if await template_of(core, guild_id):
        async with core.db.write() as db:
            await nicknames.forget_retries(db, guild_id)
            await changes.NICKNAMES.add(db, guild_id, 0)


async def _save(core: Core, wearer: Wearer) -> None:
    async with core.db.write() as db:
        await nicknames.save(db, wearer)


async def _wanted(
    db: Reader, guild_id: int, asking: dict[int, Player], now: int, say: Translator
) -> tuple[dict[int, Nickname], int | None]:
    """By player id, and when time alone can next change one."""
    if not asking or not (used := await templates.in_use(db, guild_id)) or used[0].archived:
        return {}, None
    ladder, template = used
    table = await standings.table(db, ladder, now)
    rules = table.rules
    playing = {player.id for player in asking.values() if not player.banned} - table.retired
    shown = table.among(playing)
    wanted = {}
    for each in shown:
        rank, name = rules.rank_of(rating := whole(each.rating)), asking[each.player].name
        wanted[each.player] = Nickname.make(template, name, rating, say(rank.label) if rank else NO_RANK)
    if not (rules.decay and shown):
        return wanted, None
    summaries = await ratings.summaries_of(db, ladder.id, table.before, wanted)
    idle = {player for player, _earned, last, *_rest in summaries if is_idle(last, now, rules)}
    active = [each for each in shown if each.player not in idle]
    drifts_at = await drift.next_change(table, lambda _player, rating: whole(rating), active)
    # Those who have dropped off the board may still be decaying.
    return wanted, drift.next_look(now, drifts_at, now + DAY if idle else None)
