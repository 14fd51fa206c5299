/* Finding what a behaviour steers by: a point, one agent, or the nearest member of a group. */

/* Everyone, as they were when the step began. */
typedef struct crowd {
    global const rules *scene;
    global const float4 *bodies;
    global const float4 *motions;
    global const float4 *facings;
    global const identity *identities;
    global const sought *followed;
    global const uint *roster_sizes;
    global const member *members;
    global const box *member_boxes;
} crowd;

typedef struct nearest {
    float distance2;
    uint id, slot;
} nearest;

ALWAYS_INLINE void try_member(nearest *best, const agent *self, global const member *other,
                              float distance2) {
    bool nearer =
        distance2 < best->distance2 || (distance2 == best->distance2 && other->id < best->id);
    if (nearer && other->id != self->id) {
        nearest found = {distance2, other->id, other->slot};
        *best = found;
    }
}

ALWAYS_INLINE void try_members(nearest *best, const crowd *all, const agent *self, uint first,
                               uint end) {
    for (uint k = first; k < end; k++) {
        vec offset = offset_between(&all->scene->space, self->position, all->members[k].position);
        try_member(best, self, all->members + k, norm2(offset));
    }
}

static inline void search_members(nearest *best, const crowd *all, const agent *self, tree shape) {
    global const space *world = &all->scene->space;
    tree_walk walk = walk_tree(world, all->member_boxes, shape, self->position, world->wraps != 0);
    while (next_leaf(&walk, best->distance2)) {
        try_members(best, all, self, walk.first, walk.end);
    }
}

ALWAYS_INLINE uint slot_of_nearest(const crowd *all, const agent *self, uint which) {
    tree shape = roster_tree(all->scene, all->roster_sizes, which);
    nearest best = {INFINITY, NOBODY, NOBODY};
    if (shape.item_count <= LARGEST_PLAIN_ROSTER) {
        try_members(&best, all, self, shape.first_item, shape.first_item + shape.item_count);
    } else {
        search_members(&best, all, self, shape);
    }
    return best.slot;
}

/* An agent that has gone leaves its last slot in the list. */
ALWAYS_INLINE uint slot_of_followed(const crowd *all, uint place) {
    sought one = all->followed[place];
    bool is_there = one.slot < all->scene->agent_count && all->identities[one.slot].id == one.id;
    return is_there ? one.slot : NOBODY;
}

ALWAYS_INLINE vec offset_to_point(global const rules *scene, const agent *self,
                                  global const target *wanted) {
    landmark point = wanted->point;
    if (wanted->kind == TARGET_OWN) {
        point.high = self->memories[wanted->index];
        point.low = self->memories[wanted->index + 1];
    }
    return short_way(&scene->space, offset_to(self->position, point));
}

ALWAYS_INLINE quarry find_target(const crowd *all, const agent *self, global const target *wanted) {
    global const rules *scene = all->scene;
    quarry found = {zero(), zero(), make_vec(1.0F, 0.0F, 0.0F), false};
    if (wanted->kind == TARGET_POINT || wanted->kind == TARGET_OWN) {
        found.offset = offset_to_point(scene, self, wanted);
        found.exists = true;
        return found;
    }

    uint slot = wanted->kind == TARGET_AGENT ? slot_of_followed(all, wanted->index)
                                             : slot_of_nearest(all, self, wanted->index);
    if (slot != NOBODY) {
        found.offset = offset_between(&scene->space, self->position, xyz(all->bodies[slot]));
        found.velocity = xyz(all->motions[slot]);
        found.facing = all->facings[slot];
        found.exists = true;
    }
    return found;
}
