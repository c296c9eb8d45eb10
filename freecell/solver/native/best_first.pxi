# Finds some win quickly, or proves that there is none.


cdef Ending best_first(Search* search, int64_t positions) noexcept nogil:
    """Try up to this many queued positions, cheapest first. None is ever dropped."""
    cdef Table* table = &search.table
    cdef Store* store = &search.store
    cdef State state, child
    cdef Step steps[MOST_STEPS]
    cdef uint32_t node, added, laid_out = NO_NODE
    cdef int index, base
    while store.queued:
        if positions == 0:
            return GAVE_UP
        positions -= 1
        if not (spend_position(&search.budget) and make_room(search)):
            return STOPPED
        node = take_cheapest(store)
        if laid_out != NO_NODE and store.nodes[node].parent == laid_out:
            take_turn(table, &state, store.nodes[node].step)
        else:
            unfold(table, &state, &store.nodes[node].key, NULL)
        laid_out = node
        base = search.offset + table.prices.weights.move * store.nodes[node].depth
        for index in range(list_steps(table, &state, steps)):
            child = state
            take_turn(table, &child, steps[index])
            added = add_node(store, &child.key, node, steps[index])
            if added == NO_NODE:
                continue
            if is_won(&child.key):
                return keep_win(search, added)
            enqueue(store, added, bucket_for(base + estimate(table, &child)))
    return EXHAUSTED


cdef Ending find_win(Search* search, const Attempt* attempts, int attempt_count) noexcept nogil:
    cdef Ending ending = GAVE_UP
    cdef int index
    for index in range(attempt_count):
        if not restart(search, &attempts[index].prices):
            return STOPPED
        ending = best_first(search, attempts[index].positions)
        if ending != GAVE_UP:
            break
    return ending
