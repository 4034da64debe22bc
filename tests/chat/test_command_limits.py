"""Discord's documented limits on commands, which simcord does not check."""

import re

from tests.support.tree import tree_payload

NAME = re.compile(r"[-_a-z0-9]{1,32}")
CHAT_INPUT = 1


def spellings(node, key):
    return [node.get(key, ""), *node.get(f"{key}_localizations", {}).values()]


def nodes(node):
    yield node
    for child in node.get("options", ()):
        yield from nodes(child)


def slash_commands():
    return [command for command in tree_payload() if command["type"] == CHAT_INPUT]


def test_counts():
    assert 0 < len(slash_commands()) <= 100
    assert len(tree_payload()) - len(slash_commands()) <= 5
    for node in (node for command in slash_commands() for node in nodes(command)):
        assert len(node.get("options", ())) <= 25, node["name"]
        assert len(node.get("choices", ())) <= 25, node["name"]


def test_names_and_descriptions():
    for command in tree_payload():
        assert all(len(name) <= 32 for name in spellings(command, "name"))
    for node in (node for command in slash_commands() for node in nodes(command)):
        assert NAME.fullmatch(node["name"])
        for description in spellings(node, "description"):
            # discord.py writes an ellipsis where a description is missing or too long.
            assert 0 < len(description) <= 100, description
            assert not description.endswith("…"), node["name"]
        for choice in node.get("choices", ()):
            assert all(len(text) <= 100 for text in [*spellings(choice, "name"), str(choice["value"])])


def test_size_of_each_command_in_its_longest_translation():
    for command in slash_commands():
        parts = [part for node in nodes(command) for part in (node, *node.get("choices", ()))]
        size = sum(max(map(len, spellings(part, key))) for part in parts for key in ("name", "description"))
        assert size + sum(len(str(part.get("value", ""))) for part in parts) <= 8000, command["name"]


def test_commands_are_for_servers_only():
    assert all(command["contexts"] == [0] for command in tree_payload())
