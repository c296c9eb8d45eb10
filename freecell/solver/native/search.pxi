# What both kinds of search share: the start, the store, and the best win so far.

cdef enum Ending:
    WON, EXHAUSTED, GAVE_UP, STOPPED

cdef enum:
    # The start's bucket. Costs fall on the way to a win, so most of the range lies below.
    START_BUCKET = BUCKETS * 3 // 4

cdef struct Search:
    Table table
    Store store
    Budget budget
    Key start
    Cards started_below[CARD_NUMBERS]
    uint8_t started_in[CARD_NUMBERS]
    # Pinned cards that autoplay cannot take, since they cover a card that must go first.
    Cards stuck
    # Added to an estimate to give its bucket.
    int offset
    Step* win
    int win_length


cdef void set_column(Search* search, int column, const uint8_t* cards, Py_ssize_t size) noexcept nogil:
    cdef Cards below = 0
    cdef int card, under = 0
    cdef Py_ssize_t row
    search.table.rows[column][0] = Row(run=0, cost=0, card=0, lowest_rank=NO_RANK)
    for row in range(size):
        card = cards[row]
        search.table.started_above[under] = only(card)
        search.started_below[card], search.started_in[card] = below, column
        if row == 0 or children(only(under)) & only(card):
            record(&search.start, card, under)
        else:
            search.start.first &= ~only(card)
            search.start.aside &= ~only(card)
            if below & home_before_autoplay_of(card):
                search.stuck |= only(card)
        below |= only(card)
        under = card


cdef void use_prices(Search* search, const Prices* prices) noexcept nogil:
    cdef Cards pinned = pinned_cards(&search.start)
    cdef State state
    cdef int card
    search.table.prices = prices[0]
    while pinned:
        card = lowest(pinned)
        search.table.prices.pinned[card] = price_pinned(
            &prices.weights, card, search.started_below[card]
        )
        pinned &= pinned - 1
    unfold(&search.table, &state, &search.start, NULL)
    search.offset = START_BUCKET - estimate(&search.table, &state)


cdef inline bint make_room(Search* search) noexcept nogil:
    """Room for every successor of one position."""
    cdef Store* store = &search.store
    return store.size + MOST_STEPS <= store.capacity or grow(store, &search.budget)


cdef bint restart(Search* search, const Prices* prices) noexcept nogil:
    use_prices(search, prices)
    empty_store(&search.store)
    if not make_room(search):
        return False
    enqueue(&search.store, add_node(&search.store, &search.start, NO_NODE, Step(0, 0)), 0)
    return True


cdef Ending keep_win(Search* search, uint32_t last) noexcept nogil:
    cdef const Node* nodes = search.store.nodes
    cdef uint32_t node = last
    cdef int length = 0, index
    cdef Step* steps
    while node != ROOT:
        node = nodes[node].parent
        length += 1
    steps = <Step*>realloc(search.win, length * sizeof(Step))
    if not steps:
        return STOPPED
    search.win, search.win_length = steps, length
    for index in reversed(range(length)):
        steps[index] = nodes[last].step
        last = nodes[last].parent
    return WON
