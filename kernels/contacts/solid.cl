/* The contact stage: holds solid bodies back before they overlap, and parts those that do. */

/* What contacts make of a packet's strides. */
typedef struct outcome_of_contacts {
    vecn displacement;
    vecn velocity; /* where it is held */
    intn held, changed;
} outcome_of_contacts;

ALWAYS_INLINE void take_solids(const solids *all, share *work, solid_packet *self) {
    self->agents = take_packet(&all->scene->grid, all->bodies, work);
    int_lanes slots = {self->agents.slot};
    self->stride = gather_strides(all->strides, &slots);
    self->urgency = heed_urges(all, &slots, &self->stride);
    float4n goal = gather_listed(all->goals, 1, &slots);
    self->goal = goal.xyz;
    self->has_goal = goal.w != spread(0.0F);
    self->stops_at_goal = goal.w == spread(1.0F);
    self->longest = self->stride.max_speed * all->scene->dt;
    self->tolerance = 1e-5F * self->longest;
}

/* Half of a sum of pushes, turned away from the contacts. */
ALWAYS_INLINE vecn half_away(global const rules *scene, exact_vec sum) {
    return vecn_scale(exact_total(sum), -0.5F / scale_of_pushes(scene));
}

/* An urge gives no speed: the agent keeps as much of its own stride as it makes good. */
ALWAYS_INLINE vecn part_achieved(const solids *all, const solid_packet *self, vecn moved) {
    int_lanes slots = {self->agents.slot};
    vecn intended = gather_strides(all->strides, &slots).displacement;
    floatn part = at_least_zero(vecn_dot(moved, intended) / vecn_dot(intended, intended));
    return vecn_scale(intended, lanes_min(part, spread(1.0F)));
}

/* `worst` is the contact that the stride exceeds most. */
ALWAYS_INLINE outcome_of_contacts meet_demands(const solids *all, const solid_packet *self,
                                               demands *asked, offender worst) {
    global const rules *scene = all->scene;
    intn yields =
        unless(self->stride.driven) & (lane_numbers() < spread_int((int)self->agents.count));
    intn urged = yields & (self->urgency > spread(0.0F));
    intn held = urged | (yields & (worst.excess > self->tolerance));
    intn gives_way = yields & asked->short_of_room;
    intn parts = yields & (asked->deepest > spread(0.0F));
    outcome_of_contacts result = {self->stride.displacement, self->stride.displacement, held,
                                  held | gives_way | parts};
    if (!any_lane(result.changed)) {
        return result;
    }
    intn walled = spread_int(0);
    if (has_walls(scene)) {
        walled = near_walls(scene, self->agents.position, self->agents.radius + self->longest);
    }

    vecn moved = nearest_allowed(all, self, asked, held, &walled, result.displacement, worst);
    vecn own_part =
        all->ways_out ? vecn_choose(urged, part_achieved(all, self, moved), moved) : moved;
    result.velocity = vecn_scale(own_part, spread(1.0F / scene->dt));
    if (any_lane(gives_way)) {
        vecn yielding = half_away(scene, asked->shortfalls);
        vecn aside = vecn_limit(vecn_add(moved, yielding), self->longest);
        moved = nearest_allowed(all, self, asked, gives_way, &walled,
                                vecn_choose(gives_way, aside, moved),
                                worst_contact(all, self, asked, aside));
    }
    if (any_lane(parts)) {
        vecn parting = vecn_limit(half_away(scene, asked->overlaps), 0.5F * asked->deepest);
        moved = vecn_choose(parts, vecn_limit(vecn_add(moved, parting), self->longest), moved);
    }
    result.displacement = moved;
    return result;
}

