import logging

from bot.chat.faults import LongWaitError
from tests.support.tree import tree_payload


def test_descriptions_choices_and_menu_entries_are_translated_but_typed_names_are_not():
    commands = {command["name"]: command for command in tree_payload()}
    assert commands["Profile"]["name_localizations"] == {"ru": "Профиль"}
    [report] = [each for each in commands["match"]["options"] if each["name"] == "report"]
    [result] = [each for each in report["options"] if each["name"] == "result"]
    for node in (commands["match"], report, result):
        assert not node.get("name_localizations")
        assert node["description_localizations"].keys() == {"ru"}
    assert all(choice["name_localizations"]["ru"] != choice["name"] for choice in result["choices"])


async def test_a_long_wait_for_sending_the_commands_is_waited_out(club, monkeypatch, caplog):
    send, refusals = club.bot.http.bulk_upsert_global_commands, [LongWaitError(0)]

    async def limited(*arguments):
        if refusals:
            raise refusals.pop()
        return await send(*arguments)

    monkeypatch.setattr(club.bot.http, "bulk_upsert_global_commands", limited)
    monkeypatch.setattr(club.bot.tree.get_command("help"), "description", "Another description.")
    with caplog.at_level(logging.WARNING):
        await club.bot.tree.sync_if_changed()
    assert club.env.backend.find_command("help", None)["description"] == "Another description."
    assert "Cannot send the commands yet" in caplog.text
