/* What is compared in docs/mathematics/routes.md, beyond what every behaviour gives. */
#include "validate/checks.h"

#include "backend/reference/routes/jams.h"
#include "validate/evidence.h"
#include "validate/tallies.h"

/* Progress is judged by the length left, which is therefore held to a finer tolerance. */
#define LENGTH_SHARE 0.01

void compare_route_memories(comparison *all, const situation *at, const agent_memory *found,
                            uint32_t first) {
    vec route = at->memories[first];
    vec bend = at->memories[first + 1];
    vec found_route = vec_load(found[first].value);
    vec found_bend = vec_load(found[first + 1].value);
    compare_number(all, "length left", route.x, found_route.x,
                   with_grain(all, LENGTH_SHARE * fmax(1, fabs(route.x)), at->calls.grain));
    compare_exactly(all, "destination", route.y, found_route.y);
    compare_number(all, "held up", route.z, found_route.z,
                   clamp(at->scene->dt, 1e-3, 1) * fmax(1, fabs(route.z)));
    compare(all, "bend", bend, found_bend, fmax(1, fabs(bend.z)));
}

/* A delay rises with what is lost, and falls with what is moving. */
static span delay_span(uint32_t number, const jam_bin *bin) {
    jam_load found = bin->found;
    jam_load light = {found.lost - bin->may_lose.lost, found.moving + bin->may_gain.moving};
    jam_load heavy = {found.lost + bin->may_gain.lost, found.moving - bin->may_lose.moving};
    double least = delay_in_bin(number, light);
    double most = delay_in_bin(number, heavy);
    return (span){floor(least - rounding_of(least)), floor(most + rounding_of(most))};
}

static void check_jams_of(const observed_step *step, uint32_t exit, throng_check *check) {
    const throng_scene *scene = step->around.scene;
    const uint32_t *before = step->before.ledger + jam_account(scene, exit);
    const uint32_t *found = step->after.ledger + jam_account(scene, exit);
    bool is_fresh = measures_jams(scene, step->before.step);
    jam_bin bins[JAM_BINS];
    if (is_fresh) {
        fill_jam_bins(scene, &step->moved, exit, bins);
    }
    comparison all = {.check = check};
    for (uint32_t bin = 0; bin < JAM_BINS; bin++) {
        double expected = is_fresh ? 0 : before[bin];
        if (is_fresh && bin > 0) {
            double below = found[bin - 1];
            expected =
                below + settle(&all, delay_span(bin - 1, &bins[bin - 1]), found[bin] - below);
        }
        if (expected != found[bin] || bin == JAM_BINS - 1) {
            compare(&all, "delay", vec_of(expected, exit, bin), vec_of(found[bin], exit, bin), 1);
            break;
        }
    }
    record_comparison(&all, step->before.step, 0);
}

void check_jams(const observed_step *step, throng_check *check) {
    const throng_scene *scene = step->around.scene;
    for (uint32_t exit = 0; scene->jam_radius > 0 && exit < scene->exit_count; exit++) {
        check_jams_of(step, exit, check);
    }
}
