"""The review of the lines that were played: what the coach found, and how much of it is shown."""

from collections.abc import Sequence

from freecell.coach.moments import Findings, Grade, Moment
from freecell.coach.plans import Planner
from freecell.coach.retries import LineEnd, find_line_ends
from freecell.coach.review import Review
from freecell.coach.worker import Priority, Worker
from freecell.play.game import Game
from freecell.play.variations import Node, turns_of
from freecell.solver import Verdict


class Reviewing:
    findings: Findings

    def __init__(self, game: Game, root: Node, planner: Planner, worker: Worker) -> None:
        self._root, self._planner, self._worker = root, planner, worker
        self._lines = game.lines()
        work = find_line_ends(planner.verdicts, game.start, self._lines)
        self._ends_job = worker.submit(work, Priority.REVIEW)
        self.ends: Sequence[LineEnd] = ()
        self.revealed: set[Node] = set()
        """Where the better plan has been asked for."""
        self.seeks_moment = True
        """Until the player steps by themselves, the review goes to what matters most."""
        self.line: list[Node] = []
        self._review: Review | None = None
        self.follow(root)

    @property
    def dead_ends(self) -> list[Node]:
        ends = zip(self._lines, self.ends, strict=False)
        return [self._root.add(line) for line, end in ends if end.is_dead_end]

    def holds(self, node: Node) -> bool:
        return node in self.line[node.number : node.number + 1]

    def moment_at(self, node: Node) -> Moment | None:
        moments = self.findings.moments if self.holds(node) else ()
        return next((each for each in moments if each.cursor == node.number), None)

    def grades(self) -> dict[Node, Grade]:
        """By the node that each marked move leads to."""
        return {self.line[each.cursor + 1]: each.grade for each in self.findings.moments}

    def follow(self, node: Node) -> None:
        """Review the line that was played through this node, unless this one is."""
        if node.is_played and not self.holds(node):
            self.line = node.line()
            self.start_again(self._planner)

    def start_again(self, planner: Planner) -> None:
        if self._review:
            self._review.stop()
        self._planner = planner
        self._review = Review(planner, self._root.position, turns_of(self.line), self._worker)
        self.findings = self._review.findings

    def update(self) -> bool:
        """Returns whether there is more to show."""
        has_news = False
        if not self.ends and (ends := self._ends_job.result):
            self.ends, has_news = ends, True
            # A game that came right in the end has most to teach where it first went wrong.
            if self.seeks_moment and ends[-1].verdict is not Verdict.UNWINNABLE:
                for end in self.dead_ends[:1]:
                    self.follow(end)
        if self._review and self._review.findings is not self.findings:
            self.findings, has_news = self._review.findings, True
        return has_news

    def first_stop(self) -> Node | None:
        """Where to open, once that is known. A won game opens on its summary."""
        moment = self.findings.turning_point if self.ends and self.seeks_moment else None
        return self.line[moment.cursor] if moment and moment.grade is not Grade.RISK else None

    def leap(self, node: Node, step: int) -> Node:
        """To the next marked move in this direction, or round to the first."""
        cursors = [moment.cursor for moment in self.findings.moments][::step]
        onward = (at for at in cursors if (at - node.number) * step > 0)
        return self.line[next(onward, cursors[0])] if cursors else node

    def stop(self) -> None:
        self._worker.cancel(self._ends_job)
        if self._review:
            self._review.stop()
