import re

from discord import app_commands


async def commands_listed(club, member):
    page = await club.run(member, "help")
    assert page.private
    listed = set()
    for topic in [option["value"] for option in page.menus[0]["options"][2:]]:
        await club.choose(member, page, [topic])
        listed |= set(re.findall(r"^`/([^`]+)`", page.text, re.MULTILINE))
    return listed


def every_command(club):
    return {each.qualified_name for each in club.bot.tree.walk_commands() if isinstance(each, app_commands.Command)}


async def test_each_sees_only_what_they_can_use(club):
    role = club.guild.create_role("Referees")
    await club.run(club.mod, "setup", moderator_role=role)
    player, referee, manager = [
        await commands_listed(club, m) for m in (club.otter, club.member("Stoat", roles=[role]), club.mod)
    ]
    assert manager == every_command(club) - {"help"}
    assert {name.split()[0] for name in manager - referee} == {"setup", "data", "web"}
    assert "ladder create" in referee - player
    assert {"match report", "leaderboard"} <= player
    assert "For moderators" not in (await club.run(club.otter, "help")).text


async def test_the_first_page_names_only_commands_that_exist(club):
    named = set(re.findall(r"`/([^`]+)`", (await club.run(club.mod, "help")).text))
    assert {"match report", "setup"} <= named <= every_command(club)


async def test_it_reads_in_russian(club):
    club.set_locale(club.otter, "ru")
    page = await club.run(club.otter, "help")
    assert "Ваш первый результат" in page.text
    assert "Заявить матч один на один" in (await club.choose(club.otter, page, ["matches"])).text


async def test_it_explains_the_marks_on_a_board(club):
    page = await club.choose(club.otter, await club.run(club.otter, "help"), ["ratings"])
    assert "**?** after a rating" in page.text
    assert "Inactivity decay" in page.text
    assert [option["label"] for option in page.menus[0]["options"] if option.get("default")] == ["How ratings work"]
