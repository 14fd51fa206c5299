/* Questions about the present state. They may reorder the columns, which no result depends on. */
#include "backend/pipeline/launch.h"
#include "backend/pipeline/simulation.h"
#include "support/error.h"
#include "support/memory.h"

#include <math.h>

_Static_assert(sizeof(instance) == sizeof(throng_instance), "kernels write the public struct");

static void widen(vec from, double to[3]) {
    for (int axis = 0; axis < 3; axis++) {
        to[axis] = from[axis];
    }
}

static void trace_from(const throng_scene *scene, const agent_record *record, agent_trace *trace) {
    *trace = (agent_trace){
        .state = state_from(
            scene, (agent_row){record->body, record->motion, record->facing, record->identity}),
        .tier = record->total.tier,
        .stops = record->total.stops,
    };
    widen(record->total.acceleration, trace->acceleration);
    widen(record->total.look, trace->look);

    const scene_group *kin = &scene->groups[record->identity.group];
    for (uint32_t k = 0; k < kin->behaviour_count && kin->behaviours[k].tier <= trace->tier; k++) {
        const steering_record *given = &record->behaviours[k];
        behaviour_trace *out = &trace->behaviours[k];
        *out =
            (behaviour_trace){.has_aim = given->has_aim, .stops = given->stops, .evaluated = true};
        widen(given->acceleration, out->acceleration);
        for (int axis = 0; axis < 3 && out->has_aim; axis++) {
            out->aim[axis] = trace->state.position[axis] + (double)given->aim[axis];
        }
    }
}

static throng_status explain_batches(simulation *self, const uint32_t *ids, uint32_t count,
                                     agent_record *records, agent_trace *traces,
                                     throng_error *error) {
    device *where = self->device;
    for (uint32_t first = 0; first < count; first += EXPLAINED_AT_ONCE) {
        uint32_t batch = count - first < EXPLAINED_AT_ONCE ? count - first : EXPLAINED_AT_ONCE;
        TRY(simulation_seek(self, (id_list){ids + first, sizeof *ids, batch}, error));
        TRY(simulation_steer(self, batch, error));
        TRY(where->ops->read(where, self->records, 0, batch * sizeof *records, records, error));
        for (uint32_t k = 0; k < batch; k++) {
            trace_from(self->plan.scene, &records[k], &traces[first + k]);
        }
    }
    return THRONG_OK;
}

throng_status simulation_explain(simulation *self, const uint32_t *ids, uint32_t count,
                                 agent_trace *traces, throng_error *error) {
    size_t room = count < EXPLAINED_AT_ONCE ? count + 1 : EXPLAINED_AT_ONCE;
    TRY(need_buffer(&self->buffers, &self->records, room, sizeof(agent_record), error));
    TRY(simulation_perceive(self, error));

    agent_record *records = memory_allocate(room * sizeof *records);
    if (!records) {
        return fail_memory(error);
    }
    throng_status status = explain_batches(self, ids, count, records, traces, error);
    memory_release(records);
    return status;
}

/* Host copies of the columns that the last step's stages handed on. */
typedef struct handed_on {
    identity *identities;
    float4 *wishes, *goals, *velocities;
    stride *strides;
} handed_on;

static agent_passage passage_from(const scene_group *kin, const handed_on *host, size_t slot) {
    agent_passage passage = {.has_goal = host->goals[slot][3] != 0};
    widen(host->wishes[slot], passage.wish);
    widen(host->goals[slot], passage.goal);
    widen(host->strides[slot].displacement, passage.displacement);
    widen(host->velocities[slot], passage.chosen);
    /* The vehicle applies the speed limit, and keeps the result to itself. */
    double *chosen = passage.chosen;
    double excess =
        hypot(hypot(chosen[0], chosen[1]), chosen[2]) / (double)host->velocities[slot][3];
    for (int axis = 0; axis < 3 && !kin->driven && excess > 1; axis++) {
        chosen[axis] /= excess;
    }
    return passage;
}

static throng_status read_handed_on(simulation *self, size_t count, const handed_on *host,
                                    throng_error *error) {
    device *where = self->device;
    void *velocities = has_avoidance(&self->plan) ? self->velocities : self->wishes;
    TRY(where->ops->read(where, self->now.identities, 0, count * sizeof(identity), host->identities,
                         error));
    TRY(where->ops->read(where, self->wishes, 0, count * sizeof(float4), host->wishes, error));
    TRY(where->ops->read(where, self->goals, 0, count * sizeof(float4), host->goals, error));
    TRY(where->ops->read(where, velocities, 0, count * sizeof(float4), host->velocities, error));
    return where->ops->read(where, self->strides, 0, count * sizeof(stride), host->strides, error);
}

throng_status simulation_read_passages(simulation *self, const population *before,
                                       agent_passage *passages, throng_error *error) {
    size_t count = before->count;
    if (count == 0) {
        return THRONG_OK;
    }
    float4 *room =
        memory_allocate(count * (3 * sizeof(float4) + sizeof(stride) + sizeof(identity)));
    if (!room) {
        return fail_memory(error);
    }
    stride *strides = (stride *)(room + 3 * count);
    handed_on host = {(identity *)(strides + count), room, room + count, room + 2 * count, strides};
    throng_status status = read_handed_on(self, count, &host, error);
    for (size_t slot = 0; slot < count && status == THRONG_OK; slot++) {
        uint32_t index = population_find(before, host.identities[slot].id);
        passages[index] =
            passage_from(&self->plan.scene->groups[before->agents[index].group], &host, slot);
    }
    memory_release(room);
    return status;
}

