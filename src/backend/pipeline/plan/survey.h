/* What a plan needs to know about the agents. Only the extremes can change a result. */
#ifndef THRONG_PIPELINE_SURVEY_H
#define THRONG_PIPELINE_SURVEY_H

#include "scene/population.h"

#define SURVEY_SAMPLE 512

typedef struct survey {
    extremes extremes;
    uint32_t capacity;     /* agents that the buffers hold */
    uint32_t *group_sizes; /* at most; the host does not count those who leave */
    uint32_t *group_room;
    uint32_t expected, seen, sampled;
    double sample[3][SURVEY_SAMPLE]; /* coordinates, each axis in rising order */
} survey;

/* Begins a survey of `expected` agents, or returns NULL if memory has run out. */
survey *survey_create(const throng_scene *scene, uint32_t expected);
void survey_destroy(survey *self);

/* An agent_visitor, whose context is the survey. */
void survey_agent(void *context, const agent_state *agent, const agent_memory *memories);

/* With capacity to spare, each group gets some room to grow. */
void survey_finish(survey *self, const throng_scene *scene, uint32_t capacity, extremes most);

/* In place of a survey, for agents that are yet to be made: takes the scene's word for them. */
void survey_foresee(survey *self, const throng_scene *scene, uint32_t capacity);

#endif
