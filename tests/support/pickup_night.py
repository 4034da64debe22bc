"""The real bot on a simulated server, and everything that its members can do about pick-up games.

Each action takes a `Random`, and mostly does something sensible with it, so that a random night gets somewhere.
"""

from contextlib import suppress
from dataclasses import replace

from bot.core.context import Actor
from bot.core.people import person_of
from bot.errors import UserError
from bot.features.games import LIVE, Answer, Phase, places
from bot.features.matches import confirmation, reports, result
from bot.features.privacy import deleting, hiding
from bot.features.queue import (
    answers,
    configuring,
    draft_turns,
    draft_views,
    moderating,
    parties,
    substitutes,
    together,
    waiting,
)
from bot.features.queue.draft_views import Step
from bot.features.referee import players
from storage import games, matches
from storage.queue import drafts, queues, subs
from tests.support import rooms
from tests.support.picks import with_lists
from tests.support.queues import configure

MEMBERS = 12
FOR_ALL = {
    "place": ["voice", "voice", "thread", "channel"],
    "maps": ["vote", "random", "none"],
    "largest_party": [2, 2, 1],
    "ready_minutes": [5, 0],
    "no_show_minutes": [10, 0],
}
FOR_TEAMS = {
    "teams": ["draft", "draft", "vote", "balanced", "random"],
    "captains": ["best", "volunteers", "volunteers", "volunteers", "closest", "random"],
    "maps": ["bans", "bans", "vote", "random", "none"],
    "confirmed_by": ["majority", "majority", "captains", "opponent"],
    "pick_order": ["snake", "alternate"],
}


