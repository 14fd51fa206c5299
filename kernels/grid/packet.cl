/* A packet is up to LANES agents that stand side by side in one row of the grid. They have most of
 * their neighbours in common, so they search together. */

typedef struct packet {
    vecn position;
    floatn radius;
    intn slot;
    box bounds;
    uint first, count;
} packet;

/* The slots that are still to be served by this work-item. */
typedef struct share {
    uint next, end;
} share;

static inline share share_of(uint total) {
    size_t size = LANES == 1 ? 1 : BLOCK_SIZE;
    size_t first = get_global_id(0) * size;
    share work = {(uint)first, first + size < total ? (uint)(first + size) : total};
    return work;
}

/* How many of the share's next slots fit in the lanes. */
static inline uint lanes_to_fill(share work) {
    return LANES == 1 || work.end - work.next > LANES ? LANES : work.end - work.next;
}

/* Far-apart cells fold onto one entry of the table, so neighbours in the columns may be strangers.
 */
static inline bool further_along_row(global const grid *cells, int4 start, int4 cell) {
    int4 onward = cell - start;
    return (Y(onward) | Z(onward) | (X(onward) & ~X(cells->mask))) == 0;
}

ALWAYS_INLINE packet take_packet(global const grid *cells, global const float4 *bodies,
                                 share *work) {
    packet agents;
    agents.first = work->next;
    agents.bounds.low = xyz(bodies[agents.first]);
    agents.bounds.high = agents.bounds.low;

    int4 start = cell_at(cells, agents.bounds.low);
    for (agents.count = 1; agents.count < LANES; agents.count++) {
        if (agents.first + agents.count == work->end) {
            break;
        }
        vec position = xyz(bodies[agents.first + agents.count]);
        if (!further_along_row(cells, start, cell_at(cells, position))) {
            break;
        }
        agents.bounds.low = lower(agents.bounds.low, position);
        agents.bounds.high = upper(agents.bounds.high, position);
    }
    work->next += agents.count;

    agents.slot = consecutive_slots(agents.first, agents.count);
    float4n body = gather(bodies, 1, agents.slot);
    agents.position = body.xyz;
    agents.radius = body.w;
    return agents;
}

ALWAYS_INLINE intn load_groups(global const identity *identities, intn all_slots) {
    int_lanes slots = {all_slots};
    int_lanes groups;
    UNROLLED for (uint lane = 0; lane < LANES; lane++) {
        groups.lane[lane] = (int)identities[slots.lane[lane]].group;
    }
    return groups.all;
}
