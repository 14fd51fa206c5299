/* Takes navigate's agents into lanes, and their memories and goals out again. */

typedef struct route_answer {
    steering_n steering;
    float4n aim, goal; /* w is 1 if there is one */
} route_answer;

ALWAYS_INLINE navigation begin_navigation(const mind *own, intn slots,
                                          global const behaviour *rule) {
    global const rules *scene = own->crowd.scene;
    float4n body = gather(own->crowd.bodies, 1, slots);
    float4n memory = gather(own->memories + rule->memory, scene->memory_count, slots);
    float4n bend = gather(own->memories + rule->memory + 1, scene->memory_count, slots);
    int_lanes turns;
    UNROLLED for (uint lane = 0; lane < LANES; lane++) {
        uint id = own->crowd.identities[int_lane_of(slots, lane)].id;
        turns.lane[lane] = (int)((id + (uint)own->step) % FIRST_UNUSED_ID);
    }
    floatn noted = memory.xyz.y;
    float count = (float)rule->destination_count;
    intn keeps_one = (noted >= spread(1.0F)) & (noted <= spread(count));
    floatn otherwise = spread(count == 1.0F ? 0.0F : count);
    navigation state = {
        {body.xyz, body.w, memory.xyz.z, {bend.xyz, bend.xyz.z}},
        convert_intn(choose(keeps_one, noted - spread(1.0F), otherwise)),
        turns.all,
        own->step == scene->layout_step,
        {no_ways(), spread_int(0)},
        spread_vec(zero()),
    };
    return state;
}

/* Returns the offsets to the targets, and finds the destinations of the agents' own. */
ALWAYS_INLINE vecn look_up_targets(const mind *own, intn slots, intn lanes,
                                   global const behaviour *rule, intn *destinations) {
    global const rules *scene = own->crowd.scene;
    int_lanes found = {*destinations};
    vec offsets[LANES];
    for (uint lane = 0; lane < LANES; lane++) {
        offsets[lane] = zero();
        if (!is_in(lanes, lane)) {
            continue;
        }
        agent self = agent_in(own, (uint)int_lane_of(slots, lane));
        offsets[lane] = offset_to_point(scene, &self, &rule->targets[0]);
        if (rule->targets[0].kind == TARGET_OWN) {
            found.lane[lane] = (int)find_destination(
                route_maps_of(scene) + rule->first_map, rule->destination_count,
                (uint)found.lane[lane], self.memories[rule->targets[0].index]);
        }
    }
    *destinations = found.all;
    return to_lanes(offsets).xyz;
}

ALWAYS_INLINE void remember(const mind *own, intn slots, intn lanes, uint place, vecn progress,
                            bends bend) {
    float4n first = {progress, spread(0.0F)};
    float4n second = {{bend.point.x, bend.point.y, bend.berth}, spread(0.0F)};
    vec firsts[LANES];
    vec seconds[LANES];
    from_lanes(first, firsts);
    from_lanes(second, seconds);
    int_lanes each = {slots};
    uint bits = lane_bits(lanes);
    global vec *memories = own->memories + place;
    size_t spacing = own->crowd.scene->memory_count;
    UNROLLED for (uint lane = 0; lane < LANES; lane++) {
        if (((bits >> lane) & 1) != 0) {
            memories[(size_t)each.lane[lane] * spacing] = firsts[lane];
            memories[(size_t)each.lane[lane] * spacing + 1] = seconds[lane];
        }
    }
}

/* Out of line, it costs a plain flock nothing. */
OUT_OF_LINE void navigate(const mind *own, const agents_n *self, const intn *slots,
                          const intn *lanes, global const behaviour *rule, route_answer *answer) {
    global const rules *scene = own->crowd.scene;
    global const parameters *given = &rule->parameters;
    bool has_target = rule->targets[0].kind != TARGET_NONE;
    navigation state = begin_navigation(own, *slots, rule);
    vecn goal = spread_vec(zero());
    intn go_straight = spread_int(0);
    if (has_target) {
        goal = look_up_targets(own, *slots, *lanes, rule, &state.kept);
        go_straight = state.kept == spread_int((int)rule->destination_count);
    }
    intn shut_in = find_headings(scene, own->atlas, rule, *lanes & unless(go_straight), &state);
    route_ways *ways = &state.made.ways;
    intn on_route = ways->length < spread(INFINITY);
    if (!has_target) {
        goal = ways->stretch;
    } else if (any_lane(go_straight)) {
        ways->length = choose(go_straight, lanes_sqrt(vecn_dot(goal, goal)), ways->length);
        ways->stretch = vecn_choose(go_straight, goal, ways->stretch);
        state.heading = vecn_choose(go_straight, vecn_unit(goal), state.heading);
    }

    intn has_way = on_route | go_straight;
    floatn speed = given->max_speed == FROM_AGENT ? self->max_speed : spread(given->max_speed);
    answer->steering = walk_along(self, speed, state.heading, ways->length,
                                  has_target ? has_way : spread_int(0), given);
    float4n aim = {ways->stretch, keep(has_way, spread(1.0F))};
    float4n bound_for = {vecn_keep(has_way, goal), aim.w};
    answer->aim = aim;
    answer->goal = bound_for;
    if (own->only_explains) {
        return;
    }
    floatn length = choose(shut_in, spread(-1.0F) - ways->length, ways->length);
    floatn held_up =
        next_held_up(scene->dt, state.all.held_up, vecn_dot(self->velocity, state.heading) / speed);
    vecn progress = {choose(has_way, length, spread(-1.0F)),
                     keep(has_way, convert_floatn(state.made.destination) + spread(1.0F)),
                     keep(on_route, held_up)};
    remember(own, *slots, *lanes, rule->memory, progress, state.all.bend);
}
