# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False
"""The compiled engine. Its parts are included, so that the C compiler can inline across them."""

from cpython.time cimport perf_counter
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, qsort, realloc
from libc.string cimport memcpy, memset

from freecell.rules.deals import filled_slots
from freecell.solver import weights
from freecell.solver.packed import Board, SearchResult

cdef enum:
    MOST_ATTEMPTS = 80
    DEFAULT_SHORTENING_POSITIONS = 500_000

include "native/cards.pxi"
include "native/prices.pxi"
include "native/table.pxi"
include "native/steps.pxi"
include "native/cost.pxi"
include "native/budget.pxi"
include "native/store.pxi"
include "native/search.pxi"
include "native/relaxed.pxi"
include "native/best_first.pxi"
include "native/beam.pxi"
include "native/line.pxi"
include "native/player.pxi"
include "native/ideas.pxi"


cdef class Schedule:
    """The attempts at a win and the weights for shortening, in the form that a search reads."""

    cdef Attempt attempts[MOST_ATTEMPTS]
    cdef int attempt_count
    cdef Prices shortening

    def __init__(self, attempts, Weights shortening):
        cdef Weights chosen
        cdef int index
        if len(attempts) > MOST_ATTEMPTS:
            raise ValueError(f"a plan has at most {MOST_ATTEMPTS} attempts")
        self.attempt_count = len(attempts)
        for index, attempt in enumerate(attempts):
            chosen = attempt.weights
            price_ranks(&self.attempts[index].prices, &chosen)
            self.attempts[index].positions = attempt.positions
            self.attempts[index].whole_runs = attempt.whole_runs
            self.attempts[index].hasty = attempt.hasty
            self.attempts[index].noise = attempt.noise
            self.attempts[index].forgotten = DECK & lower_than(4 * attempt.relaxed_ranks + 4)
        price_ranks(&self.shortening, &shortening)


cdef dict TUNED = {
    kind: Schedule(attempts, weights.SHORTENING) for kind, attempts in weights.SCHEDULES.items()
}


cdef int set_up(Search* search, board, task) except -1:
    """The board must have come from `pack` or `deal_board`: nothing is checked here."""
    cdef bytes cards, limits = task.group_limits
    cdef bytearray cancelled = task.cancelled
    cdef int column, card
    cdef double seconds = task.seconds
    search.start = Key(first=DECK | RANK_ZERO, second=0, aside=DECK | RANK_ZERO)
    search.table.by_suit = task.by_suit
    search.table.columns = len(board.columns)
    for card in range(CARD_NUMBERS):
        search.table.children[card] = children(only(card), search.table.by_suit)
    for column, cards in enumerate(board.columns):
        set_column(search, column, cards)
    cards = board.cells
    for card in cards:
        if card:
            record(&search.start, card, TO_CELL)
    search.table.cells = <int>len(cards)
    search.table.moves_per_extra_card = task.moves_per_extra_card
    search.table.homes = task.homes
    search.table.may_fill_column = KINGS if task.kings_only else DECK
    memcpy(search.table.group_limits, <const char*>limits, sizeof(search.table.group_limits))
    search.budget.most_positions = task.positions
    search.budget.deadline = perf_counter() + seconds
    search.budget.cancelled = <const uint8_t*><char*>cancelled
    search.budget.most_memory = task.memory
    return 0


def search(board, task, Schedule plan = None):
    if plan is None:
        plan = TUNED[task.by_suit, task.kings_only]
    cdef bint shortest = task.shortest
    cdef bint open_ended = shortest and task.is_open_ended
    cdef Ending ending
    cdef Search* run = <Search*>calloc(1, sizeof(Search))
    if not run:
        raise MemoryError
    try:
        set_up(run, board, task)
        if is_won(&run.start):
            return SearchResult([], False, 0, 0)
        with nogil:
            ending = find_win(run, plan.attempts, plan.attempt_count)
            if ending == WON and shortest:
                if open_ended:
                    run.budget.most_positions = run.budget.positions + DEFAULT_SHORTENING_POSITIONS
                shorten(run, &plan.shortening)
            free_stores(run)
        if ending != WON:
            return SearchResult(None, ending == EXHAUSTED, None, run.budget.positions)
        line, player_moves = write_line(run, board.cells)
        return SearchResult(line, False, player_moves, run.budget.positions)
    finally:
        free(run.win)
        free(run)


