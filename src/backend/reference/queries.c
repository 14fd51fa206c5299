/* What a world asks of the reference, which changes nothing. */
#include "backend/reference/engine.h"

#include "backend/reference/crowd/contacts.h"
#include "backend/reference/step.h"
#include "support/array.h"
#include "support/error.h"
#include "support/memory.h"

#include <string.h>

throng_status reference_count_heads(backend *self, headcount *heads, throng_error *error) {
    (void)error;
    const population *now = &((reference *)self)->now;
    *heads = (headcount){now->count, now->next_id};
    return THRONG_OK;
}

throng_status reference_list_ids(backend *self, id_list *ids, throng_error *error) {
    (void)error;
    *ids = population_ids(&((reference *)self)->now);
    return THRONG_OK;
}

throng_status reference_read_ledger(backend *self, uint32_t *words, throng_error *error) {
    (void)error;
    const population *now = &((reference *)self)->now;
    memcpy(words, now->ledger, now->ledger_words * sizeof *words);
    return THRONG_OK;
}

throng_status reference_fetch(backend *self, population *some, throng_error *error) {
    (void)error;
    const population *now = &((reference *)self)->now;
    for (uint32_t k = 0; k < some->count; k++) {
        uint32_t index = population_find(now, some->agents[k].id);
        population_set(some, k, &now->agents[index], memories_at(now, index));
    }
    return THRONG_OK;
}

throng_status reference_find_near(backend *self, const double point[3], double range,
                                  uint32_t **ids, uint32_t *count, throng_error *error) {
    const reference *engine = (reference *)self;
    vec widths = wrap_widths(engine->around.scene);
    *ids = memory_zeroed((size_t)engine->now.count + 1, sizeof **ids);
    if (!*ids) {
        return fail_memory(error);
    }
    *count = 0;
    for (uint32_t index = 0; index < engine->now.count; index++) {
        const agent_state *agent = &engine->now.agents[index];
        if (squared_short_way(widths, vec_load(point), vec_load(agent->position)) <=
            range * range) {
            (*ids)[(*count)++] = agent->id;
        }
    }
    return THRONG_OK;
}

throng_status reference_visit(backend *self, agent_visitor *visitor, void *context,
                              throng_error *error) {
    (void)error;
    const population *now = &((reference *)self)->now;
    for (uint32_t index = 0; index < now->count; index++) {
        visitor(context, &now->agents[index], &now->memories[(size_t)index * now->memory_count]);
    }
    return THRONG_OK;
}

/* ---- The last step and the next ------------------------------------------------------------ */

throng_status reference_visit_leavers(backend *self, agent_visitor *visitor, void *context,
                                      throng_error *error) {
    (void)error;
    const reference *engine = (reference *)self;
    for (uint32_t index = 0; index < engine->moved.count; index++) {
        if (engine->fates[index].exit != NO_EXIT) {
            visitor(context, &engine->moved.agents[index], memories_at(&engine->moved, index));
        }
    }
    return THRONG_OK;
}

throng_status reference_take_events(backend *self, growing_array *events, throng_error *error) {
    const growing_array *noted = &((reference *)self)->events;
    for (size_t k = 0; k < noted->count; k++) {
        throng_event *taken = array_push(events, sizeof *taken);
        if (!taken) {
            return fail_memory(error);
        }
        *taken = ((const throng_event *)noted->items)[k];
    }
    return ((reference *)self)->has_lost_events ? fail_memory(error) : THRONG_OK;
}

throng_status reference_read_passages(backend *self, const population *before,
                                      agent_passage *passages, throng_error *error) {
    (void)error;
    const reference *engine = (reference *)self;
    memcpy(passages, engine->around.passages, before->count * sizeof *passages);
    return THRONG_OK;
}

static steering evaluate_and_trace(situation *at, uint32_t place, void *context) {
    steering asked = evaluate_behaviour(at, place);
    behaviour_trace *trace = &((agent_trace *)context)->behaviours[place];
    *trace = (behaviour_trace){.has_aim = asked.has_aim, .stops = asked.stops, .evaluated = true};
    vec_store(trace->acceleration, asked.acceleration);
    vec_store(trace->aim, asked.aim);
    return asked;
}

throng_status reference_explain(backend *self, const uint32_t *ids, uint32_t count,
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

/* ---- Looking at all pairs ------------------------------------------------------------------ */

throng_status reference_worst_overlap(backend *self, double *overlap, throng_error *error) {
    (void)error;
    const reference *engine = (reference *)self;
    *overlap = engine->past_overlap;
    for (uint32_t index = 0; index < engine->now.count; index++) {
        if (engine->around.scene->groups[engine->now.agents[index].group].solid) {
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
        if (other != index && squared_short_way(widths, position, other_position) < range * range) {
            count++;
        }
    }
    return count;
}

throng_status reference_count_neighbours(backend *self, double range, uint32_t *counts,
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

throng_status reference_write_instances(backend *self, const throng_instance_target *target,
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
