"""One drafted 5v5 from the waiting room to the tidied server, played only by reading cards and pressing them."""

import re

from tests.support import drafts, queues, rooms
from tests.support.picks import with_lists
from tests.support.upkeep import open_log

MAPS = ["Dunes", "Harbour", "Mine", "Orchard", "Quarry", "Ridge", "Temple"]
STAGES = ["join", "check_in", "draft", "ban_maps", "substitute", "report", "confirm"]


class Evening:
    """The ten are rated from Ant down to Jay. Kite waits with them, and plays only as a substitute."""

    async def prepare(self, club):
        """All that a moderator does, some day before."""
        self.club, self.gone, guild = club, set(), club.guild
        self.log, self.results = await open_log(club), guild.create_text_channel("results")
        self.category = guild.create_category("Games")
        self.waiting_room = guild.create_voice_channel("Waiting room", category=self.category)
        self.ten, self.kite = await drafts.rated(club, 10), club.member("Kite")
        self.everyone = {member.name: member for member in (*self.ten, self.kite)}
        await with_lists(club, maps=", ".join(MAPS))
        await queues.configure(
            club,
            team_size=5,
            teams="draft",
            maps="bans",
            place="voice",
            voice_category=self.category.id,
            waiting_room=self.waiting_room.id,
            confirmed_by="majority",
            results_channel=self.results.id,
        )
        self.panel = await club.run(club.mod, "queue show", team_size=5)
        for member in self.everyone.values():
            await member.join_voice(self.waiting_room)
        self.before = self.channel_ids
        return self

    @property
    def channel_ids(self):
        """But for threads."""
        return {each.id for each in self.club.guild.channels.values() if not each.is_thread}

    @property
    def warnings(self):
        return [post.text for post in self.club.posts(self.log)]

    def card(self, title):
        """The newest, in the queue's channel or a thread of it. None if there is none."""
        places = [self.club.channel, *rooms.threads(self.club)]
        # Without Embed Links a card is plain text.
        found = [
            post for place in places for post in self.club.posts(place) if re.search(rf"(?m)^\W*{title}", post.text)
        ]
        return max(found, key=lambda card: card.id, default=None)

    def whose_turn(self, card):
        return self.everyone[re.search(r"(\w+)'s turn", card.text)[1]]

    async def play(self, stages=STAGES, after=None):
        """`after` is awaited with the name of each stage that is over."""
        for stage in stages:
            await getattr(self, stage)()
            await rooms.settle(self.club)
            if after:
                await after(stage)
                await rooms.settle(self.club)

    async def join(self):
        for member in self.ten:
            await self.club.click(member, self.panel, "Join")

    async def check_in(self):
        for member in self.ten:
            await self.club.click(member, self.card("Ready check"), "Ready")

    async def draft(self):
        while self.card("Draft"):
            await self.pick()

    async def pick(self):
        """The best who is left. A captain who has gone lets the turn run out."""
        card = self.card("Draft")
        if (captain := self.whose_turn(card)) in self.gone:
            await self.club.advance(seconds=60)
        else:
            await drafts.pick(self.club, captain, card, drafts.offered(card)[0])

    async def ban_maps(self):
        while self.card("Map bans"):
            await self.ban()

    async def ban(self):
        """The first in the alphabet, which leaves Temple."""
        card = self.card("Map bans")
        if (captain := self.whose_turn(card)) in self.gone:
            await self.club.advance(seconds=60)
        else:
            await self.club.click(captain, card, min(label for label in card.buttons if label in MAPS))

    async def substitute(self):
        """Jay drops out of Blue, and Dog of Orange allows it."""
        self.asked = await self.club.run(self.everyone["Jay"], "queue sub")
        if self.card("Substitute wanted"):
            await self.replace()

    async def replace(self, judge="Dog"):
        wanted = self.card("Substitute wanted")
        await self.club.click(self.kite, wanted, "Step in")
        await self.club.click(self.everyone[judge], wanted, "Allow")

    async def report(self):
        await self.club.click(self.everyone["Cat"], self.card("Game on"), "🔵 Blue team won")

    async def confirm(self, names=("Fox", "Gnu", "Dog", "Eel", "Hen")):
        """With the reporter, they are six."""
        for name in names:
            assert "Confirmed" not in self.card("Match #").text
            await self.club.click(self.everyone[name], self.card("Match #"), "Confirm")

    async def check_tidy(self):
        """Some minutes later the server is as it was, and nobody is held."""
        club = self.club
        for _look in range(2):
            await club.advance(minutes=6)
            await rooms.settle(club)
        assert self.channel_ids == self.before
        assert all(rooms.is_archived(club, thread) for thread in rooms.threads(club))
        for table in ("rooms", "room_players", "lobby_codes", "queue_holds"):
            assert await club.core.db.quick.all(f"SELECT * FROM {table}") == []

    async def record(self):
        """Of each match that counts: its map, its winners and its losers."""
        db, matches = self.club.core.db.quick, []
        for match_id, map_name in await db.all("SELECT id, map FROM matches WHERE status = 'confirmed'"):
            seats = await db.all(
                "SELECT name, place FROM participants JOIN players ON players.id = player_id WHERE match_id = ?",
                match_id,
            )
            matches.append((map_name, *({name for name, place in seats if place == each} for each in (1, 2))))
        return matches
