"""Games played by a simulated player, who is fallible and never undoes. They need the kernel."""

from dataclasses import dataclass
from typing import NamedTuple

from freecell.rules import STANDARD, Autoplay, GroupMoves, Move, Position, Rules
from freecell.solver.answer import Answer, Cancel, Limit, Verdict
from freecell.solver.packed import FoundationMode, SearchResult, group_limits, pack, unpack_move
from freecell.solver.search import engine_name, task_for, without_groups
from freecell.solver.weights import TABLE, Player, Weights

_DEEPEST_LOOK, _DEEPEST_FULL_LOOK, _MOST_LINES = 8, 4, 16
_MOST_NOISE = 10_000
_IDEA_MOVE_COST = 65


def weigh(**given: int) -> Weights:
    """Weights for a player, by the names in `weights.TABLE`. Those left out are 0."""
    if unknown := given.keys() - TABLE.keys():
        raise ValueError(f"there is no weight named {min(unknown)!r}")
    return dict.fromkeys(TABLE, 0) | given


# Only what a person sees at a glance: order, room, and how deep the next cards lie.
_COMMON_SENSE = weigh(
    card=12, bottom=60, low_bottom=12, pinned=40, blocker=15, built_blocker=4, cell=65,
    no_room=40, little_room=10, next_depth=8, lowest_depth=4, can_build=-12, can_leave_cell=-8,
)  # fmt: skip
CASUAL = Player(_COMMON_SENSE, look_ahead=1, breadth=1, noise=40)
CAREFUL = Player(_COMMON_SENSE, look_ahead=2, breadth=2, noise=42)
"""The player whose results are the coach's chances, where columns take many cards."""
STRONG = Player(_COMMON_SENSE, look_ahead=3, breadth=8, noise=12)

# Where few cards fit anywhere, there are few moves to think about, and one slip loses.
_IN_SUITS = _COMMON_SENSE | {
    "cell": 85, "own_suit": 15, "next_depth": 16, "can_build": -25, "can_leave_cell": -30,
}  # fmt: skip
_WITH_KINGS_ONLY = _IN_SUITS | {"bottom": 20, "low_bottom": 20}


def careful_player(rules: Rules) -> Player:
    """The one whose results are the chances under these rules."""
    if not (rules.by_suit or rules.kings_only):
        return CAREFUL
    weights = _WITH_KINGS_ONLY if rules.kings_only else _IN_SUITS
    return Player(weights, look_ahead=3, breadth=3, noise=30)


class Playout(NamedTuple):
    is_won: bool
    moves: tuple[Move, ...]
    """Every move, the automatic ones too."""


@dataclass(frozen=True, slots=True)
class Tally(Answer):
    """What a number of games came to. One win among them proves the position winnable."""

    wins: int = 0
    dead_end: tuple[Move, ...] | None = None
    """The shortest game that ran out of moves to new positions, if any did."""


class Idea(NamedTuple):
    codes: list[int]
    cost: int
    """How far from a win its end looks, with something for each move."""
    end: object
    """The same for all that leave the same cards home and the same room."""

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(map(unpack_move, self.codes))


@dataclass(frozen=True, slots=True)
class IdeaList(Answer):
    ideas: tuple[Idea, ...] = ()


def find_ideas(position: Position, rules: Rules, weights: Weights, width: int) -> IdeaList:
    """Up to eight turns with no idle move and no take-back, the best-looking first."""
    from freecell.solver import kernel

    task = task_for(rules, Limit())._replace(group_limits=group_limits(rules))
    found = kernel.ideas(pack(position, rules), task, weights, width, width // 4, _IDEA_MOVE_COST)
    return IdeaList(Verdict.UNKNOWN, ideas=tuple(map(Idea._make, found)))


def can_play_out() -> bool:
    return engine_name() == "kernel"


def play_out(
    position: Position, rules: Rules = STANDARD, player: Player | None = None, seed: int = 0
) -> Playout:
    """One game, with safe autoplay. Raises RuntimeError unless `can_play_out`."""
    wins, game = _play(
        position, rules, player or careful_player(rules), range(seed, seed + 1), None
    )
    return Playout(bool(wins), tuple(map(unpack_move, game.line or ())))


def tally(
    position: Position,
    rules: Rules,
    seeds: range,
    player: Player | None = None,
    cancel: Cancel | None = None,
) -> Tally:
    """The games that `play_out` plays with these seeds. Once cancelled, it counts too few."""
    wins, game = _play(position, rules, player or careful_player(rules), seeds, cancel)
    dead_end = tuple(map(unpack_move, game.line or ())) if game.exhausted else None
    return Tally(Verdict.WINNABLE if wins else Verdict.UNKNOWN, wins=wins, dead_end=dead_end)


def _play(
    position: Position, rules: Rules, player: Player, seeds: range, cancel: Cancel | None
) -> tuple[int, SearchResult]:
    if not can_play_out():
        raise RuntimeError("the simulated player needs the compiled kernel")
    from freecell.solver import kernel

    if not (1 <= player.look_ahead <= _DEEPEST_LOOK and player.breadth >= 1):
        raise ValueError(f"a player looks 1 to {_DEEPEST_LOOK} moves ahead, at 1 move or more")
    if player.look_ahead > _DEEPEST_FULL_LOOK and player.breadth > _MOST_LINES:
        raise ValueError(f"a player who looks so far follows at most {_MOST_LINES} lines")
    if not 0 <= player.noise <= _MOST_NOISE:
        raise ValueError(f"a player's noise must be from 0 to {_MOST_NOISE:,}")
    if seeds.step != 1:
        raise ValueError("the seeds must be consecutive")
    board, terms = pack(position, rules), task_for(rules, Limit(), cancel=cancel)
    if rules.take_back:
        terms = terms._replace(homes=FoundationMode.AS_PLAYED)
    wins, game = kernel.play(board, terms, player, seeds.start % 2**64, len(seeds))
    if rules.group_moves is GroupMoves.SINGLE:
        game = without_groups(board, game, rules, Autoplay.SAFE)
    return wins, game