def play(board, task, player, uint64_t first_seed, int games):
    """How many games the player wins, and one of them: the quickest dead end, else the first."""
    cdef Weights chosen = dict(player.weights)
    cdef Prices prices
    cdef Walk game
    cdef CardStep kept[LONGEST_GAME]
    cdef Ending ending
    cdef bint kept_dead_end = False
    cdef int index, wins = 0
    game.look_ahead, game.breadth, game.noise = player.look_ahead, player.breadth, player.noise
    cdef Search* run = <Search*>calloc(1, sizeof(Search))
    if not run:
        raise MemoryError
    try:
        set_up(run, board, task)
        run.win = kept
        with nogil:
            price_ranks(&prices, &chosen)
            use_prices(run, &prices, 0)
            for index in range(games):
                if is_interrupted(&run.budget):
                    break
                ending = play_one(run, &game, first_seed + index)
                wins += ending == WON
                if index == 0 or (
                    ending == EXHAUSTED and (not kept_dead_end or game.length < run.win_length)
                ):
                    memcpy(kept, game.line, sizeof(kept))
                    run.win_length, kept_dead_end = game.length, ending == EXHAUSTED
        line, player_moves = write_line(run, board.cells)
        return wins, SearchResult(line, kept_dead_end, player_moves, 0)
    finally:
        free(run)


def ideas(board, task, Weights chosen, int width, int tried, int move_cost):
    """Lines of up to eight turns, the best-looking first. Each has its cost and what it ends with."""
    cdef Prices prices
    cdef Idea* idea
    cdef int index
    cdef list lines = []
    cdef Search* run = <Search*>calloc(1, sizeof(Search))
    cdef IdeaSearch* found = <IdeaSearch*>calloc(1, sizeof(IdeaSearch))
    try:
        if not (run and found):
            raise MemoryError
        set_up(run, board, task)
        with nogil:
            price_ranks(&prices, &chosen)
            use_prices(run, &prices, 0)
            find_ideas(run, found, min(width, <int>MOST_BEAM), tried, move_cost)
        for index in range(found.found_count):
            idea = &found.found[index]
            run.win, run.win_length = idea.steps, idea.length
            end = home_cards(&idea.key), idea.empty_cells, idea.empty_columns
            lines.append((write_line(run, board.cells)[0], idea.cost, end))
        return lines
    finally:
        free(run)
        free(found)


def deal_board(uint64_t number, rules):
    """`rules.deal`, packed, at a speed that suits a range of a million."""
    cdef uint32_t seed = <uint32_t>number, draw
    cdef char deck[52]
    cdef char columns[MOST_COLUMNS][KING]
    cdef char cells[MOST_CELLS]
    cdef char card
    cdef int width = rules.columns, cell_count = rules.cells, laid = 52 - rules.filled_cells
    cdef int index, left
    slots = filled_slots(rules) if laid < 52 else ()
    memset(cells, 0, sizeof(cells))
    for index in range(52):
        deck[index] = 4 + index
    for index in range(52):
        seed = next_seed(seed)
        draw = seed >> 16
        if number >> 32:
            draw += 1
        elif number >> 31:
            draw |= 0x8000
        else:
            draw &= 0x7FFF
        left = 52 - index
        card = deck[draw % left]
        deck[draw % left] = deck[left - 1]
        if index < laid:
            columns[index % width][index // width] = card
        else:
            cells[<int>slots[index - laid]] = card
    dealt = [columns[index][: (laid - index + width - 1) // width] for index in range(width)]
    return Board(tuple(dealt), cells[:cell_count])
