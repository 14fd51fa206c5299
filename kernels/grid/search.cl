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
    bool cramped;     /* one agent can be within reach in two images */
    uint edges;       /* a bit for each edge that the region crosses: low x, high x, low y... */
    uint image;       /* the edges that the present image lies beyond */
    int4 first, last; /* its cells */
    int y, z;         /* the next row */
    uint next, end;   /* the slots left in this row */
    uint folded_next, folded_end; /* and those where the row runs on at the table's start */
} search;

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
    around->first = cell_at(cells, lower(low, world->high));
    /* No entry of the table may be visited twice. */
    int4 span = cell_at(cells, upper(high, world->low)) - around->first;
    around->last = around->first + ((span | (span > cells->mask)) & cells->mask);
    around->y = Y(around->first);
    around->z = Z(around->first);
}

ALWAYS_INLINE search search_round(global const rules *scene, global const uint *bounds,
                                  global const float4 *bodies, const packet *agents, float reach) {
    global const space *world = &scene->space;
    search around;
    around.scene = scene;
    around.bounds = bounds;
    around.bodies = bodies;
    around.reach = reach * 1.0001F + world->rounding;
    around.region.low = agents->bounds.low - all_axes(around.reach);
    around.region.high = agents->bounds.high + all_axes(around.reach);
    around.cramped = any_axis(all_axes(around.reach) > world->half_period);
    around.edges = edge_bits(around.region.low<world->low, around.region.high> world->high);
    make_sieve(&around.mesh, agents, around.reach);
    around.image = 0;
    around.next = around.end = around.folded_next = around.folded_end = 0;
    enter_image(&around, agents);
    return around;
}

/* Counts through the subsets of `edges`, leaving out those with both edges of an axis. */
ALWAYS_INLINE bool next_image(search *around, const packet *agents) {
    do {
        around->image = (around->image - around->edges) & around->edges;
    } while ((around->image & (around->image >> 1) & 0x15) != 0);
    if (around->image == 0) {
        return false;
    }
    enter_image(around, agents);
    return true;
}

/* Moves on to another run of slots in the present image. */
ALWAYS_INLINE bool next_run(search *around) {
    if (around->folded_next != around->folded_end) {
        around->next = around->folded_next;
        around->end = around->folded_end;
        around->folded_next = around->folded_end;
        return true;
    }
    if (around->z > Z(around->last)) {
        return false;
    }
    int4 mask = around->scene->grid.mask;
    uint row = row_entry(mask, around->y, around->z);
    uint width = (uint)X(mask) + 1;
    uint from = (uint)(X(around->first) & X(mask));
    uint to = from + (uint)(X(around->last) - X(around->first)) + 1;
    if (to > width) {
        around->folded_next = cell_start(around->bounds, row);
        around->folded_end = cell_start(around->bounds, row + to - width);
        to = width;
    }
    around->next = cell_start(around->bounds, row + from);
    around->end = cell_start(around->bounds, row + to);

    bool last_row = around->y == Y(around->last);
    around->y = last_row ? Y(around->first) : around->y + 1;
    around->z += last_row ? 1 : 0;
    return true;
}

/* Takes what it can from the present image. */
ALWAYS_INLINE void fill_shortlist(search *around, shortlist *list) {
#if LANES == 1
    list->slots[0] = around->next;
    list->count = around->end - around->next;
    around->next = around->end;
#else
    strips cut;
    cut.count = 0;
    do {
        around->next = cut_strips(&cut, around->next, around->end);
    } while (has_room(&cut) && (around->next != around->end || next_run(around)));
    sift(&around->mesh, around->shift, around->bodies, &cut, list);
#endif
}

/* A list never mixes images, and is never empty. */
ALWAYS_INLINE bool next_shortlist(search *around, const packet *agents, shortlist *list) {
    list->count = 0;
    while (list->count == 0) {
        if (around->next != around->end || next_run(around)) {
            fill_shortlist(around, list);
        } else if (!next_image(around, agents)) {
            return false;
        }
    }
    return true;
}

/* One candidate, as each agent of the packet sees it. */
typedef struct pair {
    vecn offset;      /* from the agent, the short way round */
    floatn distance2; /* NaN, which is in no range, for oneself or the wrong image */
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

/* Whether the present list can be met with no thought for wrapping. */
ALWAYS_INLINE bool is_direct(const search *around) {
    return around->image == 0 && !around->cramped;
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
    other.offset =
        vecn_subtract(direct ? there : vecn_add(there, around->their_shift), around->from);
    other.distance2 = not_a_number_where(ignored, vecn_dot(other.offset, other.offset));
    return other;
}

ALWAYS_INLINE pair meet(const search *around, const packet *agents, uint slot) {
    return meet_as(around, agents, slot, false);
}
