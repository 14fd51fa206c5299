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

/* Ids rise, so the first of equals is the lowest. */
ALWAYS_INLINE uint nearest_of_few(const crowd *all, const agent *self, global const roster *team) {
    vec way_round = 2.0F * all->scene->space.half_period;
    nearest best = {INFINITY, NOBODY};
    for (uint id = team->first_id; id < team->first_id + team->count; id++) {
        if (id != self->id) {
            vec gaps = absolute(all->bodies[all->slot_of_id[id]] - self->position);
            float distance2 = norm2(lower(gaps, way_round - gaps));
            best.id = distance2 < best.distance2 ? id : best.id;
            best.distance2 = smaller(distance2, best.distance2);
        }
    }
    return best.id;
}

static inline uint nearest_of_many(const crowd *all, const agent *self, global const roster *team) {
    global const space *world = &all->scene->space;
    nearest best = {INFINITY, NOBODY};
    tree_walk walk =
        walk_tree(world, all->member_boxes, team->members, self->position, world->wraps != 0);
    while (next_leaf(&walk, best.distance2)) {
        for (uint k = walk.first; k < walk.end; k++) {
            vec offset = offset_between(world, self->position, all->members[k].position);
            nearest other = {norm2(offset), all->members[k].id};
            bool nearer = other.distance2 < best.distance2 ||
                          (other.distance2 == best.distance2 && other.id < best.id);
            if (nearer && other.id != self->id) {
                best = other;
            }
        }
    }
    return best.id;
}

ALWAYS_INLINE quarry find_target(const crowd *all, const agent *self, global const target *wanted) {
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
        global const roster *team = rosters_of(scene) + wanted->index;
        id = team->members.leaves == 0 ? nearest_of_few(all, self, team)
                                       : nearest_of_many(all, self, team);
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
