"""Words the rows of a group, Swiss or lobby table."""

from collections.abc import Mapping, Sequence

from bot.drawing import Divider, Entry, Heading, theme
from bot.features.tournaments.pictures.table import Chip, Line, TablePicture
from bot.features.tournaments.sections import TableSection
from bot.i18n import Text, _, _p, join, raw
from bot.scoring.tournaments import Draw, Game, Plan, Row, Stage
from bot.scoring.tournaments.tables import outcomes_of

LATEST_ROUNDS = 5
MOST_WITH_SCORES = 6


def number(value: float) -> Text:
    digits = len(f"{value:.2f}".rstrip("0").partition(".")[2])
    return raw(f"{{value:.{digits}f}}", value=value)


def standings_picture(
    language: str,
    heading: Heading,
    plan: Plan,
    draw: Draw,
    section: TableSection,
    names: Mapping[int, str],
    highlight: int | None,
    rounds: int = LATEST_ROUNDS,
) -> TablePicture:
    stage, rows = section.table.stage, section.rows
    games = [game for game in draw.games if game.round.stage is stage and game.group == section.table.group]
    numbers = sorted({game.round.number for game in games})[-rounds:]
    lines = []
    for row in rows:
        own = [game for game in games if row.entrant in game.sides]
        if stage is Stage.GROUP:
            chips = [_against(plan, section, own, row.entrant, other.entrant) for other in section.opponents]
        else:
            chips = [_in_round(plan, draw, own, row.entrant, each) for each in numbers]
        badge = (_p("bracket", "Withdrew"), theme.WARNING) if row.withdrawn else None
        note = None if badge else _note(stage, row)
        entry = Entry(row.rank, names[row.entrant], highlight=row.entrant == highlight, note=note, badge=badge)
        lines.append(Line(entry, number(row.points), tuple(chips)))
    if stage is Stage.GROUP:
        labels = [number(other.rank) for other in section.opponents]
    else:
        labels = [_p("column", "R{number}", number=each) for each in numbers]
    through = sum(row.advances for row in rows)
    label = _("Above the line: the final") if stage is Stage.LOBBY else _("Above the line: the knockout")
    ends_here = through and through + rows[0].rank - 1 == sum(row.advances for row in section.table.rows)
    divider = Divider(through, label) if ends_here and through < len(rows) else None
    footer = _("All of these are above the cut") if through == len(rows) else None
    notes = [_key(stage)]
    if stage is not Stage.LOBBY and (draw.byes or any(game.forfeited for game in games)):
        notes.append(_("+ is a bye or a win by forfeit, and − a loss by forfeit"))
    points = _p("column", "Points")
    return TablePicture(language, heading, tuple(lines), points, tuple(labels), divider, footer, tuple(notes))


def _key(stage: Stage) -> Text:
    if stage is Stage.LOBBY:
        return _("The columns show each round's place")
    if stage is Stage.SWISS:
        return _("Under each name: won–drawn–lost, Buchholz cut 1 and Buchholz")
    return _("Under each name: won–drawn–lost and Sonneborn-Berger")


def _note(stage: Stage, row: Row) -> Text | None:
    if stage is Stage.LOBBY:
        return None
    record = raw("{wins}–{draws}–{losses}", wins=row.wins, draws=row.draws, losses=row.losses)
    shown = ("buchholz_cut_1", "buchholz") if stage is Stage.SWISS else ("sonneborn_berger",)
    return join(" · ", [record, *(number(row.tie_breaks[name]) for name in shown)])


def _against(plan: Plan, section: TableSection, games: Sequence[Game], entrant: int, other: int) -> Chip | None:
    if entrant == other:
        return None
    met = [game for game in games if other in game.sides and game.places]
    chip = _earned(plan, met, entrant)
    if plan.cycles == 1 and met and (scores := met[0].scores) and len(section.opponents) <= MOST_WITH_SCORES:
        own, theirs = map(number, scores if met[0].sides[0] == entrant else scores[::-1])
        return chip._replace(text=raw("{own}–{theirs}", own=own, theirs=theirs))
    return chip


def _in_round(plan: Plan, draw: Draw, games: Sequence[Game], entrant: int, round_: int) -> Chip:
    if entrant in draw.byes.get(round_, ()):
        return Chip(raw("+"), theme.GOOD)
    game = next((game for game in games if game.round.number == round_), None)
    if not game or not game.places:
        return Chip(None)
    if game.round.stage is Stage.SWISS:
        return _earned(plan, [game], entrant)
    place = game.places[game.sides.index(entrant)]
    return Chip(number(place), theme.PODIUM.get(place, theme.MUTED))


def _earned(plan: Plan, games: Sequence[Game], entrant: int) -> Chip:
    if not (outcomes := outcomes_of(plan, games)[entrant]):
        return Chip(None)
    lead = sum(each.share - 0.5 for each in outcomes)
    if lead and not any(each.played for each in outcomes):
        return Chip(raw("+" if lead > 0 else "−"), theme.signed(lead))
    points = sum(each.points for each in outcomes)
    return Chip(raw(f"{int(points) or ''}½") if points % 1 == 0.5 else number(points), theme.signed(lead))
