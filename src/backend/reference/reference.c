/* The reference back end: docs/mathematics.md and docs/crowd-mathematics.md in plain C, in double
 * precision, with every agent looking at every other. It is written to be read, and shares no
 * arithmetic with the kernels but the random generator. */
#include "backend/backend.h"

#include "backend/reference/contacts.h"
#include "backend/reference/orca.h"
#include "backend/reference/step.h"
#include "support/clock.h"
#include "support/error.h"

#include <stdlib.h>
#include <string.h>

typedef struct reference {
    backend base;
    surroundings around;
    population now;
    population next;
    double past_overlap; /* the worst in the states before `now` */
} reference;

static void release_state(reference *engine) {
    surroundings_destroy(&engine->around);
    population_destroy(&engine->now);
    population_destroy(&engine->next);
}

static void reference_destroy(backend *self) {
    release_state((reference *)self);
    free(self);
}

static throng_status allocate_state(reference *engine, const throng_scene *scene, uint32_t room,
                                    throng_error *error) {
    TRY(surroundings_create(scene, room, &engine->around, error));
    TRY(population_create(scene, room, &engine->now, error));
    return population_create(scene, room, &engine->next, error);
}

/* Loads `agents`, which may be the present ones, with room for `more`. */
static throng_status rebuild(reference *engine, const throng_scene *scene, const population *agents,
                             uint32_t more, throng_error *error) {
    TRY(refuse_kernels(scene, THRONG_BACKEND_REFERENCE, error));
    reference loaded = {.base = engine->base, .past_overlap = engine->past_overlap};
    throng_status status = allocate_state(&loaded, scene, agents->count + more, error);
    if (status != THRONG_OK) {
        release_state(&loaded);
        return status;
    }
    for (uint32_t index = 0; index < agents->count; index++) {
        population_set(&loaded.now, index, &agents->agents[index], memories_at(agents, index));
    }
    memcpy(loaded.now.ledger, agents->ledger, agents->ledger_words * sizeof *agents->ledger);
    loaded.now.count = agents->count;
    loaded.now.next_id = agents->next_id;
    loaded.now.step = agents->step;

    release_state(engine);
    *engine = loaded;
    return THRONG_OK;
}

static throng_status reference_load(backend *self, const throng_scene *scene,
                                    const population *agents, throng_error *error) {
    TRY(rebuild((reference *)self, scene, agents, 0, error));
    ((reference *)self)->past_overlap = 0;
    return THRONG_OK;
}

static throng_status reference_set_rules(backend *self, const throng_scene *scene, extremes most,
                                         throng_error *error) {
    (void)most;
    return rebuild((reference *)self, scene, &((reference *)self)->now, 0, error);
}

/* Evaluates a behaviour, and records it if `context` is a trace. */
static steering evaluate_and_trace(situation *at, uint32_t place, void *context) {
    steering asked = evaluate_behaviour(at, place);
    if (context) {
        behaviour_trace *trace = &((agent_trace *)context)->behaviours[place];
        *trace =
            (behaviour_trace){.has_aim = asked.has_aim, .stops = asked.stops, .evaluated = true};
        vec_store(trace->acceleration, asked.acceleration);
        vec_store(trace->aim, asked.aim);
    }
    return asked;
}

/* ---- The stages of a step, each of which all agents finish before the next begins ------------ */

static agent_memory *next_memories(reference *engine, uint32_t index) {
    return &engine->next.memories[(size_t)index * engine->next.memory_count];
}

/* Until the turn, the next facing holds the heading to look along. */
static void steer_agent(reference *engine, uint32_t index) {
    situation at;
    situate(&at, &engine->around, &engine->now, index);
    decision decided = combine_behaviours(&at, evaluate_and_trace, NULL);
    vec goal = vec_zero();
    agent_passage *passage = &engine->around.passages[index];
    passage->has_goal = find_goal(&at, decided.tier, &goal);
    vec_store(passage->goal, goal);
    vec_store(passage->wish, wish(&at, &decided));

    engine->next.agents[index] = engine->now.agents[index];
    vec_store(engine->next.agents[index].facing, decided.look);
    for (uint32_t i = 0; i < engine->next.memory_count; i++) {
        vec_store(next_memories(engine, index)[i].value, at.memories[i]);
    }
}

