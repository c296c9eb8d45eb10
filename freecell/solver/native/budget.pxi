# When a search must stop.

cdef enum:
    POSITIONS_PER_CLOCK_READING = 64

cdef struct Budget:
    int64_t positions, most_positions
    int64_t memory, most_memory
    double deadline
    const volatile uint8_t* cancelled


cdef inline bint is_interrupted(const Budget* budget) noexcept nogil:
    return budget.cancelled[0] or perf_counter() >= budget.deadline


cdef inline bint is_spent(const Budget* budget) noexcept nogil:
    return budget.positions >= budget.most_positions or is_interrupted(budget)


cdef inline bint spend_position(Budget* budget) noexcept nogil:
    if budget.positions >= budget.most_positions:
        return False
    if budget.positions & (POSITIONS_PER_CLOCK_READING - 1) == 0 and is_interrupted(budget):
        return False
    budget.positions += 1
    return True
