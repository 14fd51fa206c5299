/* What two solid bodies that are close ask of each other: "Contacts" in docs/mathematics/crowds.md.
 */

#define MARGIN 0.05F
#define LEAD_OF_LOWER_ID 0.01F
#define SETTLING_GAP 0.2F

/* Everyone at the start of the step, and what each is about to do. */
typedef struct solids {
    global const rules *scene;
    global const uint *bounds;
    global const float4 *bodies;
    global const float4 *goals;
    global const stride *strides;
    global const way_out *ways_out; /* null unless some solid agent is driven */
    ulong step;
} solids;

/* The agents of a packet, whose contacts are sought. */
typedef struct solid_packet {
    packet agents;
    strides_n stride;
    floatn urgency; /* the length of its urge, squared */
    vecn goal;
    intn has_goal;
    intn stops_at_goal; /* rather than passing through it */
    floatn longest;     /* a step at top speed */
    floatn tolerance;   /* by which a limit may be exceeded */
} solid_packet;

/* The displacements u with u . normal <= bound. A lane without one has a zero normal. */
typedef struct half_space {
    vecn normal;
    floatn bound;
} half_space;

/* One contact of each agent. A lane without one asks for nothing. */
typedef struct contact {
    half_space limit; /* its normal points at the other, and is zero if the two are on one spot */
    floatn radii, overlap;
    floatn shortfall; /* of the gap, from the margin */
    intn id;
    intn passes_on_rest;
} contact;

ALWAYS_INLINE floatn squared_distance(global const space *world, vecn from, vecn to) {
    vecn offset = offsets_between(world, from, to);
    return vecn_dot(offset, offset);
}

/* Gives the strides the displacements that urges have made of them, and returns the urgencies. */
ALWAYS_INLINE floatn heed_urges(const solids *all, const int_lanes *slots, strides_n *next) {
    if (!all->ways_out) {
        return spread(0.0F);
    }
    float4n urged =
        gather_listed(&all->ways_out->displacement, sizeof(way_out) / sizeof(float4), slots);
    next->displacement = urged.xyz;
    return urged.w;
}

/* The lanes in which the two are companions. Only those who have settled need ask. */
ALWAYS_INLINE intn share_a_goal(const solids *all, const solid_packet *self, const int_lanes *slots,
                                vecn offset, floatn radii) {
    float4n goal = gather_listed(all->goals, 1, slots);
    floatn apart2 = squared_distance(&all->scene->space, self->goal, vecn_add(offset, goal.xyz));
    intn both_have_goals = self->has_goal & (goal.w != spread(0.0F));
    return both_have_goals & (apart2 < radii * radii);
}

ALWAYS_INLINE contact contact_with(const solids *all, const solid_packet *self,
                                   const int_lanes *slots, intn exists) {
    global const space *world = &all->scene->space;
    const strides_n *own = &self->stride;
    float4n body = gather_listed(all->bodies, 1, slots);
    strides_n other = gather_strides(all->strides, slots);
    floatn urgency = heed_urges(all, slots, &other);
    vecn offset = offsets_between(world, self->agents.position, body.xyz);
    floatn apart = lanes_sqrt(vecn_dot(offset, offset));
    intn has_normal = exists & (apart > spread(NEGLIGIBLE));
    vecn normal = vecn_scale(offset, keep(has_normal, 1.0F / apart));
    floatn radii = self->agents.radius + body.w;
    floatn gap = at_least_zero(apart - radii);

    vecn flow = vecn_add(own->heading, other.heading);
    floatn strength = lanes_sqrt(vecn_dot(flow, flow));
    floatn lead = choose(own->id > other.id, spread(LEAD_OF_LOWER_ID), spread(-LEAD_OF_LOWER_ID));
    intn behind = vecn_dot(flow, normal) + lead * strength > spread(0.0F);
    intn has_margin = has_normal & has_length(own->heading) & has_length(other.heading);

    contact touch;
    touch.passes_on_rest = spread_int(0);
    if (any_lane(has_normal & (own->settled | other.settled))) {
        intn companions = has_normal & share_a_goal(all, self, slots, offset, radii);
        has_margin &= unless(companions & choose_int(behind, own->settled, other.settled));
        intn nearer =
            squared_distance(world, offset, self->goal) < vecn_dot(self->goal, self->goal);
        touch.passes_on_rest = companions & other.settled & nearer & (gap < SETTLING_GAP * radii);
    }
    floatn margin = keep(has_margin, MARGIN * radii * strength);
    floatn own_margin = keep(behind, margin);
    floatn own_room = at_least_zero(gap - own_margin);
    floatn their_room = at_least_zero(gap - (margin - own_margin));
    floatn own_ask = lanes_min(at_least_zero(vecn_dot(own->displacement, normal)), own_room);
    floatn their_ask = lanes_min(at_least_zero(-vecn_dot(other.displacement, normal)), their_room);
    floatn left_over = gap - their_ask;
    if (all->ways_out) {
        own_ask = choose(urgency > self->urgency, lanes_min(own_ask, left_over), own_ask);
        their_ask = choose(urgency < self->urgency, lanes_min(their_ask, gap - own_ask), their_ask);
    }
    floatn fair_share = lanes_min(own_room, 0.5F * (gap + own_ask - their_ask));

    touch.limit.normal = normal;
    touch.limit.bound = choose(other.driven, left_over, fair_share);
    touch.radii = radii;
    touch.overlap = keep(exists, at_least_zero(radii - apart));
    touch.shortfall = at_least_zero(own_margin - gap);
    touch.id = other.id;
    return touch;
}
