/* State crosses between host and device in chunks, so that it is never held twice over. */
#include "backend/pipeline/simulation.h"
#include "support/error.h"
#include "support/memory.h"

#define CHUNK 4096

typedef struct chunk {
    float4 bodies[CHUNK], motions[CHUNK], facings[CHUNK];
    identity identities[CHUNK];
    vec memories[];
} chunk;

typedef enum direction {
    TO_DEVICE,
    FROM_DEVICE
} direction;

agent_row row_from(const throng_scene *scene, const agent_state *agent) {
    agent_row row = {position_from(scene, agent->position),
                     vec_from(agent->velocity),
                     vec_from(agent->facing),
                     {agent->id, agent->group}};
    row.body[3] = (float)agent->radius;
    row.motion[3] = (float)agent->max_speed;
    return row;
}

agent_state state_from(const throng_scene *scene, agent_row row) {
    agent_state agent = {.radius = row.body[3],
                         .max_speed = row.motion[3],
                         .id = row.identity.id,
                         .group = row.identity.group};
    for (int axis = 0; axis < 3; axis++) {
        agent.position[axis] = scene->origin[axis] + (double)row.body[axis];
        agent.velocity[axis] = row.motion[axis];
        agent.facing[axis] = row.facing[axis];
    }
    return agent;
}

void narrow_memories(const agent_memory *from, size_t count, vec *to) {
    for (size_t k = 0; k < count; k++) {
        to[k] = vec_from(from[k].value);
    }
}

void widen_memories(const vec *from, size_t count, agent_memory *to) {
    for (size_t k = 0; k < count; k++) {
        to[k] = (agent_memory){{from[k][0], from[k][1], from[k][2]}};
    }
}

static chunk *chunk_create(const throng_scene *scene) {
    return memory_allocate(sizeof(chunk) + sizeof(vec) * CHUNK * scene->memory_count);
}

static size_t chunk_size(size_t first, size_t total) {
    return total - first < CHUNK ? total - first : CHUNK;
}

static throng_status transfer(device *where, direction way, void *buffer, size_t first,
                              size_t count, size_t entry_size, void *host, throng_error *error) {
    size_t offset = first * entry_size;
    size_t size = count * entry_size;
    if (size == 0) {
        return THRONG_OK;
    }
    return way == TO_DEVICE ? where->ops->write(where, buffer, offset, size, host, error)
                            : where->ops->read(where, buffer, offset, size, host, error);
}

static throng_status transfer_chunk(simulation *self, direction way, size_t first, size_t count,
                                    chunk *host, throng_error *error) {
    device *where = self->device;
    const columns *state = &self->now;
    size_t memories_size = self->plan.rules.memory_count * sizeof(vec);
    TRY(transfer(where, way, state->bodies, first, count, sizeof(float4), host->bodies, error));
    TRY(transfer(where, way, state->motions, first, count, sizeof(float4), host->motions, error));
    TRY(transfer(where, way, state->facings, first, count, sizeof(float4), host->facings, error));
    TRY(transfer(where, way, self->memories, first, count, memories_size, host->memories, error));
    return transfer(where, way, state->identities, first, count, sizeof(identity), host->identities,
                    error);
}

static throng_status upload_chunks(simulation *self, const population *agents, size_t first_slot,
                                   chunk *host, throng_error *error) {
    for (size_t first = 0; first < agents->count; first += CHUNK) {
        size_t count = chunk_size(first, agents->count);
        for (size_t k = 0; k < count; k++) {
            agent_row row = row_from(self->plan.scene, &agents->agents[first + k]);
            host->bodies[k] = row.body;
            host->motions[k] = row.motion;
            host->facings[k] = row.facing;
            host->identities[k] = row.identity;
        }
        narrow_memories(memories_at(agents, first), count * agents->memory_count, host->memories);
        TRY(transfer_chunk(self, TO_DEVICE, first_slot + first, count, host, error));
    }
    return THRONG_OK;
}

/* The chunk comes first, since making room may change the rules. */
throng_status simulation_append(simulation *self, const population *agents, throng_error *error) {
    chunk *host = chunk_create(self->plan.scene);
    throng_status status = host ? simulation_make_room(self, agents, 0, error) : fail_memory(error);
    if (status == THRONG_OK) {
        status = upload_chunks(self, agents, self->slots.used, host, error);
    }
    memory_release(host);
    return status;
}

static throng_status load_through(simulation *self, const throng_scene *scene,
                                  const population *agents, chunk *host, throng_error *error) {
    TRY(simulation_plan_for(self, scene, agents, error));
    TRY(self->device->ops->clear(self->device, self->worst_overlap, sizeof(uint), error));
    TRY(fill_buffer(&self->buffers, &self->ledger, agents->ledger,
                    agents->ledger_words * sizeof(uint), error));
    TRY(upload_chunks(self, agents, 0, host, error));
    return simulation_start_kernels(self, error);
}

throng_status simulation_load(simulation *self, const throng_scene *scene, const population *agents,
                              throng_error *error) {
    chunk *host = chunk_create(scene);
    throng_status status =
        host ? load_through(self, scene, agents, host, error) : fail_memory(error);
    memory_release(host);
    return status;
}

static throng_status visit_chunks(simulation *self, chunk *host, bool gone, agent_visitor *visitor,
                                  void *context, throng_error *error) {
    size_t each = self->plan.rules.memory_count;
    for (size_t first = 0; first < self->slots.used; first += CHUNK) {
        size_t count = chunk_size(first, self->slots.used);
        TRY(transfer_chunk(self, FROM_DEVICE, first, count, host, error));
        for (size_t k = 0; k < count; k++) {
            if ((host->identities[k].group == NOBODY) != gone) {
                continue;
            }
            agent_row row = {host->bodies[k], host->motions[k], host->facings[k],
                             host->identities[k]};
            agent_state agent = state_from(self->plan.scene, row);
            agent_memory own[MOST_MEMORIES];
            widen_memories(host->memories + k * each, each, own);
            visitor(context, &agent, own);
        }
    }
    return THRONG_OK;
}

throng_status simulation_visit(simulation *self, bool gone, agent_visitor *visitor, void *context,
                               throng_error *error) {
    TRY(simulation_count(self, error));
    chunk *host = chunk_create(self->plan.scene);
    throng_status status =
        host ? visit_chunks(self, host, gone, visitor, context, error) : fail_memory(error);
    memory_release(host);
    return status;
}
