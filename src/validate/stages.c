/* What is compared in each stage of a step. Each stage starts from the back end's own results of
 * the one before, so that a fault shows where it begins and nowhere else. */
#include "validate/checks.h"

#include "backend/reference/walls.h"
#include "validate/evidence.h"

#include <float.h>

#define BEHAVIOUR_TOLERANCE 1e-3
#define COMBINATION_TOLERANCE 1e-5
#define VEHICLE_TOLERANCE 1e-5
#define WALL_TOLERANCE 1e-4
#define GOAL_TOLERANCE 1e-5
#define CROWD_TOLERANCE 1e-4
#define PEDESTRIAN_TOLERANCE 1e-3
#define OVERLAP_TOLERANCE 1e-5
#define TURNOVER_TOLERANCE 1e-5

static throng_check new_check(const char *name, double tolerance) {
    return (throng_check){.size = sizeof(throng_check), .name = name, .tolerance = tolerance};
}

void name_checks(throng_check checks[CHECK_COUNT]) {
    for (int kind = 0; kind < BEHAVIOUR_KIND_COUNT; kind++) {
        checks[kind] = new_check(behaviour_name((behaviour_kind)kind), BEHAVIOUR_TOLERANCE);
    }
    checks[BEHAVIOUR_KERNEL] = new_check("kernel_all_pairs", 0);
    checks[CHECK_KERNEL_FINITE] = new_check("kernel_finite", 0);
    checks[CHECK_KERNEL_REFERENCE] = new_check("kernel_reference", BEHAVIOUR_TOLERANCE);
    checks[CHECK_COMBINATION] = new_check("combination", COMBINATION_TOLERANCE);
    checks[CHECK_GOAL] = new_check("goal", GOAL_TOLERANCE);
    checks[CHECK_ORCA] = new_check("orca", CROWD_TOLERANCE);
    checks[CHECK_VEHICLE] = new_check("vehicle", VEHICLE_TOLERANCE);
    checks[CHECK_WALLS] = new_check("walls", WALL_TOLERANCE);
    checks[CHECK_CONTACTS] = new_check("contacts", CROWD_TOLERANCE);
    checks[CHECK_MAX_OVERLAP] = new_check("max_overlap", OVERLAP_TOLERANCE);
    checks[CHECK_JAMS] = new_check("jams", 0);
    checks[CHECK_PEDESTRIAN] = new_check("pedestrian", PEDESTRIAN_TOLERANCE);
    checks[CHECK_DOORS] = new_check("doors", WALL_TOLERANCE);
    checks[CHECK_DRIVEN] = new_check("driven", VEHICLE_TOLERANCE);
    checks[CHECK_MAKE_WAY] = new_check("make_way", CROWD_TOLERANCE);
    checks[CHECK_EXITS] = new_check("exits", 0);
    checks[CHECK_LINES] = new_check("lines", 0);
    checks[CHECK_AREAS] = new_check("areas", 0);
    checks[CHECK_PROGRESS] = new_check("progress", TURNOVER_TOLERANCE);
    checks[CHECK_SOURCES] = new_check("sources", TURNOVER_TOLERANCE);
    checks[CHECK_OUTCOME] = new_check("outcome", 0);
    checks[CHECK_EVENTS] = new_check("events", 0);
    checks[CHECK_SAME_BITS] = new_check("same_bits", 0);
}

static void compare_relative(comparison *all, const char *name, vec expected, vec found) {
    compare(all, name, expected, found, fmax(1, length(expected)));
}

