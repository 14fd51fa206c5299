/* The avoidance stage: each agent with ORCA trades its wish for the nearest safe velocity. */

typedef struct avoiders {
    intents self;
    vec2n wish;
    floatn range, horizon_time, wall_time;
    intn max_neighbours;
    intn avoids, unsticks;
    intn blocked, keeps_left;
    encounter met[MOST_NEIGHBOURS];
    uint met_count;
    global const rules *scene;
    global const float4 *bodies;
    global const identity *identities;
} avoiders;

static inline global const avoidance *avoidance_of(const avoiders *all, uint slot) {
    return &groups_of(all->scene)[all->identities[slot].group].orca;
}

/* Returns the largest range, which is 0 if nobody in the packet avoids. */
ALWAYS_INLINE float load_settings(avoiders *all, const packet *agents) {
    float4 entries[LANES];
    int_lanes unstick;
    float reach = 0.0F;
    all->met_count = 0;
    for (uint lane = 0; lane < LANES; lane++) {
        global const avoidance *own = avoidance_of(all, (uint)int_lane_of(agents->slot, lane));
        entries[lane] = make_float4(own->range, own->time_horizon, own->wall_time_horizon,
                                    (float)own->max_neighbours);
        unstick.lane[lane] = (int)own->unstick;
        reach = larger(reach, own->range);
        all->met_count =
            own->max_neighbours > all->met_count ? own->max_neighbours : all->met_count;
    }
    float4n settings = to_lanes(entries);
    all->range = settings.xyz.x;
    all->horizon_time = settings.xyz.y;
    all->wall_time = settings.xyz.z;
    all->max_neighbours = convert_intn(settings.w);
    all->avoids = all->range > spread(0.0F);
    all->unsticks = unstick.all != spread_int(0);
    return reach;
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

ALWAYS_INLINE void meet_nearest(avoiders *all, const packet *agents, const ranking *best,
                                global const intent *declared) {
    global const space *world = &all->scene->space;
    for (uint k = 0; k < best->size; k++) {
        encounter *met = &all->met[k];
        met->slot = best->slot[k];
        met->exists = (met->slot != agents->slot) & (spread_int((int)k) < all->max_neighbours);
        if (!any_lane(met->exists)) {
            all->met_count = k;
            return;
        }
        float4n body = gather(all->bodies, 1, met->slot);
        met->other = gather_intents(declared, met->slot);
        met->offset = offset2(world, make2(agents->position.x, agents->position.y), first_of(body));
        met->distance2 = best->distance2[k];
        met->radii = agents->radius + body.w;
        met->companion = are_companions(world, &all->self, met);
    }
}

ALWAYS_INLINE void find_blocked(avoiders *all, const constraints *limits) {
    all->blocked = spread_int(0);
    all->keeps_left = spread_int(0);
    for (uint k = 0; k < all->met_count; k++) {
        const encounter *met = &all->met[k];
        intn blocks = all->unsticks & met->exists & unless(in_one_queue(&all->self, met)) &
                      wishes_collide(&all->self, met, all->horizon_time);
        all->blocked |= blocks;
        all->keeps_left |= blocks & walled_on_the_right(limits, all->wall_time, all->self.heading,
                                                        met->offset, met->radii);
    }
}

/* Lanes that are `announcing` reckon with announced velocities in place of present ones. */
ALWAYS_INLINE void add_neighbours(const avoiders *all, const packet *agents, intn announcing,
                                  constraints *limits) {
    const intents *self = &all->self;
    vec2n own_announced = choose2(all->keeps_left, self->left, self->right);
    vec2n here = make2(spread(0.0F), spread(0.0F));
    float dt = all->scene->dt;
    for (uint k = 0; k < all->met_count; k++) {
        const encounter *met = &all->met[k];
        const intents *other = &met->other;
        intn announces = announcing & has_trait(other, AVOIDS) & unless(met->companion);
        intn other_keeps_left =
            walled_on_the_right(limits, all->wall_time, other->heading, here, met->radii);
        vec2n own = choose2(announces, own_announced, self->velocity);
        vec2n theirs = choose2(announces, choose2(other_keeps_left, other->left, other->right),
                               other->velocity);
        floatn time = closed_up_horizon(self, met, all->unsticks, all->horizon_time, dt);
        limits->list[limits->walls + k] =
            orca_limit(met, own, theirs, time, dt, agents, all->identities);
    }
    limits->count = limits->walls + all->met_count;
}

ALWAYS_INLINE vec2n choose_velocity(const avoiders *all, const packet *agents,
                                    constraints *limits) {
    objective aim = {
        make2(spread(0.0F), spread(0.0F)),
        choose2(all->blocked, turned_wish(&all->self, all->wish, all->keeps_left), all->wish)};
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
        intn tries_again = failed & announcing & unless(has_trait(&all->self, IS_SOLID));
        if (!any_lane(tries_again)) {
            return least_excess(limits, stopped_at, aim.wish, best);
        }
        announcing &= unless(tries_again);
    }
}

kernel void avoid(global const rules *scene, global const uint *bounds, global const float4 *bodies,
                  global const identity *identities, global const float4 *wishes,
                  global const intent *declared, global float4 *velocities) {
    avoiders all;
    all.scene = scene;
    all.bodies = bodies;
    all.identities = identities;
    for (share work = share_of(scene->agent_count); work.next < work.end;) {
        packet agents = take_packet(&scene->grid, bodies, &work);
        float4n velocity = gather(wishes, 1, agents.slot);
        float reach = load_settings(&all, &agents);
        if (reach > 0.0F) {
            all.self = gather_intents(declared, agents.slot);
            all.wish = first_of(velocity);

            ranking best;
            best.size = all.met_count;
            if (best.size > 0) {
                search around = search_round(scene, bounds, bodies, &agents, reach);
                find_nearest(&best, &around, &agents, identities, all.range * all.range);
            }
            meet_nearest(&all, &agents, &best, declared);

            constraints limits;
            limits.max_speed = velocity.w;
            add_walls(&all, &agents, &limits);
            find_blocked(&all, &limits);
            vec2n chosen = choose2(all.avoids, choose_velocity(&all, &agents, &limits), all.wish);
            velocity.xyz.x = chosen.x;
            velocity.xyz.y = chosen.y;
        }
        store_lanes(velocity, agents.count, velocities + agents.first);
    }
}
