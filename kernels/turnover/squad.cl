/* A squad is some agents in consecutive slots. They mostly stand close together, so one walk
 * through a tree of places serves them all. */

#define SQUAD_SIZE (LANES == 1 ? 1U : 32U)

typedef struct journey {
    vec from, to;
    vec moved; /* the short way round */
    identity who;
    float radius;
    uint exit; /* by which it leaves, or NOBODY */
    bool wrapped;
} journey;

typedef struct squad {
    journey members[SQUAD_SIZE];
    vec middle, half_sides; /* of a box round their moves */
    float extent;           /* from the middle to a corner */
    float largest_radius;
    uint first, count;
} squad;

static inline box with_points(box bounds, vec a, vec b) {
    box wider = {lower(bounds.low, lower(a, b)), upper(bounds.high, upper(a, b))};
    return wider;
}

ALWAYS_INLINE void muster(squad *agents, global const space *world, global const float4 *bodies,
                          global const float4 *next_bodies, global const identity *identities) {
    bool wraps = world->wraps != 0;
    box bounds = {xyz(bodies[agents->first]), xyz(bodies[agents->first])};
    float largest_radius = 0.0F;
    for (uint k = 0; k < agents->count; k++) {
        uint slot = agents->first + k;
        vec from = xyz(bodies[slot]);
        vec to = xyz(next_bodies[slot]);
        vec moved = wraps ? offset_between(world, from, to) : to - from;
        bool has_wrapped = wraps && any_axis(moved != to - from);
        journey self = {from, to, moved, identities[slot], W(bodies[slot]), NOBODY, has_wrapped};
        agents->members[k] = self;
        bounds = with_points(bounds, from, to);
        if (has_wrapped) {
            bounds = with_points(bounds, from + moved, to - moved);
        }
        largest_radius = larger(largest_radius, self.radius);
    }
    /* More than rounding can hide. */
    float slack = 0x1p-20F * largest(upper(absolute(bounds.low), absolute(bounds.high)));
    agents->middle = 0.5F * (bounds.low + bounds.high);
    agents->half_sides = 0.501F * (bounds.high - bounds.low) + all_axes(slack);
    agents->extent = norm(agents->half_sides);
    agents->largest_radius = largest_radius;
}

/* Goes through the places of one kind whose boxes come within `margin` of a squad. */
typedef struct place_search {
    tree_walk walk;
    vec reach; /* along each axis */
    float reach2;
    uint next;
} place_search;

static inline place_search search_places(const books *all, tree kind, const squad *agents,
                                         float margin, bool wraps) {
    float distance = agents->extent + margin;
    place_search near = {walk_places(all, kind, agents->middle, wraps),
                         agents->half_sides + all_axes(margin), distance * distance, 0};
    return near;
}

/* From a point to a place's box along each axis, the short way round. */
static inline vec gaps_to_place(global const space *world, global const piece *place, vec from) {
    vec a = offset_to(from, place->a);
    vec b = offset_to(from, place->b);
    vec detour = detour_in(world, 0.5F * (a + b));
    vec padding = make_vec(place->radius, place->radius, DIMS == 3 ? place->radius : 0.0F);
    return gaps_to(detour, lower(a, b) - padding, upper(a, b) + padding);
}

/* Null after the last. */
OUT_OF_LINE global const piece *next_place(const books *all, place_search *near) {
    tree_walk *walk = &near->walk;
    for (;;) {
        if (near->next == walk->end) {
            if (!next_leaf(walk, near->reach2)) {
                return 0;
            }
            near->next = walk->first;
        }
        global const piece *place = place_piece(all, near->next++);
        if (!any_axis(gaps_to_place(walk->world, place, walk->from) > near->reach)) {
            return place;
        }
    }
}
