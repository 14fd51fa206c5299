/* What is compared in the stages of docs/crowd-mathematics.md. The surroundings hold the back end's
 * own passages, so each stage starts from what the back end gave the agent and its neighbours. */
#include "validate/checks.h"

#include "backend/reference/contacts.h"
#include "backend/reference/orca.h"
#include "validate/evidence.h"

comparison compare_goal(situation *at, const void *context) {
    const evidence *seen = context;
    decision decided = traced_decision(seen->trace);
    comparison all = {.check = &seen->checks[CHECK_GOAL]};
    double speed = length(at->self.velocity) + length(decided.acceleration) * at->scene->dt;
    compare(&all, "wish", wish(at, &decided), vec_load(seen->passage->wish),
            fmax(speed, TINY_LENGTH));

    /* Whether a patrol has turned round is a matter for the behaviour's own check. */
    for (uint32_t i = 0; i < at->everyone->memory_count; i++) {
        at->memories[i] = vec_load(seen->memories_after[i].value);
    }
    vec goal = vec_zero();
    bool has_goal = find_goal(at, decided.tier, &goal);
    compare_exactly(&all, "has a goal", has_goal, seen->passage->has_goal);
    compare(&all, "goal", goal, has_goal ? vec_load(seen->passage->goal) : goal,
            with_grain(&all, fmax(length(goal), TINY_LENGTH), at->calls.grain));
    return all;
}

/* ---- ORCA ------------------------------------------------------------------------------------ */

/* How far rounding may have moved the least excess: as far as any limit that decides it. */
static double blur_of_easing(const linear_program *program, double easing, vec best) {
    double blur = 0;
    for (uint32_t i = 0; easing > 0 && i < program->count; i++) {
        const half_space *bound = &program->limits[i];
        if (excess(bound, best) > (i < program->wall_count ? 0 : easing) - bound->blur) {
            blur = fmax(blur, bound->blur);
        }
    }
    return blur;
}

/* Where boundaries cross at a fine angle, their rounding moves the best velocity a long way. So an
 * answer is also right if it is the best one of a program within rounding of the true one. This
 * eases the limits by the least excess, and moves those within rounding of `found` to pass through
 * it. False if `found` breaks a limit by more than rounding. */
static bool pin_to_answer(linear_program *program, vec best, vec found) {
    double easing = fmax(least_excess(program), 0);
    double slack = PARALLEL_SINE * program->max_speed + blur_of_easing(program, easing, best);
    for (uint32_t i = 0; i < program->count; i++) {
        half_space *bound = &program->limits[i];
        bound->b += i < program->wall_count ? 0 : easing;
        double beyond = excess(bound, found);
        if (!(beyond <= slack + bound->blur)) {
            return false;
        }
        bound->b += beyond >= -(slack + bound->blur) ? beyond : 0;
    }
    if (fabs(length(found) - program->max_speed) <= PARALLEL_SINE * program->max_speed) {
        program->max_speed = length(found);
    }
    return true;
}

comparison compare_avoidance(situation *at, const void *context) {
    const evidence *seen = context;
    comparison all = {.check = &seen->checks[CHECK_ORCA]};
    linear_program program;
    pose_avoidance(at, &program);
    vec found = vec_load(seen->passage->chosen);
    vec expected = choose_velocity(&program);
    double scale = fmax(at->self.max_speed, length(program.wish));
    double allowed = all.check->tolerance * scale;
    if (length(subtract(found, expected)) > allowed && pin_to_answer(&program, expected, found)) {
        vec pinned = choose_velocity(&program);
        all.on_boundary = length(subtract(found, pinned)) <= allowed;
        expected = all.on_boundary ? pinned : expected;
    }
    compare(&all, "velocity", expected, found, scale);
    return all;
}

/* ---- Contacts -------------------------------------------------------------------------------- */

comparison compare_contacts(situation *at, const void *context) {
    const evidence *seen = context;
    comparison all = {.check = &seen->checks[CHECK_CONTACTS]};
    contact_outcome outcome = resolve_contacts(at);
    /* A passage does not say what velocity the move left, so that comes from the reference. */
    vec velocity =
        outcome.held ? outcome.velocity : move_at(at, vec_load(seen->passage->chosen)).velocity;
    double dt = at->scene->dt;
    compare(&all, "velocity", velocity, seen->after.velocity,
            with_grain(&all, at->self.max_speed, outcome.blur / dt));
    compare_position(&all, at, outcome.displacement, seen->after.position, at->self.max_speed * dt);
    uint32_t memory = at->group->settled_memory;
    if (memory != NO_MEMORY) {
        compare_exactly(&all, "settled", outcome.settled, seen->memories_after[memory].value[0]);
    }
    return all;
}

/* ---- Worst overlap --------------------------------------------------------------------------- */

void check_overlap(const observed_step *step, const population *state, overlap_record reported,
                   throng_check *check) {
    double worst = reported.earlier;
    double thinnest = INFINITY;
    uint32_t deepest = 0;
    bool all_seen = true;
    for (uint32_t id = 0, sampled = 0; id < state->count; id++) {
        bool in_sample = sampled < step->sample_count && step->ids[sampled] == id;
        sampled += in_sample;
        if (!step->around.scene->groups[state->agents[id].group].solid) {
            continue;
        }
        all_seen = all_seen && in_sample;
        thinnest = fmin(thinnest, state->agents[id].radius);
        if (in_sample) {
            situation at;
            situate(&at, &step->around, state, id);
            double overlap = deepest_overlap(&at);
            deepest = overlap > worst ? id : deepest;
            worst = fmax(worst, overlap);
        }
    }
    /* The worst pair may be outside the sample, which then only bounds the figure from below. */
    double expected = all_seen ? worst : fmax(worst, fmin(reported.present, 1));
    comparison all = {.check = check};
    double grain = grain_of(widest_wrap(step->around.scene)) / (2 * thinnest);
    compare(&all, "overlap", vec_of(expected, 0, 0), vec_of(reported.present, 0, 0),
            with_grain(&all, 1, grain));
    record_comparison(&all, step->before.step, deepest);
}
