/* The behaviours that sense neighbours. */
#include "backend/reference/behaviours/behaviours.h"

#include <float.h>

typedef struct neighbour {
    vec offset; /* from the agent */
    double distance;
    vec velocity;
    double radius;
} neighbour;

bool is_among(const scene_behaviour *behaviour, uint32_t group) {
    for (uint32_t i = 0; i < behaviour->among_count; i++) {
        if (behaviour->among[i] == group) {
            return true;
        }
    }
    return behaviour->among == NULL;
}

/* Yields the behaviour's neighbours in id order. `cursor` starts at 0. */
static bool next_neighbour(situation *at, const scene_behaviour *behaviour, uint32_t *cursor,
                           neighbour *found) {
    while (*cursor < at->nearby_count) {
        const agent_state *other = at->around->nearby[(*cursor)++];
        if (!is_among(behaviour, other->group)) {
            continue;
        }
        vec offset = towards(at, vec_load(other->position));
        if (is_shorter(&at->calls, length(offset), behaviour->parameters.range)) {
            *found = (neighbour){offset, length(offset), vec_load(other->velocity), other->radius};
            return true;
        }
    }
    return false;
}

static bool is_visible(situation *at, const neighbour *other, double half_angle_deg) {
    if (half_angle_deg >= 180) {
        return true;
    }
    if (is_zero(unit(&at->calls, other->offset))) {
        return half_angle_deg >= 90;
    }
    /* As a sine, the cosine of a right angle is exactly 0. */
    double cosine = sin(radians(90 - half_angle_deg));
    return !is_shorter(&at->calls, dot(at->self.facing, other->offset), cosine * other->distance);
}

/* The mean offset and velocity of the visible neighbours. False if there is none. */
static bool mean_visible(situation *at, const scene_behaviour *behaviour, neighbour *mean) {
    vec offsets = vec_zero();
    vec velocities = vec_zero();
    double count = 0;
    neighbour other;
    for (uint32_t cursor = 0; next_neighbour(at, behaviour, &cursor, &other);) {
        if (is_visible(at, &other, behaviour->parameters.half_angle_deg)) {
            offsets = add(offsets, other.offset);
            velocities = add(velocities, other.velocity);
            count++;
        }
    }
    if (count == 0) {
        return false;
    }
    *mean =
        (neighbour){.offset = times(1 / count, offsets), .velocity = times(1 / count, velocities)};
    return true;
}

steering steer_cohesion(situation *at, const scene_behaviour *behaviour) {
    neighbour mean;
    if (!mean_visible(at, behaviour, &mean)) {
        return (steering){0};
    }
    return arrive_offset(at, &behaviour->parameters, mean.offset);
}

steering steer_velocity_match(situation *at, const scene_behaviour *behaviour) {
    neighbour mean;
    if (!mean_visible(at, behaviour, &mean)) {
        return (steering){0};
    }
    return (steering){.acceleration = accelerate_to(at, &behaviour->parameters, mean.velocity)};
}

steering steer_separation(situation *at, const scene_behaviour *behaviour) {
    const scene_parameters *with = &behaviour->parameters;
    vec sum = vec_zero();
    neighbour other;
    for (uint32_t cursor = 0; next_neighbour(at, behaviour, &cursor, &other);) {
        double gap = fmax(with->range - at->self.radius - other.radius, 0.001);
        double strength = with->max_accel * (with->range - other.distance) / gap;
        sum = add_times(sum, -strength, unit(&at->calls, other.offset));
    }
    return (steering){.acceleration = sum};
}

/* How two agents will pass if neither changes course. */
typedef struct encounter {
    vec now;          /* from the other agent to this one */
    vec closest;      /* the same at their closest approach */
    double time;      /* until then */
    double time_blur; /* what rounding may do to that time */
    double reach;     /* the distance at which they count as touching */
} encounter;

static bool is_threat(situation *at, const neighbour *other, double distance_between,
                      encounter *meeting) {
    vec x = times(-1, other->offset);
    vec w = subtract(at->self.velocity, other->velocity);
    /* A float cannot square the faintest of speeds. */
    if (is_zero(w) || !is_below(&at->calls, 0, dot(w, w), FLT_MIN)) {
        return false;
    }
    double t = -dot(x, w) / dot(w, w);
    *meeting = (encounter){
        .now = x,
        .closest = as_rounded(&at->calls, add_times(x, t, w)),
        .time = t,
        .time_blur = at->calls.grain / length(w),
        .reach = at->self.radius + other->radius + distance_between,
    };
    return !is_zero(x) && !is_shorter(&at->calls, meeting->reach, length(meeting->closest)) &&
           is_below(&at->calls, 0, t, meeting->time_blur);
}

steering steer_collision_avoidance(situation *at, const scene_behaviour *behaviour) {
    const scene_parameters *with = &behaviour->parameters;
    encounter first = {.time = INFINITY};
    neighbour other;
    for (uint32_t cursor = 0; next_neighbour(at, behaviour, &cursor, &other);) {
        encounter meeting;
        if (is_threat(at, &other, with->distance_between, &meeting) &&
            is_below(&at->calls, meeting.time, first.time, meeting.time_blur + first.time_blur)) {
            first = meeting;
        }
    }
    if (first.time == INFINITY) {
        return (steering){0};
    }
    bool backs_off = is_shorter(&at->calls, length(first.now), first.reach) ||
                     !is_shorter(&at->calls, 1e-4, length(first.closest));
    vec away = unit(&at->calls, backs_off ? first.now : first.closest);
    return (steering){.acceleration = times(with->max_accel, away)};
}
