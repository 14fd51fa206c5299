/* What a change of scene means for the records that routes and turnover keep. */
#ifndef THRONG_SCENE_CARRY_JOURNEYS_H
#define THRONG_SCENE_CARRY_JOURNEYS_H

#include "scene/population.h"

/* Whether some group is now bound somewhere else, or the lines have other numbers. */
bool changes_journeys(const throng_scene *old, const throng_scene *fresh);

/* Mends the memories of `after`, which is `before` laid out for `fresh`. */
throng_status carry_journeys_over(const throng_scene *old, const population *before,
                                  const throng_scene *fresh, population *after,
                                  throng_error *error);

/* Whether the change may decide when and how the run ends. */
bool changes_prospects(const throng_scene *old, const throng_scene *fresh);

/* Mends a ledger that is laid out for `fresh`: a run that had ended is judged anew. */
void carry_ledger_over(const throng_scene *old, const throng_scene *fresh, uint64_t steps,
                       uint32_t *ledger);

/* Another target starts a new journey, which ends in an arrival of its own. */
void change_own_target(const throng_scene *scene, const scene_group *group, const double point[3],
                       agent_memory *memories);

#endif
