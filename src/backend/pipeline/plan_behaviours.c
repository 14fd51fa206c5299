/* Translates a group's behaviours, with their targets and paths. */
#include "backend/pipeline/plan.h"

#include <math.h>
#include <string.h>

enum {
    PARAMETER_COUNT = sizeof(parameters) / sizeof(float)
};

_Static_assert(sizeof(scene_parameters) == PARAMETER_COUNT * sizeof(double), "same fields");
_Static_assert(MOST_BEHAVIOURS == THRONG_MAX_BEHAVIOURS, "records hold every behaviour");

static parameters parameters_from(const scene_parameters *source, double dt) {
    double precise[PARAMETER_COUNT];
    float rounded[PARAMETER_COUNT];
    memcpy(precise, source, sizeof precise);
    for (int k = 0; k < PARAMETER_COUNT; k++) {
        rounded[k] = (float)precise[k];
    }
    parameters out;
    memcpy(&out, rounded, sizeof out);
    /* Closing a gap in less than a step would overshoot it. */
    out.time_to_target = (float)fmax(source->time_to_target, dt);
    return out;
}

/* Where a group's own targets and offsets start among the landmarks. */
typedef struct own_points {
    uint32_t targets, offsets;
    uint32_t count;
} own_points;

static own_points plan_own_points(plan *self, const scene_group *source) {
    own_points first = {.targets = self->landmarks.count, .count = source->count};
    for (uint32_t k = 0; source->own_targets && k < source->count; k++) {
        landmark mark = landmark_from(self->scene, source->own_targets[k]);
        table_append(&self->landmarks, &mark, sizeof mark);
    }
    first.offsets = self->landmarks.count;
    for (uint32_t k = 0; source->own_offsets && k < source->count; k++) {
        landmark mark = {.high = vec_from(source->own_offsets[k])};
        table_append(&self->landmarks, &mark, sizeof mark);
    }
    return first;
}

static target target_from(plan *self, const scene_target *source, own_points own) {
    target out = {landmark_from(self->scene, source->point), source->kind, source->index};
    if (source->kind == TARGET_OWN) {
        out.index = own.targets;
    } else if (source->kind == TARGET_NEAREST) {
        out.index = plan_roster(self, &self->scene->groups[source->index], own.count);
    }
    self->follows_agents |= source->kind == TARGET_AGENT || source->kind == TARGET_NEAREST;
    return out;
}

static void plan_path(plan *self, const scene_behaviour *source, behaviour *out) {
    const scene_points *path = &source->path;
    out->first_node = self->path_nodes.count;
    out->node_count = (uint)path->count;
    double arc = 0;
    for (size_t k = 0; k < path->count; k++) {
        const double *to = path->at[k];
        const double *from = path->at[k > 0 ? k - 1 : 0];
        arc += hypot(hypot(to[0] - from[0], to[1] - from[1]), to[2] - from[2]);
        path_node node = {landmark_from(self->scene, to), (float)arc};
        table_append(&self->path_nodes, &node, sizeof node);
    }
    /* Whole laps change nothing, and the kernel walks at most one. */
    if (source->parameters.loop != 0 && arc > 0 && source->parameters.look_ahead > arc) {
        out->parameters.look_ahead = (float)fmod(source->parameters.look_ahead, arc);
    }
}

static uint32_t first_hide(const scene_group *source) {
    uint32_t place = 0;
    while (place < source->behaviour_count && source->behaviours[place].kind != BEHAVIOUR_HIDE) {
        place++;
    }
    return place;
}

void plan_behaviours(plan *self, const scene_group *source, group *out) {
    out->first_behaviour = self->behaviours.count;
    out->behaviour_count = source->behaviour_count;
    own_points own = plan_own_points(self, source);

    behaviour list[MOST_BEHAVIOURS];
    for (uint32_t place = 0; place < source->behaviour_count; place++) {
        const scene_behaviour *given = &source->behaviours[place];
        list[place] = (behaviour){
            .targets = {target_from(self, &given->targets[0], own),
                        target_from(self, &given->targets[1], own)},
            .vector = vec_from(given->vector),
            .parameters = parameters_from(&given->parameters, self->scene->dt),
            .evade = parameters_from(&given->evade, self->scene->dt),
            .weight = (float)given->weight,
            .kind = given->kind,
            .tier = given->tier,
            .memory = given->memory == NO_MEMORY ? NOBODY : given->memory,
            .own_offsets = given->uses_own_offset ? own.offsets : NOBODY,
            .look = given->look,
            .hide = out->first_behaviour + first_hide(source),
        };
        plan_path(self, given, &list[place]);
        self->features.kinds |= 1U << given->kind;
    }
    plan_senses(self, source, out, list);
    for (uint32_t place = 0; place < source->behaviour_count; place++) {
        table_append(&self->behaviours, &list[place], sizeof *list);
    }
}
