/* The avoidance stage: each agent with ORCA trades its wish for the nearest safe velocity. */

typedef struct avoiders {
    floatn range, horizon_time, wall_time;
    intn max_neighbours;
    intn avoids, unsticks;

    presence self;
    right_turn to_right;
    left_turn to_left;
    intn blocked, keeps_left;
    ranking nearest;
    encounter *met;
    uint met_count;

    global const rules *scene;
    global const float4 *bodies;
    global const identity *identities;
    global const float4 *goals;
    global const intent *declared;
} avoiders;

ALWAYS_INLINE void load_settings(avoiders *all, const packet *agents) {
    float4 entries[LANES];
    int_lanes unstick;
    uint most = 0;
    UNROLLED for (uint lane = 0; lane < LANES; lane++) {
        uint kin = all->identities[int_lane_of(agents->slot, lane)].group;
        global const avoidance *own = &groups_of(all->scene)[kin].orca;
        entries[lane] = make_float4(own->range, own->time_horizon, own->wall_time_horizon,
                                    (float)own->max_neighbours);
        unstick.lane[lane] = (int)own->unstick;
        most = own->max_neighbours > most ? own->max_neighbours : most;
    }
    float4n settings = to_lanes(entries);
    all->range = settings.xyz.x;
    all->horizon_time = settings.xyz.y;
    all->wall_time = settings.xyz.z;
    all->max_neighbours = convert_intn(settings.w);
    all->avoids = all->range > spread(0.0F);
    all->unsticks = unstick.all != spread_int(0);
    all->nearest.size = most;
}

ALWAYS_INLINE void add_walls(const avoiders *all, const packet *agents, constraints *limits) {
    limits->walls = 0;
    if (!has_walls(all->scene)) {
        return;
    }
    floatn reach = agents->radius + lanes_max(limits->max_speed * all->wall_time,
                                              RADII_TO_WATCH_WALLS * agents->radius);
    intn watching = all->avoids & near_walls(all->scene, agents->position, reach);
    if (!any_lane(watching)) {
        return;
    }
    float4 found[LANES][MOST_WALLS];
    uint counts[LANES];
    for (uint lane = 0; lane < LANES; lane++) {
        counts[lane] = 0;
        if (lane < agents->count && is_in(watching, lane)) {
            counts[lane] =
                wall_limits(all->scene, all->bodies[agents->first + lane], lane_of(reach, lane),
                            lane_of(all->wall_time, lane), found[lane]);
        }
        limits->walls = counts[lane] > limits->walls ? counts[lane] : limits->walls;
    }
    for (uint k = 0; k < limits->walls; k++) {
        float4 entries[LANES];
        for (uint lane = 0; lane < LANES; lane++) {
            entries[lane] = k < counts[lane] ? found[lane][k] : with_w(zero(), INFINITY);
        }
        float4n walls = to_lanes(entries);
        half_plane wall = {first_of(walls), walls.w};
        limits->list[k] = wall;
    }
}

/* Sizes up the neighbours, and finds who is blocked by them. */
ALWAYS_INLINE void meet_nearest(avoiders *all, const packet *agents, const constraints *limits) {
    global const space *world = &all->scene->space;
    int_lanes own_slots = {agents->slot};
    presence self = gather_presence(all->declared, &own_slots);
    outlook own = gather_outlook(all->declared, &own_slots);
    float4n goal = gather_listed(all->goals, 1, &own_slots);
    all->self = self;
    all->to_right = gather_right_turn(all->declared, &own_slots);
    all->to_left = gather_left_turn(all->declared, &own_slots);

    intn blocked = spread_int(0);
    intn keeps_left = spread_int(0);
    intn wanted = ints_min(all->nearest.found, all->max_neighbours);
    uint k = 0;
    for (; any_lane(spread_int((int)k) < wanted); k++) {
        const int_lanes *slots = &all->nearest.slots[k];
        presence other = gather_presence(all->declared, slots);
        outlook theirs = gather_outlook(all->declared, slots);
        encounter met;
        met.offset = offset2(world, self.position, other.position);
        met.radii = self.radius + other.radius;
        intn in_range = dot2(met.offset, met.offset) < all->range * all->range;
        intn exists = in_range & (spread_int((int)k) < wanted);
        intn companion = spread_int(0);
        if (any_lane(goal.w != spread(0.0F))) {
            companion = are_companions(world, goal, gather_listed(all->goals, 1, slots), &met);
        }
        met.horizon_time =
            closed_up_horizon(&self, &other, all->unsticks, all->horizon_time, all->scene->dt);
        met.own_part = keep(exists, choose(other.avoids, spread(0.5F), spread(1.0F)));
        met.hears = other.avoids & unless(companion);
        all->met[k] = met;

        intn in_one_queue =
            companion | (self.solid & queues_alongside(&own, &theirs, other.slowness));
        intn blocks =
            exists & unless(in_one_queue) & wishes_collide(&own, &theirs, &met, all->horizon_time);
        blocked |= blocks;
        keeps_left |= blocks & walled_on_the_right(limits, all->wall_time, all->to_left.heading,
                                                   met.offset, met.radii);
    }
    all->met_count = k;
    all->blocked = all->unsticks & blocked;
    all->keeps_left = all->unsticks & keeps_left;
}

