"""What the review says about a position, and about a game."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from freecell.coach.briefing import Point as BriefingPoint
from freecell.coach.moments import Findings, Grade, Moment
from freecell.coach.payoff import room_in_words
from freecell.coach.plans import Plan
from freecell.coach.purposes import advise
from freecell.languages.formats import percent
from freecell.languages.wording import capitalised, phrase, tr, trn
from freecell.play.game import Game, Result
from freecell.play.variations import Node, turns_of
from freecell.rules import Position, Rules, dead_end
from freecell.solver import Verdict
from freecell.ui.screens.commentary import Comment
from freecell.ui.screens.names import dead_ends_and_hints, side_by_side
from freecell.ui.screens.requests import WatchLine
from freecell.ui.screens.review.reviewing import Reviewing
from freecell.ui.table import spoken
from freecell.ui.table.marks import Notes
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
    Grade.GOOD: Badge(phrase("Well played"), "!", "good"),
    Grade.MISSED: Badge(phrase("Missed chance"), "+", "info"),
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
    is_good, plan, before, advice = (
        moment.grade is Grade.GOOD,
        moment.plan,
        moment.chances_before,
        "",
    )
    after = moment.chances_reached if is_good else moment.chances_after
    has_change = before is not None and moment.grade is not Grade.MISSED
    text = (moment.reason if is_revealed else moment.reason.veiled()).text
    if moment.grade is Grade.LOSING and before is not None and (plan.chances or 0) < _HARDLY_EVER:
        has_change = False
        text += " " + tr("Even before it, the simulated player hardly ever finds the win.")
    if is_revealed and not is_good:
        advice = f"{plan.goal.sentence} {plan.why}"
        if plan.chances:
            advice += " " + tr("Chances after that: {chances}.", chances=percent(plan.chances))
    return Comment(
        tr("Move {number}: {title}", number=moment.cursor + 1, title=moment.reason.title),
        text,
        BADGES[moment.grade].tone,
        moment_name(moment, findings),
        (before or 0, after or 0) if has_change else None,
        advice,
    )


def on_point(number: int, total: int, point: BriefingPoint) -> Comment:
    title = tr("Reading the deal: {number} of {total}", number=number, total=total)
    return Comment(title, point.text, "info", tr("The start"))


def plan_notes(plan: Plan) -> Notes:
    return Notes(
        cards=plan.cards,
        piles=plan.goal.piles,
        tone="info",
        numbered=plan.turns,
        spent=plan.payoff.parked,
    )


def moment_notes(moment: Moment, *, is_revealed: bool) -> Notes:
    if is_revealed or moment.grade is Grade.GOOD:
        return plan_notes(moment.plan)
    reason, move = moment.reason.veiled(), moment.played.move
    piles = [pile for pile in reason.piles if pile not in move[:2]]
    return Notes(mistake=move, cards=reason.cards, piles=piles, tone="info")


def on_position(line: Sequence[Node], findings: Findings, cursor: int) -> Comment:
    node = line[cursor]
    outlook = outlook_words(node.position, findings.verdicts[cursor], findings.chances[cursor])
    if not (node.parent and node.turn):
        is_won = line[-1].position.is_won and findings.is_complete
        return _summary(findings) if is_won else Comment(tr("The start"), outlook)
    move = spoken.move(node.parent.position, node.turn.move)
    return Comment(tr("After move {number}", number=cursor), f"{move} {outlook}")


def _summary(findings: Findings) -> Comment:
    """Of a line that was won."""
    known, sentences = [each for each in findings.chances if each is not None], []
    if known and not known[0]:
        sentences.append(tr("A win exists, but the simulated player never finds it."))
    elif min(known, default=0) > 0:
        start, least = percent(known[0]), percent(min(known))
        sentences.append(
            tr(
                "Your chances began at {start}, and were never below {least}.",
                start=start,
                least=least,
            )
        )
    for moment in findings.moments:
        first, last = moment.cursor + 1, moment.cursor + len(moment.stretch)
        if moment.grade is Grade.GOOD:
            words = tr("Your best stretch was moves {first} to {last}.", first=first, last=last)
            sentences.append(
                words if last > first else tr("Your best move was move {number}.", number=first)
            )
    faults = sum(moment.grade is not Grade.GOOD for moment in findings.moments)
    advice = trn(
        "In {count} place there was a much better plan.",
        "In {count} places there was a much better plan.",
        faults,
    )
    if known:
        sentences.append(advice if faults else tr("The coach found nothing much better."))
    return Comment(tr("A win"), " ".join(sentences), "good")


def on_line(line: Sequence[Node], cursor: int, rules: Rules) -> Comment:
    """One of the coach's, with each move explained before it is made."""
    position, turns = line[cursor].position, turns_of(line[cursor + 1 :])
    if turns:
        title = tr("Move {number} of {total}", number=cursor + 1, total=len(line) - 1)
        return Comment(title, advise(position, turns))
    if position.is_won:
        return Comment(tr("Won"), tr("Every card is home."))
    if dead_end(position, rules):
        return Comment(tr("The line runs out"), tr("No move leads anywhere new."))
    return Comment(tr("The end of the line"), capitalised(room_in_words(position)))


def subtitle(
    game: Game, watched: WatchLine | None, review: Reviewing | None, *, is_wide: bool
) -> str:
    moves = len(game.turns)
    if watched:
        length = trn("{count} move", "{count} moves", moves)
        if game.positions[-1].is_won:
            length = trn("A win in {count} move", "A win in {count} moves", moves)
        return side_by_side(length, watched.note)
    name = tr("Deal #{deal:d}", deal=game.number) if game.number else tr("A board")
    if not review:
        return name
    aids = dead_ends_and_hints(sum(end.is_dead_end for end in review.ends), game.hints)
    par = tr("par {par}", par=review.findings.par) if review.findings.par else ""
    state = par if review.findings.is_complete else tr("thinking…")
    if is_wide:
        return side_by_side(name, _ending(game), *aids, state)
    return side_by_side(name, state)


def _ending(game: Game) -> str:
    if game.position.is_won:
        return trn("won in {count} move", "won in {count} moves", game.move_count)
    # The move that lost a game is often among those undone before it was given up.
    if game.result is Result.LOST:
        return trn("lost after {count} move", "lost after {count} moves", len(game.turns))
    return trn("unfinished after {count} move", "unfinished after {count} moves", len(game.turns))


def outlook_words(position: Position, verdict: Verdict | None, chances: float | None) -> str:
    if position.is_won:
        return tr("Won.")
    if verdict is Verdict.UNWINNABLE:
        return tr("No win is left.")
    if verdict is not Verdict.WINNABLE:
        return tr("Not known to be winnable.") if verdict else ""
    if chances == 0:
        return tr("A win exists, but the simulated player never finds it.")
    if chances is None:
        return tr("It can be won.")
    return tr("It can be won, and the chances are {chances}.", chances=percent(chances))
