/* What is compared in the stages of docs/mathematics/crowds.md. The surroundings hold the back
 * end's own passages, so each stage starts from what the back end gave the agent and its
 * neighbours. */
#include "validate/checks.h"

#include "backend/reference/crowd/contacts.h"
#include "backend/reference/crowd/make_way.h"
#include "backend/reference/crowd/orca.h"
#include "backend/reference/pedestrian/pedestrian.h"
#include "validate/evidence.h"

comparison compare_goal(situation *at, const void *context) {
    const evidence *seen = context;
    decision decided = traced_decision(seen->trace);
    comparison all = {.check = &seen->checks[CHECK_GOAL]};
    double speed = length(at->self.velocity) + length(decided.acceleration) * at->scene->dt;
    compare(&all, "wish", wish(at, &decided), vec_load(seen->passage->wish),
            fmax(speed, TINY_LENGTH));

    /* Whether a patrol has turned round is a matter for the behaviour's own check. */
    recall(at, seen->memories_after);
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

/* Moves a boundary to pass through `found`, and turns it to face the wish as far as its blur
 * allows. */
static half_space pinned_at(half_space bound, vec found, vec wish) {
    vec pull = subtract(wish, found);
    double angle = atan2(cross_2d(bound.m, pull), dot(bound.m, pull));
    angle = clamp(angle, -bound.m_blur, bound.m_blur);
    bound.m = add_times(times(cos(angle), bound.m), sin(angle), perpendicular(bound.m));
    bound.b = dot(found, bound.m);
    return bound;
}

/* Where boundaries cross at a fine angle, their rounding moves the best velocity a long way. So an
 * answer is also right if it is the best one of a program within rounding of the true one. In that
 * program the limits are eased by the least excess, and those within rounding of `found` pass
 * through it. False if `found` breaks a limit by more than rounding. */
static bool pin_program(const linear_program *exact, vec best, vec found, linear_program *pinned) {
    double easing = fmax(least_excess(exact), 0);
    double s = exact->max_speed;
    double slack = PARALLEL_SINE * s + blur_of_easing(exact, easing, best);
    pinned->wish = exact->wish;
    pinned->max_speed = fabs(length(found) - s) <= PARALLEL_SINE * s ? length(found) : s;
    pinned->wall_count = pinned->count = 0;
    for (uint32_t i = 0; i < exact->count; i++) {
        half_space bound = exact->limits[i];
        bound.b += i < exact->wall_count ? 0 : easing;
        double beyond = excess(&bound, found);
        if (!(beyond <= slack + bound.blur)) {
            return false;
        }
        add_limit(pinned,
                  beyond < -(slack + bound.blur) ? bound : pinned_at(bound, found, exact->wish));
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
    linear_program pinned;
    if (length(subtract(found, expected)) > allowed &&
        pin_program(&program, expected, found, &pinned)) {
        vec excused = choose_velocity(&pinned);
        all.on_boundary = length(subtract(found, excused)) <= allowed;
        expected = all.on_boundary ? excused : expected;
    }
    compare(&all, "velocity", expected, found, scale);
    return all;
}

/* ---- Pedestrians ----------------------------------------------------------------------------- */

comparison compare_gait(situation *at, const void *context) {
    const evidence *seen = context;
    const scene_pedestrian *model = &at->group->pedestrian;
    const double *memory = seen->memories_after[model->memory].value;
    comparison all = {.check = &seen->checks[CHECK_PEDESTRIAN]};
    gait expected = walk_among_others(at);
    compare(&all, "velocity", expected.velocity, vec_load(seen->passage->chosen),
            at->self.max_speed);
    compare_number(&all, "swerve", expected.swerve, memory[0], fmax(1, fabs(expected.swerve)));
    compare_number(&all, "usual density", expected.usual_density, memory[1],
                   fmax(0.1 * model->jam_density, expected.usual_density));
    return all;
}

/* ---- Contacts -------------------------------------------------------------------------------- */

comparison compare_urge(situation *at, const void *context) {
    const evidence *seen = context;
    comparison all = {.check = &seen->checks[CHECK_MAKE_WAY]};
    vec urge = find_urge(at);
    compare(&all, "urge", urge, vec_load(seen->passage->urge),
            with_grain(&all, fmax(length(urge), at->self.radius), at->calls.grain));
    return all;
}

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
    id_list sample = {step->ids, sizeof *step->ids, step->sample_count};
    for (uint32_t index = 0; index < state->count; index++) {
        const agent_state *agent = &state->agents[index];
        if (!step->around.scene->groups[agent->group].solid) {
            continue;
        }
        bool in_sample = id_list_find(sample, agent->id) != NOT_FOUND;
        all_seen = all_seen && in_sample;
        thinnest = fmin(thinnest, agent->radius);
        if (in_sample) {
            situation at;
            situate(&at, &step->around, state, index);
            double overlap = deepest_overlap(&at);
            deepest = overlap > worst ? agent->id : deepest;
            worst = fmax(worst, overlap);
        }
    }
    /* The worst pair may be outside the sample, which then only bounds the figure from below. */
    double expected = all_seen ? worst : fmax(worst, fmin(reported.present, 1));
    comparison all = {.check = check};
    double grain = grain_of(wrap_size(step->around.scene)) / (2 * thinnest);
    compare(&all, "overlap", vec_of(expected, 0, 0), vec_of(reported.present, 0, 0),
            with_grain(&all, 1, grain));
    record_comparison(&all, step->before.step, deepest);
}
