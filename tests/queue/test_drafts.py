from tests.support import queues
async def test_smoke(club):
    ms = [club.member(n) for n in "Ant Bee Cat Dog Eel Fox".split()]
    await queues.rate(club, {m: 2000-100*i for i, m in enumerate(ms)})
    await queues.configure(club, team_size=3, teams="draft", positions=("Tank","Damage","Damage"))
    g = await queues.start(club, ms, team_size=3)
    print(g, g.menus)
    for _ in range(3):
        await club.advance(seconds=61); print(g)
    assert "Game on" in g.text
