/* The best velocity within a disc and some half-planes, by Seidel's incremental method: when a
 * half-plane cuts off the best point so far, the new best lies on its edge. */

#define MOST_WALLS 8
#define MOST_HALF_PLANES (MOST_WALLS + MOST_NEIGHBOURS)
#define PARALLEL 1e-5F

/* The velocities u with u . normal <= bound. */
typedef struct half_plane {
    vec2n normal;
    floatn bound;
} half_plane;

/* The walls' come first, and are never given up. */
typedef struct constraints {
    floatn max_speed;
    half_plane *list; /* has room for MOST_HALF_PLANES */
    uint walls, count;
} constraints;

/* As far as possible along `direction`, which may be zero, and then as near as possible to `wish`.
 */
typedef struct objective {
    vec2n direction, wish;
} objective;

/* Lanes differ in how many half-planes they have. This one fills the gaps, and changes nothing. */
ALWAYS_INLINE half_plane only_where(intn lanes, half_plane plane) {
    half_plane kept = {make2(keep(lanes, plane.normal.x), keep(lanes, plane.normal.y)),
                       choose(lanes, plane.bound, spread(INFINITY))};
    return kept;
}

ALWAYS_INLINE floatn excess(half_plane plane, vec2n velocity) {
    return dot2(velocity, plane.normal) - plane.bound;
}

/* The best point on one half-plane's edge, within the disc and the half-planes before it. Returns
 * the lanes that have such a point. */
ALWAYS_INLINE intn best_on_edge(const constraints *all, uint index, objective aim, vec2n *best) {
    half_plane edge = all->list[index];
    vec2n foot = times(edge.bound, edge.normal);
    vec2n along = left_of(edge.normal);
    floatn slack = 1e-6F * lanes_abs(edge.bound);
    floatn half_chord2 = (all->max_speed - edge.bound) * (all->max_speed + edge.bound);
    intn possible = half_chord2 >= spread(0.0F);
    floatn high = lanes_sqrt(at_least_zero(half_chord2));
    floatn low = -high;

    for (uint k = 0; k < index; k++) {
        half_plane earlier = all->list[k];
        floatn rate = dot2(along, earlier.normal);
        floatn room = earlier.bound - dot2(foot, earlier.normal);
        floatn crossing = room / rate;
        /* A minimum or maximum ignores a NaN in its first argument. */
        intn leaves_high = rate <= spread(PARALLEL);
        intn leaves_low = rate >= spread(-PARALLEL);
        high = lanes_min(not_a_number_where(leaves_high, crossing), high);
        low = lanes_max(not_a_number_where(leaves_low, crossing), low);
        intn shuts_out = leaves_high & leaves_low & (room < -slack);
        if (RARELY(any_lane(shuts_out))) {
            /* One that faces the same way held the last best point, which this edge cut off. */
            possible &= unless(shuts_out) | (dot2(edge.normal, earlier.normal) > spread(0.0F));
        }
    }

    floatn slope = dot2(aim.direction, along);
    floatn wanted =
        choose(lanes_abs(slope) > spread(PARALLEL), slope * INFINITY, dot2(aim.wish, along));
    *best = plus(foot, times(lanes_min(lanes_max(wanted, low), high), along));
    return possible & (low <= high + slack);
}

/* Takes `velocity` from the best point in the disc to the best within every half-plane. Returns in
 * each lane the first half-plane that could not be met, or their count. */
ALWAYS_INLINE intn solve_within(const constraints *all, intn lanes, objective aim,
                                vec2n *velocity) {
    intn stopped_at = spread_int((int)all->count);
    vec2n best = *velocity;
    for (uint k = 0; k < all->count; k++) {
        intn cut_off = lanes & (excess(all->list[k], best) > spread(0.0F));
        if (any_lane(cut_off)) {
            vec2n on_edge;
            intn failed = cut_off & unless(best_on_edge(all, k, aim, &on_edge));
            lanes &= unless(failed);
            best = choose2(cut_off & lanes, on_edge, best);
            stopped_at = choose_int(failed, spread_int((int)k), stopped_at);
        }
    }
    *velocity = best;
    return stopped_at;
}

/* The velocities that exceed `other` by no more than they exceed `worst`. */
ALWAYS_INLINE half_plane exceeded_less(half_plane other, half_plane worst) {
    vec2n normal = minus(other.normal, worst.normal);
    floatn size = lanes_sqrt(dot2(normal, normal));
    floatn shrink = 1.0F / size;
    half_plane between = {times(shrink, normal), shrink * (other.bound - worst.bound)};
    return only_where((size > spread(PARALLEL)) & (other.bound < spread(INFINITY)), between);
}

/* Where nothing meets every half-plane, makes the greatest excess over a neighbour's least. It is
 * the same method one dimension up: a half-plane that is exceeded more than any before it is among
 * the most exceeded at the new best. */
ALWAYS_INLINE vec2n least_excess(const constraints *all, intn stopped_at, vec2n wish, vec2n best) {
    half_plane planes[MOST_HALF_PLANES];
    constraints rivals = {all->max_speed, planes, all->walls, all->walls};
    for (uint k = 0; k < all->walls; k++) {
        rivals.list[k] = all->list[k];
    }
    floatn greatest = spread(0.0F);
    for (uint k = all->walls; k < all->count; k++) {
        half_plane worst = all->list[k];
        intn lanes = (stopped_at <= spread_int((int)k)) & (excess(worst, best) > greatest);
        if (!any_lane(lanes)) {
            continue;
        }
        for (uint other = all->walls; other < k; other++) {
            rivals.list[other] = exceeded_less(all->list[other], worst);
        }
        rivals.count = k;
        objective aim = {times(spread(-1.0F), worst.normal), wish};
        vec2n found = times(all->max_speed, aim.direction);
        /* The old best meets these, so only rounding can make them fail. */
        intn solved = lanes & (solve_within(&rivals, lanes, aim, &found) == spread_int((int)k));
        best = choose2(solved, found, best);
        greatest = choose(lanes, excess(worst, best), greatest);
    }
    return best;
}
