"""Calls functions in a child process.

Work on a thread holds the interpreter lock, which the event loop then waits for after every system call, and SQLite
after every row. Under load that slowed everything else several times over.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import IO, TypeVar, cast

from bot.progress import Progress

PROGRESS_INTERVAL = 0.2
# Otherwise glibc hands a picture's buffers back to the system, and fetching them again takes an eighth of the next one.
_MALLOC = {"MALLOC_MMAP_THRESHOLD_": str(8 << 20), "MALLOC_TRIM_THRESHOLD_": str(16 << 20)}

Result = TypeVar("Result")


class ChildEndedError(RuntimeError):
    def __init__(self) -> None:
        super().__init__("A child process ended in the middle of its work")


class Child:
    """It starts with the first call, and again if it has died. One thread calls it, and any may close it."""

    def __init__(self, niceness: int, memory_mb: int = 0) -> None:
        """Memory is capped on Linux only, and not at all if `memory_mb` is 0."""
        self._limits = niceness, memory_mb
        self._process: subprocess.Popen[bytes] | None = None
        self._is_closed = False
        self._lock = threading.Lock()

    def call(self, function: Callable[..., Result], *args: object, progress: Progress | None = None) -> Result:
        """Waits for the result, or raises what the function raised. A `progress` is passed on under that name."""
        request = pickle.dumps((function, args, progress is not None))
        requests, answers = self._pipes()
        try:
            _send(requests, request)
            kind, value = pickle.load(answers)
            while progress and kind == "progress":
                progress(*value)
                kind, value = pickle.load(answers)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError) as error:
            with self._lock:
                self._end()
            raise ChildEndedError from error
        if kind == "error":
            raise value
        return cast("Result", value)

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            self._end()

    def _pipes(self) -> tuple[IO[bytes], IO[bytes]]:
        with self._lock:
            if self._is_closed:
                raise ChildEndedError
            if self._process is None or self._process.poll() is not None:
                self._end()
                self._process = start(*self._limits)
            assert self._process.stdin
            assert self._process.stdout
            return self._process.stdin, self._process.stdout

    def _end(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError), process:
                process.kill()


def start(niceness: int, memory_mb: int) -> subprocess.Popen[bytes]:
    """A new interpreter, since a fork would copy locks that the database and render threads hold."""
    command = [sys.executable, "-P", "-m", __name__, str(niceness), str(memory_mb)]
    environment = _MALLOC | os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)


def serve(requests: IO[bytes], answers: IO[bytes], niceness: int, memory_mb: int) -> None:
    """The child's side, until the requests end."""
    # A stop signal can reach the whole process group, and the bot still has answers to finish then.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    # Where cores are few, an acknowledgement has 3 seconds and this can wait.
    if sys.platform != "win32":
        os.nice(niceness)
    if sys.platform == "linux" and memory_mb:
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (memory_mb << 20, memory_mb << 20))
    with suppress(EOFError, BrokenPipeError, MemoryError):
        while True:
            function, args, reports = pickle.load(requests)
            try:
                result = function(*args, progress=_reporter(answers)) if reports else function(*args)
                answer = pickle.dumps(("result", result))
            except Exception as error:
                error.add_note(traceback.format_exc())
                answer = pickle.dumps(("error", error))
            _send(answers, answer)


def _reporter(answers: IO[bytes]) -> Progress:
    last_report = 0.0

    def report(done: int, total: int) -> None:
        nonlocal last_report
        if time.monotonic() - last_report >= PROGRESS_INTERVAL:
            last_report = time.monotonic()
            _send(answers, pickle.dumps(("progress", (done, total))))

    return report


def _send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(message)
    pipe.flush()


if __name__ == "__main__":
    # Whatever a library prints must not get among the answers.
    with suppress(BrokenPipeError), os.fdopen(os.dup(1), "wb") as private_output:
        os.dup2(2, 1)
        serve(sys.stdin.buffer, private_output, *map(int, sys.argv[1:]))