static vec avoid(reference *engine, uint32_t index) {
    situation at;
    situate(&at, &engine->around, &engine->now, index);
    linear_program program;
    pose_avoidance(&at, &program);
    return choose_velocity(&program);
}

static void move_agent(reference *engine, uint32_t index) {
    situation at;
    situate_alone(&at, &engine->around, &engine->now, index);
    agent_passage *passage = &engine->around.passages[index];
    vec chosen = at.group->orca.enabled ? avoid(engine, index)
                                        : limit(vec_load(passage->wish), at.self.max_speed);
    motion moved = move_at(&at, chosen);
    vec_store(passage->chosen, chosen);
    vec_store(passage->displacement, moved.displacement);

    agent_state *agent = &engine->next.agents[index];
    vec_store(agent->facing, turn_facing(&at, chosen, vec_load(agent->facing)));
    vec_store(agent->velocity, moved.velocity);
    vec_store(agent->position, position_after(&at, moved.displacement));
}

static bool is_solid(const reference *engine, uint32_t index) {
    return engine->around.scene->groups[engine->now.agents[index].group].solid;
}

static void hold_agent(reference *engine, uint32_t index) {
    if (!is_solid(engine, index)) {
        return;
    }
    situation at;
    situate(&at, &engine->around, &engine->now, index);
    engine->past_overlap = fmax(engine->past_overlap, deepest_overlap(&at));
    contact_outcome outcome = resolve_contacts(&at);

    agent_state *agent = &engine->next.agents[index];
    vec_store(agent->position, position_after(&at, outcome.displacement));
    if (outcome.held) {
        vec_store(agent->velocity, outcome.velocity);
    }
    if (at.group->settled_memory != NO_MEMORY) {
        next_memories(engine, index)[at.group->settled_memory].value[0] = outcome.settled;
    }
}

static void run_stage(reference *engine, void (*stage)(reference *engine, uint32_t index)) {
    for (uint32_t index = 0; index < engine->now.count; index++) {
        stage(engine, index);
    }
}

/* ---- What a world asks for ------------------------------------------------------------------- */

static throng_status reference_step(backend *self, throng_profile *profile, throng_error *error) {
    (void)error;
    reference *engine = (reference *)self;
    double start = clock_seconds();
    run_stage(engine, steer_agent);
    run_stage(engine, move_agent);
    run_stage(engine, hold_agent);
    population before = engine->now;
    engine->now = engine->next;
    engine->now.count = before.count;
    engine->now.next_id = before.next_id;
    engine->now.step = before.step + 1;
    memcpy(engine->now.ledger, before.ledger, before.ledger_words * sizeof *before.ledger);
    engine->next = before;

    if (profile) {
        profile->stages[profile->stage_count] = "step";
        profile->seconds[profile->stage_count++] = clock_seconds() - start;
    }
    return THRONG_OK;
}

static throng_status reference_finish(backend *self, throng_error *error) {
    (void)self;
    (void)error;
    return THRONG_OK;
}

static throng_status reference_count_heads(backend *self, headcount *heads, throng_error *error) {
    (void)error;
    const population *now = &((reference *)self)->now;
    *heads = (headcount){now->count, now->next_id};
    return THRONG_OK;
}

static throng_status reference_list_ids(backend *self, id_list *ids, throng_error *error) {
    (void)error;
    *ids = population_ids(&((reference *)self)->now);
    return THRONG_OK;
}

static throng_status reference_read_ledger(backend *self, uint32_t *words, throng_error *error) {
    (void)error;
    const population *now = &((reference *)self)->now;
    memcpy(words, now->ledger, now->ledger_words * sizeof *words);
    return THRONG_OK;
}

