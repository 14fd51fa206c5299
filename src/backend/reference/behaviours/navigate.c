/* `navigate`: which destination, and what comes of it. See docs/mathematics/routes.md. */
#include "backend/reference/behaviours/behaviours.h"

#include "backend/reference/routes/jams.h"
#include "backend/reference/routes/route.h"
#include "scene/doors.h"

#define NO_DESTINATION UINT32_MAX

/* ---- Which destination ----------------------------------------------------------------------- */

typedef struct choice {
    uint32_t destination;
    way way;
} choice;

static choice try_destination(situation *at, const route_set *routes, uint32_t layout,
                              uint32_t destination) {
    uint32_t size = 0;
    while (size + 1 < routes->size_count && routes->sizes[size] < (float)at->self.radius) {
        size++;
    }
    return (choice){destination, find_way(at, route_field_of(routes, layout, size, destination))};
}

/* NO_DESTINATION if the agent goes straight, and the first if it has exits. */
static uint32_t given_destination(const situation *at, const scene_behaviour *navigate) {
    const route_set *routes = navigate->routes;
    if (!routes || routes->destination_count == 0) {
        return NO_DESTINATION;
    }
    if (navigate->exit_count > 0 || navigate->targets[0].kind != TARGET_OWN) {
        return 0;
    }
    const double *target = memories_at(at->everyone, at->index)[at->group->target_memory].value;
    for (uint32_t destination = 0; destination < routes->destination_count; destination++) {
        vec point = route_vec(routes->destinations[destination].point);
        if (point.x == target[0] && point.y == target[1]) {
            return destination;
        }
    }
    return NO_DESTINATION;
}

/* k·J */
static double cost_of_jam(situation *at, const scene_behaviour *navigate, const choice *chosen) {
    double k = navigate->parameters.congestion;
    uint32_t exit = navigate->exits[chosen->destination];
    return k == 0 ? 0 : k * jam_ahead(at, exit, chosen->way.length);
}

static bool opens_layout(const throng_scene *scene, uint64_t step) {
    return step == 0 ||
           scene_doors_at(scene, step).layout != scene_doors_at(scene, step - 1).layout;
}

static bool reviews_exits(situation *at, const scene_behaviour *navigate, const choice *kept) {
    if (!kept->way.root || opens_layout(at->scene, at->everyone->step)) {
        return true;
    }
    uint64_t period = review_period(at->scene);
    uint32_t n = (uint32_t)(at->everyone->step + at->id);
    return n % period == 0 &&
           (navigate->parameters.congestion == 0 || n % (8 * period) == 0 ||
            is_below(&at->calls, cost_of_jam(at, navigate, kept), 8 * at->self.radius, 0));
}

static choice choose_exit(situation *at, const scene_behaviour *navigate, uint32_t layout) {
    double remembered = round(at->memories[navigate->memory].y);
    choice kept = {.destination = NO_DESTINATION};
    if (remembered >= 1 && remembered <= navigate->exit_count) {
        kept = try_destination(at, navigate->routes, layout, (uint32_t)remembered - 1);
    }
    if (!reviews_exits(at, navigate, &kept)) {
        return kept;
    }
    choice best = kept;
    double least =
        kept.way.root ? kept.way.length + 0.75 * cost_of_jam(at, navigate, &kept) : INFINITY;
    for (uint32_t destination = 0; destination < navigate->exit_count; destination++) {
        if (destination == kept.destination) {
            continue;
        }
        choice rival = try_destination(at, navigate->routes, layout, destination);
        double cost = rival.way.root ? rival.way.length + cost_of_jam(at, navigate, &rival) : 0;
        if (rival.way.root && is_shorter(&at->calls, cost, least)) {
            best = rival;
            least = cost;
        }
    }
    return best;
}

static choice choose_way(situation *at, const scene_behaviour *navigate, uint32_t layout,
                         uint32_t given) {
    return navigate->exit_count > 1 ? choose_exit(at, navigate, layout)
                                    : try_destination(at, navigate->routes, layout, given);
}

/* ---- The result ------------------------------------------------------------------------------ */

static steering walk(situation *at, const scene_behaviour *navigate, vec heading, double left,
                     vec aim) {
    const scene_parameters *with = &navigate->parameters;
    steering result = {.has_aim = true, .aim = add(at->self.position, aim)};
    double speed = top_speed(at, with);
    if (navigate->exit_count == 0) {
        result.stops = is_shorter(&at->calls, left, with->target_radius);
        speed *= fmin(1, left / with->slow_radius);
    }
    if (!result.stops) {
        result.acceleration = accelerate_to(at, with, times(speed, heading));
    }
    return result;
}

/* h′ */
static double next_held_up(const situation *at, const scene_behaviour *navigate, vec heading) {
    double held_up = at->memories[navigate->memory].z;
    double speed = top_speed(at, &navigate->parameters);
    double lost = 1 - dot(at->self.velocity, heading) / speed;
    held_up += fmin(1, at->scene->dt) * (lost - held_up);
    return fabs(held_up) < 1e-12 ? 0 : held_up;
}

steering steer_navigate(situation *at, const scene_behaviour *navigate) {
    vec *memory = &at->memories[navigate->memory];
    uint32_t given = given_destination(at, navigate);
    if (given == NO_DESTINATION) {
        vec offset = towards_target(at, navigate);
        *memory = vec_of(length(offset), 1, 0);
        return walk(at, navigate, unit(&at->calls, offset), length(offset), offset);
    }

    uint32_t layout = scene_doors_at(at->scene, at->everyone->step).layout;
    choice chosen = choose_way(at, navigate, layout, given);
    bool is_shut_in = !chosen.way.root && layout != 0;
    if (is_shut_in) {
        chosen = choose_way(at, navigate, 0, given);
    }
    if (!chosen.way.root) {
        *memory = vec_of(-1, 0, 0);
        return (steering){.acceleration = accelerate_to(at, &navigate->parameters, vec_zero())};
    }

    vec heading = head_along_way(at, &chosen.way, memory->z, &at->memories[navigate->memory + 1]);
    double left = chosen.way.length;
    *memory = vec_of(is_shut_in ? -1 - left : left, chosen.destination + 1,
                     next_held_up(at, navigate, heading));
    return walk(at, navigate, heading, left, chosen.way.stretch);
}

bool find_route_goal(situation *at, const scene_behaviour *navigate, vec *offset) {
    double chosen = round(at->memories[navigate->memory].y);
    if (!(chosen >= 1)) {
        return false;
    }
    if (navigate->exit_count == 0) {
        *offset = towards_target(at, navigate);
        return true;
    }
    bool is_shut_in = at->memories[navigate->memory].x < 0;
    uint32_t layout = is_shut_in ? 0 : scene_doors_at(at->scene, at->everyone->step).layout;
    uint32_t destination = (uint32_t)fmin(chosen, navigate->exit_count) - 1;
    *offset = try_destination(at, navigate->routes, layout, destination).way.stretch;
    return true;
}
