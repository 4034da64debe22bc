"""Runs the `ladderkeep` command in this process."""

import io
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass

from bot.cli import main


@dataclass
class Run:
    code: int
    out: str
    err: str

    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


def ladderkeep(*arguments):
    out, err = io.StringIO(), io.StringIO()
    # A thread of its own, so that async tests can call commands that start an event loop.
    with redirect_stdout(out), redirect_stderr(err), ThreadPoolExecutor(1) as pool:
        ended = pool.submit(main, [str(argument) for argument in arguments]).exception()
    if not isinstance(ended, SystemExit):
        raise AssertionError("the command ended with a traceback") from ended
    if isinstance(ended.code, str):
        return Run(1, out.getvalue(), err.getvalue() + ended.code + "\n")
    return Run(ended.code or 0, out.getvalue(), err.getvalue())
