/* What two solid bodies that are close ask of each other: "Contacts" in docs/crowd-mathematics.md.
 */

#define MARGIN 0.05F
#define LEAD_OF_LOWER_ID 0.01F
#define SETTLING_GAP 0.2F

/* An agent keeps this many contacts at hand. One with more searches again each time. */
#define CONTACTS_AT_HAND 24

/* Everyone at the start of the step, and what each is about to do. */
typedef struct solids {
    global const rules *scene;
    global const uint *bounds;
    global const float4 *bodies;
    global const identity *identities;
    global const float4 *goals;
    global const stride *strides;
} solids;

typedef struct solid_body {
    vec position, displacement, heading, goal;
    float radius, max_speed;
    uint id;
    bool has_goal, settled;
} solid_body;

typedef struct contact {
    vec normal;  /* towards the other; zero if the two are on one spot */
    float bound; /* on the displacement along it */
    float radii, overlap;
    float shortfall; /* of the gap, from the margin */
    uint id;
    bool passes_on_rest;
} contact;

ALWAYS_INLINE solid_body solid_in(const solids *all, uint slot) {
    float4 body = all->bodies[slot];
    float4 goal = all->goals[slot];
    stride next = all->strides[slot];
    solid_body found = {xyz(body),
                        xyz(next.displacement),
                        xyz(next.heading),
                        xyz(goal),
                        W(body),
                        W(next.displacement),
                        all->identities[slot].id,
                        W(goal) != 0.0F,
                        W(next.heading) != 0.0F};
    return found;
}

ALWAYS_INLINE contact contact_between(global const space *world, const solid_body *self,
                                      const solid_body *other) {
    vec offset = world->wraps ? offset_between(world, self->position, other->position)
                              : other->position - self->position;
    float apart = norm(offset);
    float radii = self->radius + other->radius;
    float gap = larger(apart - radii, 0.0F);
    contact touch = {zero(), INFINITY, radii, larger(radii - apart, 0.0F), 0.0F, other->id, false};
    if (apart <= NEGLIGIBLE) {
        return touch;
    }
    touch.normal = offset / apart;

    vec flow = self->heading + other->heading;
    float strength = norm(flow);
    float lead = (self->id > other->id ? LEAD_OF_LOWER_ID : -LEAD_OF_LOWER_ID) * strength;
    bool behind = dot3(flow, touch.normal) + lead > 0.0F;
    bool both_move = !is_zero(self->heading) && !is_zero(other->heading);
    float margin = both_move ? MARGIN * radii * strength : 0.0F;
    bool companions = self->has_goal && other->has_goal && (self->settled || other->settled) &&
                      norm(short_way(world, offset + other->goal - self->goal)) < radii;
    float own_margin = behind && !(companions && self->settled) ? margin : 0.0F;
    float their_margin = !behind && !(companions && other->settled) ? margin : 0.0F;

    float own_room = larger(gap - own_margin, 0.0F);
    float own_ask = clamped(dot3(self->displacement, touch.normal), 0.0F, own_room);
    float their_ask =
        clamped(-dot3(other->displacement, touch.normal), 0.0F, larger(gap - their_margin, 0.0F));
    touch.bound = smaller(own_room, 0.5F * (gap + own_ask - their_ask));
    touch.shortfall = larger(own_margin - gap, 0.0F);
    touch.passes_on_rest = companions && other->settled && gap < SETTLING_GAP * radii &&
                           norm(short_way(world, self->goal - offset)) < norm(self->goal);
    return touch;
}

/* The lanes that are in contact with a candidate. A body that is not solid has a negative speed. */
ALWAYS_INLINE intn in_contact(const solids *all, const packet *agents, floatn max_speed,
                              pair other) {
    float their_speed = W(all->strides[other.slot].displacement);
    floatn reach = CONTACT_REACH * (agents->radius + W(all->bodies[other.slot])) +
                   (max_speed + their_speed) * all->scene->dt;
    return (other.distance2 < reach * reach) &
           (lanes_min(max_speed, spread(their_speed)) >= spread(0.0F));
}

static inline float contact_reach(global const rules *scene, float radius, float max_speed) {
    return CONTACT_REACH * (radius + scene->largest_solid_radius) +
           (max_speed + scene->fastest_solid) * scene->dt;
}

/* One agent's contacts: the slots at hand or, if there are more, a search of its own. */
typedef struct contact_list {
    const uint *at_hand;
    uint count;
    uint slot;
} contact_list;

typedef struct contact_search {
    packet alone;
    search around;
    shortlist list;
} contact_search;

static inline void begin_contact_search(const solids *all, uint slot, contact_search *finder) {
    share only = {slot, slot + 1};
    float reach =
        contact_reach(all->scene, W(all->bodies[slot]), W(all->strides[slot].displacement));
    finder->alone = take_packet(&all->scene->grid, all->bodies, &only);
    finder->around = search_round(all->scene, all->bounds, all->bodies, &finder->alone, reach);
    finder->list.count = 0;
}

/* NOBODY when there are no more. */
static inline uint next_found_contact(const solids *all, contact_search *finder) {
    floatn max_speed = spread(W(all->strides[finder->alone.first].displacement));
    while (finder->list.count > 0 ||
           next_shortlist(&finder->around, &finder->alone, &finder->list)) {
        uint slot = listed(&finder->list, --finder->list.count);
        pair other = meet(&finder->around, &finder->alone, slot);
        if (any_lane(in_contact(all, &finder->alone, max_speed, other))) {
            return slot;
        }
    }
    return NOBODY;
}

/* Call it with k counting up from 0 to the list's count. */
ALWAYS_INLINE contact contact_number(const solids *all, const solid_body *self,
                                     const contact_list *contacts, contact_search *finder, uint k) {
    bool fits = contacts->count <= CONTACTS_AT_HAND;
    if (!fits && k == 0) {
        begin_contact_search(all, contacts->slot, finder);
    }
    solid_body other = solid_in(all, fits ? contacts->at_hand[k] : next_found_contact(all, finder));
    return contact_between(&all->scene->space, self, &other);
}
