# The positions that a search has reached, and a queue of those that it has yet to try.

cdef enum:
    FIRST_CAPACITY = 2048
    MOST_CAPACITY = 1 << 30
    SLOTS_PER_NODE = 2
    BUCKETS = 8192
    # Node 0 is never used, so that zeroed memory is empty.
    NO_NODE = 0
    ROOT = 1

cdef struct Node:
    Key key
    uint32_t parent
    uint16_t depth
    Step step

cdef struct Slot:
    uint32_t node
    uint32_t tag

cdef struct Store:
    Node* nodes
    Slot* slots
    # For each queued node, the next in its bucket.
    uint32_t* links
    size_t size, capacity, most_capacity
    # One stack of nodes for each cost.
    uint32_t buckets[BUCKETS]
    int cheapest, dearest
    size_t queued


cdef void open_store(Store* store, int64_t memory) noexcept nogil:
    cdef int64_t each = sizeof(Node) + SLOTS_PER_NODE * sizeof(Slot) + sizeof(uint32_t)
    memset(store, 0, sizeof(Store))
    store.most_capacity = FIRST_CAPACITY
    while store.most_capacity < MOST_CAPACITY and 2 * each * <int64_t>store.most_capacity <= memory:
        store.most_capacity *= 2


cdef void close_store(Store* store) noexcept nogil:
    free(store.nodes)
    free(store.slots)
    free(store.links)


cdef void empty_store(Store* store) noexcept nogil:
    if store.slots:
        memset(store.slots, 0, SLOTS_PER_NODE * store.capacity * sizeof(Slot))
    if store.cheapest <= store.dearest:
        memset(
            &store.buckets[store.cheapest], 0, (store.dearest - store.cheapest + 1) * sizeof(uint32_t)
        )
    store.size, store.queued, store.cheapest, store.dearest = ROOT, 0, BUCKETS, 0


cdef inline uint64_t scramble(const Key* key) noexcept nogil:
    cdef uint64_t mixed = key.first * 0x9E3779B97F4A7C15ULL
    mixed = (mixed ^ mixed >> 32 ^ key.second) * 0xD6E8FEB86659FD93ULL
    mixed = (mixed ^ mixed >> 32 ^ key.aside) * 0xCA5A826395121157ULL
    return mixed ^ mixed >> 32


cdef inline bint claim_slot(Store* store, const Key* key, size_t node) noexcept nogil:
    """False if the key is already there. Whole keys are compared: no position is mistaken."""
    cdef uint64_t mixed = scramble(key)
    cdef size_t mask = SLOTS_PER_NODE * store.capacity - 1, index = <size_t>mixed & mask
    cdef uint32_t tag = <uint32_t>(mixed >> 32)
    cdef Slot* slot = &store.slots[index]
    cdef const Key* known
    while slot.node != NO_NODE:
        if slot.tag == tag:
            known = &store.nodes[slot.node].key
            if known.first == key.first and known.second == key.second and known.aside == key.aside:
                return False
        index = (index + 1) & mask
        slot = &store.slots[index]
    slot.node, slot.tag = <uint32_t>node, tag
    return True


cdef bint grow(Store* store, Budget* budget) noexcept nogil:
    """Double the room. After a failure the store can only be closed."""
    cdef size_t capacity = max(2 * store.capacity, <size_t>FIRST_CAPACITY), node
    cdef void* grown
    if capacity > store.most_capacity:
        return False
    # Freed first, so that the old and the new arrays together stay within the limit.
    free(store.slots)
    store.slots = NULL
    grown = realloc(store.nodes, capacity * sizeof(Node))
    if not grown:
        return False
    store.nodes = <Node*>grown
    grown = realloc(store.links, capacity * sizeof(uint32_t))
    if not grown:
        return False
    store.links = <uint32_t*>grown
    store.slots = <Slot*>calloc(SLOTS_PER_NODE * capacity, sizeof(Slot))
    if not store.slots:
        return False
    store.capacity = capacity
    for node in range(ROOT, store.size):
        claim_slot(store, &store.nodes[node].key, node)
        if node & 1023 == 0 and is_interrupted(budget):
            return False
    return True


cdef inline uint32_t add_node(Store* store, const Key* key, uint32_t parent, Step step) noexcept nogil:
    """The new node, or NO_NODE if the position is known. There must be room."""
    cdef Node* node = &store.nodes[store.size]
    if not claim_slot(store, key, store.size):
        return NO_NODE
    node.key, node.parent, node.step = key[0], parent, step
    node.depth = store.nodes[parent].depth + 1 if parent != NO_NODE else 0
    store.size += 1
    return <uint32_t>store.size - 1


cdef inline int bucket_for(int cost) noexcept nogil:
    return min(max(cost, 0), BUCKETS - 1)


cdef inline void enqueue(Store* store, uint32_t node, int bucket) noexcept nogil:
    store.links[node] = store.buckets[bucket]
    store.buckets[bucket] = node
    store.cheapest = min(store.cheapest, bucket)
    store.dearest = max(store.dearest, bucket)
    store.queued += 1


cdef inline uint32_t take_from(Store* store, int bucket) noexcept nogil:
    cdef uint32_t node = store.buckets[bucket]
    store.buckets[bucket] = store.links[node]
    store.queued -= 1
    return node


cdef inline uint32_t take_cheapest(Store* store) noexcept nogil:
    while store.buckets[store.cheapest] == NO_NODE:
        store.cheapest += 1
    return take_from(store, store.cheapest)


cdef inline uint32_t take_dearest(Store* store) noexcept nogil:
    while store.buckets[store.dearest] == NO_NODE:
        store.dearest -= 1
    return take_from(store, store.dearest)


cdef uint32_t take_all(Store* store) noexcept nogil:
    """Empty the queue into a chain of links, cheapest first, and return its head."""
    cdef uint32_t head = NO_NODE, node
    while store.queued:
        node = take_dearest(store)
        store.links[node] = head
        head = node
    store.cheapest, store.dearest = BUCKETS, 0
    return head
