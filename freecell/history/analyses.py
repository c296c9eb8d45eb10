"""A game's variations and notes: keeping them, and writing them out as text."""

from contextlib import suppress
from itertools import islice

from freecell.history.database import Database
from freecell.history.kinds import VARIATIONS
from freecell.history.records import Variation
from freecell.notation import write_game, write_move
from freecell.notation.moves import read_turns, write_turns
from freecell.play.game import Game
from freecell.play.variations import Node, in_reading_order, turns_of


class Analysis:
    """Each line and each note is a row of its own, so that those of two computers add up."""

    def __init__(self, history: Database, game: Game, root: Node) -> None:
        """Adds to the tree what is stored. Practice has no record, so nothing is kept with it."""
        self._history, self._game, self._root = history, game, root
        self._stored: dict[str, Variation] = {}
        for row in history.rows(VARIATIONS, "WHERE game = ? ORDER BY id", game.id):
            with suppress(ValueError):  # A sheet may have garbled it. It stays in the history.
                node = root.add(read_turns(root.position, row.moves, game.rules))
                node.keep()
                node.note, self._stored[row.id] = row.note, row

    def save(self) -> None:
        if self._game.practice or not self._game.has_begun:
            return
        nodes = [self._root, *(entry.node for entry in in_reading_order(self._root))]
        ends = (
            n for n in nodes if n.note or (n.is_kept and not any(c.is_kept for c in n.children))
        )
        rows = [
            Variation.of(
                self._game.id, write_turns(self._root.position, turns_of(n.path())), n.note
            )
            for n in ends
        ]
        stored, self._stored = self._stored, {row.id: row for row in rows}
        self._history.put(VARIATIONS, [row for row in rows if stored.get(row.id) != row])
        self._history.remove(VARIATIONS, stored.keys() - self._stored.keys())

    def text(self) -> str:
        """A header, then numbered moves, with variations in brackets and notes in braces."""
        game, root = self._game, self._root
        words, level = [f"{{{root.note}}}"] * bool(root.note), 0
        for node, depth, opens in in_reading_order(root):
            if closed := level - depth + opens:
                words[-1] += ")" * closed
            words.append(f"{'(' * opens}{node.number}. {spelt(node)}")
            words += [f"{{{node.note}}}"] * bool(node.note)
            level = depth
        head = write_game(game.number or game.start, (), game.rules)
        rows = (" ".join(islice(words, at, at + 10)) for at in range(0, len(words), 10))
        return head + "\n".join(rows) + ")" * level + "\n"


def spelt(node: Node) -> str:
    """The player's own move, without the autoplay after it."""
    return write_move(node.parent.position, node.turn.move) if node.parent and node.turn else ""
