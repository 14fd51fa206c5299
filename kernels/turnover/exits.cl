/* Who leaves, and by which exit. */

static inline bool is_bound_for(const books *all, uint kin, uint exit) {
    uint first = itinerary_of(all, kin)->exit_bits;
    global const uint *words = listed_at(all, all->places->exit_bits);
    return first != NOBODY && ((words[first + exit / 32] >> (exit % 32)) & 1U) != 0;
}

static inline bool move_touches(const books *all, const journey *self, global const piece *shape,
                                global const place_rules *zone) {
    return touches_zone(all, shape, zone, self->to, -self->moved) ||
           (self->wrapped && touches_zone(all, shape, zone, self->from, self->moved));
}

static inline void choose_exits(const books *all, squad *agents) {
    place_search near = search_places(all, all->places->exit_tree, agents, 0.0F, false);
    for (global const piece *shape; (shape = next_place(all, &near));) {
        global const place_rules *zone = place_in(all, all->places->exits, shape->number);
        for (uint k = 0; k < agents->count; k++) {
            journey *self = &agents->members[k];
            if (shape->number < self->exit && is_bound_for(all, self->who.group, shape->number) &&
                move_touches(all, self, shape, zone)) {
                self->exit = shape->number;
            }
        }
    }
}

static inline void leave(const books *all, const journey *self, global identity *next_identity) {
    note_passage(all, account_at(all, place_in(all, all->places->exits, self->exit)->account));
    note_event(all, EVENT_LEFT, self->who, self->exit, self->to);
    atomic_inc(&all->gauges->departed);
    next_identity->group = NOBODY;
}

/* To the box of the nearest exit that the agent is bound for. */
OUT_OF_LINE float gap_to_exits(const books *all, const journey *self) {
    global const space *world = &all->scene->space;
    tree_walk walk = walk_places(all, all->places->exit_tree, self->to, world->wraps != 0);
    float nearest_gap = INFINITY;
    while (next_leaf(&walk, nearest_gap * nearest_gap)) {
        for (uint item = walk.first; item < walk.end; item++) {
            global const piece *shape = place_piece(all, item);
            if (is_bound_for(all, self->who.group, shape->number)) {
                nearest_gap = smaller(nearest_gap, norm(gaps_to_place(world, shape, self->to)));
            }
        }
    }
    return nearest_gap;
}
