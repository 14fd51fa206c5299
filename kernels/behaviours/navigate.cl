/* Follow the shortest route to a point, or to the best of several exits. Walkers in neighbouring
 * slots mostly share a cell of the chart, so LANES of them read it at once.
 *
 * The first memory holds the length that is left, the destination counted from 1, and how much the
 * walker is held up. The second holds the bend that it is going round. */

#define SECONDS_TO_FEEL_HELD_UP 1.0F

typedef struct navigation {
    navigators all;
    intn kept;  /* the destination that each had */
    intn turns; /* the step plus the id */
    bool opens_layout;
    route_choices made;
    vecn heading;
} navigation;

/* The routes for the first of `*lanes`. Only those whose bodies share them are left in it. */
ALWAYS_INLINE global const route_map *shared_maps(global const rules *scene,
                                                  global const behaviour *rule, uint layout,
                                                  floatn radius, intn *lanes) {
    uint count = rule->destination_count;
    global const route_map *maps =
        route_maps_of(scene) + rule->first_map + (size_t)layout * rule->size_count * count;
    uint leader = 1U << lowest_bit(lane_bits(*lanes));
    for (uint size = 1; size < rule->size_count; size++, maps += count) {
        intn is_broader = radius > spread(maps->size);
        if ((lane_bits(is_broader) & leader) == 0) {
            *lanes &= unless(is_broader);
            break;
        }
        *lanes &= is_broader;
    }
    return maps;
}

ALWAYS_INLINE void guide_party(const party *together, navigation *state) {
    route_choices made = keep_destinations(together, state->all.position, state->kept);
    if (together->rule->destination_count > 1 && together->rule->targets[0].kind == TARGET_NONE) {
        review(together, &state->all, state->turns, state->opens_layout, &made);
    }
    intn waiting = together->lanes & (made.ways.length < spread(INFINITY));
    state->made.ways = choose_ways(waiting, made.ways, state->made.ways);
    state->made.destination = choose_int(waiting, made.destination, state->made.destination);
    while (any_lane(waiting)) {
        int destination = first_in(waiting, made.destination);
        int root = first_in(waiting, made.ways.root);
        intn alike = waiting & (made.destination == spread_int(destination)) &
                     (made.ways.root == spread_int(root));
        global const route_map *map = together->maps + destination;
        global const route_root *roots = route_data(together->data, map->roots);
        vecn heading = headings_along(together->data, map, together->cell, roots + root,
                                      made.ways.stretch, alike, &state->all);
        state->heading = vecn_choose(alike, heading, state->heading);
        waiting &= unless(alike);
    }
}

/* If closed doors leave no route, a walker goes as if they were open, and so waits at one. Returns
 * the lanes that have had to try that. */
ALWAYS_INLINE intn find_headings(global const rules *scene, atlas data,
                                 global const behaviour *rule, intn lanes, navigation *state) {
    uint layout = scene->door_layout;
    intn shut_in = spread_int(0);
    for (intn waiting = lanes; any_lane(waiting);) {
        party together = {scene, data, rule, 0, 0, waiting};
        together.maps = shared_maps(scene, rule, layout, state->all.radius, &together.lanes);
        together.cell = shared_cell(data, together.maps, state->all.position, &together.lanes);
        guide_party(&together, state);
        waiting &= unless(together.lanes);
        if (layout != 0 && !any_lane(waiting)) {
            layout = 0;
            shut_in = lanes & (state->made.ways.length == spread(INFINITY));
            waiting = shut_in;
        }
    }
    return shut_in;
}

ALWAYS_INLINE steering_n walk_along(const agents_n *self, floatn speed, vecn heading, floatn length,
                                    intn comes_to_rest, global const parameters *given) {
    floatn slowed = speed * lanes_min(spread(1.0F), length / spread(given->slow_radius));
    vecn wanted = vecn_scale(heading, choose(comes_to_rest, slowed, speed));
    intn there = comes_to_rest & (length < spread(given->target_radius));
    steering_n result = {vecn_keep(unless(there), approach_velocity(self->velocity, wanted, given)),
                         there};
    return result;
}

ALWAYS_INLINE floatn next_held_up(float dt, floatn held_up, floatn pace) {
    floatn blend = spread(smaller(1.0F, dt / SECONDS_TO_FEEL_HELD_UP));
    floatn felt = held_up + blend * (spread(1.0F) - pace - held_up);
    return keep(lanes_abs(felt) >= spread(DUST), felt);
}
