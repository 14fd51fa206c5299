/* A packet's senses: tuned to its agents' groups before a pass, and read out after it. */

typedef struct senses {
    sensors sensors[SENSE_KIND_COUNT];
    vecn facing;
    exact_vec centre, heading, push;
    intn centre_count, heading_count;
    threat threat;
    global const rules *scene;
    global const float4 *motions;
    global const identity *identities;
    uint terms;       /* in each sum, at most, since it was last settled */
    bool has_settled; /* so the sums may have more than one digit */
    uint tuned_group; /* or NOBODY for a mixture */
    uint tuned_pass;
    float reach, close_reach;
    uint kinds;    /* a bit for each behaviour that some lane has */
    uint heeded;   /* a bit for each of the first 32 groups that no sensor ignores */
    bool is_plain; /* both means have one range, and need no fractions */
} senses;

ALWAYS_INLINE bool senses_kind(const senses *all, uint kind) {
    return USES(kind) && (all->kinds & KIND_BIT(kind)) != 0;
}

ALWAYS_INLINE bool takes_means(const senses *all) {
    return senses_kind(all, BEHAVIOUR_COHESION) || senses_kind(all, BEHAVIOUR_VELOCITY_MATCH);
}

/* The pass of that number for a group, or null if it has fewer. */
static inline global const sense_pass *pass_of(global const rules *scene, uint which, uint number) {
    global const group *own = groups_of(scene) + which;
    return number < own->pass_count ? passes_of(scene) + own->first_pass + number : 0;
}

ALWAYS_INLINE void tune_to_pass(senses *all, intn lanes, global const sense_pass *pass) {
    UNROLLED for (uint kind = 0; kind < SENSE_KIND_COUNT; kind++) {
        if (USES(kind) && pass->sensors[kind].range > 0.0F) {
            tune_lanes(&all->sensors[kind], lanes, all->scene, &pass->sensors[kind]);
            all->reach = larger(all->reach, pass->sensors[kind].range);
            all->kinds |= KIND_BIT(kind);
            all->heeded &= (uint)group_bits_of(all->scene)[pass->sensors[kind].among];
        }
    }
    all->close_reach = larger(all->close_reach, pass->sensors[BEHAVIOUR_SEPARATION].range);
}

ALWAYS_INLINE void detune_sensors(senses *all) {
    all->tuned_group = all->tuned_pass = NOBODY;
    all->is_plain = false;
    all->reach = 0.0F;
    all->close_reach = NEGLIGIBLE;
    all->kinds = 0;
    all->heeded = ~0U;
    UNROLLED for (uint kind = 0; kind < SENSE_KIND_COUNT; kind++) {
        all->sensors[kind] = blind_sensors();
    }
}

ALWAYS_INLINE void tune_sensors(senses *all, intn groups, uint number) {
    detune_sensors(all);
    for (uint waiting = (1U << LANES) - 1; waiting != 0;) {
        int next = int_lane_of(groups, lowest_bit(waiting));
        intn members = groups == spread_int(next);
        global const sense_pass *pass = pass_of(all->scene, (uint)next, number);
        if (pass) {
            tune_to_pass(all, members, pass);
        }
        waiting = LANES == 1 ? 0 : waiting & ~lane_bits(members);
    }
    all->is_plain = takes_means(all) && all->scene->tally_size > 0 &&
                    !any_lane(all->sensors[BEHAVIOUR_COHESION].range2 !=
                              all->sensors[BEHAVIOUR_VELOCITY_MATCH].range2);
}

/* False if no agent of the packet has a pass of that number. */
ALWAYS_INLINE bool begin_pass(senses *all, const packet *agents, uint number) {
    intn groups = groups_in_lanes(all->identities, agents->first, agents->count);
    uint shared = common_group(groups);
    if (LANES == 1 || shared == NOBODY || shared != all->tuned_group || number != all->tuned_pass) {
        tune_sensors(all, groups, number);
        all->tuned_group = shared;
        all->tuned_pass = number;
    }
    all->centre = exact_zero();
    all->heading = exact_zero();
    all->push = exact_zero();
    all->centre_count = all->heading_count = spread_int(0);
    all->threat = no_threat();
    all->terms = 0;
    all->has_settled = false;
    return all->kinds != 0;
}

/* Makes room in the sums for so many more terms. */
ALWAYS_INLINE void expect_terms(senses *all, uint count) {
    if (RARELY(all->terms + count > TERMS_BEFORE_SETTLING)) {
        exact_settle(&all->centre);
        exact_settle(&all->heading);
        exact_settle(&all->push);
        all->terms = 0;
        all->has_settled = true;
    }
    all->terms += count;
}

ALWAYS_INLINE void store_sensed(const senses *all, const packet *agents, uint kind, float4n found,
                                global float4 *sensed) {
    size_t column_size = all->scene->agent_count;
    global float4 *first = sensed + agents->first;
    if (LANES == 1 || all->tuned_group != NOBODY) {
        size_t column = (size_t)int_lane_of(all->sensors[kind].sensed, 0);
        store_lanes(found, agents->count, first + column * column_size);
        prefetch_lanes(first + column * column_size);
        return;
    }
    float4 entries[LANES];
    from_lanes(found, entries);
    int_lanes columns = {all->sensors[kind].sensed};
    for (uint lane = 0; lane < agents->count; lane++) {
        if (columns.lane[lane] >= 0) {
            first[(size_t)columns.lane[lane] * column_size + lane] = entries[lane];
        }
    }
}

ALWAYS_INLINE void end_pass(const senses *all, const packet *agents, global float4 *sensed) {
    bool small = !all->has_settled && all->scene->tally_size > 0 && !all->scene->fine_pushes;
    if (senses_kind(all, BEHAVIOUR_COHESION)) {
        float4n centre = finish_mean(quick_total(&all->centre, small), all->centre_count,
                                     &all->sensors[BEHAVIOUR_COHESION]);
        store_sensed(all, agents, BEHAVIOUR_COHESION, centre, sensed);
    }
    if (senses_kind(all, BEHAVIOUR_VELOCITY_MATCH)) {
        float4n heading = finish_mean(quick_total(&all->heading, small), all->heading_count,
                                      &all->sensors[BEHAVIOUR_VELOCITY_MATCH]);
        store_sensed(all, agents, BEHAVIOUR_VELOCITY_MATCH, heading, sensed);
    }
    if (senses_kind(all, BEHAVIOUR_SEPARATION)) {
        float4n push =
            finish_separation(quick_total(&all->push, small), &all->sensors[BEHAVIOUR_SEPARATION]);
        store_sensed(all, agents, BEHAVIOUR_SEPARATION, push, sensed);
    }
    if (senses_kind(all, BEHAVIOUR_COLLISION_AVOIDANCE)) {
        store_sensed(all, agents, BEHAVIOUR_COLLISION_AVOIDANCE, finish_threat(&all->threat),
                     sensed);
    }
}
