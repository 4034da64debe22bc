"""Tournaments, played as their players and moderators would."""

from bot.features.ladders import verify
from bot.features.tournaments import choosing, views
from tests.support import panels

NAMES = ["Otter", "Marten", "Badger", "Heron", "Stoat", "Vole", "Wren", "Newt", "Lynx", "Ibis", "Pike", "Hare"]


def field(club, count):
    """Members, the club's usual four first."""
    known = {member.name: member for member in club.members.values()}
    return [known.get(name) or club.member(name) for name in NAMES[:count]]


async def admin(club, command, **options):
    return await club.run(club.mod, f"tournament-admin {command}", **options)


async def confirmed(club, command, **options):
    return await club.click(club.mod, await admin(club, command, **options), "Confirm")


async def started(club, format_, players, name="Cup", **options):
    """With equal ratings, the seeds are in the order of `players`. Returns the live message."""
    live = await admin(club, "create", name=name, format=format_, **options)
    await admin(club, "add", players=" ".join(f"<@{each.id}>" for each in players), tournament=name)
    assert "has started" in (await admin(club, "start", tournament=name)).text
    await club.run_jobs()
    return live


async def view(club, name=None):
    return views.view_of(await choosing.pick(club.core, club.operator, name))


async def ready(club, name=None):
    """The names in each game that is to be played now."""
    seen = await view(club, name)
    return [tuple(seen.names[each] for each in game.entrants) for game in seen.draw.games if game.status == "ready"]


async def places(club, name=None):
    seen = await view(club, name)
    return {seen.names[each.entrant]: each.rank for each in seen.draw.places}


def open_cards(club, channel=None):
    return [post for post in club.posts(channel) if "Game on" in post.text]


def card_of(club, *members):
    [card] = [post for post in open_cards(club) if all(f"<@{each.id}>" in post.text for each in members)]
    return card


def podiums(club):
    return [post for post in club.posts() if " wins **" in post.text]


def last_match(club, channel=None):
    return [post for post in club.posts(channel) if "Match #" in post.text][-1]


async def claim(club, winner, loser):
    """By the game's button. Returns the match's card."""
    card = card_of(club, winner, loser)
    await club.click(winner, card, next(label for label in card.buttons if f"{winner.name} won" in label))
    return last_match(club)


async def win(club, winner, loser):
    await club.click(loser, match := await claim(club, winner, loser), "Confirm")
    return match


async def problems(club):
    return [fault for each in await verify.verify(club.core, None, lambda *_progress: None) for fault in each.problems]


async def play_out(club, name=None):
    """The better seed wins every game."""
    while (seen := await view(club, name)).status == "running":
        game = next(game for game in seen.draw.games if game.status == "ready")
        winner, loser = (seen.names[each] for each in sorted(game.entrants))
        assert not (await admin(club, "result", winner=winner, loser=loser, tournament=seen.name)).private
    await club.run_jobs()


async def set_in(club, heading, label, value):
    return await panels.set_in(club, "tournament-admin settings", heading, label, value)


async def refereed(club, command, **options):
    """Returns the text of its preview."""
    preview = await club.run(club.mod, f"referee {command}", **options)
    text = preview.text
    await club.click(club.mod, preview, "Confirm")
    return text


async def edit(club, number, **result):
    """The preview."""
    return await club.run(club.mod, "referee edit", number=number, reason="Wrong way round", **result)
