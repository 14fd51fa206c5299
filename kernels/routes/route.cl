/* Finding the way from a route's data, for LANES walkers in one cell at once: "The way to one
 * destination" in docs/mathematics/routes.md. */

/* Standing outside a window counts as this many times further to go. */
#define OUTSIDE_PENALTY 4096.0F

/* What a walker reads routes with. */
typedef struct atlas {
    global const char *routes; /* see route_map */
    global const uint *ledger;
} atlas;

typedef struct route_ways {
    floatn length; /* all the way to the destination; infinite if there is no route */
    vecn stretch;  /* to where the route first bends or ends */
    intn root;
} route_ways;

static inline global const void *route_data(atlas all, uint offset) {
    return all.routes + offset;
}

ALWAYS_INLINE vecn spread_xy(global const float *both) {
    vecn result = {spread(both[0]), spread(both[1]), spread(0.0F)};
    return result;
}

/* The part of v along the left of `axis`. */
ALWAYS_INLINE floatn leftward_of(vecn axis, vecn v) {
    return v.y * axis.x - v.x * axis.y;
}

/* The cell of the first of `*lanes`. Only those in the same cell are left in them. */
ALWAYS_INLINE uint shared_cell(atlas all, global const route_map *map, vecn position, intn *lanes) {
    global const route_split *splits = route_data(all, map->splits);
    uint leader = 1U << lowest_bit(lane_bits(*lanes));
    uint branch = map->top;
    while ((branch & ROUTE_CELL) == 0) {
        global const route_split *cut = splits + branch;
        vecn offset = vecn_subtract(position, spread_xy(cut->point));
        intn in_front = vecn_dot(offset, spread_xy(cut->normal)) > spread(0.0F);
        if ((lane_bits(in_front) & leader) != 0) {
            *lanes &= in_front;
            branch = cut->branches[1];
        } else {
            *lanes &= unless(in_front);
            branch = cut->branches[0];
        }
    }
    return branch & ~ROUTE_CELL;
}

ALWAYS_INLINE route_ways no_ways(void) {
    route_ways none = {spread(INFINITY), spread_vec(zero()), spread_int(0)};
    return none;
}

ALWAYS_INLINE route_ways choose_ways(intn lanes, route_ways yes, route_ways no) {
    route_ways result = {choose(lanes, yes.length, no.length),
                         vecn_choose(lanes, yes.stretch, no.stretch),
                         choose_int(lanes, yes.root, no.root)};
    return result;
}

ALWAYS_INLINE floatn left_of_fan_ray(float ray, floatn along, floatn across) {
    return across * spread(1.0F - fabs(ray)) - along * spread(ray);
}

/* The shortest way through any of the cell's windows. */
ALWAYS_INLINE route_ways ways_from(atlas all, global const route_map *map, uint cell,
                                   vecn position) {
    global const uint *first_window = route_data(all, map->first_window);
    global const route_window *windows = route_data(all, map->windows);
    global const route_root *roots = route_data(all, map->roots);
    route_ways best = no_ways();
    floatn least_cost = spread(INFINITY);
    for (uint k = first_window[cell]; k < first_window[cell + 1]; k++) {
        route_window window = windows[k];
        global const route_root *root = roots + window.root;
        vecn axis = spread_xy(root->axis);
        route_ways way = {spread(root->length), vecn_subtract(spread_xy(root->origin), position),
                          spread_int((int)window.root)};
        floatn along = -vecn_dot(way.stretch, axis);
        floatn across = -leftward_of(axis, way.stretch);
        floatn outside;
        if (root->is_beam != 0) {
            outside = lanes_max(spread(window.low) - across, across - spread(window.high));
            way.length += lanes_abs(along);
            way.stretch = vecn_scale(axis, -along);
        } else {
            outside = lanes_max(-left_of_fan_ray(window.low, along, across),
                                left_of_fan_ray(window.high, along, across));
            way.length += lanes_sqrt(vecn_dot(way.stretch, way.stretch));
        }
        floatn cost = way.length + spread(OUTSIDE_PENALTY) * at_least_zero(outside);
        best = choose_ways(cost < least_cost, way, best);
        least_cost = lanes_min(cost, least_cost);
    }
    return best;
}

static inline uint jam_bin(global const rules *scene, float length) {
    return (uint)clamped(sqrt(length / scene->jam_unit), 0.0F, JAM_BINS - 1);
}

/* How much further the way to an exit seems, for the jams on it. */
static inline float jam_ahead(global const rules *scene, atlas all, uint exit, float length) {
    return (float)all.ledger[scene->jam_ledger + exit * JAM_BINS + jam_bin(scene, length)] *
           scene->jam_unit;
}
