#include "validate/user_kernels.h"

#include "backend/reference/behaviours/behaviours.h"
#include "scene/scene_limits.h"
#include "shared/random.h"
#include "support/error.h"
#include "support/memory.h"
#include "validate/trial.h"

#include <string.h>

typedef struct kernel_state {
    double at[MAX_KERNEL_STATE + 3];
} kernel_state;

/* What a kernel made of one agent. */
typedef struct kernel_result {
    vec acceleration;
    bool stops;
    kernel_state next;
} kernel_result;

/* One behaviour of one agent, on trial. */
typedef struct hearing {
    throng_check *checks;
    kernel_judge judge;
    uint32_t place;
    kernel_result found;
    /* Room for as many neighbours as there are agents. */
    throng_kernel_agent *neighbours;
    const throng_kernel_agent **listed;
    double *states;
} hearing;

static kernel_state state_in(const agent_memory *memories, const scene_behaviour *behaviour) {
    kernel_state state = {{0}};
    for (uint32_t k = 0; k < behaviour->kernel->file->state.number_count; k++) {
        state.at[k] = memories[behaviour->memory + k / 3].value[k % 3];
    }
    return state;
}

/* Of the state, the number that is furthest out stands for all. It is shown with its place. */
static void compare_results(comparison *all, const kernel_result *expected,
                            const kernel_result *found) {
    uint32_t worst = 0;
    double worst_error = 0;
    for (uint32_t k = 0; k < MAX_KERNEL_STATE; k++) {
        double wanted = expected->next.at[k];
        double error = fabs(found->next.at[k] - wanted) / fmax(1, fabs(wanted));
        worst = error > worst_error ? k : worst;
        worst_error = fmax(error, worst_error);
    }
    double wanted = expected->next.at[worst];
    compare(all, "acceleration", expected->acceleration, found->acceleration,
            fmax(1, length(expected->acceleration)));
    compare_exactly(all, "stop", expected->stops, found->stops);
    compare(all, "state", vec_of(wanted, worst, 0), vec_of(found->next.at[worst], worst, 0),
            fmax(1, fabs(wanted)));
}

/* ---- Against the same kernel on all pairs ---------------------------------------------------- */

throng_status observe_kernels(backend *engine, observed_step *step, throng_error *error) {
    size_t vectors = (size_t)step->sample_count * step->around.scene->kernels.answer_size;
    if (vectors == 0) {
        return THRONG_OK;
    }
    step->kernel_answers = memory_zeroed(vectors, 4 * sizeof *step->kernel_answers);
    return step->kernel_answers
               ? engine->ops->answer_from_all_pairs(engine, step->ids, step->sample_count,
                                                    step->kernel_answers, error)
               : fail_memory(error);
}

static kernel_result result_from(const float *answer, const kernel_file *file) {
    kernel_result result = {.acceleration = vec_of(answer[0], answer[1], answer[2]),
                            .stops = answer[3] == ANSWER_STOP};
    for (uint32_t k = 0; k < file->state.number_count; k++) {
        result.next.at[k] = answer[4 * (1 + k / 3) + k % 3];
    }
    return result;
}

/* ---- Against the author's reference ---------------------------------------------------------- */

/* What the reference is handed, with what its random numbers need. */
typedef struct open_case {
    throng_kernel_case shown;
    uint64_t seed;
} open_case;

static double draw_for(const throng_kernel_case *shown, uint32_t k) {
    random_draw draw = draw_random(((const open_case *)shown)->seed, (uint32_t)shown->self->id,
                                   shown->step, kernel_stream(shown->behaviour, k));
    return uniform_from(draw.word[k % 4]);
}

static throng_kernel_agent shown_agent(const agent_state *agent, body own, const double *state) {
    throng_kernel_agent shown = {.id = agent->id,
                                 .group = agent->group,
                                 .radius = own.radius,
                                 .max_speed = own.max_speed,
                                 .state = state};
    vec_store(shown.position, own.position);
    vec_store(shown.velocity, own.velocity);
    vec_store(shown.facing, own.facing);
    return shown;
}

/* Another agent's state for the same use of the same file, or zeros. */
static kernel_state matching_state(const situation *at, const agent_state *other,
                                   const scene_kernel *use) {
    const scene_group *group = &at->scene->groups[other->group];
    for (uint32_t place = 0; place < group->behaviour_count; place++) {
        const scene_kernel *theirs = group->behaviours[place].kernel;
        if (theirs && theirs->file == use->file && theirs->repeat == use->repeat) {
            return state_in(memories_at(at->everyone, (size_t)(other - at->everyone->agents)),
                            &group->behaviours[place]);
        }
    }
    return (kernel_state){{0}};
}

static size_t list_neighbours(situation *at, const hearing *held) {
    const scene_behaviour *behaviour = &at->group->behaviours[held->place];
    uint32_t numbers = behaviour->kernel->file->state.number_count;
    size_t count = 0;
    note_size(&at->calls, behaviour->parameters.range);
    for (uint32_t k = 0; k < at->nearby_count && behaviour->kernel->file->has_meet; k++) {
        const agent_state *other = at->around->nearby[k];
        if (!is_among(behaviour, other->group)) {
            continue;
        }
        vec offset = towards(at, vec_load(other->position));
        if (!is_shorter(&at->calls, length(offset), behaviour->parameters.range)) {
            continue;
        }
        kernel_state state = matching_state(at, other, behaviour->kernel);
        double *kept = memcpy(held->states + count * numbers, state.at, numbers * sizeof(double));
        throng_kernel_agent *shown = &held->neighbours[count];
        *shown = shown_agent(other, body_of(other), kept);
        shown->distance = length(offset);
        vec_store(shown->offset, offset);
        held->listed[count++] = shown;
    }
    return count;
}

