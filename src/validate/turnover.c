/* The checks of progress and of how the run stands, and the order of all those of turnover. */
#include "validate/turnover.h"

#include "backend/reference/turnover/progress.h"
#include "support/error.h"
#include "support/memory.h"
#include "validate/evidence.h"

static comparison compare_progress(situation *at, const void *context) {
    const audit *review = context;
    const scene_journey *journey = &at->group->journey;
    const agent_memory *found = memories_at(&review->step->moved, at->index);
    comparison all = {.check = &review->checks[CHECK_PROGRESS]};
    if (journey->delay_memory != NO_MEMORY) {
        double delay = memories_at(at->everyone, at->index)[journey->delay_memory].value[0];
        compare_exactly(&all, "steps to wait", delay - is_waiting(at),
                        found[journey->delay_memory].value[0]);
    }
    if (is_traveller(at->group)) {
        progress made = review_progress(at, &review->moves[at->index], found);
        const double *kept = found[journey->progress_memory].value;
        compare_exactly(&all, "has arrived", made.best < 0, kept[0] < 0);
        compare_number(&all, "best distance", made.best, kept[0],
                       with_grain(&all, fabs(made.best) + TINY_LENGTH, at->calls.grain));
        compare_number(&all, "last distance", made.last, kept[1],
                       with_grain(&all, fabs(made.last) + TINY_LENGTH, at->calls.grain));
        compare_exactly(&all, "fresh starts", made.fresh_starts, kept[2]);
    }
    return all;
}

/* Gives how many travellers made progress, arrived or waited. */
static span check_progress(const audit *review) {
    const observed_step *step = review->step;
    span lively = {0};
    for (uint32_t index = 0; index < step->before.count; index++) {
        const scene_group *group = &review->scene->groups[step->before.agents[index].group];
        if (step->has_left[index] ||
            (!is_traveller(group) && group->journey.delay_memory == NO_MEMORY)) {
            continue;
        }
        situation at;
        situate_alone(&at, &step->around, &step->before, index);
        run_trial(&at, compare_progress, review);
        if (is_traveller(group)) {
            progress made =
                review_progress(&at, &review->moves[index], memories_at(&step->moved, index));
            add_span(&lively, span_of((finding){made.is_lively, at.calls.count > 0}));
        }
    }
    return lively;
}

static void check_gatherings(const audit *review) {
    const population *after = &review->step->after;
    for (uint32_t k = 0; k < review->scene->gathering_count; k++) {
        comparison all = {.check = &review->checks[CHECK_OUTCOME]};
        compare_count(&all, "agents gathered", k, count_gathered(review->scene, after, k),
                      after->ledger[review->scene->gatherings[k].account]);
        record_comparison(&all, review->step->before.step, 0);
    }
}

static void check_outcome(const audit *review, span lively) {
    const observed_step *step = review->step;
    const run_account *before = account_in(&step->before, review->scene->run_account);
    const run_account *found = account_in(&step->after, review->scene->run_account);
    comparison all = {.check = &review->checks[CHECK_OUTCOME]};
    span stirred = {lively.least > 0, lively.most > 0};
    bool was_lively = wide_value(found->last_lively) == review->steps;
    bool is_stirred = settle(&all, stirred, was_lively) > 0;
    happenings happened = {
        .left = review->first_entrant < step->before.count,
        .entered = review->first_entrant < step->after.count,
        .stirred = is_stirred,
    };
    run_account expected = judge_run(review->scene, *before, &step->after, happened);
    compare_exactly(&all, "under way", expected.under_way, found->under_way);
    compare_wide(&all, "last lively step", 0, expected.last_lively, found->last_lively);
    compare_wide(&all, "last departure", 0, expected.last_departure, found->last_departure);
    compare_exactly(&all, "state", expected.state, found->state);
    compare_wide(&all, "step of the last change", 0, expected.changed, found->changed);
    if (found->state == RUN_EMPTIED && before->state != RUN_EMPTIED) {
        compare_exactly(&all, "fewest steps to empty", fmin(before->horizon, 1), before->horizon);
    }
    record_comparison(&all, step->before.step, 0);
}

static throng_status run_audit(const audit *review, throng_error *error) {
    const observed_step *step = review->step;
    for (uint32_t index = 0; index < step->before.count; index++) {
        situation at;
        situate_alone(&at, &step->around, &step->before, index);
        review->moves[index] = move_to(&at, vec_load(step->moved.agents[index].position));
    }
    if (review->scene->has_accounts) {
        TRY(check_exits(review, error));
        check_lines(review);
        check_areas(review);
        TRY(check_sources(review, error));
        check_gatherings(review);
        check_outcome(review, check_progress(review));
    }
    if (step->events) {
        check_events(review);
    }
    return THRONG_OK;
}

throng_status check_turnover(const observed_step *step, throng_check checks[CHECK_COUNT],
                             throng_error *error) {
    if (!step->around.scene->has_accounts && !step->events) {
        return THRONG_OK;
    }
    audit review = {
        .step = step,
        .scene = step->around.scene,
        .checks = checks,
        .steps = step->before.step + 1,
        .moves = memory_zeroed((size_t)step->before.count + 1, sizeof *review.moves),
        .origins = memory_zeroed((size_t)step->after.count + 1, sizeof *review.origins),
    };
    for (uint32_t index = 0; index < step->before.count; index++) {
        review.first_entrant += !step->has_left[index];
    }
    throng_status status =
        review.moves && review.origins ? run_audit(&review, error) : fail_memory(error);
    memory_release(review.moves);
    memory_release(review.origins);
    return status;
}
