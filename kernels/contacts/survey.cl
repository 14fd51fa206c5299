/* Finds a packet's contacts, and what they come to. An agent touches few of the packet's
 * candidates, so each lane marks its own, and then all lanes take one of theirs at a time. */

/* This many limits are kept for the projection. With more, it surveys again in each round. */
#define CONTACTS_AT_HAND 24

/* Candidates are marked in the bits of a positive int. */
#define MARKED_AT_ONCE 31

/* The limit that a point exceeds most, if any does by more than the tolerance. */
typedef struct offender {
    half_space limit;
    floatn excess;
    intn id;
} offender;

typedef struct kept_limit {
    half_space limit;
    intn id;
} kept_limit;

/* What all of an agent's contacts ask of it. */
typedef struct demands {
    kept_limit
        *kept;  /* CONTACTS_AT_HAND of them, apart so that a GPU keeps the rest in registers */
    uint count; /* of contacts, in the lane that has most */
    exact_vec shortfalls, overlaps; /* each along its normal */
    floatn deepest;
    floatn worst_overlap; /* as a fraction of the two radii */
    intn short_of_room, settles;
    vecn own_point; /* see scattered; zero until it is needed */
} demands;

ALWAYS_INLINE offender no_offender(const solid_packet *self) {
    offender none = {{spread_vec(zero()), spread(0.0F)}, self->tolerance, spread_int(0)};
    return none;
}

ALWAYS_INLINE void weigh_limit(offender *worst, vecn point, half_space limit, intn id) {
    floatn over = vecn_dot(point, limit.normal) - limit.bound;
    intn level = over == worst->excess;
    intn worse = (over > worst->excess) | (level & (id < worst->id));
    worst->limit.normal = vecn_choose(worse, limit.normal, worst->limit.normal);
    worst->limit.bound = choose(worse, limit.bound, worst->limit.bound);
    worst->id = choose_int(worse, id, worst->id);
    worst->excess = lanes_max(over, worst->excess);
}

/* Makes the largest radius, and so half of any overlap, a term of an exact sum. */
ALWAYS_INLINE floatn scale_of_pushes(global const rules *scene) {
    floatn power_of_two = as_floatn(as_intn(spread(scene->largest_solid_radius)) & 0x7F800000);
    return (float)(1 << (TERM_BITS - 2)) / power_of_two;
}

ALWAYS_INLINE void add_push(exact_vec *sum, vecn direction, floatn size, floatn scale) {
    exact_add(sum, vecn_scale(direction, size), scale, true);
}

/* Bodies on one spot part as if they stood at these points. */
static inline vec scattered(const solids *all, int id) {
    return in_unit_cube(draw_random(all->scene->seed, (uint)id, all->step, STREAM_CONTACT));
}

/* Lanes with one id share a draw, as most do in a heap. */
ALWAYS_INLINE vecn scattered_in(const solids *all, intn lanes, intn ids, vecn points) {
    while (any_lane(lanes)) {
        int id = first_in(lanes, ids);
        intn alike = lanes & (ids == spread_int(id));
        points = vecn_choose(alike, spread_vec(scattered(all, id)), points);
        lanes &= unless(alike);
    }
    return points;
}

ALWAYS_INLINE vecn parting_directions(demands *asked, const solids *all, const solid_packet *self,
                                      const contact *touch) {
    vecn towards = touch->limit.normal;
    intn lanes = (touch->overlap > spread(0.0F)) & unless(has_length(towards));
    if (!any_lane(lanes)) {
        return towards;
    }
    intn undrawn = lanes & unless(has_length(asked->own_point));
    asked->own_point = scattered_in(all, undrawn, self->stride.id, asked->own_point);
    vecn theirs = scattered_in(all, lanes, touch->id, asked->own_point);
    return vecn_choose(lanes, vecn_unit(vecn_subtract(theirs, asked->own_point)), towards);
}

