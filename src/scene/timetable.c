#include "scene/timetable.h"

#include <string.h>

/* Takes a rate just under its value, so that rounding never brings an agent too many. */
#define JUST_UNDER (1 - 0x1p-40)

timetable timetable_of(const throng_scene *scene, const scene_source *source) {
    double rate = JUST_UNDER * source->rate;
    int shift = (int)lesser(30 - ilogb(rate * scene->dt), 62);
    return (timetable){
        .start = (ulong)scene_step_at(scene, source->start),
        .in_window = (ulong)lesser(ceil(rate * (source->end - source->start)), 0x1p61),
        .pace = (uint)greater(ldexp(rate * scene->dt, shift), 1),
        .shift = (uint)shift,
        .total = source->total,
    };
}

uint64_t last_due_step(timetable when, wide forgiven) {
    uint32_t in_all = agents_due(when, forgiven, FOR_EVER);
    if (in_all == 0) {
        return 0;
    }
    double before_last = (double)(int64_t)wide_value(forgiven) + (in_all - 1);
    double active = clamped(ldexp(before_last, (int)when.shift) / when.pace, 0, 0x1p61);
    int64_t last = (int64_t)when.start + (int64_t)active;
    return last > 0 ? (uint64_t)last : 0;
}

static const scene_source *namesake_in(const throng_scene *scene, const scene_source *source,
                                       uint32_t guess) {
    for (uint32_t tried = 0; tried < scene->source_count; tried++) {
        const scene_source *other = &scene->sources[(guess + tried) % scene->source_count];
        if (strcmp(other->name, source->name) == 0) {
            return other;
        }
    }
    return NULL;
}

/* In seconds, so that a change of dt alone forgives nothing. */
static bool same_timing(const scene_source *a, const scene_source *b) {
    return a->rate == b->rate && a->start == b->start && a->end == b->end && a->total == b->total;
}

void carry_timetables_over(const throng_scene *old, const throng_scene *fresh, uint64_t steps,
                           uint32_t *ledger) {
    for (uint32_t k = 0; k < fresh->source_count; k++) {
        const scene_source *source = &fresh->sources[k];
        const scene_source *before = namesake_in(old, source, k);
        source_account *account = (source_account *)(ledger + source->account);
        timetable when = timetable_of(fresh, source);
        if (!before || !same_timing(before, source)) {
            uint due = before ? agents_due(timetable_of(old, before), account->forgiven, steps) : 0;
            account->forgiven = wide_from(agents_scheduled(when, steps) - due);
        }
    }
}
