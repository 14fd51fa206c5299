#include "backend/reference/turnover/progress.h"

#include "backend/reference/space.h"
#include "backend/reference/turnover/accounts.h"
#include "scene/doors.h"

#define MOST_FRESH_STARTS 16

static bool navigates(const situation *at) {
    return at->group->journey.route_memory != NO_MEMORY;
}

/* A */
static double reach_of_goal(const situation *at) {
    return fmax(2 * at->self.radius, at->group->journey.reach);
}

static double distance_to_box(const throng_scene *scene, const double corners[2][3], vec point) {
    vec widths = wrap_widths(scene);
    vec outside;
    for (int axis = 0; axis < 3; axis++) {
        double half = (corners[1][axis] - corners[0][axis]) / 2;
        double from_middle = gap_round(widths.at[axis], point.at[axis], corners[0][axis] + half);
        outside.at[axis] = fmax(from_middle - half, 0);
    }
    return length(outside);
}

/* L */
static double distance_to_go(situation *at, const agent_move *move, const agent_memory *moved) {
    const scene_journey *journey = &at->group->journey;
    if (navigates(at)) {
        const double *route = moved[journey->route_memory].value;
        return route[0] == 0 && route[1] == 0 ? -1 : route[0];
    }
    double least = INFINITY;
    note_size(&at->calls, size_from_origin(at->scene, move->end) + wrap_size(at->scene));
    for (uint32_t k = 0; k < journey->exit_count; k++) {
        const scene_zone *exit = &at->scene->exits[journey->exits[k]];
        least = fmin(least, distance_to_box(at->scene, exit->corners, move->end));
        note_size(&at->calls,
                  length(subtract(vec_load(exit->corners[1]), vec_load(exit->corners[0]))));
    }
    return least;
}

/* H */
static uint64_t steps_between_reviews(const situation *at) {
    double stall_steps = (double)scene_steps_in(at->scene, at->scene->stall_time);
    return navigates(at) ? 1 : power_of_two_from(fmin(stall_steps / 16, 64));
}

static bool forgives_fresh_starts(const situation *at) {
    uint64_t step = at->everyone->step;
    const run_account *run = account_in(at->everyone, at->scene->run_account);
    return wide_value(run->last_departure) == step || step <= scene_last_door_step(at->scene) + 1;
}

static bool has_route_changed(situation *at, const progress *record, double to_go) {
    double walked = (double)steps_between_reviews(at) * at->self.max_speed * at->scene->dt;
    return record->last < 0 || (record->best == 0 && record->last == 0) ||
           is_shorter(&at->calls, 2 * (walked + at->self.radius), fabs(to_go - record->last));
}

static bool joins_gathering(situation *at, const agent_move *move, double to_go, double last) {
    uint32_t gathering = at->group->journey.gathering;
    if (gathering == NO_GATHERING) {
        return false;
    }
    close_calls *calls = &at->calls;
    double dt = at->scene->dt;
    double gathered = at->everyone->ledger[at->scene->gatherings[gathering].account];
    return gathered > 0 && last > 0 &&
           is_shorter(calls, to_go, reach_of_goal(at) + 3 * at->self.radius * sqrt(gathered)) &&
           is_shorter(calls, last, to_go + at->self.max_speed * dt / 10) &&
           !is_below(calls, length(at->self.velocity) * dt, length(move->delta), move->grain);
}

static bool arrives(situation *at, const agent_move *move, const agent_memory *moved, double to_go,
                    double last) {
    uint32_t settled = at->group->settled_memory;
    return at->group->journey.exit_count == 0 &&
           ((settled != NO_MEMORY && moved[settled].value[0] > 0.5) ||
            is_shorter(&at->calls, to_go, reach_of_goal(at)) ||
            joins_gathering(at, move, to_go, last));
}

progress review_progress(situation *at, const agent_move *move, const agent_memory *moved) {
    const double *kept =
        memories_at(at->everyone, at->index)[at->group->journey.progress_memory].value;
    progress record = {kept[0], kept[1], kept[2], .is_lively = is_waiting(at)};
    if (is_waiting(at) || (at->id + at->everyone->step + 1) % steps_between_reviews(at) != 0) {
        return record;
    }
    if (forgives_fresh_starts(at)) {
        record.fresh_starts = 0;
    }
    double to_go = distance_to_go(at, move, moved);
    if (to_go < 0) {
        return (progress){.last = to_go, .fresh_starts = record.fresh_starts};
    }
    note_size(&at->calls, to_go);
    if (record.fresh_starts < MOST_FRESH_STARTS && has_route_changed(at, &record, to_go)) {
        record.best = to_go;
        record.fresh_starts++;
        record.is_lively = record.last <= 0;
    }
    double gain = fmin(at->self.radius / 2, at->self.max_speed * at->scene->stall_time / 10);
    if (record.best >= 0 && is_shorter(&at->calls, to_go, record.best - gain)) {
        record.best = to_go;
        record.is_lively = true;
    }
    if (record.best >= 0 && arrives(at, move, moved, to_go, record.last)) {
        record.best = -1;
        record.is_lively = record.arrives = true;
    }
    record.last = to_go;
    return record;
}

bool comes_within_reach(situation *at, const agent_move *move, vec goal) {
    double nearest = distance_to_segment(goal, vec_zero(), move->delta);
    double blur = fmax(at->calls.grain, move->grain);
    return is_below(&at->calls, nearest, reach_of_goal(at), blur) &&
           !is_below(&at->calls, length(goal), reach_of_goal(at), blur);
}
