/* A packet is up to LANES agents that stand side by side in one row of the grid. They have most of
 * their neighbours in common, so they search together. */

typedef struct packet {
    vecn position;
    floatn radius;
    intn slot;
    box bounds;
    uint first, count;
} packet;

/* How many of the agents stand further along the first one's row. Far-apart cells fold onto one
 * entry of the table, so neighbours in the columns may be strangers. */
ALWAYS_INLINE uint count_in_row(global const grid *cells, vecn position) {
    cells_n at = cells_at(cells, position);
    intn elsewhere = ((at.x - int_lane_of(at.x, 0)) & ~X(cells->mask)) |
                     (at.y - int_lane_of(at.y, 0)) | (at.z - int_lane_of(at.z, 0));
    return LANES == 1 ? 1 : lowest_bit(lane_bits(elsewhere != spread_int(0)) | 1U << LANES);
}

ALWAYS_INLINE box box_round(global const float4 *bodies, uint count) {
    box bounds = {bodies[0], bodies[0]};
    UNROLLED for (uint lane = 1; lane < LANES; lane++) {
        float4 next = bodies[lane < count ? lane : 0];
        bounds.low = lower(bounds.low, next);
        bounds.high = upper(bounds.high, next);
    }
    bounds.low = xyz(bounds.low);
    bounds.high = xyz(bounds.high);
    return bounds;
}

ALWAYS_INLINE packet take_packet(global const grid *cells, global const float4 *bodies,
                                 share *work) {
    packet agents;
    agents.first = work->next;
    float4n body = load_consecutive(bodies + agents.first);
    uint in_row = count_in_row(cells, body.xyz);
    agents.count = in_row < lanes_to_fill(*work) ? in_row : lanes_to_fill(*work);
    serve(work, agents.count);

    agents.slot = consecutive_slots(agents.first, agents.count);
    if (LANES == 1 || agents.count == LANES) {
        agents.bounds = box_round(bodies + agents.first, LANES);
    } else {
        body = gather(bodies, 1, agents.slot);
        agents.bounds = box_round(bodies + agents.first, agents.count);
    }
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

ALWAYS_INLINE intn are_solid(global const rules *scene, intn groups) {
    int_lanes solid;
    UNROLLED for (uint lane = 0; lane < LANES; lane++) {
        solid.lane[lane] = (int)groups_of(scene)[int_lane_of(groups, lane)].solid;
    }
    return solid.all != spread_int(0);
}

ALWAYS_INLINE intn consecutive_groups(global const identity *identities) {
    return odd_words((global const int *)identities);
}

/* The groups of consecutive_slots. */
ALWAYS_INLINE intn groups_in_lanes(global const identity *identities, uint first, uint count) {
    if (LANES == 1 || count == LANES) {
        return consecutive_groups(identities + first);
    }
    return load_groups(identities, consecutive_slots(first, count));
}

/* The group that all lanes have, or NOBODY if they differ. */
ALWAYS_INLINE uint common_group(intn groups) {
    int first = int_lane_of(groups, 0);
    return any_lane(groups != spread_int(first)) ? NOBODY : (uint)first;
}
