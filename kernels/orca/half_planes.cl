/* The half-planes of optimal reciprocal collision avoidance: see docs/mathematics/crowds.md. */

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
    vec2n offset;
    floatn radii;
    floatn horizon_time;
    floatn own_part; /* of the avoiding; 0 in a lane that has no such neighbour */
    intn hears;      /* it would heed an announced velocity */
} encounter;

/* The velocities that take the agent's share of avoiding one neighbour, were the two moving at
 * `own` and `theirs`. The relative velocities that collide within the horizon form a cone with a
 * round end, and the half-plane's edge is parallel to the nearest part of its boundary. */
ALWAYS_INLINE half_plane orca_limit(const encounter *met, vec2n own, vec2n theirs, float dt,
                                    global const identity *identities, intn own_slots,
                                    const int_lanes *slots) {
    intn exists = met->own_part > spread(0.0F);
    vec2n offset = met->offset;
    floatn distance2 = dot2(offset, offset);
    floatn radii2 = met->radii * met->radii;
    intn overlapping = distance2 <= radii2;
    floatn rate = 1.0F / choose(overlapping, spread(dt), met->horizon_time);
    vec2n relative = minus(own, theirs);

    vec2n from_centre = minus(relative, times(rate, offset));
    floatn inward = dot2(from_centre, offset);
    floatn size2 = dot2(from_centre, from_centre);
    intn at_end = overlapping | ((inward < spread(0.0F)) & (inward * inward > radii2 * size2));

    /* One root and one division serve either case: the end's `size`, or the side's `leg`. */
    floatn root = lanes_sqrt(choose(at_end, size2, distance2 - radii2));
    floatn across = cross2(offset, relative);
    floatn dead_ahead2 = NEGLIGIBLE * NEGLIGIBLE * distance2 * dot2(relative, relative);
    floatn leg = choose(across * lanes_abs(across) > dead_ahead2, root, -root);
    vec2n to_side = minus(times(met->radii, offset), times(leg, left_of(offset)));
    vec2n normal =
        times(1.0F / choose(at_end, -root, distance2), choose2(at_end, from_centre, to_side));

    intn dead_heat = exists & at_end & (root <= spread(NEGLIGIBLE));
    if (any_lane(dead_heat)) {
        intn older = ids_in(identities, own_slots) < ids_in(identities, slots->all);
        vec2n along_x = make2(choose(older, spread(1.0F), spread(-1.0F)), spread(0.0F));
        normal = choose2(dead_heat, along_x, normal);
    }
    floatn room = choose(at_end, root - met->radii * rate, -dot2(relative, normal));
    half_plane plane = {normal, dot2(own, normal) + met->own_part * room};
    return only_where(exists, plane);
}
