"""The wheel as it stopped, and what each turn paid."""

from dataclasses import dataclass

from bot.drawing import Box, Canvas, Heading, card, theme
from bot.drawing.picture import ToldByFacts
from bot.drawing.theme import Weight
from bot.features.wheels.pictures.dial import Slice, draw_dial, slices
from bot.i18n import Text, _, _n, join, raw
from bot.scoring.wheel import MAIN, Spin, Turn, Wheel
from bot.scoring.wheel.wording import amount, percent

MAX_STEPS = 4
_HEIGHT = 600
_STEP = 92


@dataclass(frozen=True, slots=True)
class Step:
    name: str
    note: Text
    won: Text | None


@dataclass(frozen=True, slots=True)
class LandingPicture(ToldByFacts):
    language: str
    heading: Heading
    slices: tuple[Slice, ...]
    winner: int
    steps: tuple[Step, ...]
    points: Text
    reached_max_win: bool

    @classmethod
    def of(cls, wheel: Wheel, spin: Spin, bet: float, player: str, language: str) -> "LandingPicture":
        last = spin.turns[-1]
        scale = _("Prizes ×{bet}", bet=amount(bet)) if bet != 1 else None
        detail = join(" · ", [wheel.name, None if last.stage == MAIN else last.stage, scale])
        return cls(
            language,
            Heading(_("Bonus spin"), player, detail, theme.GOLD),
            slices(wheel, last.stage),
            last.index,
            tuple(_step(wheel, turn, bet) for turn in spin.turns),
            _gain(spin.total * bet),
            spin.reached_max_win,
        )

    def draw(self) -> bytes:
        earlier = len(self.steps) - MAX_STEPS
        footer = _n("After {n} earlier turn", "After {n} earlier turns", earlier) if earlier > 0 else None
        canvas, box = card(self.language, self.heading, _HEIGHT, footer)
        draw_dial(canvas, (box.left + 278, box.centre_y + 8), 260, self.slices, self.winner)
        side, steps = box.inset(580, 0, 0, 0), self.steps[-MAX_STEPS:]
        top = side.centre_y - (200 + _STEP * len(steps)) / 2
        total = side._replace(top=top, bottom=top + 200)
        canvas.panel(total, theme.RAISED, outline=theme.GOLD)
        x, width = total.centre_x, total.width - 32
        size = min(theme.HERO, width / canvas.measure(self.points, 1, Weight.HEAVY))
        canvas.text(x, top + 82, self.points, size, theme.GOLD, weight=Weight.HEAVY, align="centre")
        canvas.text(x, top + 160, self._caption, theme.BODY, theme.MUTED, align="centre", max_width=width)
        for index, step in enumerate(steps):
            step_top = total.bottom + 10 + _STEP * index
            _draw_step(canvas, side._replace(top=step_top, bottom=step_top + _STEP - 10), step)
        return canvas.png()

    @property
    def _caption(self) -> Text:
        return _("The max win!") if self.reached_max_win else _("Bonus points")

    def facts(self) -> list[Text]:
        steps = (join(" · ", [step.name, step.note, step.won]) for step in self.steps)
        return [join(" ", [self._caption, self.points]), *steps]


def _gain(points: float) -> Text:
    return raw("+{points}", points=amount(points)) if points else amount(0)


def _step(wheel: Wheel, turn: Turn, bet: float) -> Step:
    parts = [
        raw("×{factor}", factor=amount(turn.multiplier)) if turn.multiplier != 1 else None,
        *turn.options,
        _n("{n} spin played", "{n} spins played", turn.free_spins) if turn.free_spins and not turn.options else None,
    ]
    chance = _("chance {chance}", chance=percent(wheel.chances(turn.stage)[turn.index]))
    won = _gain(turn.won * bet) if turn.won or turn.sector.next is None else None
    return Step(turn.sector.name, join(" · ", parts) if any(parts) else chance, won)


def _draw_step(canvas: Canvas, box: Box, step: Step) -> None:
    canvas.panel(box)
    taken = 0.0
    if step.won:
        taken = canvas.text(
            box.right - 16, box.top + 26, step.won, 30, theme.GOLD, weight=Weight.HEAVY, align="right", max_width=120
        )
    canvas.text(box.left + 16, box.top + 26, step.name, 28, weight=Weight.BOLD, max_width=box.width - 44 - taken)
    canvas.text(box.left + 16, box.top + 59, step.note, theme.SMALL, theme.MUTED, max_width=box.width - 32)
