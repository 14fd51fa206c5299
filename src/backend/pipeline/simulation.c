#include "backend/pipeline/simulation.h"

#include "support/error.h"

#include <stdlib.h>

/* State crosses between host and device in chunks, so that it is never held twice over. */
#define CHUNK 16384

typedef struct chunk {
    float4 bodies[CHUNK], motions[CHUNK], facings[CHUNK];
    identity identities[CHUNK];
} chunk;

typedef enum direction {
    TO_DEVICE,
    FROM_DEVICE
} direction;

throng_status simulation_need(simulation *self, void **buffer, size_t count, size_t entry_size,
                              throng_error *error) {
    if (*buffer) {
        return THRONG_OK;
    }
    size_t size = (count > 0 ? count : 1) * entry_size;
    TRY(self->device->ops->allocate(self->device, size, buffer, error));
    self->owned[self->owned_count++] = *buffer;
    return THRONG_OK;
}

static throng_status allocate_columns(simulation *self, columns *state, throng_error *error) {
    size_t count = self->plan.rules.agent_count;
    const float4 padding[MOST_LANES] = {{0}};
    TRY(simulation_need(self, &state->bodies, count + MOST_LANES, sizeof(float4), error));
    TRY(self->device->ops->write(self->device, state->bodies, count * sizeof(float4),
                                 sizeof padding, padding, error));
    TRY(simulation_need(self, &state->motions, count, sizeof(float4), error));
    TRY(simulation_need(self, &state->facings, count, sizeof(float4), error));
    return simulation_need(self, &state->identities, count, sizeof(identity), error);
}

static throng_status allocate_zeroed(simulation *self, void **buffer, size_t count, size_t zeroed,
                                     throng_error *error) {
    TRY(simulation_need(self, buffer, count, sizeof(uint), error));
    uint *zeros = calloc(zeroed, sizeof *zeros);
    if (!zeros) {
        return fail_memory(error);
    }
    throng_status status =
        self->device->ops->write(self->device, *buffer, 0, zeroed * sizeof *zeros, zeros, error);
    free(zeros);
    return status;
}

static throng_status allocate_scratch(simulation *self, throng_error *error) {
    const plan *needs = &self->plan;
    size_t count = needs->rules.agent_count;
    /* No roster has more cells than members, nor more lines than cells. */
    size_t roster_cells = needs->member_count > FEWEST_CELLS ? needs->member_count : FEWEST_CELLS;
    size_t most_cells = needs->cells > roster_cells ? needs->cells : roster_cells;

    TRY(allocate_zeroed(self, &self->counts, most_cells, most_cells, error));
    TRY(allocate_zeroed(self, &self->bounds, needs->cells + 4, 4, error));
    TRY(allocate_zeroed(self, &self->roster_bounds, roster_cells + 4, 4, error));
    TRY(simulation_need(self, &self->tile_sums, MOST_TILES, sizeof(uint), error));
    TRY(simulation_need(self, &self->placings, count, sizeof(placing), error));
    TRY(simulation_need(self, &self->sensed, count * needs->sensed_columns, sizeof(float4), error));
    TRY(simulation_need(self, &self->slot_of_id, count, sizeof(uint), error));
    TRY(simulation_need(self, &self->roster_lines, roster_cells, sizeof(float), error));
    TRY(simulation_need(self, &self->members, needs->member_count, sizeof(member), error));
    return simulation_need(self, &self->member_boxes, needs->member_box_count, sizeof(box), error);
}

static throng_status allocate_for_crowds(simulation *self, throng_error *error) {
    size_t count = self->plan.rules.agent_count;
    if (self->plan.has_orca || self->plan.has_solids) {
        TRY(simulation_need(self, &self->wishes, count, sizeof(float4), error));
        TRY(simulation_need(self, &self->goals, count, sizeof(float4), error));
    }
    if (self->plan.has_orca) {
        TRY(simulation_need(self, &self->intents, count, sizeof(intent), error));
        TRY(simulation_need(self, &self->velocities, count, sizeof(float4), error));
    }
    if (self->wishes) {
        TRY(simulation_need(self, &self->strides, count, sizeof(stride), error));
        TRY(allocate_zeroed(self, &self->worst_overlap, 1, 1, error));
    }
    return THRONG_OK;
}

static throng_status upload_rules(simulation *self, throng_error *error) {
    table packed = {0};
    throng_status status = plan_pack(&self->plan, &packed, error);
    if (status == THRONG_OK) {
        status = simulation_need(self, &self->rules, packed.size, 1, error);
    }
    if (status == THRONG_OK) {
        status =
            self->device->ops->write(self->device, self->rules, 0, packed.size, packed.data, error);
    }
    table_destroy(&packed);
    return status;
}

static throng_status transfer(device *where, direction way, void *buffer, size_t first,
                              size_t count, size_t entry_size, void *host, throng_error *error) {
    size_t offset = first * entry_size;
    size_t size = count * entry_size;
    return way == TO_DEVICE ? where->ops->write(where, buffer, offset, size, host, error)
                            : where->ops->read(where, buffer, offset, size, host, error);
}