static throng_status reference_write_ledger(backend *self, const uint32_t *words,
                                            throng_error *error) {
    (void)error;
    population *now = &((reference *)self)->now;
    memcpy(now->ledger, words, now->ledger_words * sizeof *words);
    return THRONG_OK;
}

static throng_status reference_fetch(backend *self, population *some, throng_error *error) {
    (void)error;
    const population *now = &((reference *)self)->now;
    for (uint32_t k = 0; k < some->count; k++) {
        uint32_t index = population_find(now, some->agents[k].id);
        population_set(some, k, &now->agents[index], memories_at(now, index));
    }
    return THRONG_OK;
}

static throng_status reference_store(backend *self, const population *some, throng_error *error) {
    (void)error;
    population *now = &((reference *)self)->now;
    for (uint32_t k = 0; k < some->count; k++) {
        uint32_t index = population_find(now, some->agents[k].id);
        population_set(now, index, &some->agents[k], memories_at(some, k));
    }
    return THRONG_OK;
}

static throng_status reference_add(backend *self, const population *some, throng_error *error) {
    reference *engine = (reference *)self;
    TRY(rebuild(engine, engine->around.scene, &engine->now, some->count, error));
    for (uint32_t k = 0; k < some->count; k++) {
        population_set(&engine->now, engine->now.count++, &some->agents[k], memories_at(some, k));
    }
    engine->now.next_id += some->count;
    return THRONG_OK;
}

static throng_status reference_remove(backend *self, id_list ids, throng_error *error) {
    (void)error;
    population *now = &((reference *)self)->now;
    uint32_t kept = 0;
    for (uint32_t index = 0; index < now->count; index++) {
        if (id_list_find(ids, now->agents[index].id) == NOT_FOUND) {
            population_set(now, kept++, &now->agents[index], memories_at(now, index));
        }
    }
    now->count = kept;
    return THRONG_OK;
}

static throng_status reference_find_near(backend *self, const double point[3], double range,
                                         uint32_t **ids, uint32_t *count, throng_error *error) {
    const reference *engine = (reference *)self;
    vec widths = wrap_widths(engine->around.scene);
    *ids = calloc((size_t)engine->now.count + 1, sizeof **ids);
    if (!*ids) {
        return fail_memory(error);
    }
    *count = 0;
    for (uint32_t index = 0; index < engine->now.count; index++) {
        const agent_state *agent = &engine->now.agents[index];
        if (squared_distance(widths, vec_load(point), vec_load(agent->position)) <= range * range) {
            (*ids)[(*count)++] = agent->id;
        }
    }
    return THRONG_OK;
}

static throng_status reference_visit(backend *self, agent_visitor *visitor, void *context,
                                     throng_error *error) {
    (void)error;
    const population *now = &((reference *)self)->now;
    for (uint32_t index = 0; index < now->count; index++) {
        visitor(context, &now->agents[index], &now->memories[(size_t)index * now->memory_count]);
    }
    return THRONG_OK;
}

static throng_status reference_explain(backend *self, const uint32_t *ids, uint32_t count,
                                       agent_trace *traces, throng_error *error) {
    (void)error;
    const reference *engine = (reference *)self;
    for (uint32_t i = 0; i < count; i++) {
        agent_trace *trace = &traces[i];
        uint32_t index = population_find(&engine->now, ids[i]);
        *trace = (agent_trace){.state = engine->now.agents[index]};
        situation at;
        situate(&at, &engine->around, &engine->now, index);
        decision decided = combine_behaviours(&at, evaluate_and_trace, trace);
        trace->tier = decided.tier;
        trace->stops = decided.stops;
        vec_store(trace->acceleration, decided.acceleration);
        vec_store(trace->look, decided.look);
    }
    return THRONG_OK;
}

static throng_status reference_read_passages(backend *self, const population *before,
                                             agent_passage *passages, throng_error *error) {
    (void)error;
    const reference *engine = (reference *)self;
    memcpy(passages, engine->around.passages, before->count * sizeof *passages);
    return THRONG_OK;
}

