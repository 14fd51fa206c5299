/* The half-planes of optimal reciprocal collision avoidance: see docs/crowd-mathematics.md. */

#define TAN_22_5_DEGREES 0.414213562F

/* Sectors are centred on the axes and diagonals, where walls tend to lie. */
static inline uint sector_of(vec direction) {
    uint east = X(direction) > 0.0F ? 1 : 0;
    uint north = Y(direction) > 0.0F ? 1 : 0;
    if (fabs(Y(direction)) < TAN_22_5_DEGREES * fabs(X(direction))) {
        return east;
    }
    if (fabs(X(direction)) < TAN_22_5_DEGREES * fabs(Y(direction))) {
        return 2 + north;
    }
    return 4 + east + 2 * north;
}

/* The nearest piece of wall in each direction, as a normal in xy and a bound in w. */
static inline uint wall_limits(global const rules *scene, float4 body, float reach,
                               float horizon_time, float4 *limits) {
    uint numbers[MOST_WALLS];
    for (uint sector = 0; sector < MOST_WALLS; sector++) {
        limits[sector] = with_w(zero(), reach);
        numbers[sector] = 0;
    }
    for (wall_walk walls = walk_walls(scene, xyz(body)); next_walls(&walls, reach);) {
        for (uint k = walls.first; k < walls.end; k++) {
            global const piece *part = pieces_of(scene) + k;
            clearance wall = clearance_at(xyz(body), part);
            uint sector = sector_of(-wall.normal);
            float held = W(limits[sector]);
            bool nearer =
                wall.distance < held || (wall.distance == held && part->number < numbers[sector]);
            if (nearer && wall.distance > NEGLIGIBLE) {
                limits[sector] = with_w(-wall.normal, wall.distance);
                numbers[sector] = part->number;
            }
        }
    }

    uint count = 0;
    for (uint sector = 0; sector < MOST_WALLS; sector++) {
        float gap = W(limits[sector]);
        if (gap < reach) {
            limits[count++] = with_w(limits[sector], larger(gap - W(body), 0.0F) / horizon_time);
        }
    }
    return count;
}

/* One of each agent's neighbours. */
typedef struct encounter {
    intents other;
    vec2n offset;
    floatn distance2;
    floatn radii;
    intn exists;
    intn companion;
    intn slot;
} encounter;

/* The lanes in which the agent's id is the lower. Only agents in a dead heat need ask. */
ALWAYS_INLINE intn comes_first(global const identity *identities, intn own_slots, intn slots) {
    int_lanes difference;
    for (uint lane = 0; lane < LANES; lane++) {
        difference.lane[lane] = (int)identities[int_lane_of(own_slots, lane)].id -
                                (int)identities[int_lane_of(slots, lane)].id;
    }
    return difference.all < spread_int(0);
}

/* The velocities that take the agent's share of avoiding one neighbour, were the two moving at
 * `own` and `theirs`. The relative velocities that collide within the horizon form a cone with a
 * round end, and the half-plane's edge is parallel to the nearest part of its boundary. */
ALWAYS_INLINE half_plane orca_limit(const encounter *met, vec2n own, vec2n theirs,
                                    floatn horizon_time, float dt, const packet *agents,
                                    global const identity *identities) {
    vec2n offset = met->offset;
    floatn radii2 = met->radii * met->radii;
    intn overlapping = met->distance2 <= radii2;
    floatn rate = 1.0F / choose(overlapping, spread(dt), horizon_time);
    vec2n relative = minus(own, theirs);

    vec2n from_centre = minus(relative, times(rate, offset));
    floatn inward = dot2(from_centre, offset);
    floatn size2 = dot2(from_centre, from_centre);
    intn at_end = overlapping | ((inward < spread(0.0F)) & (inward * inward > radii2 * size2));
    floatn size = lanes_sqrt(size2);
    vec2n end_normal = times(-1.0F / size, from_centre);
    intn dead_heat = met->exists & at_end & (size <= spread(NEGLIGIBLE));
    if (any_lane(dead_heat)) {
        floatn sign =
            choose(comes_first(identities, agents->slot, met->slot), spread(1.0F), spread(-1.0F));
        end_normal = choose2(dead_heat, make2(sign, spread(0.0F)), end_normal);
    }

    floatn leg = lanes_sqrt(lanes_abs(met->distance2 - radii2));
    floatn dead_ahead = NEGLIGIBLE * lanes_sqrt(met->distance2 * dot2(relative, relative));
    leg = choose(cross2(offset, relative) > dead_ahead, leg, -leg);
    vec2n side_normal =
        times(1.0F / met->distance2, minus(times(met->radii, offset), times(leg, left_of(offset))));

    vec2n normal = choose2(at_end, end_normal, side_normal);
    floatn room = choose(at_end, size - met->radii * rate, -dot2(relative, side_normal));
    floatn own_part = choose(has_trait(&met->other, AVOIDS), spread(0.5F), spread(1.0F));
    half_plane plane = {normal, dot2(own, normal) + own_part * room};
    return only_where(met->exists, plane);
}