/* Does to the reference's result what Throng does to the kernel's. */
static void contain(kernel_result *result, const kernel_state *before, uint32_t dims) {
    result->acceleration.z = dims == 2 ? 0 : result->acceleration.z;
    bool is_finite = length(result->acceleration) <= FLT_MAX;
    for (uint32_t k = 0; k < MAX_KERNEL_STATE; k++) {
        is_finite &= fabs(result->next.at[k]) <= FLT_MAX;
    }
    if (!is_finite) {
        *result = (kernel_result){.next = *before};
    }
    result->acceleration =
        result->stops ? vec_zero() : limit(result->acceleration, (double)STRONGEST_ANSWER);
}

/* False if the author has no reference for this file. */
static bool ask_reference(situation *at, const hearing *held, kernel_result *result) {
    const scene_behaviour *behaviour = &at->group->behaviours[held->place];
    const kernel_file *file = behaviour->kernel->file;
    kernel_state own = {{0}};
    for (uint32_t k = 0; k < file->state.number_count; k++) {
        own.at[k] = at->memories[behaviour->memory + k / 3].at[k % 3];
    }
    result->next = own;
    throng_kernel_agent self = shown_agent(&at->everyone->agents[at->index], at->self, own.at);
    open_case asked = {
        .shown = {.size = sizeof asked.shown,
                  .file = file->name,
                  .dims = at->scene->dims,
                  .behaviour = held->place,
                  .step = at->everyone->step,
                  .dt = at->scene->dt,
                  .range = behaviour->parameters.range,
                  .params = behaviour->kernel->params,
                  .self = &self,
                  .neighbours = held->listed,
                  .neighbour_count = list_neighbours(at, held),
                  .random = draw_for,
                  .next_state = result->next.at},
        .seed = at->scene->seed,
    };
    bool has_reference = held->judge.reference(held->judge.context, &asked.shown);
    result->acceleration = vec_load(asked.shown.acceleration);
    result->stops = asked.shown.stops;
    contain(result, &own, at->scene->dims);
    return has_reference;
}

static comparison compare_with_reference(situation *at, const void *context) {
    const hearing *held = context;
    kernel_result expected;
    (void)ask_reference(at, held, &expected);
    comparison all = {.check = &held->checks[CHECK_KERNEL_REFERENCE]};
    compare_results(&all, &expected, &held->found);
    return all;
}

static void consult_reference(const observed_step *step, uint32_t index, const hearing *held) {
    situation at;
    situate(&at, &step->around, &step->before, index);
    kernel_result unused;
    if (ask_reference(&at, held, &unused)) {
        run_trial(&at, compare_with_reference, held);
    }
}

/* ---- Each agent ------------------------------------------------------------------------------ */

/* A kernel in a fall-back that was not needed must only leave its state alone. */
static void check_behaviour(const observed_step *step, uint32_t sampled, uint32_t later,
                            hearing *held) {
    const throng_scene *scene = step->around.scene;
    uint32_t id = step->ids[sampled];
    uint32_t index = population_find(&step->before, id);
    const scene_behaviour *behaviour =
        &scene->groups[step->before.agents[index].group].behaviours[held->place];
    const behaviour_trace *trace = &step->traces[sampled].behaviours[held->place];
    const float *answer = step->kernel_answers + 4 * ((size_t)sampled * scene->kernels.answer_size +
                                                      behaviour->kernel->answer);

    held->found = (kernel_result){vec_load(trace->acceleration), trace->stops,
                                  state_in(memories_at(&step->after, later), behaviour)};
    kernel_result unchanged = {.next = state_in(memories_at(&step->before, index), behaviour)};
    kernel_result expected =
        trace->evaluated ? result_from(answer, behaviour->kernel->file) : unchanged;
    comparison same = {.check = &held->checks[BEHAVIOUR_KERNEL]};
    compare_results(&same, &expected, &held->found);
    record_comparison(&same, step->before.step, id);
    if (!trace->evaluated) {
        return;
    }
    comparison finite = {.check = &held->checks[CHECK_KERNEL_FINITE]};
    compare_exactly(&finite, "finiteness", true, answer[3] != ANSWER_NOT_FINITE);
    record_comparison(&finite, step->before.step, id);
    if (held->judge.reference) {
        consult_reference(step, index, held);
    }
}

static void check_sample(const observed_step *step, hearing *held) {
    for (uint32_t sampled = 0; sampled < step->sample_count; sampled++) {
        uint32_t later = population_find(&step->after, step->ids[sampled]);
        const scene_group *group = &step->around.scene->groups[step->traces[sampled].state.group];
        for (held->place = 0; later != NOT_FOUND && held->place < group->behaviour_count;
             held->place++) {
            if (group->behaviours[held->place].kernel) {
                check_behaviour(step, sampled, later, held);
            }
        }
    }
}

throng_status check_kernels(const observed_step *step, kernel_judge judge,
                            throng_check checks[CHECK_COUNT], throng_error *error) {
    if (!step->kernel_answers) {
        return THRONG_OK;
    }
    size_t room = judge.reference ? step->before.count : 1;
    hearing held = {
        .checks = checks,
        .judge = judge,
        .neighbours = memory_zeroed(room, sizeof *held.neighbours),
        .listed = (const throng_kernel_agent **)memory_zeroed(room, sizeof(void *)),
        .states = memory_zeroed(room * 3 * step->before.memory_count + 1, sizeof *held.states),
    };
    bool has_room = held.neighbours && held.listed && held.states;
    if (has_room) {
        check_sample(step, &held);
    }
    memory_release(held.neighbours);
    memory_release((void *)held.listed);
    memory_release(held.states);
    return has_room ? THRONG_OK : fail_memory(error);
}
