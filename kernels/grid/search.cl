/* Finds everyone within reach of a packet, each exactly once:
 *
 *     search around = search_round(scene, bounds, bodies, &agents, reach);
 *     while (next_shortlist(&around, &agents, &list))
 *         for (uint k = 0; k < list.count; k++)
 *             pair other = meet(&around, &agents, listed(&list, k));
 *
 * The grid knows nothing of wrapping. A search that reaches over an edge is made again in each
 * image of the world that it touches. */

typedef struct search {
    sieve mesh;
    /* Of each pair, the one that is higher moves down by the period, as in offset_between. */
    vecn from, their_shift;
    box region;
    vec shift; /* takes an agent to its present image */
    global const rules *scene;
    global const uint *bounds;
    global const float4 *bodies;
    float reach;
    bool cramped;   /* one agent can be within reach in two images */
    uint edges;     /* a bit for each edge that the region crosses: low x, high x, low y... */
    uint image;     /* the edges that the present image lies beyond */
    row_sweep rows; /* through its cells */
} search;

#define LOW_EDGES 0x15

static inline uint edge_bits(int4 below, int4 above) {
    int4 bits = (below & make_int4(1, 4, 16, 0)) | (above & make_int4(2, 8, 32, 0));
    return (uint)(X(bits) | Y(bits) | Z(bits));
}

ALWAYS_INLINE void enter_image(search *around, const packet *agents) {
    global const space *world = &around->scene->space;
    global const grid *cells = &around->scene->grid;
    int4 none = make_int4(0, 0, 0, 0);
    int4 below = (make_int4(1, 4, 16, 0) & (int)around->image) != none;
    int4 above = (make_int4(2, 8, 32, 0) & (int)around->image) != none;
    around->shift = where(above, world->period, where(below, -world->period, zero()));
    around->from = vecn_subtract(agents->position, spread_vec(upper(around->shift, zero())));
    around->their_shift = spread_vec(lower(around->shift, zero()));

    vec low = upper(around->region.low - around->shift, world->low);
    vec high = lower(around->region.high - around->shift, world->high);
    around->rows = sweep_rows(cells, around->bounds, cell_at(cells, lower(low, world->high)),
                              cell_at(cells, upper(high, world->low)));
}

static inline float padded(global const rules *scene, float reach) {
    return reach * 1.0001F + scene->space.rounding;
}

ALWAYS_INLINE search search_round(global const rules *scene, global const uint *bounds,
                                  global const float4 *bodies, const packet *agents, float reach) {
    global const space *world = &scene->space;
    search around;
    around.scene = scene;
    around.bounds = bounds;
    around.bodies = bodies;
    around.reach = padded(scene, reach);
    around.region.low = agents->bounds.low - all_axes(around.reach);
    around.region.high = agents->bounds.high + all_axes(around.reach);
    around.cramped = any_axis(all_axes(around.reach) > world->half_period);
    int4 below = around.region.low < world->low;
    around.edges = edge_bits(below, around.region.high > world->high);
    make_sieve(&around.mesh, agents, around.reach);
    around.image = 0;
    enter_image(&around, agents);
    return around;
}

/* Counts through the subsets of `edges`, leaving out those with both edges of an axis. */
ALWAYS_INLINE bool next_image(search *around, const packet *agents) {
    do {
        around->image = (around->image - around->edges) & around->edges;
    } while ((around->image & (around->image >> 1) & LOW_EDGES) != 0);
    if (around->image == 0) {
        return false;
    }
    enter_image(around, agents);
    return true;
}

/* Takes what it can from the present image. */
ALWAYS_INLINE void fill_shortlists(search *around, shortlist *list, float close_reach,
                                   shortlist *close) {
#if LANES == 1
    uint left = around->rows.end - around->rows.next;
    shortlist *filled = close ? close : list;
    filled->slots[0] = (int)around->rows.next;
    filled->count = left < SHORTLIST_SIZE ? left : SHORTLIST_SIZE;
    around->rows.next += filled->count;
#else
    strips cut;
    cut_strips(&cut, &around->rows);
    prefetch_lanes(around->bodies + around->rows.end); /* the last row is the one that is new */
    sift(&around->mesh, around->shift, around->bodies, &cut, around->reach, list,
         padded(around->scene, close_reach), close);
#endif
}

/* Parts the candidates in two. All who are within `close_reach` of some agent go into `close`, and
 * perhaps others. The lists never mix images, and may be empty. */
ALWAYS_INLINE bool next_shortlists(search *around, const packet *agents, shortlist *list,
                                   float close_reach, shortlist *close) {
    while (around->rows.next == around->rows.end && !next_run(&around->rows)) {
        if (!next_image(around, agents)) {
            return false;
        }
    }
    list->count = 0;
    fill_shortlists(around, list, close_reach, close);
    return true;
}

/* A list never mixes images, and is never empty. */
ALWAYS_INLINE bool next_shortlist(search *around, const packet *agents, shortlist *list) {
    list->count = 0;
    while (list->count == 0) {
        if (!next_shortlists(around, agents, list, 0.0F, 0)) {
            return false;
        }
    }
    return true;
}

/* Once a search is over, starts to load the entries of a column that the next packets will be the
 * first to need. A processor cannot foresee them, since they are read in no order. */
ALWAYS_INLINE void fetch_ahead(const search *around, global const void *column, uint entry_size) {
    size_t first = around->rows.end;
    if (LANES > 1 && first + 2 * LANES <= around->scene->agent_count) {
        UNROLLED for (uint byte = 0; byte < 2 * LANES * entry_size; byte += 64) {
            PREFETCH((global const char *)column + first * entry_size + byte);
        }
    }
}

/* One candidate, as each agent of the packet sees it. */
typedef struct pair {
    vecn offset;      /* from the agent, the short way round */
    floatn distance2; /* NaN, which is in no range, where `ignored` */
    intn ignored;     /* it is oneself, or in the wrong image */
    uint slot;
} pair;

ALWAYS_INLINE intn in_image(floatn direct, float half_period, float shift) {
    intn wraps_down = direct >= spread(half_period);
    intn wraps_up = direct < spread(-half_period);
    if (shift == 0.0F) {
        return unless(wraps_down | wraps_up);
    }
    return shift < 0.0F ? wraps_down : wraps_up;
}

/* Whether the present list's candidates can be met where the column says that they are. */
ALWAYS_INLINE bool is_direct(const search *around) {
    return (around->image & LOW_EDGES) == 0 && !around->cramped;
}

/* A caller that passes a constant `direct` gets a leaner loop. */
ALWAYS_INLINE pair meet_as(const search *around, const packet *agents, uint slot, bool direct) {
    vecn there = spread_entry(around->bodies + slot);
    intn ignored = agents->slot == spread_int((int)slot);
    if (!direct && around->cramped) {
        vecn straight = vecn_subtract(there, agents->position);
        vec half_period = around->scene->space.half_period;
        ignored |= unless(in_image(straight.x, X(half_period), X(around->shift)) &
                          in_image(straight.y, Y(half_period), Y(around->shift)) &
                          in_image(straight.z, Z(half_period), Z(around->shift)));
    }
    pair other;
    other.slot = slot;
    other.ignored = ignored;
    other.offset =
        vecn_subtract(direct ? there : vecn_add(there, around->their_shift), around->from);
    other.distance2 = not_a_number_where(ignored, vecn_dot(other.offset, other.offset));
    return other;
}

ALWAYS_INLINE pair meet(const search *around, const packet *agents, uint slot) {
    return meet_as(around, agents, slot, false);
}
