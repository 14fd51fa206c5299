/* `follow_path`, with its loops and patrols. */
#include "backend/reference/behaviours/behaviours.h"

/* A path in the order in which the agent now runs it. */
typedef struct route {
    const scene_points *nodes;
    bool reversed;
    size_t segments;
    double length;
} route;

static vec node(const route *path, size_t i) {
    return vec_load(path->nodes->at[path->reversed ? path->segments - i : i]);
}

static vec segment(const route *path, size_t i) {
    return subtract(node(path, i + 1), node(path, i));
}

/* The arc length from the first node to node i. */
static double arc_to(const route *path, size_t i) {
    double arc = 0;
    for (size_t j = 0; j < i; j++) {
        arc += length(segment(path, j));
    }
    return arc;
}

/* The arc length of the point nearest to the agent. The latest segment wins a tie. */
static double nearest_arc(situation *at, const route *path) {
    double least = INFINITY;
    double nearest = 0;
    double arc = 0;
    for (size_t i = 0; i < path->segments; i++) {
        vec run = segment(path, i);
        vec from_middle = times(-1, towards(at, add_times(node(path, i), 0.5, run)));
        vec from_start = add_times(from_middle, 0.5, run);
        double t = nearest_fraction(from_start, vec_zero(), run);
        double d = length(add_times(from_start, -t, run));
        double candidate = arc + t * length(run);
        /* Outside a corner two segments offer the same point, which is no choice at all. */
        if (candidate == nearest ? d < least : !is_shorter(&at->calls, least, d)) {
            least = d;
            nearest = candidate;
        }
        arc += length(run);
    }
    return nearest;
}

static vec point_at(const route *path, double arc) {
    for (size_t i = 0; i < path->segments; i++) {
        vec run = segment(path, i);
        if (arc < length(run)) {
            return add_times(node(path, i), fmax(arc, 0), normalise(run));
        }
        arc -= length(run);
    }
    return node(path, path->segments);
}

static bool is_at_end(situation *at, const scene_parameters *with, const route *path) {
    bool forwards = with->direction > 0;
    vec end = node(path, forwards ? path->segments : 0);
    if (!is_shorter(&at->calls, length(towards(at, end)), with->stop_radius)) {
        return false;
    }
    double arc = nearest_arc(at, path);
    return forwards ? !is_shorter(&at->calls, arc, arc_to(path, path->segments - 1))
                    : !is_shorter(&at->calls, arc_to(path, 1), arc);
}

/* Takes an arc length that lies outside [0, L] into [0, L). */
static double loop_round(situation *at, double arc, double total) {
    if (is_shorter(&at->calls, total, arc)) {
        return fmod(arc - total, total);
    }
    if (is_shorter(&at->calls, arc, 0)) {
        return arc + total * fmax(1, ceil(-arc / total));
    }
    return arc;
}

steering steer_follow_path(situation *at, const scene_behaviour *behaviour) {
    const scene_parameters *with = &behaviour->parameters;
    route path = {.nodes = &behaviour->path, .segments = behaviour->path.count - 1};
    path.length = arc_to(&path, path.segments);
    note_size(&at->calls, path.length);

    if (path.length == 0) {
        return arrive_offset(at, with, towards(at, node(&path, 0)));
    }
    if (with->patrol != 0) {
        vec *memory = &at->memories[behaviour->memory];
        path.reversed = memory->x > 0.5;
        if (is_at_end(at, with, &path)) {
            path.reversed = !path.reversed;
        }
        memory->x = path.reversed;
    }
    if (with->loop == 0 && is_at_end(at, with, &path)) {
        return (steering){.stops = true};
    }
    double arc = nearest_arc(at, &path) + with->direction * with->look_ahead;
    if (with->loop != 0) {
        arc = loop_round(at, arc, path.length);
    }
    return arrive_offset(at, with, towards(at, point_at(&path, arc)));
}

vec path_goal(situation *at, const scene_behaviour *follow_path) {
    const scene_parameters *with = &follow_path->parameters;
    route path = {.nodes = &follow_path->path, .segments = follow_path->path.count - 1};
    path.reversed = with->patrol != 0 && at->memories[follow_path->memory].x > 0.5;
    return towards(at, node(&path, with->direction > 0 ? path.segments : 0));
}
