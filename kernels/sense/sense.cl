/* The neighbour pass: one search feeds cohesion, separation, velocity match and collision
 * avoidance. */

typedef struct senses {
    sensors sensors[SENSE_KIND_COUNT];
    observers self;
    mean centre;
    mean heading;
    exact_vec push;
    threat threat;
    global const rules *scene;
    global const float4 *motions;
    global const identity *identities;
    float reach;
    uint kinds; /* a bit for each behaviour that some lane has */
} senses;

#define FLOCKING_KINDS                                                                             \
    (KIND_BIT(BEHAVIOUR_COHESION) | KIND_BIT(BEHAVIOUR_SEPARATION) |                               \
     KIND_BIT(BEHAVIOUR_VELOCITY_MATCH))

/* What the loop over a shortlist has to allow for. Where these are constants, it gets leaner. */
typedef struct loop_form {
    uint kinds;
    bool direct, fine, picks_groups;
} loop_form;

ALWAYS_INLINE bool senses_kind(uint kinds, uint kind) {
    return USES(kind) && (kinds & KIND_BIT(kind)) != 0;
}

ALWAYS_INLINE intn within_range(const senses *all, uint kind, const neighbour *other,
                                loop_form form) {
    intn lanes = other->distance2 < all->sensors[kind].range2;
    if (form.picks_groups) {
        lanes &= heeds_group(&all->sensors[kind], all->scene, other->identity->group);
    }
    return lanes;
}

ALWAYS_INLINE void sense_neighbour(senses *all, const neighbour *other, loop_form form) {
    if (senses_kind(form.kinds, BEHAVIOUR_COHESION)) {
        sense_cohesion(&all->centre, &all->sensors[BEHAVIOUR_COHESION], other,
                       within_range(all, BEHAVIOUR_COHESION, other, form), form.fine);
    }
    if (senses_kind(form.kinds, BEHAVIOUR_VELOCITY_MATCH)) {
        sense_velocity_match(&all->heading, &all->sensors[BEHAVIOUR_VELOCITY_MATCH], other,
                             within_range(all, BEHAVIOUR_VELOCITY_MATCH, other, form), form.fine);
    }
    if (senses_kind(form.kinds, BEHAVIOUR_SEPARATION)) {
        sense_separation(&all->push, &all->sensors[BEHAVIOUR_SEPARATION], &all->self, other,
                         within_range(all, BEHAVIOUR_SEPARATION, other, form));
    }
    if (senses_kind(form.kinds, BEHAVIOUR_COLLISION_AVOIDANCE)) {
        sense_threat(&all->threat, &all->sensors[BEHAVIOUR_COLLISION_AVOIDANCE], &all->self, other,
                     within_range(all, BEHAVIOUR_COLLISION_AVOIDANCE, other, form));
    }
}

ALWAYS_INLINE void sense_shortlist(senses *all, const search *around, const packet *agents,
                                   const shortlist *list, loop_form form) {
    for (uint k = 0; k < list->count; k++) {
        pair met = meet(around, agents, listed(list, k), form.direct);
        if (LANES == 1 && !any_lane(met.distance2 < spread(all->reach * all->reach))) {
            continue;
        }
        floatn ahead = keep(met.distance2 > spread(NEGLIGIBLE * NEGLIGIBLE),
                            vecn_dot(all->self.facing, met.offset));
        neighbour other = {met.offset,
                           met.distance2,
                           ahead * lanes_abs(ahead),
                           around->bodies + met.slot,
                           all->motions + met.slot,
                           all->identities + met.slot};
        sense_neighbour(all, &other, form);
    }
}

ALWAYS_INLINE void sense_around(senses *all, search *around, const packet *agents) {
    uint unsettled = 0;
    shortlist list;
    while (next_shortlist(around, agents, &list)) {
        if (unsettled + list.count > TERMS_BEFORE_SETTLING) {
            exact_settle(&all->centre.sum);
            exact_settle(&all->heading.sum);
            exact_settle(&all->push);
            unsettled = 0;
        }
        unsettled += list.count;

        loop_form form = {all->kinds, is_direct(around), all->scene->fine_sums != 0,
                          all->scene->picks_groups != 0};
        bool flocking = LANES > 1 && form.kinds == FLOCKING_KINDS && form.direct && !form.fine;
        if (flocking && !form.picks_groups) {
            loop_form one_flock = {FLOCKING_KINDS, true, false, false};
            sense_shortlist(all, around, agents, &list, one_flock);
        } else {
            sense_shortlist(all, around, agents, &list, form);
        }
    }
}

/* The pass of that number for the agent in a slot, or null if its group has fewer. */
static inline global const sense_pass *pass_for(const senses *all, uint slot, uint number) {
    global const group *own = groups_of(all->scene) + all->identities[slot].group;
    return number < own->pass_count ? passes_of(all->scene) + own->first_pass + number : 0;
}

/* False if no agent of the packet has a pass of that number. */
ALWAYS_INLINE bool begin_pass(senses *all, const packet *agents, uint number) {
    all->centre = empty_mean();
    all->heading = empty_mean();
    all->push = exact_zero();
    all->threat = no_threat();
    all->reach = 0.0F;
    all->kinds = 0;
    for (uint kind = 0; kind < SENSE_KIND_COUNT; kind++) {
        all->sensors[kind] = blind_sensors();
    }

    intn groups = load_groups(all->identities, agents);
    uint previous = NOBODY;
    for (uint slot = agents->first; slot < agents->first + agents->count; slot++) {
        uint own = all->identities[slot].group;
        global const sense_pass *pass = own == previous ? 0 : pass_for(all, slot, number);
        previous = own;
        for (uint kind = 0; pass && kind < SENSE_KIND_COUNT; kind++) {
            global const sensor *given = &pass->sensors[kind];
            if (USES(kind) && given->range > 0.0F) {
                tune_lanes(&all->sensors[kind], groups == spread_int((int)own), all->scene, given);
                all->reach = larger(all->reach, given->range);
                all->kinds |= KIND_BIT(kind);
            }
        }
    }
    return all->kinds != 0;
}

ALWAYS_INLINE void store_sensed(const senses *all, const packet *agents, uint kind, float4n found,
                                global float4 *sensed) {
    if (!senses_kind(all->kinds, kind)) {
        return;
    }
    for (uint lane = 0; lane < agents->count; lane++) {
        int column = int_lane_of(all->sensors[kind].sensed, lane);
        if (column >= 0) {
            size_t first = (size_t)column * all->scene->agent_count + agents->first;
            sensed[first + lane] = float4_lane_of(&found, lane);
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
    all.motions = motions;
    all.identities = identities;
    for (share work = share_of_work(scene); work.next < work.end;) {
        packet agents = take_packet(&scene->grid, bodies, &work);
        all.self.radius = agents.radius;
        all.self.facing = gather(facings, 1, agents.slot).xyz;
        all.self.velocity = gather(motions, 1, agents.slot).xyz;
        for (uint pass = 0; pass < scene->most_passes; pass++) {
            if (begin_pass(&all, &agents, pass)) {
                search around = search_round(scene, bounds, bodies, &agents, all.reach);
                sense_around(&all, &around, &agents);
                end_pass(&all, &agents, sensed);
            }
        }
    }
}
