# A simulated player: it looks a few moves ahead, misjudges a little, and never undoes.

cdef enum:
    LONGEST_GAME = 200
    # It gives up after this many moves that bring no position better than its best so far.
    PATIENCE = 24
    # A power of two, well above LONGEST_GAME.
    TRAIL_SLOTS = 1024
    DEAD_END_COST = 1_000_000
    # With this many empty columns it no longer looks ahead, which saves most of the time.
    COLUMNS_AT_EASE = 2
    # One who looks further than this follows only a few lines, and makes several moves at once.
    DEEPEST_FULL_LOOK = 4
    MOST_LINES_FOLLOWED = 16
    LONGEST_IDEA = 8
    MOVES_AT_ONCE = 4
    THOUGHT_MOVE_COST = 12

cdef struct Idea:
    Key key
    CardStep steps[LONGEST_IDEA]
    int length, cost, empty_cells, empty_columns

cdef struct Walk:
    int look_ahead, breadth, noise
    uint64_t dice
    # Fingerprints of the positions of this game. A clash only hides one move from the player.
    uint64_t trail[TRAIL_SLOTS]
    CardStep line[LONGEST_GAME]
    int length


cdef inline uint64_t stir(uint64_t bits) noexcept nogil:
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9ULL
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBULL
    return bits ^ bits >> 31


cdef inline int misjudgement(Walk* game) noexcept nogil:
    """Near to normal, with `noise` as its deviation. In whole numbers, so every machine agrees."""
    game.dice += 0x9E3779B97F4A7C15ULL
    cdef uint64_t bits = stir(game.dice)
    return <int>((bits & 255) + (bits >> 8 & 255) + (bits >> 16 & 255)) * game.noise // 128


cdef inline uint64_t fingerprint(const Key* key) noexcept nogil:
    return stir(key.first + stir(key.second + key.aside * 0x9E3779B97F4A7C15ULL)) | 1


cdef inline uint64_t* trail_slot(Walk* game, uint64_t mark) noexcept nogil:
    cdef size_t slot = mark >> 32 & (TRAIL_SLOTS - 1)
    while game.trail[slot] and game.trail[slot] != mark:
        slot = (slot + 1) & (TRAIL_SLOTS - 1)
    return &game.trail[slot]


cdef int cost_after(
    Table* table, Walk* game, const State* state, CardStep step, int further
) noexcept nogil:
    """How good the best position is that lies `further` moves beyond this step."""
    cdef State child = state[0], grandchild
    cdef CardStep steps[MOST_STEPS]
    cdef Row lifted[52]
    cdef int index, column, row, held = 0, best = DEAD_END_COST, cost
    take_turn(table, &child, step)
    if is_won(&child.key):
        return -DEAD_END_COST
    # Later moves write over the rows that this one left, and `state` still needs them.
    for column in range(table.columns):
        for row in range(child.height[column], state.height[column]):
            lifted[held] = table.rows[column][row + 1]
            held += 1
    for index in range(list_steps(table, &child, steps, 0, 0)):
        if steps[index].card == step.card:
            continue
        if further > 1:
            cost = cost_after(table, game, &child, steps[index], further - 1)
        else:
            grandchild = child
            take_turn(table, &grandchild, steps[index])
            cost = estimate(table, &grandchild)
        best = min(best, cost)
    held = 0
    for column in range(table.columns):
        for row in range(child.height[column], state.height[column]):
            table.rows[column][row + 1] = lifted[held]
            held += 1
    return best


