#include "validate/trial.h"

/* Every combination of sides is tried for this many close calls. */
#define MAX_REVERSALS 8U

double error_of(const quantity *value) {
    double error = length(subtract(value->found, value->expected)) / value->scale;
    return isnan(error) ? INFINITY : error;
}

static const quantity *worst_of(const comparison *all) {
    const quantity *worst = &all->quantities[0];
    for (size_t i = 1; i < all->count; i++) {
        if (error_of(&all->quantities[i]) > error_of(worst)) {
            worst = &all->quantities[i];
        }
    }
    return worst;
}

static bool matches(const comparison *all) {
    return error_of(worst_of(all)) <= all->check->tolerance;
}

/* ---- Recording ------------------------------------------------------------------------------- */

static void show_case(throng_check *check, uint64_t step, uint32_t agent, const quantity *value) {
    check->step = step;
    check->agent = agent;
    check->quantity = value->name;
    vec_store(check->expected, value->expected);
    vec_store(check->found, value->found);
}

void record_failure(throng_check *check, uint64_t step, uint32_t agent, const quantity *wrong) {
    if (check->failures++ == 0) {
        show_case(check, step, agent, wrong);
    }
    check->worst_error = fmax(check->worst_error, error_of(wrong));
}

static void record_match(throng_check *check, uint64_t step, uint32_t agent,
                         const quantity *worst) {
    if (check->failures == 0 && (!check->quantity || error_of(worst) > check->worst_error)) {
        check->worst_error = error_of(worst);
        show_case(check, step, agent, worst);
    }
}

void record_comparison(const comparison *all, uint64_t step, uint32_t agent) {
    all->check->compared++;
    if (matches(all)) {
        all->check->on_boundary += all->on_boundary;
        record_match(all->check, step, agent, worst_of(all));
    } else {
        record_failure(all->check, step, agent, worst_of(all));
    }
}

/* ---- Attempts -------------------------------------------------------------------------------- */

typedef struct trial {
    const situation *at;
    stage_function *stage;
    const void *context;
    uint32_t close_calls; /* the most that any attempt has met */
    double grain;         /* the coarsest that any attempt has met */
} trial;

/* What rounding can disturb. The agent's memories follow these. */
enum {
    INPUT_POSITION,
    INPUT_TREMOR,
    INPUT_VELOCITY,
    INPUT_FACING,
    INPUT_MEMORIES
};

/* One axis of one input, moved by a multiple of its rounding. */
typedef struct nudge {
    uint32_t input;
    uint32_t axis;
    double roundings;
} nudge;

static void apply_nudge(situation *at, nudge by, double grain) {
    vec *own[] = {&at->self.position, &at->calls.tremor, &at->self.velocity, &at->self.facing};
    vec *value =
        by.input < INPUT_MEMORIES ? own[by.input] : &at->memories[by.input - INPUT_MEMORIES];
    double rounding = by.input <= INPUT_TREMOR ? grain : rounding_of(length(*value));
    value->at[by.axis] += by.roundings * rounding;
}

static comparison attempt(trial *test, uint32_t reversed, nudge by) {
    situation at = *test->at;
    at.calls = (close_calls){.reversed = reversed};
    if (by.roundings != 0) {
        apply_nudge(&at, by, test->grain);
        return test->stage(&at, test->context);
    }
    comparison result = test->stage(&at, test->context);
    test->close_calls = at.calls.count > test->close_calls ? at.calls.count : test->close_calls;
    test->grain = fmax(test->grain, at.calls.grain);
    return result;
}

/* It grows as attempts take other sides and meet new close calls beyond them. */
static uint32_t ways_to_try(const trial *test) {
    return 1U << (test->close_calls < MAX_REVERSALS ? test->close_calls : MAX_REVERSALS);
}

/* Whether the reference itself moves as far as the back end's value when its inputs are rounded, as
 * the direction of a very short vector does. Slopes are taken between two small nudges on the same
 * side, so that a jump at a threshold is never mistaken for one. */
static bool is_ill_conditioned(trial *test, uint32_t reversed) {
    const double small = 1.0 / 64;
    comparison plain = attempt(test, reversed, (nudge){0});
    double spread[MAX_QUANTITIES] = {0};
    uint32_t dims = test->at->scene->dims;
    for (uint32_t n = 0; n < dims * (INPUT_MEMORIES + test->at->everyone->memory_count); n++) {
        comparison near = attempt(test, reversed, (nudge){n / dims, n % dims, small});
        comparison far = attempt(test, reversed, (nudge){n / dims, n % dims, 2 * small});
        for (size_t i = 0; i < plain.count; i++) {
            vec change = subtract(far.quantities[i].expected, near.quantities[i].expected);
            spread[i] += length(change) / small / plain.quantities[i].scale;
        }
    }
    for (size_t i = 0; i < plain.count; i++) {
        if (!(error_of(&plain.quantities[i]) <= plain.check->tolerance + spread[i])) {
            return false;
        }
    }
    return true;
}

/* Whether the stage matches from a position within rounding of the agent's. This finds the jumps
 * that are no single comparison, such as the normal where a thin ray meets a box's corner. */
static bool matches_nearby(trial *test) {
    for (uint32_t axis = 0; axis < test->at->scene->dims; axis++) {
        comparison below = attempt(test, 0, (nudge){INPUT_POSITION, axis, -1});
        comparison above = attempt(test, 0, (nudge){INPUT_POSITION, axis, 1});
        if (matches(&below) || matches(&above)) {
            return true;
        }
    }
    return false;
}

static bool is_undecidable(trial *test) {
    if (test->close_calls > MAX_REVERSALS) {
        return true;
    }
    for (uint32_t reversed = 0; reversed < ways_to_try(test); reversed++) {
        if (is_ill_conditioned(test, reversed)) {
            return true;
        }
    }
    return matches_nearby(test);
}

void run_trial(const situation *at, stage_function *stage, const void *context) {
    trial test = {.at = at, .stage = stage, .context = context};
    comparison plain = attempt(&test, 0, (nudge){0});
    comparison tried = plain;
    for (uint32_t reversed = 1; !matches(&tried) && reversed < ways_to_try(&test); reversed++) {
        tried = attempt(&test, reversed, (nudge){0});
    }

    if (matches(&tried)) {
        tried.on_boundary |= test.close_calls > 0;
        record_comparison(&tried, at->everyone->step, at->id);
        return;
    }
    plain.check->compared++;
    if (isfinite(error_of(worst_of(&plain))) && is_undecidable(&test)) {
        plain.check->undecided++;
    } else {
        record_failure(plain.check, at->everyone->step, at->id, worst_of(&plain));
    }
}
