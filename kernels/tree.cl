/* Walking a tree of boxes outwards from a point, with no stack: a bit for each level remembers
 * whether the other child is still to be visited. */

typedef struct tree_walk {
    global const space *world;
    global const box *boxes;
    tree shape;
    vec from;
    bool wraps;
    uint node;
    uint waiting;
    uint first, end; /* the items of the leaf that was found last */
} tree_walk;

static inline tree_walk walk_tree(global const space *world, global const box *boxes, tree shape,
                                  vec from, bool wraps) {
    /* It starts as if it had just left the root's sibling. */
    tree_walk walk = {world, boxes + shape.first_box, shape, from, wraps,
                      0,     shape.leaves > 0,        0,     0};
    return walk;
}

static inline vec gaps_to(vec from, vec low, vec high) {
    return upper(upper(low - from, from - high), zero());
}

/* Rounds as offset_between does, so it never exceeds the distance to a point in the box. */
static inline float box_distance2(const tree_walk *walk, uint node) {
    box bounds = walk->boxes[node];
    vec gaps = gaps_to(walk->from, bounds.low, bounds.high);
    if (walk->wraps) {
        vec period = walk->world->period;
        gaps = lower(gaps, gaps_to(walk->from, bounds.low - period, bounds.high - period));
        gaps = lower(gaps, gaps_to(walk->from - period, bounds.low, bounds.high));
    }
    return norm2(gaps);
}

/* Goes down by the nearer child. False if the way runs out of reach before a leaf. */
static inline bool descend(tree_walk *walk, float reach2) {
    while (walk->node < walk->shape.leaves) {
        float left = box_distance2(walk, 2 * walk->node);
        float right = box_distance2(walk, 2 * walk->node + 1);
        if (smaller(left, right) > reach2) {
            return false;
        }
        walk->node = 2 * walk->node + (right < left ? 1 : 0);
        walk->waiting = 2 * walk->waiting + (larger(left, right) <= reach2 ? 1 : 0);
    }
    return true;
}

/* Finds another leaf within reach, which may shrink from call to call. */
static inline bool next_leaf(tree_walk *walk, float reach2) {
    while (walk->waiting != 0) {
        while ((walk->waiting & 1) == 0) {
            walk->node >>= 1;
            walk->waiting >>= 1;
        }
        walk->node ^= 1;
        walk->waiting ^= 1;
        if (box_distance2(walk, walk->node) <= reach2 && descend(walk, reach2)) {
            uint first = (walk->node - walk->shape.leaves) * LEAF_SIZE;
            uint count = walk->shape.item_count;
            walk->first = walk->shape.first_item + first;
            walk->end =
                walk->shape.first_item + (first + LEAF_SIZE < count ? first + LEAF_SIZE : count);
            return true;
        }
    }
    return false;
}
