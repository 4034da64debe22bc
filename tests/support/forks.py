"""Child processes forked from a server that has the libraries loaded, since the tests start hundreds of them.

They run the product's own loop, over pipes and under its limits. Only the way that they come to be differs.
"""

import multiprocessing
import os
from contextlib import ExitStack

from bot.core import children

PRELOADED = [
    __name__,
    "bot.features.exports",
    "bot.features.imports",
    "bot.features.leagues.trials",
    "bot.features.poker.poker",
    "bot.features.wheels.odds",
    "chardet",
    "clevercsv",
    # Each child of `multiprocessing` runs the main module again.
    "pytest",
]
AVAILABLE = "forkserver" in multiprocessing.get_all_start_methods()


class Fork(ExitStack):
    """As much of a `Popen` as a `Child` uses."""

    def __init__(self, *limits):
        super().__init__()
        os.environ["OPENBLAS_NUM_THREADS"] = "1"
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(PRELOADED)
        (their_input, our_output), (our_input, their_output) = context.Pipe(False), context.Pipe(False)
        self._process = context.Process(target=_serve, args=(their_input, their_output, *limits))
        with their_input, their_output:
            self._process.start()
        self.callback(self._process.join)
        self.stdin = self.enter_context(_as_file(our_output, "wb"))
        self.stdout = self.enter_context(_as_file(our_input, "rb"))
        self.kill = self._process.kill

    def poll(self):
        return self._process.exitcode


def _as_file(connection, mode):
    with connection:
        return os.fdopen(os.dup(connection.fileno()), mode)


def _serve(requests, answers, *limits):
    children.serve(_as_file(requests, "rb"), _as_file(answers, "wb"), *limits)
