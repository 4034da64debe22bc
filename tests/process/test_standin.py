"""The stand-in has to be strict for the tests that rely on it to mean anything."""

import socket
import subprocess
import sys

import pytest

from tests.standin import limits
from tests.standin.launch import HOST

QUIET = {"allowed_mentions": {"parse": []}}


def test_a_confined_process_reaches_its_own_port_and_no_other():
    with socket.create_server((HOST, 0)) as allowed, socket.create_server((HOST, 0)) as other:
        ports = [server.getsockname()[1] for server in (allowed, other)]
        script = f"""
import socket
from tests.standin.launch import HOST, confine
confine({ports[0]})
for port in {ports}:
    socket.create_connection((HOST, port))
    print("reached", port)
"""
        result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert result.stdout == f"reached {ports[0]}\n"
    assert "only the stand-in may be reached" in result.stderr


def button(custom_id):
    return {"type": 2, "label": "Go", "custom_id": custom_id}


@pytest.mark.parametrize(
    ("body", "breach"),
    [
        (QUIET | {"content": "x" * 2001}, "content"),
        ({"content": "@everyone"}, "mentions"),
        ({"embeds": [{"description": "x" * 3001}] * 2}, "all embeds"),
        ({"embeds": [{"fields": [{"name": "a", "value": "x" * 1025}]}]}, "field value"),
        ({"components": [{"components": [button("x" * 101)]}]}, "custom_id"),
        ({"components": [{"components": [button("a"), button("a")]}]}, "share a custom id"),
    ],
)
def test_limits_are_enforced(body, breach):
    [found] = limits.of_message(body, {})
    assert breach in found
    assert not list(limits.of_message(QUIET | {"content": "x" * 2000}, {}))
