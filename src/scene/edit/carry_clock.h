/* What a change of dt means for all that is kept in steps. */
#ifndef THRONG_SCENE_CARRY_CLOCK_H
#define THRONG_SCENE_CARRY_CLOCK_H

#include "scene/places.h"
#include "scene/population.h"
#include "shared/ledger.h"

/* The clock for a scene that follows `old` after that many steps. */
scene_clock clock_after(const throng_scene *old, double dt, uint64_t steps);

/* Whether agents may be counting down steps of another length. */
bool changes_delays(const throng_scene *old, const throng_scene *fresh);
void carry_delay_over(const throng_scene *old, const throng_scene *fresh, uint32_t group,
                      agent_memory *memories);

/* Turns what a ledger holds in steps of the old length into seconds, or into steps of the new. It
 * is laid out for `fresh`. */
void carry_times_over(const throng_scene *old, const throng_scene *fresh, uint64_t steps,
                      uint32_t *ledger);

/* The time of a first or last passage. */
double time_of_passage(const throng_scene *scene, wide moment);

/* All that an area has measured, whatever the steps' lengths. */
typedef struct area_totals {
    double seconds;
    double agent_seconds;
    double distance;
} area_totals;

area_totals totals_of_area(const scene_area *area, const uint32_t *ledger, double dt);

#endif
