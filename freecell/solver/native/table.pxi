# A position, and what a move does to it.

cdef enum:
    MOST_COLUMNS = 10
    MOST_CELLS = 8
    LIMITS_PER_CELL = MOST_COLUMNS + 1
    # The column of a card in a cell or at home. Its height and the card's row are both 0.
    NO_COLUMN = MOST_COLUMNS
    ROWS = 54

cdef enum:
    # Where a card can go, other than onto a card.
    TO_EMPTY_COLUMN = 0
    TO_CELL = 1
    TO_HOME = 2

cdef enum FoundationMode:
    LOCKED, TAKE_BACK, AS_PLAYED

# Says exactly what each card lies on, and so names a position whatever the order of its
# columns and cells:
#
#   first second aside
#     0     0     0     pinned: out of sequence, on the card that it started on
#     1     0     0     built on a club or a diamond
#     0     1     0     built on a heart or a spade
#     1     1     0     at the bottom of a column
#     0     0     1     in a cell
#     1     0     1     home
cdef struct Key:
    Cards first, second, aside

# Names cards and not piles, so that it holds for any order of the columns.
cdef struct CardStep:
    uint8_t card
    uint8_t onto

# A card in a column, with running totals from the bottom of the column up to it.
cdef struct Row:
    Cards run
    int cost
    uint8_t card
    uint8_t lowest_rank

cdef struct State:
    Key key
    # The top card of each column, and the run that ends in it.
    Cards tops, runs
    int empty_cells, empty_columns
    # The prices of all the cards in the columns and the cells.
    int cost
    uint8_t height[MOST_COLUMNS + 1]
    uint8_t column[CARD_NUMBERS]
    uint8_t row[CARD_NUMBERS]

# A move only writes rows above the top of its target. So a position and each of its
# successors in turn share the rows, and there is nothing to undo.
cdef struct Table:
    Row rows[MOST_COLUMNS][ROWS]
    Prices prices
    Cards started_above[CARD_NUMBERS]
    Cards children[CARD_NUMBERS]
    uint8_t group_limits[(MOST_CELLS + 1) * LIMITS_PER_CELL]
    Cards may_fill_column
    FoundationMode homes
    bint by_suit
    int columns, cells, moves_per_extra_card


cdef inline Cards home_cards(const Key* key) noexcept nogil:
    return key.aside & key.first


cdef inline Cards cell_cards(const Key* key) noexcept nogil:
    return key.aside & ~key.first


cdef inline Cards bottom_cards(const Key* key) noexcept nogil:
    return key.first & key.second


cdef inline Cards built_cards(const Key* key) noexcept nogil:
    return (key.first ^ key.second) & ~key.aside


cdef inline Cards pinned_cards(const Key* key) noexcept nogil:
    return DECK & ~(key.first | key.second | key.aside)


cdef inline bint is_won(const Key* key) noexcept nogil:
    return home_cards(key) & KINGS == KINGS


cdef inline Row* top_row(Table* table, const State* state, int column) noexcept nogil:
    return &table.rows[column][state.height[column]]


cdef inline void stack(
    Table* table, State* state, int column, int row, int card, bint pinned
) noexcept nogil:
    """Write a card into its row. The caller sees to the column's height and top."""
    cdef Row* below = &table.rows[column][row - 1]
    cdef Row* here = below + 1
    cdef int rank = card >> 2
    cdef int pinned_cost = table.prices.pinned[card]
    cdef int built_cost = table.prices.built[below.lowest_rank][rank]
    here.cost = below.cost + (pinned_cost if pinned else built_cost)
    here.run = (below.run & (<Cards>pinned - 1)) | only(card)
    here.lowest_rank = min(rank, below.lowest_rank)
    here.card = card
    state.column[card] = column
    state.row[card] = row


cdef inline void set_height(Table* table, State* state, int column, int height) noexcept nogil:
    cdef const Row* old = top_row(table, state, column)
    cdef const Row* top = &table.rows[column][height]
    state.tops ^= only(old.card) ^ only(top.card)
    state.runs ^= old.run ^ top.run
    state.cost += top.cost - old.cost
    state.empty_columns += (height == 0) - (state.height[column] == 0)
    state.height[column] = height


