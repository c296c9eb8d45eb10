"""Does solver work in the background, the most urgent first. No call here waits for a search."""

from collections.abc import Callable
from enum import IntEnum
from functools import partial
from threading import Condition, Thread
from typing import TYPE_CHECKING, Any, Generic

from freecell.coach.questions import Request, SolverWork, T, answer

if TYPE_CHECKING:
    from freecell.solver import Answer, Cancel

_EXIT_SECONDS = 0.5


class Priority(IntEnum):
    PLAYER = 0
    """The player is waiting for it."""
    REVIEW = 1
    GRADING = 2
    PREFETCH = 3
    SKILL = 4
    OLD_RECORDS = 5


class Job(Generic[T]):
    """Work that a worker has been given."""

    def __init__(self, work: SolverWork[T], priority: Priority) -> None:
        self.priority = priority
        self.question: Request | None = None
        self.is_done = False
        self._work = work
        self._result: T | None = None
        self._error: Exception | None = None

    @property
    def result(self) -> T | None:
        """None until it has ended. An error in it is raised here, in the asker's thread."""
        if self._error:
            raise self._error
        return self._result

    def advance(self, ask: Callable[[Request], "Answer | None"]) -> None:
        """Take one step. A question that was interrupted is asked again next time."""
        try:
            if self.question is None:
                self.question = next(self._work)
            elif reply := ask(self.question):
                self.question = self._work.send(reply)
        except StopIteration as stop:
            self._result, self.is_done = stop.value, True
        except Exception as error:
            self._error, self.is_done = error, True


class Worker:
    """One for the window. Its thread starts with the first job; `close` it on the way out."""

    def __init__(self, on_done: Callable[[], object] = lambda: None) -> None:
        """`on_done` is called in the worker's thread whenever a job has ended."""
        self._on_done = on_done
        self._changed = Condition()
        self._jobs: list[Job[Any]] = []
        self._running: tuple[Job[Any], Cancel] | None = None
        self._thread: Thread | None = None
        self._is_closed = False

    @property
    def busy(self) -> bool:
        """An answer that the player can see is on its way, so the loop should poll quickly."""
        with self._changed:
            return any(job.priority <= Priority.REVIEW for job in self._jobs)

    def submit(self, work: SolverWork[T], priority: Priority) -> Job[T]:
        job = Job(work, priority)
        with self._changed:
            self._jobs.append(job)
            self._reconsider()
            if self._thread is None:
                self._thread = Thread(target=self._run, name="solver", daemon=True)
                self._thread.start()
        return job

    def hurry(self, job: Job[Any]) -> None:
        """The player has begun to wait for this job."""
        with self._changed:
            job.priority = Priority.PLAYER
            self._reconsider()

    def cancel(self, job: Job[Any]) -> None:
        with self._changed:
            if job in self._jobs:
                self._jobs.remove(job)
                self._reconsider()

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._jobs.clear()
            self._reconsider()
        if self._thread:
            self._thread.join(_EXIT_SECONDS)

    def _most_urgent(self) -> Job[Any] | None:
        return min(self._jobs, key=lambda job: job.priority, default=None)

    def _reconsider(self) -> None:
        if self._running and self._running[0] is not self._most_urgent():
            self._running[1].set()
        self._changed.notify()

    def _run(self) -> None:
        from freecell.solver import Answer, Cancel, Verdict, engine_name

        process = None
        # The plain engine keeps the GIL, and would hold up the window's frames.
        if engine_name() != "kernel":
            from freecell.coach.processes import ChildProcess

            process = ChildProcess()

        def ask(question: Request) -> Answer | None:
            search = partial(answer, question, cancel)
            reply = process.call(search, cancel) if process else search()
            return None if cancel.is_set() else reply or Answer(Verdict.UNKNOWN)

        while job := self._take(cancel := Cancel()):
            job.advance(ask)
            if job.is_done:
                self.cancel(job)
                self._on_done()
        if process:
            process.close()

    def _take(self, cancel: "Cancel") -> Job[Any] | None:
        with self._changed:
            self._running = None
            self._changed.wait_for(lambda: self._jobs or self._is_closed)
            job = None if self._is_closed else self._most_urgent()
            self._running = (job, cancel) if job else None
            return job
