"""A solver process, from both ends of its pipes.

It is a plain subprocess: `multiprocessing` would add a resource tracker and import the bot's main module again.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any, NamedTuple, cast

MEMORY_LIMIT = 64 << 20  # a last resort: searches keep their tables well below it
NICENESS = 10
_HEADER = 4
_LISTENER_STACK = 256 << 10  # the host's default would count against the memory limit
_BOOT = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


class WorkerDied(Exception):
    """The process ended before it had answered."""


class WorkerReply(NamedTuple):
    value: Any = None
    error: Exception | None = None


class Worker:
    """The parent's end. `ask` and `close` block, so they belong on a thread."""

    def __init__(self) -> None:
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS
        self._process = subprocess.Popen(
            [sys.executable, "-S", "-c", _BOOT, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Ctrl-C is for the parent, even before the worker can ignore it
            creationflags=flags,
        )
        self._requests = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stdout)
        self._in_use = threading.Lock()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, request: bytes) -> WorkerReply:
        with self._in_use:
            try:
                _send(self._requests, request)
                answer = _receive(self._replies)
            except (OSError, EOFError, ValueError):
                self.kill()
                raise WorkerDied(f"exit status {self._process.wait()}") from None
        return cast(WorkerReply, pickle.loads(answer))

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self.kill()
        with self._in_use:
            self._process.wait()
            self._replies.close()
            with suppress(OSError):  # a request that it never read
                self._requests.close()


def serve() -> None:
    """Answers requests in the worker until the parent's pipe closes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _limit_resources()
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1):  # a stray print must not reach the pipe
        os.dup2(nowhere, standard)
    inbox: SimpleQueue[bytes] = SimpleQueue()
    threading.stack_size(_LISTENER_STACK)
    threading.Thread(target=_listen, args=(requests, inbox), daemon=True).start()
    while True:
        _send(replies, _answer(inbox.get()))


def _limit_resources() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(OSError):
            os.nice(NICENESS)
        if sys.platform == "linux":  # macOS counts address space that is never used
            with suppress(OSError, ValueError):  # the host's own limit is lower
                resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_LIMIT, MEMORY_LIMIT))


def _listen(requests: IO[bytes], inbox: SimpleQueue[bytes]) -> None:
    """Reads during a search too, so that the worker ends with its parent, however that died."""
    try:
        while True:
            inbox.put(_receive(requests))
    finally:
        os._exit(0)


def _answer(request: bytes) -> bytes:
    try:
        function, args = pickle.loads(request)
        return pickle.dumps(WorkerReply(function(*args)))
    except MemoryError:
        os._exit(1)  # a fresh process gives the memory back
    except Exception as error:
        note = f"In the solver's process:\n{traceback.format_exc()}"
        error.add_note(note)
        try:
            answer = pickle.dumps(WorkerReply(error=error))
            pickle.loads(answer)
        except Exception:  # not every exception survives pickling
            return pickle.dumps(WorkerReply(error=RuntimeError(note)))
        return answer


def _send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(_HEADER) + message)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> bytes:
    size = int.from_bytes(pipe.read(_HEADER))
    message = pipe.read(size)
    if not size or len(message) < size:
        raise EOFError
    return message
