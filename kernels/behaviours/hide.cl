/* Arrive behind a sphere, or evade if there is none. */

typedef struct hiding_spot {
    vec offset;
    float gap;
    uint number; /* of its sphere, or NOBODY */
} hiding_spot;

/* Of the spots behind each sphere, as the hunter sees it, the one nearest to the agent. */
static inline hiding_spot nearest_hiding_spot(global const rules *scene, const agent *self,
                                              quarry hunter, global const parameters *given) {
    global const space *world = &scene->space;
    hiding_spot best = {zero(), INFINITY, NOBODY};
    tree_walk walk =
        walk_tree(world, boxes_of(scene), scene->hiding_places, self->position, world->wraps != 0);
    float reach = INFINITY;
    while (next_leaf(&walk, reach * reach)) {
        for (uint k = walk.first; k < walk.end; k++) {
            global const piece *sphere = pieces_of(scene) + k;
            vec centre = offset_to(self->position, sphere->a);
            vec away = unit(short_way(world, centre - hunter.offset));
            vec offset =
                short_way(world, centre + (sphere->radius + given->distance_from_boundary) * away);
            hiding_spot spot = {offset, norm(offset), sphere->number};
            if (spot.gap < best.gap || (spot.gap == best.gap && spot.number < best.number)) {
                best = spot;
            }
        }
        reach = 1.001F * (best.gap + fabs(given->distance_from_boundary)) + world->rounding;
    }
    return best;
}

static inline steering hide(global const rules *scene, const agent *self, quarry hunter,
                            global const behaviour *rule) {
    hiding_spot spot = nearest_hiding_spot(scene, self, hunter, &rule->parameters);
    if (spot.number == NOBODY) {
        return evade(&scene->space, self, hunter, &rule->evade);
    }
    return arrive(self, spot.offset, &rule->parameters);
}
