"""What the review says about a position, and about a game."""

from typing import NamedTuple

from pygame import FRect

from freecell.coach.moments import Findings, Grade, Moment
from freecell.coach.purposes import advise
from freecell.languages.formats import percent
from freecell.languages.wording import phrase, tr, trn
from freecell.play.game import Game, Result
from freecell.solver import Verdict
from freecell.ui.screens.commentary import Comment
from freecell.ui.table import spoken
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.form import Point
from freecell.ui.toolkit.theme import TextStyle, Tone

_SIGN = TextStyle("bold", 13)


class Badge(NamedTuple):
    name: str
    sign: str
    """As in chess, so that colour is not the only difference."""
    tone: Tone


BADGES = {
    Grade.GOOD: Badge(phrase("Good move"), "!", "good"),
    Grade.DETOUR: Badge(phrase("Detour"), "+", "info"),
    Grade.RISK: Badge(phrase("Risky"), "!?", "accent"),
    Grade.INACCURACY: Badge(phrase("Slip"), "?!", "accent"),
    Grade.MISTAKE: Badge(phrase("Mistake"), "?", "bad"),
    Grade.BLUNDER: Badge(phrase("Blunder"), "??", "bad"),
    Grade.LOSING: Badge(phrase("Losing move"), "×", "bad"),
}


def is_turning_point(moment: Moment, findings: Findings) -> bool:
    """A line that was won only took risks."""
    return moment is findings.turning_point and moment.grade is not Grade.RISK


def moment_name(moment: Moment, findings: Findings) -> str:
    if is_turning_point(moment, findings) and moment.grade is not Grade.LOSING:
        return tr("Turning point")
    return tr(BADGES[moment.grade].name)


def draw_badge(canvas: Canvas, centre: Point, grade: Grade) -> None:
    theme, (_, sign, tone) = canvas.theme, BADGES[grade]
    canvas.dot(centre, 11, theme.bar)
    canvas.dot(centre, 9.5, theme.ink(tone))
    canvas.text(
        sign, FRect(centre[0] - 12, centre[1] - 10, 24, 20), _SIGN, theme.on_accent, "centre"
    )


_HARDLY_EVER = 0.02


def on_moment(moment: Moment, findings: Findings, *, is_revealed: bool) -> Comment:
    before, after, advice = moment.chances_before, moment.chances_after, ""
    has_change = before is not None and after is not None and moment.grade is not Grade.DETOUR
    text = (moment.reason if is_revealed else moment.reason.veiled()).text
    if moment.grade is Grade.LOSING and before is not None and before < _HARDLY_EVER:
        has_change = False
        text += " " + tr("Even before it, the simulated player hardly ever finds the win.")
    if is_revealed and moment.better:
        advice = advise(moment.position, moment.line)
        if has_change and moment.line_chances is not None:
            advice += " " + tr(
                "Chances after that: {chances}.", chances=percent(moment.line_chances)
            )
    return Comment(
        tr("Move {number}: {title}", number=moment.cursor + 1, title=moment.reason.title),
        text,
        BADGES[moment.grade].tone,
        moment_name(moment, findings),
        (before or 0, after or 0) if has_change else None,
        advice,
    )


def on_position(line: Game, findings: Findings, cursor: int) -> Comment:
    outlook = _outlook(line, findings, cursor)
    if cursor == 0:
        return Comment(tr("The start"), outlook)
    move = spoken.move(line.positions[cursor - 1], line.turns[cursor - 1].move)
    return Comment(tr("After move {number}", number=cursor), f"{move} {outlook}")


def ending(game: Game) -> str:
    """Of the whole game, with any turns that were undone at its end."""
    if game.position.is_won:
        return trn("won in {count} move", "won in {count} moves", game.move_count)
    if game.result is Result.LOST:
        return trn("lost after {count} move", "lost after {count} moves", game.move_count)
    return trn("unfinished after {count} move", "unfinished after {count} moves", game.move_count)


def _outlook(line: Game, findings: Findings, cursor: int) -> str:
    verdict, chances = findings.verdicts[cursor], findings.chances[cursor]
    if line.positions[cursor].is_won:
        return tr("Won.")
    if verdict is Verdict.UNWINNABLE:
        return tr("No win is left.") if cursor else tr("It could never be won.")
    if verdict is not Verdict.WINNABLE:
        return tr("Not known to be winnable.") if verdict else ""
    if chances == 0:
        return tr("A win exists, but the simulated player never finds it.")
    if chances is None:
        return tr("It can be won.")
    return tr("It can be won, and the chances are {chances}.", chances=percent(chances))
