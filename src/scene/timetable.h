/* When a source's agents fall due, in the whole numbers that the kernels use too. */
#ifndef THRONG_SCENE_TIMETABLE_H
#define THRONG_SCENE_TIMETABLE_H

#include "scene/places.h"
#include "shared/ledger.h"

static inline timetable timetable_of(const throng_scene *scene, const scene_source *from) {
    double each_step = JUST_UNDER * from->rate * scene->dt;
    int shift = (int)lesser(30 - ilogb(each_step), 62);
    return (timetable){.start = scene_steps_in(scene, from->start),
                       .pace = (uint)greater(ldexp(each_step, shift), 1),
                       .shift = (uint)shift,
                       .total = from->total};
}

/* No more than the steps taken when the last agent falls due. */
static inline uint64_t last_due_step(timetable when) {
    if (when.total == 0) {
        return 0;
    }
    double active = ldexp(when.total - 1, (int)when.shift) / when.pace;
    return when.start + (uint64_t)lesser(active, 0x1p62);
}

#endif
