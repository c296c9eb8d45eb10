# Finds some win quickly, or proves that there is none.


cdef Ending best_first(Search* search, int64_t positions) noexcept nogil:
    """Try up to this many queued positions, cheapest first."""
    cdef Table* table = &search.table
    cdef Store* store = &search.store
    cdef State state, child
    cdef Step steps[MOST_STEPS]
    cdef uint32_t node, added, laid_out = NO_NODE
    cdef int index, depth
    cdef Ending relaxed
    while store.queued:
        if positions == 0:
            return GAVE_UP
        positions -= 1
        if not (spend_position(&search.budget) and make_room(store, &search.budget)):
            return STOPPED
        node = take_cheapest(store)
        if search.forgotten:
            relaxed = relaxed_search(search, &store.nodes[node].key)
            if relaxed == STOPPED:
                return STOPPED
            if relaxed == EXHAUSTED:
                continue
        if laid_out != NO_NODE and store.nodes[node].parent == laid_out:
            take_turn(table, &state, store.nodes[node].step)
        else:
            unfold(table, &state, &store.nodes[node].key, NULL)
        laid_out, depth = node, store.nodes[node].depth + 1
        for index in range(list_steps(table, &state, steps)):
            child = state
            take_turn(table, &child, steps[index])
            added = add_node(store, &child.key, node, steps[index], depth)
            if added == NO_NODE:
                continue
            if is_won(&child.key):
                return keep_win(search, node, steps[index])
            enqueue(store, added, bucket_for(search, &child, depth))
    return EXHAUSTED


cdef Ending find_win(Search* search, const Attempt* attempts, int attempt_count) noexcept nogil:
    cdef Ending ending = STOPPED
    cdef int index
    for index in range(attempt_count):
        if is_spent(&search.budget):
            return STOPPED
        # The last attempt may have stopped for lack of memory, which this one may need less of.
        if ending == STOPPED or search.forgotten != attempts[index].forgotten:
            free_stores(search)
        search.forgotten = attempts[index].forgotten
        ending = STOPPED
        if restart(search, &attempts[index].prices):
            ending = best_first(search, attempts[index].positions)
        if ending == WON or ending == EXHAUSTED:
            break
    return ending