cdef void unfold(Table* table, State* state, const Key* key, const uint8_t* order) noexcept nogil:
    """Lay out the position that a key names. `order` may give each bottom card's column."""
    cdef Cards pinned = pinned_cards(key), bottoms = bottom_cards(key), cells = cell_cards(key)
    cdef Cards above
    cdef Cards built_on[2]
    cdef int column = 0, row, card
    built_on[0] = key.first & ~key.second & ~key.aside
    built_on[1] = key.second & ~key.first
    memset(state, 0, sizeof(State))
    memset(state.column, NO_COLUMN, sizeof(state.column))
    state.key = key[0]
    state.empty_cells = table.cells
    state.empty_columns = table.columns
    while cells:
        state.empty_cells -= 1
        state.cost += table.prices.in_cell[lowest(cells) >> 2]
        cells &= cells - 1
    while bottoms:
        above, row = bottoms, 0
        if order:
            column = order[lowest(bottoms)]
        while above:
            card = lowest(above)
            row += 1
            stack(table, state, column, row, card, pinned >> card & 1)
            above = table.started_above[card] & pinned
            above |= table.children[card] & built_on[card >> 1 & 1]
        set_height(table, state, column, row)
        column += 1
        bottoms &= bottoms - 1


cdef inline int group_size(const State* state, int card) noexcept nogil:
    return state.height[state.column[card]] - state.row[card] + 1


cdef inline int target_column(const State* state, int onto) noexcept nogil:
    cdef int column = 0
    if onto != TO_EMPTY_COLUMN:
        return state.column[onto]
    while state.height[column]:
        column += 1
    return column


cdef inline void record(Key* key, int card, int onto) noexcept nogil:
    cdef Cards bit = only(card)
    cdef bint aside = onto == TO_CELL or onto == TO_HOME
    cdef bint first = onto == TO_HOME or not (aside or onto & 2)
    cdef bint second = onto == TO_EMPTY_COLUMN or (not aside and onto & 2 != 0)
    key.first = key.first & ~bit | <Cards>first << card
    key.second = key.second & ~bit | <Cards>second << card
    key.aside = key.aside & ~bit | <Cards>aside << card


cdef inline void shift(Table* table, State* state, int card, int onto) noexcept nogil:
    """Move a card and those on top of it."""
    cdef int source = state.column[card], row = state.row[card], size = group_size(state, card)
    cdef int target, height, index, carried
    if onto == TO_CELL or onto == TO_HOME:
        state.column[card], state.row[card] = NO_COLUMN, 0
        if onto == TO_CELL:
            state.empty_cells -= 1
            state.cost += table.prices.in_cell[card >> 2]
    else:
        target = target_column(state, onto)
        height = state.height[target]
        stack(table, state, target, height + 1, card, False)
        for index in range(1, size):
            carried = table.rows[source][row + index].card
            stack(table, state, target, height + 1 + index, carried, False)
        set_height(table, state, target, height + size)
    if source != NO_COLUMN:
        set_height(table, state, source, row - 1)
    elif cell_cards(&state.key) & only(card):
        state.empty_cells += 1
        state.cost -= table.prices.in_cell[card >> 2]
    record(&state.key, card, onto)


cdef inline Cards safe_cards(const Table* table, Cards home) noexcept nogil:
    if table.homes == TAKE_BACK:
        return safe_with_take_back(home, table.by_suit)
    return safe_when_locked(home, table.by_suit)


cdef inline Cards can_go_home(const State* state) noexcept nogil:
    return (state.tops | cell_cards(&state.key)) & next_home(home_cards(&state.key))


cdef inline Cards ready_for_autoplay(
    const Table* table, const State* state, Cards taken_back
) noexcept nogil:
    return can_go_home(state) & safe_cards(table, home_cards(&state.key)) & ~taken_back


cdef inline Cards taken_back_by(const State* state, CardStep step) noexcept nogil:
    return home_cards(&state.key) & only(step.card)


cdef inline void take_turn(Table* table, State* state, CardStep step) noexcept nogil:
    cdef Cards taken_back = taken_back_by(state, step), ready
    shift(table, state, step.card, step.onto)
    ready = ready_for_autoplay(table, state, taken_back)
    while ready:
        shift(table, state, lowest(ready), TO_HOME)
        ready = ready_for_autoplay(table, state, taken_back)
