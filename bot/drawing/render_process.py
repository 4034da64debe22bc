"""A child process that draws pictures.

Drawing on a thread holds the interpreter lock, which the event loop then waits for after every system call, and
SQLite after every row. Under load that slowed everything else several times over.
"""

import os
import pickle
import signal
import subprocess
import sys
import traceback
from contextlib import suppress

from bot.drawing.picture import Picture


class RenderProcess:
    """It starts with the first picture, and again if it has died. Call `draw` from one thread."""

    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None

    def draw(self, picture: Picture) -> bytes:
        request = pickle.dumps(picture)
        if self._child is None or self._child.poll() is not None:
            self.close()
            command = [sys.executable, "-P", "-m", __name__]
            self._child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        requests, answers = self._child.stdin, self._child.stdout
        assert requests
        assert answers
        try:
            requests.write(request)
            requests.flush()
            answer: bytes | str = pickle.load(answers)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self.close()
            raise RuntimeError("The render process ended in the middle of a picture") from error
        if isinstance(answer, str):
            raise RuntimeError(f"A picture could not be drawn:\n{answer}")
        return answer

    def close(self) -> None:
        if child := self._child:
            with suppress(OSError), child:
                child.kill()


def _draw_until_input_ends() -> None:
    # A stop signal can reach the whole process group, and the bot still has answers to finish then.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    # Where cores are few, an acknowledgement has 3 seconds and a picture can wait.
    if sys.platform != "win32":
        os.nice(5)
    with suppress(EOFError, BrokenPipeError):
        while True:
            picture = pickle.load(sys.stdin.buffer)
            try:
                answer = picture.draw()
            except Exception:
                answer = traceback.format_exc()
            pickle.dump(answer, sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _draw_until_input_ends()
