"""Games, and damaged copies of their text."""

from hypothesis import strategies as st

from freecell.rules import Autoplay
from tests.support import any_rules, random_game

games = st.builds(
    random_game,
    st.integers(1, 2**33 - 1),
    any_rules,
    st.sampled_from(Autoplay),
    turns=st.integers(0, 40),
    seed=st.integers(0, 1000),
)
_SCRAPS = [
    *"#:-/(),;\t\n\r \0♠²٣ſK",
    *["10", "hs", "v", "vd", "AS", "7d", "#board", "#9", "Freecells:", "Foundations: H-K"],
    *["(9 freecells)", "(0 cells)", "1 2 3 4 5 6 7 8\n", "9" * 5000],
]
_edits = st.tuples(
    st.integers(0, 400), st.integers(0, 30), st.sampled_from(_SCRAPS) | st.text(max_size=3)
)


@st.composite
def damaged(draw, texts):
    text = draw(texts)
    for place, length, scrap in draw(st.lists(_edits, min_size=1, max_size=4)):
        at = place % (len(text) + 1)
        text = text[:at] + scrap + text[at + length :]
    return text
