/* From an acceleration to the agent's next state. */
#include "backend/reference/step.h"

#include "backend/reference/walls.h"
#include "scene/scene_limits.h"

#define LONGEST_WISH 1e18
#define MAX_MEETINGS 8
#define THINNEST_BODY 1e-4

static vec raw_wish(const situation *at, const decision *decided) {
    if (at->group->driven) {
        return at->self.velocity;
    }
    if (decided->stops) {
        return vec_zero();
    }
    return add_times(at->self.velocity, at->scene->dt, decided->acceleration);
}

bool is_overwhelmed(const situation *at, const decision *decided) {
    return !(length(raw_wish(at, decided)) <= LONGEST_WISH);
}

vec wish(const situation *at, const decision *decided) {
    return is_overwhelmed(at, decided) ? vec_zero() : raw_wish(at, decided);
}

static bool is_beyond_range(close_calls *calls, vec x, double blur) {
    return !isfinite(length(x)) || is_below(calls, MAX_MAGNITUDE, largest_coordinate(x), blur);
}

bool goes_out_of_range(situation *at, vec displacement, vec velocity) {
    /* Which side of a wrapping edge it ends on is no matter here. */
    close_calls before = at->calls;
    vec position = position_after(at, displacement);
    double grain = at->calls.grain;
    at->calls = before;
    return is_beyond_range(&at->calls, position, grain) || is_beyond_range(&at->calls, velocity, 0);
}

motion move_at(situation *at, vec velocity) {
    vec travel = times(at->scene->dt, velocity);
    motion moved = at->group->driven ? (motion){.displacement = travel, .velocity = velocity}
                                     : move_among_walls(at, travel, 0, velocity);
    return goes_out_of_range(at, moved.displacement, moved.velocity) ? (motion){.contained = true}
                                                                     : moved;
}

vec turn_facing(situation *at, vec velocity, vec look) {
    vec f = at->self.facing;
    vec u = is_zero(look) ? unit_among(&at->calls, velocity, length(at->self.velocity)) : look;
    if (is_zero(u)) {
        return f;
    }
    double nominal_blend = clamp(NOMINAL_DT * at->group->turn_speed, 0, 1);
    double k = 1 - pow(1 - nominal_blend, at->scene->dt / NOMINAL_DT);
    if (is_below(&at->calls, length(add(f, u)), 1e-3, rounding_of(1)) &&
        is_below(&at->calls, k, 0.6, 0)) {
        u = side(at, f);
    }
    return normalise(add_times(f, k, subtract(u, f)));
}

/* A move in progress. */
typedef struct journey {
    body *agent;
    vec remaining;
    vec intended;   /* the move as it began, or as the last reflection left it */
    vec slid_along; /* the normal of the last slide, or zero */
} journey;

static double grain_at(const situation *at, const body *agent) {
    return 0x1p-22 * fmax(size_from_origin(at->scene, at->self.position),
                          size_from_origin(at->scene, agent->position));
}

static void reflect(journey *move, vec n) {
    vec *v = &move->agent->velocity;
    move->remaining = add_times(move->remaining, -2 * dot(move->remaining, n), n);
    move->intended = move->remaining;
    *v = add_times(*v, -2 * fmin(0, dot(*v, n)), n);
}

/* Whether sliding along the wall with normal n leads back into the wall with normal m. */
static bool is_cornered(situation *at, const journey *move, vec n, vec m) {
    double normal_blur = rounding_of(1) + at->calls.grain / fmax(at->self.radius, TINY_LENGTH);
    if (is_zero(m) || !is_below(&at->calls, 1e-3, length(cross(n, m)), normal_blur)) {
        return false;
    }
    vec afresh = add_times(move->intended, -fmin(0, dot(move->intended, n)), n);
    return is_below(&at->calls, dot(move->remaining, m), 0,
                    normal_blur * length(move->remaining)) ||
           is_below(&at->calls, dot(afresh, m), 0, normal_blur * length(move->intended));
}

static void slide(situation *at, journey *move, vec n) {
    body *agent = move->agent;
    vec m = move->slid_along;
    move->slid_along = n;
    move->remaining = add_times(move->remaining, -fmin(0, dot(move->remaining, n)), n);
    agent->velocity = add_times(agent->velocity, -fmin(0, dot(agent->velocity, n)), n);

    double skin = 1e-4 * agent->radius + grain_at(at, agent);
    if (is_cornered(at, move, n, m)) {
        if (at->scene->dims == 2) {
            move->remaining = agent->velocity = vec_zero();
            return;
        }
        vec crease = normalise(cross(n, m));
        move->remaining = add_times(times(dot(move->remaining, crease), crease), skin, m);
        agent->velocity = times(dot(agent->velocity, crease), crease);
    }
    move->remaining = add_times(move->remaining, skin, n);
}

motion move_among_walls(situation *at, vec travel, double travel_blur, vec velocity) {
    body agent = at->self;
    agent.velocity = velocity;
    journey move = {.agent = &agent, .remaining = limit(travel, longest_sweep(at->scene))};
    move.intended = move.remaining;
    note_size(&at->calls, size_from_origin(at->scene, agent.position));
    note_size(&at->calls, length(move.remaining) + agent.radius);

    vec displacement = vec_zero();
    for (int meetings = 0; meetings < MAX_MEETINGS; meetings++) {
        double grain = grain_at(at, &agent);
        sweep ball = {.start = agent.position,
                      .travel = move.remaining,
                      .travel_blur = travel_blur,
                      .radius = fmax(agent.radius, fmax(THINNEST_BODY, 4 * grain)),
                      .grain = grain};
        contact met;
        if (!first_contact(at, &ball, &met)) {
            return (motion){add(displacement, move.remaining), agent.velocity,
                            .met_wall = meetings > 0};
        }
        displacement =
            as_rounded(&at->calls, add_times(displacement, met.fraction, move.remaining));
        agent.position = add(at->self.position, displacement);
        move.remaining = times(1 - met.fraction, move.remaining);
        if (met.is_edge && !at->group->solid) {
            reflect(&move, met.normal);
        } else {
            slide(at, &move, met.normal);
        }
    }
    return (motion){displacement, agent.velocity, .met_wall = true};
}
