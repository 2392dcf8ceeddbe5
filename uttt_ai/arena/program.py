"""Another program as a player: it reads a line of moves and prints a JSON line with `best`."""

import contextlib
import json
import os
import queue
import random
import shlex
import signal
import subprocess
import sys
import threading
from typing import IO

from uttt import Game, Move, Rules, parse_move
from uttt.errors import quoted
from uttt_ai.arena.players import ForfeitError, Player, UnavailableError

START_SECONDS = 60  # for the first answer, which may include compiling
MAX_LINE_BYTES = 1 << 16


class ProgramPlayer(Player):
    """A program that crashes, hangs or talks nonsense forfeits, and is started again for the next game."""

    def __init__(self, command: str, timeout_ms: int, start_seconds: float = START_SECONDS) -> None:
        try:
            self._words = shlex.split(command, posix=sys.platform != "win32")
        except ValueError as error:
            raise UnavailableError(f"the opponent's command is unreadable: {error}") from None
        if not self._words:
            raise UnavailableError("the opponent's command is empty")
        self._command = command
        self._seconds, self._start_seconds = timeout_ms / 1000, start_seconds
        self._process: subprocess.Popen[bytes] | None = None

    def start(self, rules: Rules) -> None:
        if self._process:
            return
        try:
            self._process = subprocess.Popen(
                self._command if sys.platform == "win32" else self._words,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,  # so that `close` can end its children too
            )
        except OSError as error:
            raise UnavailableError(f"cannot start {self._words[0]!r}: {error.strerror}") from None
        self._ask("", self._start_seconds)

    def move(self, game: Game, rng: random.Random) -> Move:
        return self._ask(str(game), self._seconds)

    def close(self) -> None:
        process, self._process = self._process, None
        if process is None:
            return
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()
        assert process.stdin is not None
        with contextlib.suppress(OSError):
            process.stdin.close()

    def _ask(self, moves: str, seconds: float) -> Move:
        assert self._process is not None
        assert self._process.stdin is not None
        # A pipe has no timeout on every system, so a thread waits on it for us.
        lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=_read_line, args=(self._process.stdout, lines), daemon=True).start()
        try:
            self._process.stdin.write(f"{moves}\n".encode())
            self._process.stdin.flush()
            line = lines.get(timeout=seconds)
            if line:
                return parse_move(str(json.loads(line)["best"]))
            problem = "exited"
        except OSError:
            problem = "exited"
        except queue.Empty:
            problem = f"gave no answer in {seconds:g} s"
        except (ValueError, KeyError, TypeError, RecursionError):
            problem = f"answered {quoted(line.decode(errors='replace').strip())}, which has no best move"
        self.close()
        raise ForfeitError(problem)


def _read_line(stream: IO[bytes], lines: "queue.SimpleQueue[bytes]") -> None:
    lines.put(stream.readline(MAX_LINE_BYTES))
