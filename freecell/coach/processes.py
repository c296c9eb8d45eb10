"""Work in a second Python, where it takes no frames and leaves no memory behind.

The parent pickles a call down a pipe, or None to cancel that call, and the child pickles back the
result. The child runs at a low priority, and ends when its input closes, however the parent ends.
"""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from queue import Empty, SimpleQueue
from threading import Lock, Thread
from typing import IO, TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from freecell.solver import Cancel

T = TypeVar("T")

_CANCEL_CHECK_SECONDS = 0.01
_NICENESS = 10
_FLAGS = 0
if sys.platform == "win32":
    _FLAGS = subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS


class ChildProcess:
    """Makes one thread's calls. It starts with the first, and again after it has died."""

    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None
        self._results: SimpleQueue[Any] = SimpleQueue()
        self._is_closed = False
        self._starting = Lock()

    def call(self, work: Callable[[], T], cancel: "Cancel | None" = None) -> T | None:
        """None if the child dies or is closed. Where none can start, this thread does the work.

        The work and its result must pickle. `cancel` is the one that the work holds: they are
        pickled together, so the child can set its own copy.
        """
        child = self._running_child()
        if child is None:
            return None if self._is_closed else work()
        _send(child.stdin, (work, cancel))
        results: SimpleQueue[T | None] = self._results
        while cancel and not cancel.is_set():
            with suppress(Empty):
                return results.get(timeout=_CANCEL_CHECK_SECONDS)
        if cancel:
            _send(child.stdin, None)
        return results.get()

    def close(self) -> None:
        """From any thread. It does not wait."""
        with self._starting:
            self._is_closed = True
            if self._child:
                self._child.kill()

    def _running_child(self) -> subprocess.Popen[bytes] | None:
        with self._starting, suppress(OSError):
            # A bundled application has no interpreter to start.
            if self._is_closed or getattr(sys, "frozen", False):
                return None
            if self._child is None or self._child.poll() is not None:
                self._child, self._results = _start_child(), SimpleQueue()
                Thread(target=_collect, args=(self._child, self._results), daemon=True).start()
            return self._child
        return None


class ProcessJob(Generic[T]):
    """One long call in a process of its own. It starts at once."""

    def __init__(self, work: Callable[..., T], *arguments: Any) -> None:
        self.is_done = False
        self.result: T | None = None
        """Stays None if the job fails or is cancelled."""
        self._process = ChildProcess()
        call = partial(work, *arguments)
        Thread(target=self._run, args=(call,), name="process job", daemon=True).start()

    def cancel(self) -> None:
        self._process.close()

    def _run(self, work: Callable[[], T]) -> None:
        try:
            with closing(self._process):
                self.result = self._process.call(work)
        finally:
            self.is_done = True


def _start_child() -> subprocess.Popen[bytes]:
    """It imports from where this process does, and not from the working folder."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        creationflags=_FLAGS,
    )


def _send(pipe: IO[bytes] | None, message: object) -> None:
    """If the other side has died, whoever reads from it will notice."""
    assert pipe
    data = pickle.dumps(message)
    with suppress(OSError, ValueError):
        pipe.write(data)
        pipe.flush()


def _collect(child: subprocess.Popen[bytes], results: SimpleQueue[Any]) -> None:
    """Passes on each result, and None once the child has gone."""
    assert child.stdout
    try:
        with suppress(EOFError, OSError, pickle.UnpicklingError), child:
            while True:
                results.put(pickle.load(child.stdout))
    finally:
        results.put(None)


def _listen(calls: SimpleQueue[Callable[[], object]]) -> None:
    cancel = None
    try:
        while True:
            if message := pickle.load(sys.stdin.buffer):
                work, cancel = message
                calls.put(work)
            elif cancel:
                cancel.set()
    finally:
        os._exit(0)


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(_NICENESS)
    calls: SimpleQueue[Callable[[], object]] = SimpleQueue()
    Thread(target=_listen, args=(calls,), daemon=True).start()
    try:
        while True:
            _send(sys.stdout.buffer, calls.get()())
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)
    finally:
        # An orderly exit would wait for the listener to let go of standard input.
        os._exit(1)


if __name__ == "__main__":
    _serve()
