/* When a source's agents fall due, in the whole numbers that the kernels use too. */
#ifndef THRONG_SCENE_TIMETABLE_H
#define THRONG_SCENE_TIMETABLE_H

#include "scene/places.h"
#include "shared/ledger.h"

timetable timetable_of(const throng_scene *scene, const scene_source *source);

/* No more than the steps taken when the last agent falls due. */
uint64_t last_due_step(timetable when, wide forgiven);

/* Makes a new or edited timetable count only from now, after `steps` steps: as many agents are due
 * as were before. `ledger` is laid out for `fresh`, and holds the accounts carried over from `old`.
 */
void carry_timetables_over(const throng_scene *old, const throng_scene *fresh, uint64_t steps,
                           uint32_t *ledger);

#endif
