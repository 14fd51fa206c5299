#include "backend/pipeline/plan/survey.h"

#include "support/memory.h"
#include "support/order.h"

#include <stdlib.h>

survey *survey_create(const throng_scene *scene, uint32_t expected) {
    survey *self = memory_zeroed(1, sizeof *self + 2 * sizeof(uint32_t) * scene->group_count);
    if (self) {
        self->expected = expected;
        self->group_sizes = (uint32_t *)(self + 1);
        self->group_room = self->group_sizes + scene->group_count;
    }
    return self;
}

void survey_destroy(survey *self) {
    memory_release(self);
}

void survey_agent(void *context, const agent_state *agent, const agent_memory *memories) {
    (void)memories;
    survey *self = context;
    self->group_sizes[agent->group]++;
    bool is_due =
        (uint64_t)self->seen++ * SURVEY_SAMPLE >= (uint64_t)self->sampled * self->expected;
    if (is_due && self->sampled < SURVEY_SAMPLE) {
        for (int axis = 0; axis < 3; axis++) {
            self->sample[axis][self->sampled] = agent->position[axis];
        }
        self->sampled++;
    }
}

void survey_finish(survey *self, const throng_scene *scene, uint32_t capacity, extremes most) {
    self->capacity = capacity;
    self->extremes = most;
    for (int axis = 0; axis < 3; axis++) {
        qsort(self->sample[axis], self->sampled, sizeof(double), compare_doubles);
    }
    for (uint32_t g = 0; g < scene->group_count; g++) {
        uint32_t size = self->group_sizes[g];
        uint32_t room = capacity > self->seen ? size + size / 2 + 8 : size;
        self->group_room[g] = scene->groups[g].has_source || room > capacity ? capacity : room;
    }
}

void survey_foresee(survey *self, const throng_scene *scene, uint32_t capacity) {
    self->capacity = capacity;
    self->extremes = scene_usual_extremes(scene);
    for (uint32_t g = 0; g < scene->group_count; g++) {
        const scene_group *group = &scene->groups[g];
        self->group_room[g] =
            group->has_source || group->count > capacity ? capacity : group->count;
    }
}