/* Overwrites what the vehicle left in the next state. */
ALWAYS_INLINE void store_outcome(const solids *all, const solid_packet *self,
                                 const outcome_of_contacts *result, global float4 *next_bodies,
                                 global float4 *next_motions, global uint *ledger) {
    global const rules *scene = all->scene;
    const packet *agents = &self->agents;
    float4n body = {agents->position, agents->radius};
    vecn moved = result->displacement;
    if (has_walls(scene)) {
        vecn unused = moved;
        meet_walls(scene, body, result->changed, result->changed, &moved, &unused);
    }
    float4n next_body = bodies_after(&scene->space, body, moved);
    vecn velocity = vecn_keep(result->held, result->velocity);
    intn unsound =
        result->changed & unless(is_sound_move(&scene->space, moved, next_body.xyz, velocity));
    if (RARELY(any_lane(unsound))) {
        next_body.xyz = vecn_choose(unsound, body.xyz, next_body.xyz);
        velocity = vecn_keep(unless(unsound), velocity);
        count_contained(scene, ledger, lane_bits(unsound), agents->count);
    }
    float4n motion = {vecn_without_dust(velocity), self->stride.max_speed};
    store_where(next_body, result->changed, next_bodies + agents->first);
    store_where(motion, result->held | unsound, next_motions + agents->first);
}

ALWAYS_INLINE void remember_settling(global const rules *scene, const solid_packet *self,
                                     intn beside_settled, global const identity *identities,
                                     global vec *memories) {
    floatn near = 2.0F * self->agents.radius;
    intn settles =
        self->stops_at_goal & (beside_settled | (vecn_dot(self->goal, self->goal) < near * near));
    uint lanes = lane_bits(settles ^ self->stride.settled);
    for (; lanes != 0; lanes &= lanes - 1) {
        uint lane = lowest_bit(lanes);
        size_t slot = (uint)int_lane_of(self->agents.slot, lane);
        uint memory = groups_of(scene)[identities[slot].group].settled_memory;
        if (memory != NOBODY) {
            memories[slot * scene->memory_count + memory] =
                make_vec(is_in(settles, lane) ? 1.0F : 0.0F, 0.0F, 0.0F);
        }
    }
}

ALWAYS_INLINE void remember_urges(const solids *all, const packet *agents,
                                  global const identity *identities, global vec *memories) {
    for (size_t slot = agents->first; slot < agents->first + agents->count; slot++) {
        uint memory = groups_of(all->scene)[identities[slot].group].urge_memory;
        if (memory != NOBODY) {
            memories[slot * all->scene->memory_count + memory] = all->ways_out[slot].urge;
        }
    }
}

/* `worst_overlap` holds the bits of a float, which order as it does. */
kernel void resolve_contacts(global const rules *scene, ulong step, global const uint *bounds,
                             global const float4 *bodies, global const identity *identities,
                             global const float4 *goals, global const stride *strides,
                             global const way_out *ways_out, global vec *memories,
                             global float4 *next_bodies, global float4 *next_motions,
                             global uint *worst_overlap, global uint *ledger) {
    solids all = {scene, bounds, bodies, goals, strides, ways_out, step};
    for (share work = share_of(scene->agent_count); work.next < work.end;) {
        solid_packet self;
        take_solids(&all, &work, &self);
        if (!any_lane(self.longest >= spread(0.0F))) {
            continue;
        }
        kept_limit kept[CONTACTS_AT_HAND];
        demands asked;
        asked.kept = kept;
        offender worst;
        survey(&all, &self, &self.stride.displacement, &asked, &worst);
        outcome_of_contacts result = meet_demands(&all, &self, &asked, worst);
        if (any_lane(result.changed)) {
            store_outcome(&all, &self, &result, next_bodies, next_motions, ledger);
        }
        if (any_lane(asked.deepest > spread(0.0F))) {
            atomic_max(worst_overlap, as_uint(greatest_lane(asked.worst_overlap)));
        }
        remember_settling(scene, &self, asked.settles, identities, memories);
        if (ways_out) {
            remember_urges(&all, &self.agents, identities, memories);
        }
    }
}
