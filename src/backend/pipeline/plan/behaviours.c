/* Translates a group's behaviours, with their targets and paths. */
#include "backend/pipeline/plan/plan.h"

#include <math.h>
#include <string.h>

enum {
    PARAMETER_COUNT = sizeof(parameters) / sizeof(float)
};

_Static_assert(sizeof(scene_parameters) == PARAMETER_COUNT * sizeof(double), "same fields");
_Static_assert(NO_MEMORY == NOBODY, "kernels test for it by this name");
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

static target target_from(const plan *self, const scene_target *source) {
    target out = {landmark_from(self->scene, source->point), source->kind, source->index};
    if (source->kind == TARGET_AGENT) {
        out.index = place_among_followed(self, source->index);
    } else if (source->kind == TARGET_NEAREST) {
        out.index = roster_of(self, source->index);
    }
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

    behaviour list[MOST_BEHAVIOURS];
    for (uint32_t place = 0; place < source->behaviour_count; place++) {
        const scene_behaviour *given = &source->behaviours[place];
        list[place] = (behaviour){
            .targets = {target_from(self, &given->targets[0]),
                        target_from(self, &given->targets[1])},
            .vector = vec_from(given->vector),
            .parameters = parameters_from(&given->parameters, self->scene->dt),
            .evade = parameters_from(&given->evade, self->scene->dt),
            .weight = (float)given->weight,
            .kind = given->kind,
            .tier = given->tier,
            .memory = given->memory,
            .vector_memory = given->vector_memory,
            .look = given->look,
            .hide = out->first_behaviour + first_hide(source),
        };
        if (given->kernel) {
            list[place].sensed = given->kernel->answer;
            list[place].memory_count = given->kernel->file->memory_count;
        }
        plan_path(self, given, &list[place]);
        if (given->routes) {
            plan_route_maps(self, given, &list[place]);
        }
        self->features.kinds |= KIND_BIT(given->kind);
    }
    plan_senses(self, source, out, list);
    for (uint32_t place = 0; place < source->behaviour_count; place++) {
        table_append(&self->behaviours, &list[place], sizeof *list);
    }
}
