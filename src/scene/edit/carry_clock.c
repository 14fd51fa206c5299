#include "scene/edit/carry_clock.h"

#include "scene/scene_limits.h"

#include <string.h>

scene_clock clock_after(const throng_scene *old, double dt, uint64_t steps) {
    return dt == old->dt ? old->clock : (scene_clock){steps, scene_time_at(old, steps)};
}

static double in_new_steps(const throng_scene *old, const throng_scene *fresh, double steps) {
    return (double)scene_steps_in(fresh, steps * old->dt);
}

/* ---- Start delays ---------------------------------------------------------------------------- */

static bool keeps_delay(const throng_scene *old, const throng_scene *fresh, uint32_t group) {
    return old->groups[group].journey.delay_memory != NO_MEMORY &&
           fresh->groups[group].journey.delay_memory != NO_MEMORY;
}

bool changes_delays(const throng_scene *old, const throng_scene *fresh) {
    for (uint32_t group = 0; old->dt != fresh->dt && group < old->group_count; group++) {
        if (keeps_delay(old, fresh, group)) {
            return true;
        }
    }
    return false;
}

void carry_delay_over(const throng_scene *old, const throng_scene *fresh, uint32_t group,
                      agent_memory *memories) {
    if (old->dt != fresh->dt && keeps_delay(old, fresh, group)) {
        double *steps = &memories[fresh->groups[group].journey.delay_memory].value[0];
        *steps = lesser(in_new_steps(old, fresh, greater(*steps, 0)), MAX_DELAY_STEPS);
    }
}

/* ---- The ledger ------------------------------------------------------------------------------ */

static wide words_of(double number) {
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return wide_from(bits);
}

static double number_in(wide words) {
    uint64_t bits = wide_value(words);
    double number = 0;
    memcpy(&number, &bits, sizeof number);
    return number;
}

double time_of_passage(const throng_scene *scene, wide moment) {
    return signbit(number_in(moment)) ? -number_in(moment)
                                      : scene_time_at(scene, wide_value(moment));
}

static void pin_passages(const throng_scene *old, uint32_t *words) {
    passage_account *account = (passage_account *)words;
    if (account->agents > 0) {
        account->first = words_of(-time_of_passage(old, account->first));
        account->last = words_of(-time_of_passage(old, account->last));
    }
}

area_totals totals_of_area(const scene_area *area, const uint32_t *ledger, double dt) {
    const area_account *account = (const area_account *)(ledger + area->zone.account);
    const area_archive *archive = (const area_archive *)(ledger + area->archive);
    double speeds = archive->laps * (double)SPEEDS_IN_A_LAP + (double)wide_value(account->speeds);
    return (area_totals){
        .seconds = number_in(archive->seconds) + (double)wide_value(account->steps) * dt,
        .agent_seconds =
            number_in(archive->agent_seconds) + (double)wide_value(account->presence) * dt,
        .distance = number_in(archive->distance) + speeds / (double)SPEED_SCALE * dt,
    };
}

static void archive_area(const scene_area *area, uint32_t *ledger, double dt) {
    area_totals so_far = totals_of_area(area, ledger, dt);
    *(area_archive *)(ledger + area->archive) =
        (area_archive){.seconds = words_of(so_far.seconds),
                       .agent_seconds = words_of(so_far.agent_seconds),
                       .distance = words_of(so_far.distance)};
    area_account *account = (area_account *)(ledger + area->zone.account);
    account->steps = account->presence = account->speeds = wide_from(0);
}

/* The run has been quiet for as many seconds as before. */
static void carry_quiet_over(const throng_scene *old, const throng_scene *fresh, uint64_t steps,
                             run_account *run) {
    double quiet = greater((double)steps - (double)wide_value(run->last_lively), 0);
    double lively = greater((double)steps - in_new_steps(old, fresh, quiet), 0);
    run->last_lively = wide_from((uint64_t)lively);
}

void carry_times_over(const throng_scene *old, const throng_scene *fresh, uint64_t steps,
                      uint32_t *ledger) {
    if (old->dt == fresh->dt) {
        return;
    }
    for (uint32_t k = 0; k < fresh->exit_count; k++) {
        pin_passages(old, ledger + fresh->exits[k].account);
    }
    for (uint32_t k = 0; k < fresh->source_count; k++) {
        pin_passages(old, ledger + fresh->sources[k].account);
    }
    for (uint32_t k = 0; k < fresh->line_count; k++) {
        pin_passages(old, ledger + fresh->lines[k].account);
    }
    for (uint32_t k = 0; k < fresh->area_count; k++) {
        archive_area(&fresh->areas[k], ledger, old->dt);
    }
    carry_quiet_over(old, fresh, steps, (run_account *)(ledger + fresh->run_account));
}
