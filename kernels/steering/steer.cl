/* Combines each agent's behaviours into the velocity that it wishes for, LANES agents at a time. */

/* A sum shorter than this hands over to the fall-back. */
#define IDLE_ACCELERATION 0.005F

/* Starts the lanes afresh on a tier. */
ALWAYS_INLINE void begin_tier(deliberation *all, intn lanes, uint tier) {
    all->total.acceleration = vecn_keep(unless(lanes), all->total.acceleration);
    for (uint lane = 0; lane < lanes_in_use(all); lane++) {
        if (is_in(lanes, lane)) {
            all->looks[lane] = zero();
            all->goals[lane] = zero();
            if (all->records) {
                all->records[lane].total.tier = tier;
            }
        }
    }
}

/* Gives the lanes of one group the first tier whose weighted sum is not idle, or else the last. */
ALWAYS_INLINE void combine(deliberation *all, intn members, global const group *kin,
                           const mind *own, global const float4 *sensed) {
    global const behaviour *list = behaviours_of(own->crowd.scene) + kin->first_behaviour;
    steering_n *total = &all->total;
    intn lanes = members;
    for (uint place = 0; place < kin->behaviour_count; place++) {
        global const behaviour *rule = list + place;
        bool opens_tier = place == 0 || rule->tier != list[place - 1].tier;
        if (opens_tier && place > 0) {
            lanes &= vecn_dot(total->acceleration, total->acceleration) <
                     spread(IDLE_ACCELERATION * IDLE_ACCELERATION);
            if (!any_lane(lanes)) {
                break;
            }
            begin_tier(all, lanes, rule->tier);
        }
        steering_n result = evaluate(all, lanes, own, sensed, rule, place);
        vecn sum =
            vecn_add(total->acceleration, vecn_scale(result.acceleration, spread(rule->weight)));
        total->acceleration = vecn_choose(lanes, sum, total->acceleration);
        /* Only a behaviour that is alone in its tier can stop an agent. */
        total->stops = choose_int(lanes, opens_tier ? result.stops : spread_int(0), total->stops);
    }
    if (kin->accel_limit < INFINITY) {
        vecn limited = vecn_limit(total->acceleration, spread(kin->accel_limit));
        total->acceleration = vecn_choose(members, limited, total->acceleration);
    }
}

/* Stops those who are waiting out a start delay, whatever their behaviours ask. */
ALWAYS_INLINE void hold_back(deliberation *all, intn members, global const group *kin,
                             const mind *own) {
    if (kin->delay_memory == NOBODY) {
        return;
    }
    int_lanes waiting = {spread_int(0)};
    for (uint lane = 0; lane < lanes_in_use(all); lane++) {
        size_t first = (size_t)int_lane_of(all->slots, lane) * own->crowd.scene->memory_count;
        if (is_in(members, lane) && X(own->memories[first + kin->delay_memory]) > 0.0F) {
            waiting.lane[lane] = 1;
            all->looks[lane] = zero();
            all->goals[lane] = zero();
        }
    }
    intn held = waiting.all != spread_int(0);
    all->total.acceleration = vecn_keep(unless(held), all->total.acceleration);
    all->total.stops |= held;
}

ALWAYS_INLINE void deliberate(deliberation *all, const mind *own, global const float4 *sensed) {
    float4n motion = entries_in(own->crowd.motions, all);
    all->self.velocity = motion.xyz;
    all->self.max_speed = motion.w;
    all->total = accelerate_n(spread_vec(zero()));
    UNROLLED for (uint lane = 0; lane < LANES; lane++) {
        all->looks[lane] = zero();
        all->goals[lane] = zero();
    }
    for (uint lane = 0; all->records && lane < lanes_in_use(all); lane++) {
        all->records[lane].total.tier = 0;
    }

    intn groups = all->is_consecutive ? consecutive_groups(own->crowd.identities + all->first)
                                      : load_groups(own->crowd.identities, all->slots);
    for (uint waiting = (1U << LANES) - 1; waiting != 0;) {
        int next = int_lane_of(groups, lowest_bit(waiting));
        intn members = groups == spread_int(next);
        combine(all, members, groups_of(own->crowd.scene) + next, own, sensed);
        hold_back(all, members, groups_of(own->crowd.scene) + next, own);
        waiting &= ~lane_bits(members);
    }
}

ALWAYS_INLINE void complete_records(const deliberation *all, const mind *own) {
    for (uint lane = 0; lane < lanes_in_use(all); lane++) {
        global agent_record *record = all->records + lane;
        int slot = int_lane_of(all->slots, lane);
        steering total = steering_in_lane(all->total, lane);
        total.look = all->looks[lane];
        write_record(&record->total, total, record->total.tier);
        record->body = own->crowd.bodies[slot];
        record->motion = own->crowd.motions[slot];
        record->facing = own->crowd.facings[slot];
        record->identity = own->crowd.identities[slot];
    }
}

ALWAYS_INLINE void store_wishes(const deliberation *all, const mind *own, global float4 *wishes,
                                global vec *looks, global float4 *goals) {
    global const rules *scene = own->crowd.scene;
    vecn change = vecn_scale(all->total.acceleration, spread(scene->dt));
    vecn wish = vecn_keep(unless(all->total.stops), vecn_add(all->self.velocity, change));
    intn unsound = unless(is_sound_wish(wish));
    if (RARELY(any_lane(unsound))) {
        wish = vecn_keep(unless(unsound), wish);
        count_contained(scene, own->ledger, lane_bits(unsound), all->count);
    }
    float4n wished = {wish, all->self.max_speed};
    store_lanes(wished, all->count, wishes + all->first);
    store_entries(all->looks, all->count, looks + all->first);
    if (goals) {
        store_entries(all->goals, all->count, goals + all->first);
    }
}

/* With `explained` agents listed, it fills in their records and changes nothing else. It is one
 * kernel so that validation sees the very code that runs. */
kernel void steer(global const rules *scene, ulong step, global const float4 *bodies,
                  global const float4 *motions, global const float4 *facings,
                  global const identity *identities, global const float4 *sensed,
                  global const sought *followed, global const uint *roster_sizes,
                  global const member *members, global const box *member_boxes,
                  global vec *memories, global float4 *wishes, global vec *looks,
                  global float4 *goals, ulong explained, global const sought *explained_agents,
                  global agent_record *records, global const char *routes,
                  global uint *ledger, // NOLINT(readability-non-const-parameter)
                  global const float4 *answers) {
    mind own = {{scene, bodies, motions, facings, identities, followed, roster_sizes, members,
                 member_boxes},
                memories,
                step,
                explained > 0,
                {routes, ledger},
                answers,
                ledger};
    share work = share_of(explained > 0 ? (uint)explained : scene->agent_count);
    for (; work.next < work.end; serve(&work, LANES)) {
        deliberation all;
        all.count = lanes_to_fill(work);
        int_lanes slots = {consecutive_slots(work.next, all.count)};
        for (uint lane = 0; explained > 0 && lane < LANES; lane++) {
            slots.lane[lane] = (int)explained_agents[slots.lane[lane]].slot;
        }
        all.slots = slots.all;
        all.first = work.next;
        all.is_consecutive = all.count == LANES && explained == 0;
        all.records = explained > 0 ? records + work.next : 0;

        deliberate(&all, &own, sensed);
        if (all.records) {
            complete_records(&all, &own);
        } else {
            store_wishes(&all, &own, wishes, looks, goals);
        }
    }
}
