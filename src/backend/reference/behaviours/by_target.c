/* The behaviours that steer by a target. */
#include "backend/reference/behaviours/behaviours.h"

static const steering nothing;

/* ---- Seeking, arriving and fleeing ----------------------------------------------------------- */

/* The behaviour's, or the agent's own in its place. */
static vec vector_for(const situation *at, const scene_behaviour *behaviour) {
    uint32_t memory = behaviour->vector_memory;
    return memory == NO_MEMORY ? vec_load(behaviour->vector) : at->memories[memory];
}

static steering aimed(const situation *at, vec offset, vec acceleration) {
    return (steering){
        .acceleration = acceleration, .has_aim = true, .aim = add(at->self.position, offset)};
}

static steering stop(const situation *at, vec offset) {
    steering result = aimed(at, offset, vec_zero());
    result.stops = true;
    return result;
}

double top_speed(const situation *at, const scene_parameters *with) {
    return with->max_speed == FROM_AGENT ? at->self.max_speed : with->max_speed;
}

vec accelerate_to(const situation *at, const scene_parameters *with, vec velocity) {
    double tau = fmax(with->time_to_target, at->scene->dt);
    return limit(times(1 / tau, subtract(velocity, at->self.velocity)), with->max_accel);
}

steering seek_offset(situation *at, const scene_parameters *with, vec offset) {
    return aimed(at, offset, times(with->max_accel, unit(&at->calls, offset)));
}

steering arrive_offset(situation *at, const scene_parameters *with, vec offset) {
    double d = length(offset);
    if (is_shorter(&at->calls, d, with->target_radius)) {
        return stop(at, offset);
    }
    double speed = top_speed(at, with) * fmin(1, d / with->slow_radius);
    return aimed(at, offset, accelerate_to(at, with, times(speed, unit(&at->calls, offset))));
}

static steering flee_offset(situation *at, const scene_parameters *with, vec offset) {
    if (!is_shorter(&at->calls, with->panic_distance, length(offset))) {
        return aimed(at, offset, times(-with->max_accel, unit(&at->calls, offset)));
    }
    if (with->decelerate_on_stop != 0 &&
        is_below(&at->calls, 0.001, length(at->self.velocity), 0)) {
        return aimed(at, offset, accelerate_to(at, with, vec_zero()));
    }
    return stop(at, offset);
}

steering steer_seek(situation *at, const scene_behaviour *behaviour) {
    body target;
    if (!find_target(at, &behaviour->targets[0], &target)) {
        return nothing;
    }
    return seek_offset(at, &behaviour->parameters, towards(at, target.position));
}

steering steer_arrive(situation *at, const scene_behaviour *behaviour) {
    body target;
    if (!find_target(at, &behaviour->targets[0], &target)) {
        return nothing;
    }
    return arrive_offset(at, &behaviour->parameters, towards(at, target.position));
}

steering steer_flee(situation *at, const scene_behaviour *behaviour) {
    body threat;
    if (!find_target(at, &behaviour->targets[0], &threat)) {
        return nothing;
    }
    return flee_offset(at, &behaviour->parameters, towards(at, threat.position));
}

/* ---- Predicting ------------------------------------------------------------------------------ */

/* The offset to where `point`, moving at `velocity`, will be when the agent could reach it. */
static vec intercept(situation *at, const scene_parameters *with, vec point, vec velocity) {
    double d = length(towards(at, point));
    double speed = length(at->self.velocity);
    double horizon = speed * with->max_prediction <= d ? with->max_prediction : d / speed;
    return towards(at, add_times(point, horizon, velocity));
}

steering steer_pursue(situation *at, const scene_behaviour *behaviour) {
    const scene_parameters *with = &behaviour->parameters;
    body quarry;
    if (!find_target(at, &behaviour->targets[0], &quarry)) {
        return nothing;
    }
    return seek_offset(at, with, intercept(at, with, quarry.position, quarry.velocity));
}

static steering evade(situation *at, const scene_parameters *with, const scene_target *target) {
    body threat;
    if (!find_target(at, target, &threat)) {
        return nothing;
    }
    double d = length(towards(at, threat.position));
    double speed = length(threat.velocity);
    bool would_pass = speed > 0 && is_shorter(&at->calls, d, speed * with->max_prediction);
    double horizon = would_pass ? 0.9 * d / speed : with->max_prediction;
    return flee_offset(at, with, towards(at, add_times(threat.position, horizon, threat.velocity)));
}

steering steer_evade(situation *at, const scene_behaviour *behaviour) {
    return evade(at, &behaviour->parameters, &behaviour->targets[0]);
}

steering steer_interpose(situation *at, const scene_behaviour *behaviour) {
    const scene_parameters *with = &behaviour->parameters;
    body first;
    body second;
    if (!find_target(at, &behaviour->targets[0], &first) ||
        !find_target(at, &behaviour->targets[1], &second)) {
        return nothing;
    }
    vec across = short_way(at, subtract(second.position, first.position));
    note_size(&at->calls, length(across));
    vec middle = add_times(first.position, 0.5, across);
    double speed = top_speed(at, with);
    double horizon = speed > 0 ? length(towards(at, middle)) / speed : 0;
    vec aim = add_times(middle, horizon / 2, add(first.velocity, second.velocity));
    return arrive_offset(at, with, towards(at, aim));
}

