/* A packet is up to LANES agents that stand side by side in one row of the grid. They have most of
 * their neighbours in common, so they search together. */

typedef struct packet {
    vecn position;
    floatn radius;
    intn slot;
    box bounds;
    uint first, count;
} packet;

ALWAYS_INLINE intn cells_along(floatn coordinate, float corner, float cells_per_unit) {
    floatn scaled = (coordinate - corner) * cells_per_unit;
    return convert_intn(
        lanes_min(lanes_max(scaled, spread(-FARTHEST_CELL)), spread(FARTHEST_CELL)));
}

/* How many of the agents stand further along the first one's row. Far-apart cells fold onto one
 * entry of the table, so neighbours in the columns may be strangers. */
ALWAYS_INLINE uint count_in_row(global const grid *cells, vecn position) {
    intn x = cells_along(position.x, X(cells->corner), X(cells->cells_per_unit));
    intn y = cells_along(position.y, Y(cells->corner), Y(cells->cells_per_unit));
    intn z = cells_along(position.z, Z(cells->corner), Z(cells->cells_per_unit));
    intn elsewhere = ((x - int_lane_of(x, 0)) & ~X(cells->mask)) | (y - int_lane_of(y, 0)) |
                     (z - int_lane_of(z, 0));
    return LANES == 1 ? 1 : lowest_bit(lane_bits(elsewhere != spread_int(0)) | 1U << LANES);
}

ALWAYS_INLINE packet take_packet(global const grid *cells, global const float4 *bodies,
                                 share *work) {
    packet agents;
    agents.first = work->next;
    uint in_row = count_in_row(cells, load_consecutive(bodies + agents.first).xyz);
    agents.count = in_row < lanes_to_fill(*work) ? in_row : lanes_to_fill(*work);
    work->next += agents.count;

    agents.slot = consecutive_slots(agents.first, agents.count);
    float4n body = gather(bodies, 1, agents.slot);
    agents.position = body.xyz;
    agents.radius = body.w;
    agents.bounds.low = bodies[agents.first];
    agents.bounds.high = agents.bounds.low;
    UNROLLED for (uint lane = 1; lane < LANES; lane++) {
        float4 next = bodies[int_lane_of(agents.slot, lane)];
        agents.bounds.low = lower(agents.bounds.low, next);
        agents.bounds.high = upper(agents.bounds.high, next);
    }
    agents.bounds.low = xyz(agents.bounds.low);
    agents.bounds.high = xyz(agents.bounds.high);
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
