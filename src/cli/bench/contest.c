#include "cli/bench/contest.h"

#include "cli/calls.h"
#include "cli/interrupt.h"
#include "cli/progress.h"
#include "support/clock.h"
#include "support/order.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum {
    ENOUGH_SLICES = 20,
    LONGEST_SLICE = 5,
    PROFILED_STEPS = 5
};

/* Threads spin for a while after their work, OpenMP's for milliseconds, and would take the cores
 * from the next contestant. A pause is longer than a tick, at which other threads' time is counted.
 */
static void wait_for_idle_cores(void) {
    static const struct timespec pause = {.tv_nsec = 10000000};
    for (int attempt = 0; attempt < 30; attempt++) {
        clock_t before = clock();
        nanosleep(&pause, NULL);
        if (clock() - before < CLOCKS_PER_SEC / 1000) {
            return;
        }
    }
}

static exit_status time_slice(contestant *entry, size_t slice, uint32_t steps) {
    double seconds = 0;
    wait_for_idle_cores();
    if (entry->flock) {
        double began = clock_seconds();
        baseline_step(entry->flock, steps);
        seconds = clock_seconds() - began;
    } else {
        REQUIRE(timed_steps(entry->world, steps, &seconds));
    }
    entry->slice_ms[slice] = 1000 * seconds / steps;
    entry->total_seconds += seconds;
    return interrupt_status();
}

static double quantile(const double *sorted, size_t count, double fraction) {
    double place = fraction * (double)(count - 1);
    double below = sorted[(size_t)floor(place)];
    double above = sorted[(size_t)ceil(place)];
    return below + (place - floor(place)) * (above - below);
}

static step_times times_of(contestant *entry, size_t slices, uint32_t steps) {
    qsort(entry->slice_ms, slices, sizeof(double), compare_doubles);
    return (step_times){
        .median = quantile(entry->slice_ms, slices, 0.5),
        .lower_quartile = quantile(entry->slice_ms, slices, 0.25),
        .upper_quartile = quantile(entry->slice_ms, slices, 0.75),
        .mean = 1000 * entry->total_seconds / steps,
    };
}

/* The contestants take turns, so that whatever else slows the machine slows them alike. */
static exit_status time_in_turns(contest *match) {
    uint32_t slice_steps =
        (uint32_t)fmax(1, fmin(LONGEST_SLICE, match->steps / (double)ENOUGH_SLICES));
    uint32_t slices = (match->steps + slice_steps - 1) / slice_steps;
    for (size_t i = 0; i < match->count; i++) {
        match->contestants[i].slice_ms = allocate(slices, sizeof(double));
    }
    progress bar = progress_begin(match->steps);
    for (uint32_t slice = 0, done = 0; slice < slices; slice++) {
        uint32_t steps = slice + 1 < slices ? slice_steps : match->steps - done;
        for (size_t i = 0; i < match->count; i++) {
            REQUIRE(time_slice(&match->contestants[i], slice, steps));
        }
        done += steps;
        progress_update(&bar, done);
    }
    for (size_t i = 0; i < match->count; i++) {
        match->contestants[i].times = times_of(&match->contestants[i], slices, match->steps);
    }
    return STATUS_OK;
}

static exit_status profile_stages(contestant *entry, uint32_t steps) {
    throng_profile *mean = &entry->profile;
    for (uint32_t step = 0; step < steps; step++) {
        throng_profile profile = THRONG_INIT(throng_profile);
        throng_error error;
        if (throng_world_profile_step(entry->world, &profile, &error) != THRONG_OK) {
            return report_error(&error);
        }
        mean->stage_count = profile.stage_count;
        for (size_t i = 0; i < profile.stage_count; i++) {
            mean->stages[i] = profile.stages[i];
            mean->seconds[i] += profile.seconds[i] / steps;
        }
    }
    return interrupt_status();
}

exit_status contest_run(contest *match) {
    contestant *first_world = match->contestants + (contest_baseline(match) ? 1 : 0);
    contestant *end = match->contestants + match->count;
    REQUIRE(time_in_turns(match));
    uint32_t profiled = match->steps < PROFILED_STEPS ? match->steps : PROFILED_STEPS;
    for (contestant *entry = first_world; entry < end; entry++) {
        REQUIRE(mean_neighbours(entry->world, entry->range, &entry->last_neighbours));
        REQUIRE(profile_stages(entry, profiled));
    }
    return STATUS_OK;
}

const contestant *contest_baseline(const contest *match) {
    return match->contestants[0].flock ? &match->contestants[0] : NULL;
}

number_text contestant_label(const contestant *entry) {
    number_text label;
    const throng_device_info *device = &entry->device;
    if (device->backend == THRONG_BACKEND_OPENCL) {
        (void)snprintf(label.text, sizeof label.text, "opencl %" PRIu32 " (on a %s)",
                       entry->device_index, device->is_gpu ? "GPU" : "CPU");
    } else if (entry->variant) {
        (void)snprintf(label.text, sizeof label.text, "cpu %.27s", entry->variant);
    } else {
        (void)snprintf(label.text, sizeof label.text, "%s",
                       entry->flock ? "baseline (" BASELINE_SCENE ")"
                                    : throng_backend_name(device->backend));
    }
    return label;
}

double agent_steps_per_second(const contestant *entry) {
    return entry->agents * 1000.0 / entry->times.median;
}

void contest_destroy(contest *match) {
    free(match->head_start.bytes);
    for (size_t i = 0; i < match->count; i++) {
        baseline_destroy(match->contestants[i].flock);
        throng_world_destroy(match->contestants[i].world);
        free(match->contestants[i].slice_ms);
    }
}