throng_status simulation_worst_overlap(simulation *self, double *overlap, throng_error *error) {
    device *where = self->device;
    float worst = 0;
    if (self->plan.has_solids) {
        TRY(simulation_sort(self, error));
        TRY(LAUNCH(where, KERNEL_MEASURE_OVERLAP, self->most_slots, error, buffer(self->rules),
                   buffer(self->bounds), buffer(self->now.bodies), buffer(self->now.identities),
                   buffer(self->worst_overlap)));
        TRY(where->ops->read(where, self->worst_overlap, 0, sizeof worst, &worst, error));
    }
    *overlap = worst;
    return THRONG_OK;
}

static throng_status take_census(simulation *self, double range, throng_error *error) {
    TRY(need_buffer(&self->buffers, &self->neighbours, self->survey->capacity, sizeof(uint),
                    error));
    TRY(simulation_upload_roll(self, error));
    TRY(simulation_sort(self, error));
    return LAUNCH(self->device, KERNEL_COUNT_NEIGHBOURS, self->most_slots, error,
                  buffer(self->rules), real((float)range), buffer(self->bounds),
                  buffer(self->now.bodies), buffer(self->now.identities), buffer(self->roll.buffer),
                  buffer(self->neighbours));
}

throng_status simulation_count_neighbours(simulation *self, double range, uint32_t *counts,
                                          throng_error *error) {
    TRY(take_census(self, range, error));
    size_t size = self->roll.count * sizeof *counts;
    return self->device->ops->read(self->device, self->neighbours, 0, size, counts, error);
}

throng_status simulation_find_near(simulation *self, const double point[3], double range,
                                   uint32_t **ids, uint32_t *count, throng_error *error) {
    device *where = self->device;
    buffers *all = &self->buffers;
    const float4 column[MOST_LANES] = {position_from(self->plan.scene, point)};
    TRY(fill_buffer(all, &self->point, column, sizeof column, error));
    TRY(need_buffer(all, &self->neighbours, self->survey->capacity + 1, sizeof(uint), error));
    TRY(simulation_sort(self, error));
    TRY(LAUNCH(where, KERNEL_LIST_NEAR, 1, error, buffer(self->rules), buffer(self->point),
               real((float)range), buffer(self->bounds), buffer(self->now.bodies),
               buffer(self->now.identities), buffer(self->neighbours)));
    TRY(where->ops->read(where, self->neighbours, 0, sizeof *count, count, error));
    if (*count == 0) {
        return THRONG_OK;
    }
    *ids = memory_allocate(*count * sizeof **ids);
    return *ids ? where->ops->read(where, self->neighbours, sizeof *count, *count * sizeof **ids,
                                   *ids, error)
                : fail_memory(error);
}

static throng_status copy_column(simulation *self, void *from, void **to, size_t entry_size,
                                 throng_error *error) {
    TRY(need_buffer(&self->buffers, to, self->survey->capacity, entry_size, error));
    size_t size = self->slots.used * entry_size;
    return size > 0 ? self->device->ops->copy(self->device, from, *to, size, error) : THRONG_OK;
}

throng_status simulation_copy_columns(simulation *self, throng_error *error) {
    TRY(simulation_count(self, error));
    if (self->slots.gone > 0) {
        TRY(simulation_sort(self, error));
    }
    const columns *from = &self->now;
    columns *to = &self->lent;
    TRY(copy_column(self, from->bodies, &to->bodies, sizeof(float4), error));
    TRY(copy_column(self, from->motions, &to->motions, sizeof(float4), error));
    TRY(copy_column(self, from->facings, &to->facings, sizeof(float4), error));
    TRY(copy_column(self, from->identities, &to->identities, sizeof(identity), error));
    return self->device->ops->submit(self->device, false, error);
}

throng_status simulation_write_instances(simulation *self, const throng_instance_target *out,
                                         throng_error *error) {
    device *where = self->device;
    TRY(simulation_upload_roll(self, error));
    if (out->opencl_buffer) {
        TRY(where->ops->check_hosts_buffer(where, out->opencl_buffer,
                                           self->roll.count * sizeof(instance), error));
    }
    bool counted = out->neighbour_range > 0;
    if (counted) {
        TRY(take_census(self, out->neighbour_range, error));
    }

    void *destination = out->opencl_buffer ? out->opencl_buffer : out->memory;
    bool copies = out->memory && !where->buffers_are_pointers;
    if (copies) {
        TRY(need_buffer(&self->buffers, &self->instances, self->survey->capacity, sizeof(instance),
                        error));
        destination = self->instances;
    }
    const columns *state = &self->now;
    TRY(LAUNCH(where, KERNEL_WRITE_INSTANCES, self->most_slots, error, buffer(self->rules),
               buffer(state->bodies), buffer(state->motions), buffer(state->facings),
               buffer(state->identities), buffer(self->roll.buffer), number(counted),
               buffer(self->neighbours), buffer(destination)));
    if (copies) {
        return where->ops->read(where, destination, 0, self->roll.count * sizeof(instance),
                                out->memory, error);
    }
    return where->ops->submit(where, false, error);
}
