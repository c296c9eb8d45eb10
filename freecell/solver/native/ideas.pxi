# Short lines that gain something, with no move to spare: the candidates for the coach's plans.

cdef enum:
    MOST_BEAM = 512
    # A power of two, above the positions that the widest beam can look at.
    SEEN_SLOTS = 1 << 18
    MOST_CHILDREN = 1 << 14

cdef struct IdeaSearch:
    uint64_t seen[SEEN_SLOTS]
    Idea beam[MOST_BEAM]
    Idea children[MOST_CHILDREN]
    Idea found[2 * LONGEST_IDEA * MOST_BEAM]
    int found_count


cdef int by_cost(const void* first, const void* second) noexcept nogil:
    """A total order, so that every C library sorts alike."""
    cdef const Idea* a = <const Idea*>first
    cdef const Idea* b = <const Idea*>second
    if a.cost != b.cost:
        return a.cost - b.cost
    return (fingerprint(&a.key) > fingerprint(&b.key)) - (fingerprint(&a.key) < fingerprint(&b.key))


cdef inline bint is_new(IdeaSearch* ideas, uint64_t mark) noexcept nogil:
    cdef size_t slot = mark >> 32 & (SEEN_SLOTS - 1)
    while ideas.seen[slot] and ideas.seen[slot] != mark:
        slot = (slot + 1) & (SEEN_SLOTS - 1)
    if ideas.seen[slot]:
        return False
    ideas.seen[slot] = mark
    return True


cdef inline void end_at(Table* table, Idea* idea, const State* state) noexcept nogil:
    idea.key, idea.cost = state.key, estimate(table, state)
    idea.empty_cells, idea.empty_columns = state.empty_cells, state.empty_columns


cdef void replay_without(Search* search, const Idea* whole, int left_out, Idea* rest) noexcept nogil:
    """Moves that can then no longer be made are left out too."""
    cdef State state
    cdef CardStep steps[MOST_STEPS]
    cdef CardStep wanted
    cdef int at, index
    unfold(&search.table, &state, &search.start, NULL)
    rest.length = 0
    for at in range(whole.length):
        if at == left_out:
            continue
        wanted = whole.steps[at]
        for index in range(list_steps(&search.table, &state, steps, 0, 0)):
            if steps[index].card == wanted.card and steps[index].onto == wanted.onto:
                take_turn(&search.table, &state, wanted)
                rest.steps[rest.length] = wanted
                rest.length += 1
                break
    end_at(&search.table, rest, &state)


cdef void drop_idle_moves(Search* search, Idea* idea, bint keeps_order) noexcept nogil:
    """Those without which it has as much room and as many cards home, and maybe in sequence."""
    cdef Idea rest
    cdef int at = idea.length - 1
    while at >= 0:
        replay_without(search, idea, at, &rest)
        at -= 1
        if (
            rest.empty_cells >= idea.empty_cells
            and rest.empty_columns >= idea.empty_columns
            and not home_cards(&idea.key) & ~home_cards(&rest.key)
            and not (keeps_order and count(pinned_cards(&rest.key)) > count(pinned_cards(&idea.key)))
        ):
            idea[0], at = rest, rest.length - 1


cdef void find_ideas(
    Search* search, IdeaSearch* ideas, int width, int tried, int move_cost
) noexcept nogil:
    """A beam search. The best `tried` lines of each length are cut down, and sorted into `found`."""
    cdef Table* table = &search.table
    cdef State state, child
    cdef CardStep steps[MOST_STEPS]
    cdef Idea* idea
    cdef int length, parent, index, children, size = 1, kept = 0
    ideas.beam[0].key, ideas.beam[0].length = search.start, 0
    is_new(ideas, fingerprint(&search.start))
    for length in range(LONGEST_IDEA):
        children = 0
        for parent in range(size):
            unfold(table, &state, &ideas.beam[parent].key, NULL)
            # Backwards, so that a card goes straight home, and not there by way of a cell.
            for index in range(list_steps(table, &state, steps, 0, 0) - 1, -1, -1):
                child = state
                take_turn(table, &child, steps[index])
                if children < MOST_CHILDREN and is_new(ideas, fingerprint(&child.key)):
                    idea = &ideas.children[children]
                    idea[0] = ideas.beam[parent]
                    idea.steps[length], idea.length = steps[index], length + 1
                    end_at(table, idea, &child)
                    children += 1
        qsort(ideas.children, children, sizeof(Idea), by_cost)
        size = min(children, width)
        memcpy(ideas.beam, ideas.children, size * sizeof(Idea))
        for index in range(2 * min(size, tried)):
            idea = &ideas.found[ideas.found_count]
            idea[0] = ideas.found[ideas.found_count - 1] if index & 1 else ideas.beam[index >> 1]
            drop_idle_moves(search, idea, not index & 1)
            ideas.found_count += 1
    memset(ideas.seen, 0, sizeof(ideas.seen))
    for index in range(ideas.found_count):
        ideas.found[index].cost += move_cost * ideas.found[index].length
    for length in range(1, LONGEST_IDEA + 1):
        # Of two ways to one position, the shorter.
        for index in range(ideas.found_count):
            idea = &ideas.found[index]
            if idea.length == length and is_new(ideas, fingerprint(&idea.key)):
                ideas.children[kept] = idea[0]
                kept += 1
    qsort(ideas.children, kept, sizeof(Idea), by_cost)
    memcpy(ideas.found, ideas.children, kept * sizeof(Idea))
    ideas.found_count = kept
