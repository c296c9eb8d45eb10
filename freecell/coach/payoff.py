"""What a line gains and what it spends, as differences between its ends that a player can check."""

from freecell.coach.goals import (
    Build,
    EmptyCells,
    EmptyColumn,
    FreeCard,
    Goal,
    SendHome,
    StartColumn,
    Win,
    beneath,
    covering,
    is_home,
)
from freecell.coach.lines import Line, Step
from freecell.coach.reasons import is_wanted, open_host, parked_cards, runs
from freecell.coach.sentences import moved_cards
from freecell.languages.wording import tr, trn
from freecell.rules import DECK, Area, Card, Position, Rules, move_limit
from freecell.rules.autoplay import is_safe
from freecell.rules.cards import KING


class Payoff:
    def __init__(self, line: Line, rules: Rules) -> None:
        self._line, self._rules = line, rules
        self._start, self._end = start, end = line[0].before, line[-1].after
        self.cells = end.empty_cells - start.empty_cells
        self.columns = end.empty_columns - start.empty_columns
        self.home = [card for card in DECK if is_home(end, card) and not is_home(start, card)]
        self.dug_out = [card for card in self.home if covering(start, card)]
        """The lowest first."""
        self.parked = [card for card in parked_cards(end) if card not in start.cells]

    @property
    def is_plain(self) -> bool:
        """Whether it gains room or cards, and not only order."""
        return self.cells > 0 or self.columns > 0 or bool(self.dug_out)

    @property
    def gains_anything(self) -> bool:
        is_tidier = disorder(self._end, self._rules) < disorder(self._start, self._rules)
        return is_tidier or bool(self.home) or room(self._end) > room(self._start)

    def goal(self) -> Goal:
        """The chief gain. It is false at the start, and true at the end."""
        start, end = self._start, self._end
        if end.is_won:
            return Win()
        if self.columns > 0:
            sources = (step.turn.move.source for step in reversed(self._line))
            slots = [pile.slot for pile in sources if pile.area is Area.COLUMN]
            slots += range(len(end.columns))
            return EmptyColumn(next(n for n in slots if start.columns[n] and not end.columns[n]))
        if self.cells > min(1, len(self.dug_out)):
            return EmptyCells(end.empty_cells, len(end.cells))
        if self.dug_out:
            lowest = [card for card in self.dug_out if card.rank == self.dug_out[0].rank]
            return FreeCard(max(lowest, key=lambda card: len(covering(start, card))))
        goals = (goal for step in reversed(self._line) for goal in self._goals_of(step))
        return next(
            (goal for goal in goals if goal.is_reached(end) and not goal.is_reached(start)),
            FreeCard(self._line[-1].card_move.card),
        )

    def _goals_of(self, step: Step) -> list[Goal]:
        card, area, onto = step.card_move
        if area is Area.FOUNDATION:
            return [SendHome(tuple(each for each in self.home if each.suit == card.suit))]
        uncovered = [FreeCard(each) for each in step.left[-1:]]
        if area is Area.CELL:
            return [*uncovered]
        return [Build(card, onto) if onto else StartColumn(card), *uncovered]

    def key(self, goal: Goal) -> tuple[str, Card | None]:
        """The place that the line makes for itself, which is what a player has to see."""
        in_the_way = {card for each in goal.cards for card in covering(self._start, each)}
        in_the_way |= {card for pile in goal.piles for card in self._start.cards(pile)}
        for step in sorted(self._line, key=lambda each: each.card_move.card not in in_the_way):
            _, area, onto = step.card_move
            cards, target = moved_cards(step.before, step.turn.move), step.turn.move.target
            if onto and onto in self._start.cells:
                words = tr(
                    "The key is the {place}: out of its cell, it takes the {cards}.",
                    place=onto,
                    cards=cards,
                )
                return words, onto
            if onto and covering(self._start, onto):
                words = tr(
                    "The key is the {place}: once uncovered, it takes the {cards}.",
                    place=onto,
                    cards=cards,
                )
                return words, onto
            if area is Area.COLUMN and not onto and self._start.cards(target):
                return tr(
                    "The key is {pile}: once empty, it takes the {cards}.", pile=target, cards=cards
                ), None
        return "", None

    def why(self, goal: Goal) -> str:
        """In three sentences or so: what else it gains, how it works, and what it spends."""
        if self._end.is_won:
            decided = self._start.is_decided
            done = tr("Every card can then go home in turn, and the game is won.")
            return (
                tr("No card covers a lower one any more.")
                if decided
                else f"{self.key(goal)[0]} {done}".strip()
            )
        gains = [*filter(None, self._gains(goal))][:2]
        return " ".join(
            filter(None, [*(gains or [self._outlook(goal)]), self.key(goal)[0], self._cost()])
        )

    def _gains(self, goal: Goal) -> list[str]:
        home, others = self.home, [card for card in self.dug_out if card not in goal.cards]
        gains = []
        if others and len(home) == 1:
            gains.append(tr("The {card} goes home.", card=others[0]))
        elif len(home) == 2 and not isinstance(goal, SendHome):
            gains.append(tr("The {first} and the {second} go home.", first=home[0], second=home[1]))
        elif others or (len(home) > 1 and not isinstance(goal, SendHome)):
            gains.append(trn("{count} card goes home.", "{count} cards go home.", len(home)))
        if self.cells > 0 and not isinstance(goal, EmptyCells):
            gains.append(
                trn(
                    "That gives you a free cell back.",
                    "That gives you {count} free cells back.",
                    self.cells,
                )
            )
        now, then = move_limit(self._start, self._rules), move_limit(self._end, self._rules)
        if isinstance(goal, EmptyColumn | EmptyCells) and now < then <= KING and not gains:
            gains.append(
                trn(
                    "You can then move {count} card at once, instead of {now}.",
                    "You can then move {count} cards at once, instead of {now}.",
                    then,
                    now=now,
                )
            )
        return gains

    def _outlook(self, goal: Goal) -> str:
        """For a line that gains nothing but its goal: what that prepares."""
        start, end = self._start, self._end
        for card in (card for card in DECK if is_wanted(end, card)):
            if (now := len(covering(end, card))) < (was := len(covering(start, card))) and now:
                return trn(
                    "The {card}, which goes home next, "
                    "is then under {count} card instead of {was}.",
                    "The {card}, which goes home next, "
                    "is then under {count} cards instead of {was}.",
                    now,
                    card=card,
                    was=was,
                )
        for card in parked_cards(end):
            host = open_host(end, card, self._rules)
            if host and card not in self.parked and not open_host(start, card, self._rules):
                return tr(
                    "The {card} can then leave its free cell for the {host}.", card=card, host=host
                )
        if self.dug_out:
            return ""
        for card in (run[0] for run in runs(end, self._rules)):
            host, base = open_host(end, card, self._rules), beneath(end, card)
            is_loose = not (base and self._rules.builds_on(card, base))
            if host and is_loose and not open_host(start, card, self._rules):
                return tr("That opens a place for the {card}, on the {host}.", card=card, host=host)
        for step in self._line:
            source = step.turn.move.source
            if source.area is Area.COLUMN and 0 < len(left := end.cards(source)) == end.run_length(
                source, self._rules
            ):
                return tr(
                    "One more move can then empty {pile}, once the {card} has a place.",
                    pile=source,
                    card=left[0],
                )
        if (ordered := disorder(start, self._rules) - disorder(end, self._rules)) > 0:
            return trn(
                "{count} card fewer is then out of sequence.",
                "{count} cards fewer are then out of sequence.",
                ordered,
            )
        if isinstance(goal, SendHome) and is_safe(end, max(goal.cards), self._rules):
            return trn(
                "No card will need it as a place.",
                "No card will need them as a place.",
                len(goal.cards),
            )
        return ""

    def _cost(self) -> str:
        if self.cells < 0:
            words = trn("It costs {count} free cell.", "It costs {count} free cells.", -self.cells)
            for card in self.parked:
                if host := open_host(self._end, card, self._rules):
                    way = tr(
                        "The {card} can then leave its free cell for the {host}.",
                        card=card,
                        host=host,
                    )
                    words += f" {way}"
                    break
            return " ".join([words, *[tr("It uses up an empty column.")] * (self.columns < 0)])
        if self.columns < 0:
            return tr("It uses up an empty column.")
        if self.cells > 0:
            return ""
        if any(step.card_move.area is Area.CELL for step in self._line):
            return tr("You end with as many free cells as you began with.")
        return tr("It costs no free cell.")


def disorder(position: Position, rules: Rules) -> int:
    """How many cards lie on one that they do not build on. No move adds to them."""
    return sum(
        not rules.builds_on(card, column[at])
        for column in position.columns
        for at, card in enumerate(column[1:])
    )


def room(position: Position) -> int:
    """A column is worth two cells."""
    return position.empty_cells + 2 * position.empty_columns


def room_in_words(position: Position) -> str:
    cells = trn("{count} free cell", "{count} free cells", position.empty_cells)
    columns = trn("{count} empty column", "{count} empty columns", position.empty_columns)
    return tr(
        "{cells} and {columns}",
        cells=cells if position.empty_cells else tr("no free cell"),
        columns=columns if position.empty_columns else tr("no empty column"),
    )
