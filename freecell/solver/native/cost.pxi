# How far from a win a position looks. This orders the search, and never decides a verdict.


cdef inline int estimate(Table* table, const State* state) noexcept nogil:
    cdef const Weights* weights = &table.prices.weights
    cdef Cards home = home_cards(&state.key), wanted = next_home(home), runs = 0
    cdef Cards fitting = children(state.tops) & DECK
    cdef int cost = state.cell_cost, depth = 0, column, suit
    cdef Row* top
    for column in range(COLUMNS):
        top = top_row(table, state, column)
        cost += top.cost
        runs |= top.run
    for suit in range(4):
        depth += group_size(state, lowest(wanted & CLUBS << suit)) - 1
    return (
        cost
        + table.prices.room[state.empty_cells + state.empty_columns]
        + weights.next_depth * depth
        + weights.lowest_depth * (group_size(state, lowest(wanted)) - 1)
        + weights.can_build * count(fitting & runs & pinned_cards(&state.key))
        + weights.can_leave_cell * count(fitting & cell_cards(&state.key))
        + weights.can_go_home * count(can_go_home(state))
        + weights.early_home * count(home & ~safe_when_locked(home))
    )