static throng_status transfer_chunk(simulation *self, direction way, size_t first, size_t count,
                                    chunk *host, throng_error *error) {
    device *where = self->device;
    const columns *state = &self->now;
    TRY(transfer(where, way, state->bodies, first, count, sizeof(float4), host->bodies, error));
    TRY(transfer(where, way, state->motions, first, count, sizeof(float4), host->motions, error));
    TRY(transfer(where, way, state->facings, first, count, sizeof(float4), host->facings, error));
    return transfer(where, way, state->identities, first, count, sizeof(identity), host->identities,
                    error);
}

static size_t chunk_size(size_t first, size_t total) {
    return total - first < CHUNK ? total - first : CHUNK;
}

static throng_status upload_agents(simulation *self, const population *agents, chunk *host,
                                   throng_error *error) {
    for (size_t first = 0; first < agents->count; first += CHUNK) {
        size_t count = chunk_size(first, agents->count);
        for (size_t k = 0; k < count; k++) {
            const agent_state *agent = &agents->agents[first + k];
            host->bodies[k] = position_from(self->plan.scene, agent->position);
            host->bodies[k][3] = (float)agent->radius;
            host->motions[k] = vec_from(agent->velocity);
            host->motions[k][3] = (float)agent->max_speed;
            host->facings[k] = vec_from(agent->facing);
            host->identities[k] = (identity){agent->id, agent->group};
        }
        TRY(transfer_chunk(self, TO_DEVICE, first, count, host, error));
    }

    size_t total = (size_t)agents->count * agents->memory_count;
    TRY(simulation_need(self, &self->memories, total, sizeof(vec), error));
    for (size_t first = 0; first < total; first += CHUNK) {
        size_t count = chunk_size(first, total);
        for (size_t k = 0; k < count; k++) {
            host->bodies[k] = vec_from(agents->memories[first + k].value);
        }
        TRY(transfer(self->device, TO_DEVICE, self->memories, first, count, sizeof(vec),
                     host->bodies, error));
    }
    return THRONG_OK;
}

throng_status simulation_create(device *where, const throng_scene *scene, const population *agents,
                                simulation *out, throng_error *error) {
    *out = (simulation){.device = where, .step = agents->step};
    plan_create(scene, agents, &out->plan);
    TRY(upload_rules(out, error));
    TRY(allocate_columns(out, &out->now, error));
    TRY(allocate_columns(out, &out->next, error));
    TRY(allocate_scratch(out, error));
    TRY(allocate_for_crowds(out, error));

    chunk *host = malloc(sizeof *host);
    throng_status status = host ? upload_agents(out, agents, host, error) : fail_memory(error);
    free(host);
    return status;
}

void simulation_destroy(simulation *self) {
    for (size_t k = 0; k < self->owned_count; k++) {
        self->device->ops->release(self->device, self->owned[k]);
    }
    plan_destroy(&self->plan);
    *self = (simulation){0};
}

agent_state state_from(const throng_scene *scene, float4 body, float4 motion, vec facing,
                       identity who) {
    agent_state agent = {
        .radius = body[3], .max_speed = motion[3], .id = who.id, .group = who.group};
    for (int axis = 0; axis < 3; axis++) {
        agent.position[axis] = scene->origin[axis] + (double)body[axis];
        agent.velocity[axis] = motion[axis];
        agent.facing[axis] = facing[axis];
    }
    return agent;
}

static throng_status visit_chunks(simulation *self, chunk *host, vec *memories,
                                  agent_visitor *visitor, void *context, throng_error *error) {
    size_t total = self->plan.rules.agent_count;
    size_t each = self->plan.rules.memory_count;
    if (total * each > 0) {
        TRY(transfer(self->device, FROM_DEVICE, self->memories, 0, total * each, sizeof(vec),
                     memories, error));
    }
    for (size_t first = 0; first < total; first += CHUNK) {
        size_t count = chunk_size(first, total);
        TRY(transfer_chunk(self, FROM_DEVICE, first, count, host, error));
        for (size_t k = 0; k < count; k++) {
            agent_state agent = state_from(self->plan.scene, host->bodies[k], host->motions[k],
                                           host->facings[k], host->identities[k]);
            agent_memory own[MOST_BEHAVIOURS + 1]; /* one more for being settled */
            for (size_t m = 0; m < each; m++) {
                vec memory = memories[agent.id * each + m];
                own[m] = (agent_memory){{memory[0], memory[1], memory[2]}};
            }
            visitor(context, &agent, own);
        }
    }
    return THRONG_OK;
}

throng_status simulation_visit(simulation *self, agent_visitor *visitor, void *context,
                               throng_error *error) {
    size_t memory_count = (size_t)self->plan.rules.agent_count * self->plan.rules.memory_count;
    chunk *host = malloc(sizeof *host);
    vec *memories = malloc((memory_count + 1) * sizeof *memories);
    throng_status status = host && memories
                               ? visit_chunks(self, host, memories, visitor, context, error)
                               : fail_memory(error);
    free(host);
    free(memories);
    return status;
}
