"""Simulated players of four strengths, so that chances can be told at the player's own level."""

from enum import StrEnum

from freecell.rules import Rules
from freecell.solver.playouts import careful_player
from freecell.solver.weights import PLAYER_WEIGHTS, Player


class Level(StrEnum):
    BEGINNER = "beginner"
    STANDARD = "standard"
    """The one that rates deals and puzzles, and measures skill."""
    PRACTISED = "practised"
    EXPERT = "expert"


# Of winnable deals, as `scripts/tune_players.py measure` prints them.
_SHARES = {
    "freecell": (0.26, 0.44, 0.78, 0.91),
    "bakers-game": (0.13, 0.27, 0.34, 0.47),
    "eight-off": (0.58, 0.71, 0.75, 0.84),
    "seahaven": (0.26, 0.4, 0.5, 0.59),
    "forecell": (0.21, 0.35, 0.44, 0.56),
}


def player_at(level: Level, rules: Rules) -> Player:
    standard = careful_player(rules)
    tuned = PLAYER_WEIGHTS[rules.by_suit, rules.kings_only]
    # Where few cards fit anywhere, a player can afford more thought.
    further = rules.by_suit or rules.kings_only
    match level:
        case Level.BEGINNER:
            return standard._replace(look_ahead=1 + further, breadth=1 + further, noise=38)
        case Level.PRACTISED:
            return Player(tuned, look_ahead=6, breadth=2 + further, noise=10)
        case Level.EXPERT:
            return Player(tuned, look_ahead=8, breadth=6, noise=10)
    return standard


def share_won(level: Level, rules: Rules) -> float | None:
    """Of the deals of a named game. It has not been measured for other rules."""
    is_named = rules.game and rules.game.rules.key == rules.key
    return _SHARES[rules.game.name][[*Level].index(level)] if rules.game and is_named else None


def nearest_level(skill: float | None, rules: Rules) -> Level:
    shares = {level: share for level in Level if (share := share_won(level, rules))}
    if skill is None or not shares:
        return Level.STANDARD
    return min(shares, key=lambda level: abs(shares[level] - skill))