class Night:
    async def open(self, club, random):
        self.club, self.guild_id = club, club.guild.id
        self.moderator = replace(club.operator, channel_id=club.channel.id)
        # It has a name that the bot is likely to use too.
        lounge = club.guild.create_voice_channel("🔵 Blue team · game 1")
        self.own_thread, self.actors = rooms.members_thread(club), {}
        self.own_channels = {club.channel.id, lounge.id, self.own_thread.id}
        for number in range(MEMBERS):
            member = club.member(f"P{number}")
            self.actors[member.id] = Actor(self.guild_id, club.person(member), channel_id=club.channel.id)
            if number % 3:
                await member.join_voice(lounge)
        for ladder in (("Main", "elo"), ("Chess", "autochess")):
            await with_lists(club, *ladder, maps="Dunes, Mine, Ridge")
        self.queues = [await configure(club, ladder="Main", team_size=size) for size in (2, 3)]
        self.queues.append(await configure(club, ladder="Chess", lobby_size=3))
        for queue in self.queues:
            await self.set_afresh(random, queue)

    @property
    def db(self):
        return self.club.core.db.quick

    async def attempt(self, use_case, *arguments, **options):
        """A refusal is an answer. Any other error is a fault."""
        with suppress(UserError):
            return await use_case(self.club.core, *arguments, **options)

    async def games(self, *phases):
        return [game for game in await games.select(self.db, "true") if not phases or game.phase in phases]

    def anyone(self, random):
        return random.choice([*self.actors.values()])

    def among(self, random, seats):
        """The members in these seats, in any order."""
        found = [self.actors[seat.player.discord_id] for seat in seats if seat.player.discord_id]
        return random.sample(found, len(found))

    async def free(self, random):
        busy = {seat.player.discord_id for game in await self.games(*LIVE) for seat in game.seats if not seat.place}
        found = [actor for actor in self.actors.values() if actor.discord_id not in busy]
        return random.sample(found, len(found)) or [self.anyone(random)]

    def choices(self, queue):
        positions = [(), (), ("Tank", *["Damage"] * (queue.size - 1))]
        return FOR_ALL if queue.ladder.name == "Chess" else FOR_ALL | FOR_TEAMS | {"positions": positions}

    async def set(self, queue, values):
        await configuring.change(self.club.core, self.moderator, queue.id, values)

    async def set_afresh(self, random, queue):
        await self.set(queue, {name: random.choice(values) for name, values in self.choices(queue).items()})

    async def join(self, random):
        queue = random.choice(self.queues)
        if random.random() < 0.6:
            await self.set_afresh(random, queue)
        for actor in [*(await self.free(random))[: random.choice([1, 2, 6, 6])], self.anyone(random)]:
            await self.attempt(waiting.join, actor, actor.person, queue.id)

    async def leave(self, random):
        actor = self.anyone(random)
        await self.attempt(random.choice([waiting.leave, parties.leave]), actor, actor.person)

    async def form_party(self, random):
        host, guest = self.anyone(random), self.anyone(random)
        if invitation := await self.attempt(parties.invite, host, host.person, guest.person):
            await self.attempt(parties.accept, guest, invitation.id)

    async def wish(self, random):
        actor, queue = self.anyone(random), random.choice(self.queues)
        await self.attempt(together.wish, actor, actor.person, queue.id, [random.choice(["Tank", "Damage"])])

    async def play_on(self, random):
        """Every game gets a little further."""
        for game in await self.games(Phase.CHECKING):
            for actor in self.among(random, game.seats)[random.random() < 0.1 :]:
                answer = Answer.OUT if random.random() < 0.02 else Answer.READY
                await self.attempt(answers.answer_check, actor, game.id, answer)
        for _turn in range(random.randint(1, 3)):
            for game in await self.games(Phase.DRAFTING):
                await (self.club.advance(seconds=61) if random.random() < 0.25 else self._take_turn(random, game))
        if random.random() < 0.3:
            await self.vote_in_game(random, calls_off=0)

    async def _take_turn(self, random, game):
        """Everyone tries, whether or not it is their turn, and however late they are."""
        view = await draft_views.show(self.club.core, game)
        for actor in self.among(random, game.seats)[random.random() < 0.2 :]:
            use_case, *choice = {
                Step.VOLUNTEERS: [draft_turns.volunteer],
                Step.PICKS: [draft_turns.pick, random.choice(random.choice(view.pool or view.teams)).seat],
                Step.BANS: [draft_turns.ban, random.randrange(3)],
            }.get(view.step, [draft_turns.vote, random.randrange(3)])
            await self.attempt(use_case, actor, game.id, view.revision, *choice)

    async def vote_in_game(self, random, calls_off=0.3):
        for game in await self.games(Phase.DRAFTING, Phase.PLAYING):
            revision = (await drafts.of_game(self.db, game)).revision
            vote, *seen = [answers.call_off] if random.random() < calls_off else [draft_turns.reshuffle, revision]
            for actor in self.among(random, game.seats)[random.randrange(3) :]:
                await self.attempt(vote, actor, game.id, *seen)

    async def substitute(self, random):
        for game in (await self.games(Phase.DRAFTING, Phase.PLAYING))[-1:]:
            for asker in self.among(random, game.seats)[:1]:
                leaver = random.choice([asker, *self.among(random, game.seats)[:1]])
                await self.attempt(substitutes.ask, asker, leaver.person, lambda _channel: True)
        for request in await subs.still_open(self.db, self.guild_id):
            game = await games.get(self.db, self.guild_id, request.game_id)
            for actor in (self.anyone(random), (await self.free(random))[0]):
                await self.attempt(substitutes.volunteer, actor, actor.person, request.id, accepts_exposure=True)
            for actor in self.among(random, game.seats)[: random.randrange(4)]:
                await self.attempt(random.choice([substitutes.allow] * 5 + [substitutes.refuse]), actor, request.id)

    async def report(self, random):
        """Two press a result, even of a game that is over. In a lobby someone may only go out, or come back."""
        for game in await self.games(Phase.PLAYING) or (await self.games(Phase.REPORTED))[-1:]:
            is_lobby, everyone = game.ladder.name == "Chess", [[person_of(seat.player)] for seat in game.seats]
            for actor in self.among(random, game.seats)[:2]:
                if is_lobby and random.random() < 0.6:
                    await self.attempt(places.go_out, actor, game.id)
                    await self.attempt(places.take_back, actor, game.id, random.choice(game.player_ids))
                    continue
                teams = ([*map(person_of, team)] for team in game.teams)
                stated = result.lobby(everyone) if is_lobby else result.two_sides(*teams, random.choice([1, -1]))
                report = reports.Report(stated, game.ladder.name, is_another_game=True, game_id=game.id)
                made = await self.attempt(reports.submit, replace(actor, channel_id=game.channel_id), report)
                if made and random.random() < 0.3:
                    await self.attempt(confirmation.withdraw, actor, made.match.number)

    async def answer_reports(self, random):
        for number in await self.db.column("SELECT number FROM matches WHERE status IN ('pending', 'expired')"):
            match = await matches.by_number(self.db, self.guild_id, number)
            answer = random.choice([confirmation.confirm] * 3 + [confirmation.withdraw])
            for actor in self.among(random, match.participants)[random.randrange(3) :]:
                await self.attempt(answer, actor, number)

    async def moderate(self, random):
        queue, person, now = random.choice(self.queues), self.anyone(random).person, self.club.core.now()
        in_line = [entry.player.id for entry in await queues.waiting(self.db, queue.id)]
        use_case, *arguments = random.choice(
            [
                (moderating.add, person, queue.id),
                (moderating.remove, person),
                (moderating.clear, queue.id, in_line),
                (moderating.start, queue.id),
                (moderating.substitute, person, (await self.free(random))[0].person),
                (moderating.pause, queue.id, random.random() < 0.3),
                (moderating.time_out, person, now + 1800, None),
                (moderating.pardon, person, None),
                (players.set_banned, person, random.random() < 0.7),
                *((answers.call_off, game.id) for game in (await self.games(*LIVE))[:1]),
            ]
        )
        await self.attempt(use_case, self.moderator, *arguments)

    async def change_settings(self, random):
        queue = random.choice(self.queues)
        await self.set(
            queue, {name: random.choice(of) for name, of in random.sample([*self.choices(queue).items()], 3)}
        )

    async def wait(self, random):
        await self.club.advance(minutes=random.choice([1, 1, 1, 2, 5, 11, 61, 241]))

    async def upset(self, random):
        actor, roll = self.anyone(random), random.randrange(5)
        made = sorted(self.club.env.backend.channels.keys() - self.own_channels)
        if roll == 0:
            await self.club.restart(minutes=random.choice([0, 2, 70]))
        elif roll == 1:
            await self.attempt(deleting.delete_member, actor, [], "en", everywhere=False)
        elif roll == 2:
            await self.attempt(hiding.set_hidden, self.guild_id, actor.person, True)
        elif made:
            self.club.env.backend.delete_channel(random.choice(made[-3:]))