/* A behaviour that was not needed must only leave its memory alone. */
static comparison compare_behaviour(situation *at, const void *context) {
    const evidence *seen = context;
    const scene_behaviour *behaviour = &at->group->behaviours[seen->place];
    const behaviour_trace *found = &seen->trace->behaviours[seen->place];
    comparison all = {.check = &seen->checks[behaviour->kind]};
    if (found->evaluated) {
        steering expected = evaluate_behaviour(at, seen->place);
        compare_relative(&all, "acceleration", expected.acceleration,
                         vec_load(found->acceleration));
        compare_exactly(&all, "stop", expected.stops, found->stops);
    }
    if (behaviour->kind == BEHAVIOUR_NAVIGATE) {
        compare_route_memories(&all, at, seen->memories_after, behaviour->memory);
    } else if (behaviour->memory != NO_MEMORY) {
        compare_relative(&all, "memory", at->memories[behaviour->memory],
                         vec_load(seen->memories_after[behaviour->memory].value));
    }
    return all;
}

typedef struct replay {
    const agent_trace *trace;
    uint32_t needed; /* behaviours asked for */
    double terms;    /* the sum of their weighted lengths */
} replay;

/* A trace has no heading for each behaviour, so that alone comes from the reference. */
static steering replay_behaviour(situation *at, uint32_t place, void *context) {
    replay *log = context;
    const scene_behaviour *behaviour = &at->group->behaviours[place];
    const behaviour_trace *found = &log->trace->behaviours[place];
    steering asked = {.acceleration = vec_load(found->acceleration), .stops = found->stops};
    if (behaviour->kind == BEHAVIOUR_OFFSET_PURSUIT) {
        asked.look = evaluate_behaviour(at, place).look;
    }
    log->needed++;
    log->terms += fabs(behaviour->weight) * length(asked.acceleration);
    return asked;
}

static comparison compare_combination(situation *at, const void *context) {
    const evidence *seen = context;
    const agent_trace *found = seen->trace;
    replay log = {.trace = found};
    decision expected = combine_behaviours(at, replay_behaviour, &log);
    uint32_t evaluated = 0;
    for (uint32_t place = 0; place < at->group->behaviour_count; place++) {
        evaluated += found->behaviours[place].evaluated;
    }

    comparison all = {.check = &seen->checks[CHECK_COMBINATION]};
    compare_exactly(&all, "tier", expected.tier, found->tier);
    compare_exactly(&all, "behaviours evaluated", log.needed, evaluated);
    compare(&all, "acceleration", expected.acceleration, vec_load(found->acceleration),
            fmax(1, log.terms));
    compare_exactly(&all, "stop", expected.stops, found->stops);
    compare(&all, "heading", expected.look, vec_load(found->look), 1);
    return all;
}

void compare_position(comparison *all, situation *at, vec displacement, vec found, double scale) {
    vec expected = position_after(at, displacement);
    double grain = fmax(at->calls.grain, FLT_EPSILON * size_from_origin(at->scene, expected));
    compare(all, "position", expected, found, with_grain(all, scale, grain));
}

static bool has_contacts(const scene_group *group) {
    return group->solid && !group->driven;
}

/* A door that should be open is met only by a wrong back end, so being near one is enough. */
static int check_of_motion(const situation *at, vec velocity, const motion *moved) {
    if (at->group->driven) {
        return CHECK_DRIVEN;
    }
    if (is_near_a_door(at, at->self.radius + length(velocity) * at->scene->dt)) {
        return CHECK_DOORS;
    }
    return moved->met_wall ? CHECK_WALLS : CHECK_VEHICLE;
}

