"""The choices about a new game, which two dialogs offer."""

from freecell.languages.wording import phrase
from freecell.ui.settings import DealOrder

DIFFICULTIES = {
    "any": phrase("Any"),
    "level": phrase("At my level"),
    "easy": phrase("Easy"),
    "medium": phrase("Medium"),
    "hard": phrase("Hard"),
    "expert": phrase("Expert"),
}
DIFFICULTY_NOTES = {
    "any": phrase("Any deal that can be won."),
    "level": phrase("You should win about 7 in 10, once your skill is known."),
    "easy": phrase("Rated 1 to 3 of 10: most sensible play wins."),
    "medium": phrase("Rated 4 or 5 of 10: it takes some care."),
    "hard": phrase("Rated 6 or 7 of 10: it takes a plan."),
    "expert": phrase("Rated 8 to 10 of 10: few lines win."),
}
ORDERS = {
    DealOrder.RANDOM.value: phrase("Random"),
    DealOrder.NEXT.value: phrase("Next deal"),
    DealOrder.UNWON.value: phrase("First not won"),
}
ORDER_NOTES = {
    DealOrder.RANDOM.value: phrase("A deal that you have not played."),
    DealOrder.NEXT.value: phrase("The deal after the last that you played."),
    DealOrder.UNWON.value: phrase("The lowest deal that you have yet to win."),
}
STRICT_NOTE = phrase("No undo, restart or coach, and no setting aside.")