/* Lanes that are `announcing` reckon with announced velocities in place of present ones. */
ALWAYS_INLINE void add_neighbours(const avoiders *all, const packet *agents, intn announcing,
                                  constraints *limits) {
    vec2n own_announced = choose2(all->keeps_left, all->to_left.left, all->to_right.right);
    vec2n here = make2(spread(0.0F), spread(0.0F));
    for (uint k = 0; k < all->met_count; k++) {
        const encounter *met = &all->met[k];
        const int_lanes *slots = &all->nearest.slots[k];
        right_turn other = gather_right_turn(all->declared, slots);
        vec2n their_announced = other.right;
        if (limits->walls > 0) {
            left_turn turn = gather_left_turn(all->declared, slots);
            intn keeps_left =
                walled_on_the_right(limits, all->wall_time, turn.heading, here, met->radii);
            their_announced = choose2(keeps_left, turn.left, other.right);
        }
        intn announces = announcing & met->hears;
        vec2n own = choose2(announces, own_announced, all->to_right.velocity);
        vec2n theirs = choose2(announces, their_announced, other.velocity);
        limits->list[limits->walls + k] =
            orca_limit(met, own, theirs, all->scene->dt, all->identities, agents->slot, slots);
    }
    limits->count = limits->walls + all->met_count;
}

ALWAYS_INLINE vec2n choose_velocity(const avoiders *all, const packet *agents, vec2n wish,
                                    constraints *limits) {
    vec2n turned = turned_wish(wish, all->to_right.velocity, all->self.slowness, all->keeps_left);
    objective aim = {make2(spread(0.0F), spread(0.0F)), choose2(all->blocked, turned, wish)};
    intn announcing = all->blocked;
    for (;;) {
        add_neighbours(all, agents, announcing, limits);
        vec2n best = limit2(aim.wish, limits->max_speed);
        intn stopped_at = solve_within(limits, all->avoids, aim, &best);
        intn failed = stopped_at < spread_int((int)limits->count);
        if (!any_lane(failed)) {
            return best;
        }
        /* Only ORCA keeps a body that is not solid out of others, so it goes back to caution. */
        intn tries_again = failed & announcing & unless(all->self.solid);
        if (!any_lane(tries_again)) {
            return least_excess(limits, stopped_at, aim.wish, best);
        }
        announcing &= unless(tries_again);
    }
}

kernel void avoid(global const rules *scene, global const uint *bounds, global const float4 *bodies,
                  global const identity *identities, global const float4 *wishes,
                  global const float4 *goals, global const intent *declared,
                  global float4 *velocities) {
    /* Arrays that are indexed at run time stand alone, so that a GPU keeps the rest in registers.
     */
    int_lanes nearest_slots[MOST_NEIGHBOURS];
    encounter encounters[MOST_NEIGHBOURS];
    half_plane planes[MOST_HALF_PLANES];
    avoiders all;
    all.nearest.slots = nearest_slots;
    all.met = encounters;
    all.scene = scene;
    all.bodies = bodies;
    all.identities = identities;
    all.goals = goals;
    all.declared = declared;
    float guess = INFINITY;
    for (share work = share_of(scene->agent_count); work.next < work.end;) {
        packet agents = take_packet(&scene->grid, bodies, &work);
        float4n velocity = gather(wishes, 1, agents.slot);
        load_settings(&all, &agents);
        if (any_lane(all.avoids)) {
            all.nearest.found = spread_int(0);
            if (all.nearest.size > 0) {
                guess = find_nearest(&all.nearest, scene, bounds, bodies, identities, declared,
                                     &agents, all.range, guess);
            }
            constraints limits;
            limits.list = planes;
            limits.max_speed = velocity.w;
            add_walls(&all, &agents, &limits);
            meet_nearest(&all, &agents, &limits);
            vec2n wish = first_of(velocity);
            vec2n chosen = choose2(all.avoids, choose_velocity(&all, &agents, wish, &limits), wish);
            velocity.xyz.x = chosen.x;
            velocity.xyz.y = chosen.y;
        }
        store_lanes(velocity, agents.count, velocities + agents.first);
    }
}