ALWAYS_INLINE void add_contact(demands *asked, const solids *all, const solid_packet *self,
                               const contact *touch, floatn scale) {
    if (asked->count < CONTACTS_AT_HAND) {
        kept_limit kept = {touch->limit, touch->id};
        asked->kept[asked->count] = kept;
    }
    asked->settles |= touch->passes_on_rest;
    asked->short_of_room |= touch->shortfall > spread(0.0F);
    add_push(&asked->shortfalls, touch->limit.normal, touch->shortfall, scale);
    if (any_lane(touch->overlap > spread(0.0F))) {
        asked->deepest = lanes_max(asked->deepest, touch->overlap);
        asked->worst_overlap = lanes_max(asked->worst_overlap, touch->overlap / touch->radii);
        add_push(&asked->overlaps, parting_directions(asked, all, self, touch), touch->overlap,
                 scale);
    }
    if (++asked->count % TERMS_BEFORE_SETTLING == 0) {
        exact_settle(&asked->shortfalls);
        exact_settle(&asked->overlaps);
    }
}

/* A bit for each of the list's candidates from `first` to `end` that a lane is in contact with. The
 * last candidate has the lowest bit. */
ALWAYS_INLINE intn mark_contacts(const solids *all, const solid_packet *self, const search *around,
                                 const shortlist *list, uint first, uint end, bool direct) {
    floatn own_reach = CONTACT_REACH * self->agents.radius + self->longest;
    intn marks = spread_int(0);
    for (uint k = first; k < end; k++) {
        pair other = meet_as(around, &self->agents, listed(list, k), direct);
        float their_reach = CONTACT_REACH * W(all->bodies[other.slot]) +
                            fabs(W(all->strides[other.slot].displacement)) * all->scene->dt;
        floatn reach = own_reach + their_reach;
        marks += marks + count_of(other.distance2 < reach * reach);
    }
    return marks;
}

/* Clears each lane's lowest mark, and gives its slot. A lane with none gets the last candidate. */
ALWAYS_INLINE void take_marks(intn *marks, const shortlist *list, uint end, int_lanes *slots) {
    intn lowest = *marks & -*marks;
    *marks ^= lowest;
    intn bit = (as_intn(lanes_max(convert_floatn(lowest), spread(1.0F))) >> 23) - 127;
    int_lanes places = {(int)end - 1 - bit};
    UNROLLED for (uint lane = 0; lane < LANES; lane++) {
        slots->lane[lane] = (int)listed(list, (uint)places.lane[lane]);
    }
}

/* The furthest that any agent of the packet can be from a contact; 0 if none is solid. */
ALWAYS_INLINE float contact_reach(global const rules *scene, const solid_packet *self) {
    floatn reach = CONTACT_REACH * (self->agents.radius + scene->largest_solid_radius) +
                   self->longest + scene->fastest_solid * scene->dt;
    return greatest_lane(at_least_zero(reach));
}

/* Also finds the limit that `point` exceeds most. */
OUT_OF_LINE void survey(const solids *all, const solid_packet *self, const vecn *point,
                        demands *result, offender *found) {
    demands asked = {result->kept,      0,
                     exact_zero(),      exact_zero(),
                     spread(0.0F),      spread(0.0F),
                     spread_int(0),     spread_int(0),
                     spread_vec(zero())};
    offender worst = no_offender(self);
    floatn scale = scale_of_pushes(all->scene);

    search around = search_round(all->scene, all->bounds, all->bodies, &self->agents,
                                 contact_reach(all->scene, self));
    shortlist list;
    while (next_shortlist(&around, &self->agents, &list)) {
        for (uint first = 0; first < list.count; first += MARKED_AT_ONCE) {
            uint end = first + MARKED_AT_ONCE < list.count ? first + MARKED_AT_ONCE : list.count;
            intn marks = is_direct(&around)
                             ? mark_contacts(all, self, &around, &list, first, end, true)
                             : mark_contacts(all, self, &around, &list, first, end, false);
            while (any_lane(marks != spread_int(0))) {
                intn exists = marks != spread_int(0);
                int_lanes slots;
                take_marks(&marks, &list, end, &slots);
                contact touch = contact_with(all, self, &slots, exists);
                add_contact(&asked, all, self, &touch, scale);
                weigh_limit(&worst, *point, touch.limit, touch.id);
            }
        }
    }
    fetch_ahead(&around, all->strides, sizeof(stride));
    *result = asked;
    *found = worst;
}
