"""Views of tournaments that were never stored, for their pictures."""

from random import Random

from bot.features.tournaments.options import Options
from bot.features.tournaments.views import TournamentView
from bot.scoring.tournaments import derive
from storage.tournaments import Status
from tests.support.draws import at_random, play, start

HANDLES = [
    *("kestrel", "Железнодорожник_2000", "mox", "The Very Long Name Of A Team That Goes On", "Щука", "nightowl"),
    *("pixel_fox", "Ёжик в тумане", "WWWWWWWWWWWWWWWW", "juno", "tango", "Снежинка", "rook", "*star*", "io", "marble"),
]


def view_of(history, name="Winter Cup", **fields):
    draw = derive(history)
    names = {each: HANDLES[(each - 1) % 16] + str((each - 1) // 16 or "") for each in history.entrants}
    status = Status.FINISHED if draw.finished else Status.RUNNING
    known = {"ladder": None, "options": Options(), "players": {}, "plan": history.plan, "draw": draw, "status": status}
    return TournamentView(id=1, name=name, names=names, **known | fields)


def played_view(plan, size, waves):
    return view_of(play(start(plan, size), at_random(Random(size)), waves))
