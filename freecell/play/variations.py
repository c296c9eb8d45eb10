"""A game, its undone lines and its analysis, as one tree of moves."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import reduce
from typing import NamedTuple

from freecell.play.game import Game
from freecell.rules import Position, Turn


@dataclass(eq=False)
class Node:
    """A position, and the turn that led to it."""

    position: Position
    turn: Turn | None = None
    parent: "Node | None" = field(default=None, repr=False)
    number: int = 0
    """How many turns lead here."""
    children: list["Node"] = field(default_factory=list, repr=False)
    """The first carries on the line, and the others are variations."""
    note: str = ""
    is_played: bool = False
    """In the game itself, even if it was then undone."""
    is_kept: bool = False
    """The player made it in analysis, so it is stored with the game."""

    def add(self, turns: Iterable[Turn]) -> "Node":
        """Returns the end of the line. Turns that are here already are not added again."""
        node = self
        for turn in turns:
            child = next((each for each in node.children if each.turn == turn), None)
            if child is None:
                position = reduce(Position.after, turn.moves, node.position)
                node.children.append(child := Node(position, turn, node, node.number + 1))
            node = child
        return node

    def path(self) -> list["Node"]:
        """From the root to here."""
        nodes = [self]
        while nodes[-1].parent:
            nodes.append(nodes[-1].parent)
        return nodes[::-1]

    def line(self) -> list["Node"]:
        """From the root through here to the end. One that was played stops where the play did."""
        nodes = self.path()
        while nodes[-1].children and nodes[-1].children[0].is_played >= nodes[-1].is_played:
            nodes.append(nodes[-1].children[0])
        return nodes

    def keep(self) -> None:
        for node in self.path():
            node.is_kept = not node.is_played

    @property
    def branch(self) -> "Node | None":
        """The first node of the innermost variation that holds this one."""
        for node in reversed(self.path()):
            if node.parent and (
                node.parent.children[0] is not node or node.parent.is_played > node.is_played
            ):
                return node
        return None


def turns_of(nodes: Iterable[Node]) -> list[Turn]:
    return [node.turn for node in nodes if node.turn]


def tree_of(game: Game, *, is_played: bool = True) -> Node:
    root = Node(game.start, is_played=is_played and bool(game.turns))
    for line in reversed(game.lines()):
        for node in root.add(line).path():
            node.is_played = root.is_played
    return root


class Entry(NamedTuple):
    node: Node
    depth: int
    """How many variations it lies within."""
    opens: bool
    """It begins one."""


def in_reading_order(root: Node) -> Iterator[Entry]:
    """Each move is followed by the lines that might have replaced it."""
    waiting = [(root, 0, False)]
    while waiting:
        node, depth, opens = entry = waiting.pop()
        if node.parent:
            yield Entry(*entry)
        if node.children:
            leaves_game = node.is_played > node.children[0].is_played
            waiting.append((node.children[0], depth + leaves_game, leaves_game))
        if node.parent and node.parent.children[0] is node:
            others = reversed(node.parent.children[1:])
            waiting += [(each, depth + (not opens), True) for each in others]