/* A solid agent's velocity and position are left to its contacts. */
static comparison compare_motion(situation *at, const void *context) {
    const evidence *seen = context;
    const agent_passage *passage = seen->passage;
    decision decided = traced_decision(seen->trace);
    vec limited = limited_wish(at, passage ? vec_load(passage->wish) : wish(at, &decided));
    vec chosen = passage ? vec_load(passage->chosen) : limited;
    vec facing = turn_facing(at, chosen, decided.look);
    motion moved = move_at(at, chosen);
    comparison all = {.check = &seen->checks[check_of_motion(at, chosen, &moved)]};

    double dt = at->scene->dt;
    double change = fmin(length(decided.acceleration) * dt, at->self.max_speed);
    double speed = fmax(fmax(length(at->self.velocity) + change, length(chosen)), TINY_LENGTH);
    if (passage && !avoids_others(at->group)) {
        compare(&all, "limited velocity", limited, chosen, speed);
    }
    if (!has_contacts(at->group)) {
        compare(&all, "velocity", moved.velocity, seen->after.velocity, speed);
        compare_position(&all, at, moved.displacement, seen->after.position, speed * dt);
    }
    if (passage) {
        compare(&all, "displacement", moved.displacement, vec_load(passage->displacement),
                with_grain(&all, speed * dt, moved.met_wall ? at->calls.grain : 0));
    }
    compare(&all, "facing", facing, seen->after.facing, 1);
    return all;
}

static void check_agent(const observed_step *step, uint32_t sampled, throng_check *checks) {
    uint32_t index = population_find(&step->before, step->ids[sampled]);
    situation at;
    situate(&at, &step->around, &step->before, index);
    evidence seen = {
        .checks = checks,
        .trace = &step->traces[sampled],
        .passage = step->has_passages ? &step->around.passages[index] : NULL,
        .after = body_of(&step->moved.agents[index]),
        .memories_after = memories_at(&step->moved, index),
    };
    for (; seen.place < at.group->behaviour_count; seen.place++) {
        if (at.group->behaviours[seen.place].kernel) {
            continue; /* user_kernels.c judges it */
        }
        if (seen.trace->behaviours[seen.place].evaluated ||
            at.group->behaviours[seen.place].memory != NO_MEMORY) {
            run_trial(&at, compare_behaviour, &seen);
        }
    }
    run_trial(&at, compare_combination, &seen);
    if (seen.passage) {
        run_trial(&at, compare_goal, &seen);
    }
    if (at.group->orca.enabled) {
        run_trial(&at, compare_avoidance, &seen);
    }
    if (at.group->pedestrian.enabled) {
        run_trial(&at, compare_gait, &seen);
    }
    run_trial(&at, compare_motion, &seen);
    if (at.group->urge_memory != NO_MEMORY) {
        run_trial(&at, compare_urge, &seen);
    }
    if (has_contacts(at.group)) {
        run_trial(&at, compare_contacts, &seen);
    }
}

/* What can be asked of every agent, in the sample or not: that its state is finite, and that what a
 * step never changes has not changed. */
static void check_soundness(const observed_step *step, uint32_t index, throng_check *check) {
    const agent_state *was = &step->before.agents[index];
    const agent_state *is = &step->moved.agents[index];
    bool may_leave = step->around.scene->groups[was->group].journey.exit_count > 0;
    body before = body_of(was);
    body after = body_of(is);
    comparison all = {0};
    compare_exactly(&all, "leaves", may_leave && step->has_left[index], step->has_left[index]);
    compare(&all, "velocity", before.velocity, after.velocity, INFINITY);
    compare(&all, "facing", before.facing, after.facing, INFINITY);
    compare(&all, "position", before.position, after.position, INFINITY);
    compare_exactly(&all, "radius", before.radius, after.radius);
    compare_exactly(&all, "max_speed", before.max_speed, after.max_speed);
    compare_exactly(&all, "group", was->group, is->group);
    for (size_t i = 0; i < all.count; i++) {
        const quantity *value = &all.quantities[i];
        if (length(subtract(value->found, value->expected)) / value->scale != 0) {
            check->compared++;
            record_failure(check, step->before.step, was->id, value);
            return;
        }
    }
}

void check_stages(const observed_step *step, throng_check checks[CHECK_COUNT]) {
    for (uint32_t i = 0; i < step->sample_count; i++) {
        check_agent(step, i, checks);
    }
    for (uint32_t index = 0; index < step->before.count; index++) {
        check_soundness(step, index, &checks[CHECK_VEHICLE]);
    }
}
