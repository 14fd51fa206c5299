/* Finding what a behaviour steers by: a point, one agent, or the nearest member of a group. */

/* Everyone, as they were when the step began. */
typedef struct crowd {
    global const rules *scene;
    global const float4 *bodies;
    global const float4 *motions;
    global const float4 *facings;
    global const uint *slot_of_id;
    global const member *members;
    global const box *member_boxes;
} crowd;

typedef struct nearest {
    float distance2;
    uint id;
} nearest;

static inline void consider(nearest *best, global const space *world, const agent *self,
                            vec position, uint id) {
    float distance2 = norm2(offset_between(world, self->position, position));
    bool nearer =
        (distance2 < best->distance2) | ((distance2 == best->distance2) & (id < best->id));
    bool taken = nearer & (id != self->id);
    best->distance2 = taken ? distance2 : best->distance2;
    best->id = taken ? id : best->id;
}

static inline uint nearest_member(const crowd *all, const agent *self, global const roster *team) {
    global const space *world = &all->scene->space;
    nearest best = {INFINITY, NOBODY};
    if (team->members.leaves == 0) {
        for (uint id = team->first_id; id < team->first_id + team->count; id++) {
            consider(&best, world, self, xyz(all->bodies[all->slot_of_id[id]]), id);
        }
        return best.id;
    }
    tree_walk walk =
        walk_tree(world, all->member_boxes, team->members, self->position, world->wraps != 0);
    while (next_leaf(&walk, best.distance2)) {
        for (uint k = walk.first; k < walk.end; k++) {
            consider(&best, world, self, all->members[k].position, all->members[k].id);
        }
    }
    return best.id;
}

static inline quarry find_target(const crowd *all, const agent *self, global const target *wanted) {
    global const rules *scene = all->scene;
    quarry found = {zero(), zero(), make_vec(1.0F, 0.0F, 0.0F), false};
    if (wanted->kind == TARGET_POINT || wanted->kind == TARGET_OWN) {
        landmark point = wanted->kind == TARGET_OWN
                             ? landmarks_of(scene)[wanted->index + self->rank]
                             : wanted->point;
        found.offset = short_way(&scene->space, offset_to(self->position, point));
        found.exists = true;
        return found;
    }

    uint id = wanted->kind == TARGET_AGENT ? wanted->index : NOBODY;
    if (wanted->kind == TARGET_NEAREST) {
        id = nearest_member(all, self, rosters_of(scene) + wanted->index);
    }
    if (id != NOBODY) {
        uint slot = all->slot_of_id[id];
        found.offset = offset_between(&scene->space, self->position, xyz(all->bodies[slot]));
        found.velocity = xyz(all->motions[slot]);
        found.facing = all->facings[slot];
        found.exists = true;
    }
    return found;
}