static throng_status reference_worst_overlap(backend *self, double *overlap, throng_error *error) {
    (void)error;
    const reference *engine = (reference *)self;
    *overlap = engine->past_overlap;
    for (uint32_t index = 0; index < engine->now.count; index++) {
        if (is_solid(engine, index)) {
            situation at;
            situate(&at, &engine->around, &engine->now, index);
            *overlap = fmax(*overlap, deepest_overlap(&at));
        }
    }
    return THRONG_OK;
}

static uint32_t count_within(const reference *engine, uint32_t index, double range) {
    vec widths = wrap_widths(engine->around.scene);
    vec position = vec_load(engine->now.agents[index].position);
    uint32_t count = 0;
    for (uint32_t other = 0; other < engine->now.count; other++) {
        vec other_position = vec_load(engine->now.agents[other].position);
        if (other != index && squared_distance(widths, position, other_position) < range * range) {
            count++;
        }
    }
    return count;
}

static throng_status reference_count_neighbours(backend *self, double range, uint32_t *counts,
                                                throng_error *error) {
    (void)error;
    const reference *engine = (reference *)self;
    for (uint32_t index = 0; index < engine->now.count; index++) {
        counts[index] = count_within(engine, index, range);
    }
    return THRONG_OK;
}

static throng_instance instance_of(const reference *engine, uint32_t index, double range) {
    const agent_state *agent = &engine->now.agents[index];
    throng_instance instance = {
        .radius = (float)agent->radius,
        .speed = (float)length(vec_load(agent->velocity)),
        .id = agent->id,
        .group = agent->group,
        .neighbours = range > 0 ? count_within(engine, index, range) : 0,
        .max_speed = (float)agent->max_speed,
    };
    for (int axis = 0; axis < 3; axis++) {
        instance.position[axis] =
            (float)(agent->position[axis] - engine->around.scene->origin[axis]);
        instance.facing[axis] = (float)agent->facing[axis];
    }
    return instance;
}

static throng_status reference_write_instances(backend *self, const throng_instance_target *target,
                                               throng_error *error) {
    const reference *engine = (reference *)self;
    if (target->opencl_buffer) {
        return FAIL(error, THRONG_ERROR_INPUT,
                    "the reference back end writes instances to host memory only");
    }
    for (uint32_t index = 0; index < engine->now.count; index++) {
        target->memory[index] = instance_of(engine, index, target->neighbour_range);
    }
    return THRONG_OK;
}

void reference_describe(throng_device_info *info) {
    *info = (throng_device_info){
        .size = sizeof *info,
        .backend = THRONG_BACKEND_REFERENCE,
        .compute_units = 1,
        .name = "one CPU thread",
        .driver = "scalar C, double precision, all pairs",
    };
}

throng_status reference_create(backend **out, throng_error *error) {
    static const backend_ops ops = {
        .destroy = reference_destroy,
        .load = reference_load,
        .step = reference_step,
        .finish = reference_finish,
        .set_rules = reference_set_rules,
        .count_heads = reference_count_heads,
        .list_ids = reference_list_ids,
        .read_ledger = reference_read_ledger,
        .write_ledger = reference_write_ledger,
        .fetch = reference_fetch,
        .store = reference_store,
        .add = reference_add,
        .remove = reference_remove,
        .find_near = reference_find_near,
        .visit = reference_visit,
        .explain = reference_explain,
        .read_passages = reference_read_passages,
        .worst_overlap = reference_worst_overlap,
        .count_neighbours = reference_count_neighbours,
        .write_instances = reference_write_instances,
    };
    reference *engine = calloc(1, sizeof *engine);
    if (!engine) {
        return fail_memory(error);
    }
    engine->base = (backend){.ops = &ops, .lanes = 1};
    reference_describe(&engine->base.device);
    *out = &engine->base;
    return THRONG_OK;
}
