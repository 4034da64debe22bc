"""The part of the hidden player's walk that makes teams."""

from tests.support import drafts, queues


async def make_teams(club, walk):
    await club.advance(hours=2)
    otter, marten, badger, heron = everyone = club.otter, club.marten, club.badger, club.heron
    doubles = {"ladder": "Main", "team_size": 2}
    chosen = {"teams": "vote", "captains": "volunteers", "maps": "bans", "positions": ("Net", "Back")}
    queue = await queues.configure(club, ready_minutes=0, largest_party=2, **chosen, **doubles)
    await walk.click(marten, await walk.run(otter, "party invite", player=marten), "Decline")
    await walk.click(marten, await walk.run(otter, "party invite", player=marten), "Accept")
    await walk.run(otter, "queue join", **doubles)
    await walk.press(marten, "queue.positions", queue.id, choose="Net")
    await walk.run(otter, "party show")
    await walk.run(otter, "party leave")
    card = await drafts.join(club, everyone, **doubles)
    for member in everyone[:3]:
        await walk.click(member, card, "Captains' draft")
    for member in (otter, badger):
        await walk.click(member, card, "Be a captain")
    assert drafts.offered(card) == ["Heron", "Marten"]
    turn = card.menus[0]["custom_id"].split(":")[1:]
    walk.look_around("in a draft")
    first, second = (otter, badger) if "Otter's turn" in card.text else (badger, otter)
    await walk.press(first, "draft.pick", *turn, choose=card.menus[0]["options"][1]["value"])
    await walk.click(second, card, "Mirage")
    await walk.click(club.mod, card, "Call off")
    await queues.configure(club, teams="balanced", maps="none", **doubles)
    card = await drafts.join(club, everyone, **doubles)
    await walk.click(heron, card, "Reshuffle")
    await walk.click(club.mod, card, "Call off")
