/* From a group's list of behaviours to one acceleration. */
#include "backend/reference/step.h"

/* A tier whose sum is shorter than this gives way to the next. */
#define IDLE_ACCELERATION 0.005

static behaviour_function *const behaviours[BEHAVIOUR_KIND_COUNT] = {
    [BEHAVIOUR_COHESION] = steer_cohesion,
    [BEHAVIOUR_SEPARATION] = steer_separation,
    [BEHAVIOUR_VELOCITY_MATCH] = steer_velocity_match,
    [BEHAVIOUR_COLLISION_AVOIDANCE] = steer_collision_avoidance,
    [BEHAVIOUR_SEEK] = steer_seek,
    [BEHAVIOUR_FLEE] = steer_flee,
    [BEHAVIOUR_ARRIVE] = steer_arrive,
    [BEHAVIOUR_PURSUE] = steer_pursue,
    [BEHAVIOUR_EVADE] = steer_evade,
    [BEHAVIOUR_INTERPOSE] = steer_interpose,
    [BEHAVIOUR_OFFSET_PURSUIT] = steer_offset_pursuit,
    [BEHAVIOUR_HIDE] = steer_hide,
    [BEHAVIOUR_FOLLOW_PATH] = steer_follow_path,
    [BEHAVIOUR_WALL_AVOIDANCE] = steer_wall_avoidance,
    [BEHAVIOUR_WANDER_ANGLE] = steer_wander_angle,
    [BEHAVIOUR_WANDER_JITTER] = steer_wander_jitter,
    [BEHAVIOUR_ANGLE_GATED_EVADE] = steer_angle_gated_evade,
    [BEHAVIOUR_ANGLE_GATED_PURSUIT] = steer_angle_gated_pursuit,
    [BEHAVIOUR_ZONED_ARRIVAL] = steer_zoned_arrival,
    [BEHAVIOUR_MOVE] = steer_move,
    [BEHAVIOUR_NAVIGATE] = steer_navigate,
};

steering evaluate_behaviour(situation *at, uint32_t place) {
    const scene_behaviour *behaviour = &at->group->behaviours[place];
    if (behaviour->kind < SENSE_KIND_COUNT) {
        note_size(&at->calls, behaviour->parameters.range);
    } else {
        /* A fixed point rounds with its coordinates, and a predicted one with a second's travel. */
        note_size(&at->calls, size_from_origin(at->scene, at->self.position) + at->self.max_speed);
    }
    return behaviours[behaviour->kind](at, behaviour);
}

decision combine_behaviours(situation *at, steering_source *source, void *context) {
    const scene_group *group = at->group;
    decision chosen = {0};
    for (uint32_t place = 0; place < group->behaviour_count;) {
        chosen = (decision){.tier = group->behaviours[place].tier};
        uint32_t first = place;
        double terms = 0;
        for (; place < group->behaviour_count && group->behaviours[place].tier == chosen.tier;
             place++) {
            steering asked = source(at, place, context);
            vec term = times(group->behaviours[place].weight, asked.acceleration);
            chosen.acceleration = add(chosen.acceleration, term);
            chosen.stops = asked.stops && place == first;
            chosen.look = is_zero(asked.look) ? chosen.look : asked.look;
            terms += length(term);
        }
        if (place < group->behaviour_count && !is_below(&at->calls, length(chosen.acceleration),
                                                        IDLE_ACCELERATION, rounding_of(terms))) {
            break;
        }
    }
    if (is_waiting(at)) {
        return (decision){.tier = chosen.tier, .stops = true};
    }
    chosen.acceleration = limit(chosen.acceleration, group->accel_limit);
    return chosen;
}

bool find_goal(situation *at, uint32_t tier, vec *offset) {
    if (is_waiting(at)) {
        return false;
    }
    note_size(&at->calls, size_from_origin(at->scene, at->self.position));
    for (uint32_t place = at->group->behaviour_count; place-- > 0;) {
        const scene_behaviour *behaviour = &at->group->behaviours[place];
        if (behaviour->tier != tier) {
            continue;
        }
        if (behaviour->kind == BEHAVIOUR_FOLLOW_PATH) {
            *offset = path_goal(at, behaviour);
            return true;
        }
        if (behaviour->kind == BEHAVIOUR_NAVIGATE ? find_route_goal(at, behaviour, offset)
                                                  : find_target_goal(at, behaviour, offset)) {
            return true;
        }
    }
    return false;
}
