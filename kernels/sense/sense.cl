/* The neighbour pass: one search feeds cohesion, separation, velocity match and collision
 * avoidance. */

typedef struct senses {
    sensors sensors[SENSE_KIND_COUNT];
    observers self;
    mean centre;
    mean heading;
    exact_vec push;
    threat threat;
    intn tuned_groups; /* whom the sensors were last tuned for */
    global const rules *scene;
    global const identity *identities;
    uint unsettled; /* terms since the sums were settled */
    uint tuned_pass;
    float reach;
    uint kinds; /* a bit for each behaviour that some lane has */
} senses;

ALWAYS_INLINE bool senses_kind(uint kinds, uint kind) {
    return USES(kind) && (kinds & KIND_BIT(kind)) != 0;
}

ALWAYS_INLINE void sense_batch(senses *all, const batch *seen, bool fine) {
    if (all->unsettled + seen->count > TERMS_BEFORE_SETTLING) {
        exact_settle(&all->centre.sum);
        exact_settle(&all->heading.sum);
        exact_settle(&all->push);
        all->unsettled = 0;
    }
    all->unsettled += seen->count;

    if (senses_kind(all->kinds, BEHAVIOUR_COHESION)) {
        sense_cohesion(&all->centre, &all->sensors[BEHAVIOUR_COHESION], seen, fine);
    }
    if (senses_kind(all->kinds, BEHAVIOUR_VELOCITY_MATCH)) {
        sense_velocity_match(&all->heading, &all->sensors[BEHAVIOUR_VELOCITY_MATCH], seen, fine);
    }
    if (senses_kind(all->kinds, BEHAVIOUR_SEPARATION)) {
        sense_separation(&all->push, &all->sensors[BEHAVIOUR_SEPARATION], &all->self, seen);
    }
    if (senses_kind(all->kinds, BEHAVIOUR_COLLISION_AVOIDANCE)) {
        sense_threats(&all->threat, &all->sensors[BEHAVIOUR_COLLISION_AVOIDANCE], &all->self, seen);
    }
}

ALWAYS_INLINE void observe(const observers *self, const search *around, const packet *agents,
                           bool direct, batch *seen) {
    floatn least = spread(NEGLIGIBLE * NEGLIGIBLE);
    HOT_LOOP for (uint k = 0; k < seen->count; k++) {
        pair met = meet_as(around, agents, slot_in(seen, k), direct);
        floatn ahead = vecn_dot(self->facing, met.offset);
        neighbour other = {met.offset, lanes_max(least, met.distance2),
                           keep(met.distance2 > least, ahead * lanes_abs(ahead))};
        seen->list[k] = other;
    }
}

/* Takes a batch off the end of the list. */
ALWAYS_INLINE void take_batch(const senses *all, shortlist *list, batch *seen) {
    uint end = list->count;
    seen->first = LANES == 1 || end > BATCH_SIZE ? end - BATCH_SIZE : 0;
    if (LANES > 1 && all->scene->picks_groups) {
        uint wanted = all->identities[list->slots[end - 1]].group;
        for (uint k = seen->first; k < end; k++) {
            uint slot = list->slots[k];
            if (all->identities[slot].group != wanted) {
                list->slots[k] = list->slots[seen->first];
                list->slots[seen->first++] = slot;
            }
        }
    }
    seen->count = LANES == 1 ? 1 : end - seen->first;
    list->count = seen->first;
}

/* The usual cases are spelt out with constants, which gives a CPU loops with no tests in them. */
ALWAYS_INLINE void sense_through(senses *all, const search *around, const packet *agents,
                                 batch *seen) {
    if (LANES > 1 && is_direct(around)) {
        observe(&all->self, around, agents, true, seen);
    } else {
        observe(&all->self, around, agents, false, seen);
    }
    if (LANES == 1 && !any_lane(seen->list[0].distance2 < spread(all->reach * all->reach))) {
        return;
    }
    UNROLLED for (uint kind = 0; kind < SENSE_KIND_COUNT; kind++) {
        if (all->scene->picks_groups && senses_kind(all->kinds, kind)) {
            turn_to_group(&all->sensors[kind], all->scene, all->identities[slot_in(seen, 0)].group);
        }
    }
    if (LANES > 1 && !all->scene->fine_sums) {
        sense_batch(all, seen, false);
    } else {
        sense_batch(all, seen, all->scene->fine_sums != 0);
    }
}

ALWAYS_INLINE void sense_around(senses *all, search *around, const packet *agents,
                                global const float4 *motions) {
    shortlist list;
    batch seen;
    seen.from = &list;
    seen.bodies = around->bodies;
    seen.motions = motions;
    seen.identities = all->identities;
    while (next_shortlist(around, agents, &list)) {
        while (list.count > 0) {
            take_batch(all, &list, &seen);
            sense_through(all, around, agents, &seen);
        }
    }
}

