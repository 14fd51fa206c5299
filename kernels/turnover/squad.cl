/* A squad is up to LANES agents in consecutive slots. They mostly stand close together, so one walk
 * through a tree of places serves them all. */

typedef struct journey {
    vec from, to;
    vec moved; /* the short way round */
    identity who;
    float radius;
    uint exit; /* by which it leaves, or NOBODY */
    bool wrapped;
} journey;

typedef struct squad {
    journey members[LANES];
    box bounds; /* round their moves */
    float largest_radius;
    uint first, count;
} squad;

static inline void include_point(box *bounds, vec point) {
    bounds->low = lower(bounds->low, point);
    bounds->high = upper(bounds->high, point);
}

ALWAYS_INLINE void muster(squad *agents, global const space *world, global const float4 *bodies,
                          global const float4 *next_bodies, global const identity *identities) {
    agents->bounds.low = agents->bounds.high = xyz(bodies[agents->first]);
    agents->largest_radius = 0.0F;
    for (uint k = 0; k < agents->count; k++) {
        uint slot = agents->first + k;
        journey *self = &agents->members[k];
        self->from = xyz(bodies[slot]);
        self->to = xyz(next_bodies[slot]);
        self->moved = offset_between(world, self->from, self->to);
        self->who = identities[slot];
        self->radius = W(bodies[slot]);
        self->exit = NOBODY;
        self->wrapped = any_axis(self->moved != self->to - self->from);
        include_point(&agents->bounds, self->from);
        include_point(&agents->bounds, self->to);
        if (self->wrapped) {
            include_point(&agents->bounds, self->from + self->moved);
            include_point(&agents->bounds, self->to - self->moved);
        }
        agents->largest_radius = larger(agents->largest_radius, self->radius);
    }
}

static inline vec middle_of(const squad *agents) {
    return 0.5F * (agents->bounds.low + agents->bounds.high);
}

/* From its middle, to more than any member's move or rounding can reach. */
static inline float extent_of(const squad *agents) {
    box bounds = agents->bounds;
    return 0.501F * norm(bounds.high - bounds.low) +
           0x1p-20F * largest(upper(absolute(bounds.low), absolute(bounds.high)));
}

/* Goes through the places of one kind whose boxes come within `margin` of a squad. */
typedef struct place_search {
    tree_walk walk;
    float reach2;
    uint next;
} place_search;

static inline place_search search_places(const books *all, tree kind, const squad *agents,
                                         float margin, bool wraps) {
    float reach = extent_of(agents) + margin;
    place_search near = {walk_places(all, kind, middle_of(agents), wraps), reach * reach, 0};
    return near;
}

/* The distance from a point to a place's box, which on an axis that wraps may be an image. */
static inline float gap_to_place(global const space *world, global const piece *place, vec from) {
    vec a = offset_to(from, place->a);
    vec b = offset_to(from, place->b);
    vec detour = detour_in(world, 0.5F * (a + b));
    vec padding = make_vec(place->radius, place->radius, DIMS == 3 ? place->radius : 0.0F);
    return norm(gaps_to(detour, lower(a, b) - padding, upper(a, b) + padding));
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
        float gap = gap_to_place(walk->world, place, walk->from);
        if (gap * gap <= near->reach2) {
            return place;
        }
    }
}
