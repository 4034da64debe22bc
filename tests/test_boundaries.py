"""A boundary that import-linter cannot see, since a cog reaches the database through `call.core`."""

import ast


def test_no_cog_touches_a_connection(pytestconfig):
    found = [
        f"{path.relative_to(pytestconfig.rootpath)}:{node.lineno}"
        for path in (pytestconfig.rootpath / "cogs").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Attribute) and node.attr == "db"
    ]
    assert not found, "move the read or the write into a use case"
