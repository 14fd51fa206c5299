#include "cli/run/results.h"

#include "cli/calls.h"

#include <math.h>
#include <stdlib.h>

/* ---- Gathering ------------------------------------------------------------------------------- */

static exit_status gather_tallies(crowd_results *results, throng_world *world,
                                  throng_place_kind kind) {
    uint32_t count = 0;
    while (throng_scene_place_name(results->scene, kind, count)) {
        count++;
    }
    results->place_counts[kind] = count;
    results->tallies[kind] = allocate(count, sizeof(throng_tally));
    for (uint32_t i = 0; i < count; i++) {
        throng_tally *tally = &results->tallies[kind][i];
        tally->size = sizeof *tally;
        throng_error error;
        if (throng_world_get_tally(world, kind, i, tally, &error) != THRONG_OK) {
            return report_error(&error);
        }
    }
    return STATUS_OK;
}

exit_status results_gather(crowd_results *results, const throng_scene *scene, throng_world *world) {
    *results = (crowd_results){.scene = scene};
    REQUIRE(world_outcome(world, &results->outcome));
    for (int kind = 0; kind < PLACE_KINDS; kind++) {
        REQUIRE(gather_tallies(results, world, (throng_place_kind)kind));
    }
    size_t count = results->outcome.stalled;
    results->stalled = allocate(count, sizeof *results->stalled);
    throng_error error;
    if (count > 0 &&
        (throng_world_read_stalled(world, results->stalled, count, &error) != THRONG_OK ||
         frame_capture(&results->last, scene, world, &error) != THRONG_OK)) {
        return report_error(&error);
    }
    return STATUS_OK;
}

void results_destroy(crowd_results *results) {
    for (int kind = 0; kind < PLACE_KINDS; kind++) {
        free(results->tallies[kind]);
    }
    free(results->stalled);
    frame_destroy(&results->last);
}

number_text who_is_stuck(const throng_outcome *outcome) {
    number_text result = {"a source blocked"};
    if (outcome->stalled > 0) {
        (void)snprintf(result.text, sizeof result.text, "%.13s agent%s on the way",
                       grouped(outcome->stalled).text, plural(outcome->stalled));
    }
    return result;
}

exit_status results_status(const crowd_results *results) {
    const throng_outcome *outcome = &results->outcome;
    if (outcome->state != THRONG_RUN_STALLED) {
        return STATUS_OK;
    }
    return FAIL_WITH(STATUS_STALLED, "the crowd stalled at %.2f s, with %s", outcome->end_time,
                     who_is_stuck(outcome).text);
}

/* ---- The figures of a place ------------------------------------------------------------------ */

static figures area_figures(const throng_tally *tally) {
    bool measured = tally->measured_time > 0;
    return (figures){{
        {"agents", "Inside", NULL, (double)tally->agents},
        {"measured_time", "Measured", " s", tally->measured_time},
        {"mean_density", "Mean density", "", measured ? tally->mean_density : NAN},
        {"peak_density", "Peak density", "", measured ? tally->peak_density : NAN},
        {"mean_speed", "Mean speed", "", tally->peak_density > 0 ? tally->mean_speed : NAN},
    }};
}

/* The flow is one over the mean headway: n agents pass with n - 1 gaps between them. */
figures figures_of(throng_place_kind kind, const throng_tally *tally) {
    if (kind == THRONG_PLACE_AREA) {
        return area_figures(tally);
    }
    double agents = (double)tally->agents;
    double span = tally->last_time - tally->first_time;
    figures list = {{
        {"agents", "Agents", NULL, agents},
        {"first_time", "First", " s", agents > 0 ? tally->first_time : NAN},
        {"last_time", "Last", " s", agents > 0 ? tally->last_time : NAN},
        {"flow", "Flow", "/s", agents > 1 && span > 0 ? (agents - 1) / span : NAN},
    }};
    if (kind == THRONG_PLACE_SOURCE) {
        list.at[4] = (figure){"waiting", "Waiting", NULL, (double)tally->waiting};
    } else if (kind == THRONG_PLACE_LINE) {
        list.at[4] = (figure){"forward", "Forward", NULL, (double)tally->forward};
        list.at[5] = (figure){"backward", "Backward", NULL, (double)tally->backward};
    }
    return list;
}

size_t row_of_stalled(const crowd_results *results, size_t index) {
    size_t row = 0;
    return frame_find(&results->last, results->stalled[index], &row) ? row : 0;
}
