"""Who is waiting, as a queue's panel lists them, and whom it still lacks."""

from bot.features.queue.views import QueueView
from bot.i18n import Text, _, _n, join
from bot.scoring.teams.positions import names_of, wished_names
from cogs.games.card import bold_names, rated_name

# Parties and positions can keep any number waiting, and a card has room for about so many.
MAX_LISTED = 32


def waiting_lines(view: QueueView) -> list[Text]:
    """A party shares a line."""
    rated, line = {each.player.id: each for each in view.players}, view.line

    def member(player_id: int) -> Text:
        wished = wished_names(view.settings.positions, line.wishes[player_id])
        return join(" · ", [rated_name(rated[player_id]), join("/", wished) if wished else None])

    listed: list[Text] = []
    left = len(rated)
    for party in line.parties:
        if len(rated) - left + len(party) > MAX_LISTED:
            return [*listed, _("… and {n} more", n=left)]
        listed.append(join(" + ", [member(entry.player.id) for entry in party]))
        left -= len(party)
    return listed


def still_wanted(view: QueueView) -> Text:
    line, (missing, useful) = view.line, view.lack
    names, playable = names_of(view.settings.positions), line.playable
    is_narrow = 0 < len(useful) < len(names)
    is_enough = sum(map(len, playable)) + missing > line.teams * view.queue.size
    return join(
        " ",
        [
            _("These parties do not add up to a full game.") if is_enough and not is_narrow else None,
            _n("It takes {n} more player to start.", "It takes {n} more players to start.", missing),
            _("Wanted: {positions}.", positions=join(", ", [names[each] for each in useful])) if is_narrow else None,
        ],
    )


def stuck_parties(view: QueueView) -> Text | None:
    playable = view.line.playable
    stuck = [entry.player for party in view.line.parties if party not in playable for entry in party]
    if not stuck:
        return None
    return _(
        "⚠️ {names}: your party does not fit in one team here. Choose other positions, or use `/party leave`.",
        names=bold_names(stuck[: MAX_LISTED // 2]),
    )