/* The pass of that number for the agent in a slot, or null if its group has fewer. */
static inline global const sense_pass *pass_for(const senses *all, uint slot, uint number) {
    global const group *own = groups_of(all->scene) + all->identities[slot].group;
    return number < own->pass_count ? passes_of(all->scene) + own->first_pass + number : 0;
}

ALWAYS_INLINE void detune_sensors(senses *all) {
    all->tuned_groups = spread_int(0);
    all->tuned_pass = NOBODY;
    all->reach = 0.0F;
    all->kinds = 0;
    UNROLLED for (uint kind = 0; kind < SENSE_KIND_COUNT; kind++) {
        all->sensors[kind] = blind_sensors();
    }
}

ALWAYS_INLINE void tune_sensors(senses *all, const packet *agents, intn groups, uint number) {
    detune_sensors(all);
    all->tuned_groups = groups;
    all->tuned_pass = number;
    uint previous = NOBODY;
    for (uint slot = agents->first; slot < agents->first + agents->count; slot++) {
        uint own = all->identities[slot].group;
        global const sense_pass *pass = own == previous ? 0 : pass_for(all, slot, number);
        previous = own;
        UNROLLED for (uint kind = 0; kind < SENSE_KIND_COUNT; kind++) {
            if (USES(kind) && pass && pass->sensors[kind].range > 0.0F) {
                global const sensor *given = &pass->sensors[kind];
                tune_lanes(&all->sensors[kind], groups == spread_int((int)own), all->scene, given);
                all->reach = larger(all->reach, given->range);
                all->kinds |= KIND_BIT(kind);
            }
        }
    }
}

/* False if no agent of the packet has a pass of that number. */
ALWAYS_INLINE bool begin_pass(senses *all, const packet *agents, uint number) {
    all->centre = empty_mean();
    all->heading = empty_mean();
    all->push = exact_zero();
    all->threat = no_threat();
    all->unsettled = 0;
    intn groups = load_groups(all->identities, agents->slot);
    if (number != all->tuned_pass || any_lane(groups != all->tuned_groups)) {
        tune_sensors(all, agents, groups, number);
    }
    return all->kinds != 0;
}

ALWAYS_INLINE void store_sensed(const senses *all, const packet *agents, uint kind, float4n found,
                                global float4 *sensed) {
    if (!senses_kind(all->kinds, kind)) {
        return;
    }
    float4 entries[LANES];
    from_lanes(found, entries);
    int_lanes columns = {all->sensors[kind].sensed};
    size_t column_size = all->scene->agent_count;
    UNROLLED for (uint lane = 0; lane < LANES; lane++) {
        if (lane < agents->count && columns.lane[lane] >= 0) {
            sensed[(size_t)columns.lane[lane] * column_size + agents->first + lane] = entries[lane];
        }
    }
}

ALWAYS_INLINE void end_pass(const senses *all, const packet *agents, global float4 *sensed) {
    store_sensed(all, agents, BEHAVIOUR_COHESION,
                 finish_mean(&all->centre, &all->sensors[BEHAVIOUR_COHESION]), sensed);
    store_sensed(all, agents, BEHAVIOUR_VELOCITY_MATCH,
                 finish_mean(&all->heading, &all->sensors[BEHAVIOUR_VELOCITY_MATCH]), sensed);
    store_sensed(all, agents, BEHAVIOUR_SEPARATION,
                 finish_separation(&all->push, &all->sensors[BEHAVIOUR_SEPARATION]), sensed);
    store_sensed(all, agents, BEHAVIOUR_COLLISION_AVOIDANCE, finish_threat(&all->threat), sensed);
}

kernel void sense(global const rules *scene, global const uint *bounds, global const float4 *bodies,
                  global const float4 *motions, global const float4 *facings,
                  global const identity *identities, global float4 *sensed) {
    senses all;
    all.scene = scene;
    all.identities = identities;
    detune_sensors(&all);
    for (share work = share_of(scene->agent_count); work.next < work.end;) {
        packet agents = take_packet(&scene->grid, bodies, &work);
        all.self.radius = agents.radius;
        all.self.facing = gather(facings, 1, agents.slot).xyz;
        all.self.velocity = gather(motions, 1, agents.slot).xyz;
        for (uint pass = 0; pass < scene->most_passes; pass++) {
            if (begin_pass(&all, &agents, pass)) {
                search around = search_round(scene, bounds, bodies, &agents, all.reach);
                sense_around(&all, &around, &agents, motions);
                end_pass(&all, &agents, sensed);
            }
        }
    }
}