static vec slot_beside(situation *at, const body *leader, vec offset) {
    vec sideways = side(at, leader->facing);
    vec slot = add_times(leader->position, offset.x, leader->facing);
    note_size(&at->calls, 2 * length(offset));
    if (at->scene->dims == 2) {
        return add_times(slot, offset.y, sideways);
    }
    slot = add_times(slot, offset.y, cross(sideways, leader->facing));
    return add_times(slot, offset.z, sideways);
}

steering steer_offset_pursuit(situation *at, const scene_behaviour *behaviour) {
    const scene_parameters *with = &behaviour->parameters;
    body leader;
    if (!find_target(at, &behaviour->targets[0], &leader)) {
        return nothing;
    }
    vec offset = vector_for(at, behaviour);
    vec aim = intercept(at, with, slot_beside(at, &leader, offset), leader.velocity);
    steering result = arrive_offset(at, with, aim);
    if (is_shorter(&at->calls, length(aim), with->face_leader_distance)) {
        result.look = leader.facing;
    }
    return result;
}

/* ---- Hiding ---------------------------------------------------------------------------------- */

bool find_hiding_spot(situation *at, const scene_behaviour *hide, vec *offset) {
    body threat;
    if (!find_target(at, &hide->targets[0], &threat)) {
        return false;
    }
    double least = INFINITY;
    for (size_t i = 0; i < at->scene->obstacle_count; i++) {
        const scene_obstacle *obstacle = &at->scene->obstacles[i];
        if (obstacle->kind != OBSTACLE_SPHERE) {
            continue;
        }
        vec centre = vec_load(obstacle->centre);
        vec lee = unit(&at->calls, short_way(at, subtract(centre, threat.position)));
        double clearance = obstacle->radius + hide->parameters.distance_from_boundary;
        vec spot = towards(at, add_times(centre, clearance, lee));
        if (is_shorter(&at->calls, length(spot), least)) {
            least = length(spot);
            *offset = spot;
        }
    }
    return least < INFINITY;
}

steering steer_hide(situation *at, const scene_behaviour *behaviour) {
    vec spot;
    if (find_hiding_spot(at, behaviour, &spot)) {
        return arrive_offset(at, &behaviour->parameters, spot);
    }
    return evade(at, &behaviour->evade, &behaviour->targets[0]);
}

/* ---- Asking for a velocity ------------------------------------------------------------------- */

/* The offset to the other agent, or to a point ahead of it if this one is off to its side. */
static vec gated_offset(situation *at, const body *other) {
    vec x = times(-1, towards(at, other->position));
    double other_speed = length(other->velocity);
    if (is_zero(x) || other_speed == 0) {
        return times(-1, x);
    }
    double alpha = angle_between(other->facing, x);
    double blur = rounding_of(M_PI) + at->calls.grain / length(x);
    bool gated = is_below(&at->calls, radians(20), alpha, blur) &&
                 is_below(&at->calls, alpha, radians(160), blur);
    if (!gated) {
        return times(-1, x);
    }
    double lead = other_speed * length(x) / (other_speed + length(at->self.velocity));
    return towards(at, add_times(other->position, lead, other->facing));
}

/* Asks for `speed` along `offset`. */
static steering head_along(situation *at, vec offset, double speed) {
    vec desired = times(speed, unit(&at->calls, offset));
    return aimed(at, offset, subtract(desired, at->self.velocity));
}

steering steer_angle_gated_evade(situation *at, const scene_behaviour *behaviour) {
    body threat;
    if (!find_target(at, &behaviour->targets[0], &threat)) {
        return nothing;
    }
    return head_along(at, gated_offset(at, &threat), -behaviour->parameters.speed);
}

steering steer_angle_gated_pursuit(situation *at, const scene_behaviour *behaviour) {
    body quarry;
    if (!find_target(at, &behaviour->targets[0], &quarry)) {
        return nothing;
    }
    return head_along(at, gated_offset(at, &quarry), behaviour->parameters.speed);
}

steering steer_zoned_arrival(situation *at, const scene_behaviour *behaviour) {
    const scene_parameters *with = &behaviour->parameters;
    body target;
    if (!find_target(at, &behaviour->targets[0], &target)) {
        return nothing;
    }
    vec offset = towards(at, target.position);
    if (!is_shorter(&at->calls, with->arrival_distance, length(offset))) {
        return aimed(at, offset, vec_zero());
    }
    double excess = length(offset) - with->arrival_distance;
    double ramp = with->speed * excess / (with->slowdown_distance - with->arrival_distance);
    return head_along(at, offset, fmin(with->speed, fmax(1, ramp)));
}

steering steer_move(situation *at, const scene_behaviour *behaviour) {
    vec change = subtract(vector_for(at, behaviour), at->self.velocity);
    return (steering){.acceleration = times(1 / at->scene->dt, change)};
}
