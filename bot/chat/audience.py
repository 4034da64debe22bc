"""Who gets to see an answer that shows players' figures."""

from dataclasses import dataclass

from bot.chat import Call, Reply
from bot.core.context import Actor
from bot.core.records import Player


@dataclass(frozen=True)
class Audience:
    """The channel, or the asker alone. It ties what a use case may include to where the answer goes."""

    call: Call
    private: bool

    @classmethod
    def for_figures_of(cls, call: Call, *players: Player) -> "Audience":
        return cls(call, any(player.hidden for player in players))

    @property
    def viewer(self) -> Actor | None:
        return self.call.actor if self.private else None

    async def defer(self) -> None:
        await self.call.defer(private=self.private)

    async def answer(self, reply: Reply) -> None:
        await (self.call.whisper if self.private else self.call.reply)(reply)

    async def update(self, reply: Reply) -> None:
        """Replace the message whose control was used, unless it is public and someone on it has hidden since."""
        await (self.call.whisper if self.private else self.call.update)(reply)
