# Shortens a win with ever wider beams.

cdef enum:
    FIRST_WIDTH = 8
    WIDENING = 4


cdef inline int fewest_moves_left(const Search* search, const Key* key) noexcept nogil:
    """Never too many: each stuck card needs a move of its own."""
    return max(1, count(pinned_cards(key) & search.stuck))


cdef Ending beam(Search* search, const Prices* prices, size_t width) noexcept nogil:
    """Look for a shorter win, keeping the cheapest positions after each number of moves.

    EXHAUSTED means that none had to be dropped, so the win is now as short as any can be.
    """
    cdef Table* table = &search.table
    cdef Store* store = &search.store
    cdef State state, child
    cdef Step steps[MOST_STEPS]
    cdef uint32_t node, added
    cdef int depth = 0, index, bucket
    cdef Ending ending = EXHAUSTED
    if not restart(search, prices):
        return STOPPED
    while store.queued and depth + 1 < search.win_length:
        depth += 1
        node = take_all(store)
        while node != NO_NODE:
            if not (spend_position(&search.budget) and make_room(search)):
                return STOPPED
            unfold(table, &state, &store.nodes[node].key, NULL)
            for index in range(list_steps(table, &state, steps)):
                child = state
                take_turn(table, &child, steps[index])
                if is_won(&child.key):
                    added = add_node(store, &child.key, node, steps[index])
                    return ending if keep_win(search, added) == WON else STOPPED
                if depth + fewest_moves_left(search, &child.key) >= search.win_length:
                    continue
                bucket = bucket_for(search.offset + estimate(table, &child))
                if store.queued == width and bucket >= store.dearest:
                    ending = GAVE_UP
                    continue
                added = add_node(store, &child.key, node, steps[index])
                if added == NO_NODE:
                    continue
                enqueue(store, added, bucket)
                if store.queued > width:
                    take_dearest(store)
                    ending = GAVE_UP
            node = store.links[node]
    return ending


cdef void shorten(Search* search, const Prices* prices) noexcept nogil:
    cdef Budget* budget = &search.budget
    cdef double width = FIRST_WIDTH, began, now, affordable
    cdef int64_t spent
    while True:
        began, spent = perf_counter(), budget.positions
        if beam(search, prices, <size_t>width) != GAVE_UP:
            return
        now, spent = perf_counter(), budget.positions - spent
        # How many times wider than that beam the next could be.
        affordable = 0.9 * min(
            (budget.deadline - now) / (now - began + 1e-9),
            <double>(budget.most_positions - budget.positions) / spent,
        )
        if affordable >= WIDENING * 3:
            affordable = WIDENING
        affordable = min(affordable, 0.8 * search.store.most_capacity / search.store.size)
        if affordable < 1.2:
            return
        width *= affordable
