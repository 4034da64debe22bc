"""Boundaries that import-linter cannot see, since a cog reaches the database through `call.core`."""

import ast


def uses(root, folders, is_barred):
    return [
        f"{path.relative_to(root)}:{node.lineno}"
        for folder in folders
        for path in (root / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Attribute) and is_barred(node)
    ]


def test_no_cog_touches_a_connection(pytestconfig):
    found = uses(pytestconfig.rootpath, ["cogs"], lambda node: node.attr == "db")
    assert not found, "move the read or the write into a use case"


def test_no_channel_is_sought_in_every_server(pytestconfig):
    def is_search(node):
        return node.attr == "get_channel" and ast.unparse(node.value).endswith(("bot", "client"))

    assert not uses(pytestconfig.rootpath, ["cogs", "bot/app", "bot/chat"], is_search), "ask bot.channel_in"
