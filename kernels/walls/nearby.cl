/* Going through the pieces of wall near a point: first the world's edges, then the tree's leaves.
 */

typedef struct wall_walk {
    tree_walk others;
    uint edges_left;
    uint first, end; /* the pieces that were found last */
} wall_walk;

static inline bool has_walls(global const rules *scene) {
    return scene->edge_count > 0 || scene->walls.leaves > 0;
}

static inline wall_walk walk_walls(global const rules *scene, vec from) {
    wall_walk walk = {walk_tree(&scene->space, boxes_of(scene), scene->walls, from, false),
                      scene->edge_count, 0, 0};
    return walk;
}

static inline bool near_an_edge(global const space *world, vec position, float reach) {
    vec room = lower(position - world->walls.low, world->walls.high - position);
    return any_axis(room <= all_axes(reach + world->rounding));
}

/* Finds more pieces, of which some may be within reach. The reach may shrink from call to call. */
static inline bool next_walls(wall_walk *walk, float reach) {
    float padded = 1.001F * reach + 1e-6F;
    walk->first = 0;
    walk->end = walk->edges_left;
    walk->edges_left = 0;
    if (walk->end > 0 && near_an_edge(walk->others.world, walk->others.from, padded)) {
        return true;
    }
    bool found = next_leaf(&walk->others, padded * padded);
    walk->first = walk->others.first;
    walk->end = walk->others.end;
    return found;
}