cdef bint choose(Table* table, Walk* game, const State* state, CardStep* chosen) noexcept nogil:
    """Glance at every move to a new position, then think about the few that look best."""
    cdef CardStep steps[MOST_STEPS]
    cdef int glances[MOST_STEPS]
    cdef State child
    cdef int index, pick, cost, best = 0, left = 0, thought
    cdef bint at_ease = state.empty_columns >= COLUMNS_AT_EASE and table.may_fill_column == DECK
    for index in range(list_steps(table, state, steps, 0, 0)):
        child = state[0]
        take_turn(table, &child, steps[index])
        if is_won(&child.key):
            chosen[0] = steps[index]
            return True
        if not trail_slot(game, fingerprint(&child.key))[0]:
            steps[left], glances[left] = steps[index], estimate(table, &child) + misjudgement(game)
            left += 1
    if not left:
        return False
    for thought in range(min(left, game.breadth)):
        pick = 0
        for index in range(1, left):
            if glances[index] < glances[pick]:
                pick = index
        if game.look_ahead == 1 or at_ease:
            chosen[0] = steps[pick]
            break
        cost = glances[pick] + misjudgement(game)
        cost += 2 * cost_after(table, game, state, steps[pick], game.look_ahead - 1)
        if thought == 0 or cost < best:
            best, chosen[0] = cost, steps[pick]
        left -= 1
        steps[pick], glances[pick] = steps[left], glances[left]
    return True


cdef void follow_lines(Table* table, Walk* game, const Key* key, Idea* best) noexcept nogil:
    """The best-looking line, of those that keep to the few best-looking positions at each move."""
    cdef Idea levels[2][MOST_LINES_FOLLOWED]
    cdef Idea* lines = levels[0]
    cdef Idea* longer
    cdef CardStep steps[MOST_STEPS]
    cdef State state, child
    cdef int length, line, index, at, cost, worst, kept, size = 1
    lines[0].key, best.length = key[0], 0
    for length in range(game.look_ahead):
        longer, kept, worst = levels[~length & 1], 0, 0
        for line in range(size):
            unfold(table, &state, &lines[line].key, NULL)
            for index in range(list_steps(table, &state, steps, 0, 0)):
                if length and steps[index].card == lines[line].steps[length - 1].card:
                    continue
                child = state
                take_turn(table, &child, steps[index])
                cost = -DEAD_END_COST if is_won(&child.key) else estimate(table, &child)
                cost += misjudgement(game) + THOUGHT_MOVE_COST * length
                if kept == game.breadth and cost >= longer[worst].cost:
                    continue
                at = 0
                while at < kept and fingerprint(&longer[at].key) != fingerprint(&child.key):
                    at += 1
                if at < kept or trail_slot(game, fingerprint(&child.key))[0]:
                    continue
                at = worst if kept == game.breadth else kept
                kept += kept < game.breadth
                longer[at] = lines[line]
                longer[at].key, longer[at].steps[length] = child.key, steps[index]
                longer[at].length, longer[at].cost = length + 1, cost
                if not best.length or cost < best.cost:
                    best[0] = longer[at]
                if is_won(&child.key):
                    return
                for at in range(kept):
                    worst = at if longer[at].cost > longer[worst].cost else worst
        lines, size = longer, kept


cdef Ending play_one(Search* search, Walk* game, uint64_t seed) noexcept nogil:
    """EXHAUSTED means that every move would repeat a position."""
    cdef Table* table = &search.table
    cdef State state
    cdef uint64_t mark
    cdef Idea idea
    cdef int best = DEAD_END_COST, best_at = 0, made = 0, cost
    idea.length = 0
    memset(game.trail, 0, sizeof(game.trail))
    game.dice, game.length = stir(seed), 0
    unfold(table, &state, &search.start, NULL)
    while not is_won(&state.key):
        mark, cost = fingerprint(&state.key), estimate(table, &state)
        trail_slot(game, mark)[0] = mark
        if cost < best:
            best, best_at = cost, game.length
        if game.length == LONGEST_GAME or game.length - best_at == PATIENCE:
            return GAVE_UP
        if game.look_ahead > DEEPEST_FULL_LOOK:
            if made == min(idea.length, <int>MOVES_AT_ONCE):
                made = 0
                follow_lines(table, game, &state.key, &idea)
                if not idea.length:
                    return EXHAUSTED
                # Thinking has written over the rows.
                idea.key = state.key
                unfold(table, &state, &idea.key, NULL)
            game.line[game.length] = idea.steps[made]
            made += 1
        elif not choose(table, game, &state, &game.line[game.length]):
            return EXHAUSTED
        take_turn(table, &state, game.line[game.length])
        game.length += 1
    return WON
