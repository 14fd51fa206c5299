/* Translates a group's pedestrian model. */
#include "backend/pipeline/plan/plan.h"

#include <math.h>

/* How long the group's behaviours take to reach the velocity that they want. */
static double time_to_desire(const scene_group *source, double dt) {
    double time = RESPONSE_TIME;
    for (uint32_t k = 0; k < source->behaviour_count; k++) {
        const scene_behaviour *rule = &source->behaviours[k];
        if (rule->kind == BEHAVIOUR_MOVE) {
            return dt;
        }
        if (rule->parameters.time_to_target > 0) {
            time = fmin(time, rule->parameters.time_to_target);
        }
    }
    return fmax(time, dt);
}

pedestrian_model plan_gait(plan *self, const scene_group *source) {
    const scene_pedestrian *model = &source->pedestrian;
    if (!model->enabled) {
        return (pedestrian_model){0};
    }
    self->has_pedestrians = true;
    return (pedestrian_model){
        .range = (float)model->range,
        .time_gap = (float)model->time_gap,
        .jam_spacing = (float)(1 / sqrt(model->jam_density)),
        .comfort_time = (float)model->comfort_time,
        .relief = (float)model->relief,
        .acceleration = (float)model->acceleration,
        .creep_speed = (float)model->creep_speed,
        .keep_side = model->keeps_left ? -1.0F : 1.0F,
        .steps_to_desire = (float)(time_to_desire(source, self->scene->dt) / self->scene->dt),
        .memory = model->memory,
    };
}
