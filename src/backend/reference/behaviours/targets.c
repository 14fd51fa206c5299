/* Finding what a behaviour steers by: a point, one agent, or the nearest member of a group. */
#include "backend/reference/behaviours/behaviours.h"

static body point_target(const double point[3]) {
    return (body){.position = vec_load(point), .facing = vec_of(1, 0, 0)};
}

static bool find_nearest(situation *at, uint32_t group, body *found) {
    vec widths = wrap_widths(at->scene);
    const agent_state *nearest = NULL;
    double least = INFINITY;
    for (uint32_t index = 0; index < at->everyone->count; index++) {
        const agent_state *other = &at->everyone->agents[index];
        if (other->group != group || index == at->index) {
            continue;
        }
        double d = sqrt(squared_short_way(widths, at->self.position, vec_load(other->position)));
        if (is_shorter(&at->calls, d, least)) {
            nearest = other;
            least = d;
        }
    }
    if (nearest) {
        *found = body_of(nearest);
    }
    return nearest != NULL;
}

static body own_target(const situation *at) {
    double point[3];
    load_target(at->scene, memories_at(at->everyone, at->index) + at->group->target_memory, point);
    return point_target(point);
}

static bool find_agent(const situation *at, uint32_t id, body *found) {
    uint32_t index = population_find(at->everyone, id);
    if (index != NOT_FOUND) {
        *found = body_of(&at->everyone->agents[index]);
    }
    return index != NOT_FOUND;
}

bool find_target(situation *at, const scene_target *target, body *found) {
    switch (target->kind) {
    case TARGET_POINT:
        *found = point_target(target->point);
        return true;
    case TARGET_OWN:
        *found = own_target(at);
        return true;
    case TARGET_AGENT:
        return find_agent(at, target->index, found);
    case TARGET_NEAREST:
        return find_nearest(at, target->index, found);
    case TARGET_NONE:
        break;
    }
    return false;
}

vec towards_target(situation *at, const scene_behaviour *behaviour) {
    body target;
    return find_target(at, &behaviour->targets[0], &target) ? towards(at, target.position)
                                                            : vec_zero();
}

bool find_target_goal(situation *at, const scene_behaviour *behaviour, vec *offset) {
    behaviour_kind kind = behaviour->kind;
    bool has_goal = kind == BEHAVIOUR_SEEK || kind == BEHAVIOUR_ARRIVE ||
                    kind == BEHAVIOUR_PURSUE || kind == BEHAVIOUR_ANGLE_GATED_PURSUIT ||
                    kind == BEHAVIOUR_ZONED_ARRIVAL;
    body target;
    if (!has_goal || !find_target(at, &behaviour->targets[0], &target)) {
        return false;
    }
    *offset = towards(at, target.position);
    return true;
}
