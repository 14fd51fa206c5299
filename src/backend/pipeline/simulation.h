/* A scene and its agents, loaded onto a device. */
#ifndef THRONG_PIPELINE_SIMULATION_H
#define THRONG_PIPELINE_SIMULATION_H

#include "backend/backend.h"
#include "backend/pipeline/buffers.h"
#include "backend/pipeline/plan/plan.h"
#include "support/array.h"

/* The agents' state: see kernels/shared/columns.h. */
typedef struct columns {
    void *bodies, *motions, *facings, *identities;
} columns;

/* The fields of `rules` that kernels change, in their order. */
typedef struct slot_counts {
    uint used, gone, next_id;
} slot_counts;

/* Everyone's id in rising order, on the host and on the device. Each is made when asked for. */
typedef struct roll {
    sought *list;
    uint32_t count, next_id;
    size_t room;
    void *buffer;
    bool is_listed, is_uploaded;
} roll;

/* How many agents one launch explains. */
#define EXPLAINED_AT_ONCE 512

#define MOST_TILES 256

typedef struct simulation {
    device *device;
    buffers buffers;
    survey *survey;
    plan plan;
    uint64_t step;

    slot_counts slots;    /* as last seen */
    bool slots_are_known; /* no step since then can have changed them */
    uint32_t most_slots;  /* that can be in use by now, which is what launches cover */
    bool is_sorted;
    bool keeps_events;
    roll roll;

    void *rules;
    columns now, next;
    void *memories, *spare_memories; /* in the slots of `now`; steps change them in place */
    void *ledger;
    void *routes, *jam_tallies;
    void *counts, *tile_sums, *placings, *bounds; /* for sorting */
    void *sensed;
    void *kernel_uses, *kernel_words, *answers; /* for users' kernels */
    void *followed, *roster_sizes, *roster_lines, *roster_bounds, *members, *member_boxes;
    /* For scenes with a crowd. */
    void *wishes, *goals, *intents, *courses, *velocities, *strides, *ways_out, *worst_overlap;
    void *gauges, *tries, *events; /* for turnover */
    /* NULL until they are first needed. */
    void *sought, *rows, *row_memories, *point, *neighbours, *instances, *records;
    columns lent;
} simulation;

/* ---- simulation.c: the plan and its buffers. A failure changes nothing. ---------------------- */

/* The first half of simulation_load, after which the buffers await the state. */
throng_status simulation_plan_for(simulation *self, const throng_scene *scene,
                                  const population *agents, throng_error *error);
void simulation_destroy(simulation *self);

/* Plans again, for a scene with the same groups, memories and ledger. */
throng_status simulation_set_rules(simulation *self, const throng_scene *scene, extremes most,
                                   throng_error *error);

/* Grows every buffer to what a plan needs. */
throng_status simulation_allocate(simulation *self, const plan *needs, size_t rules_size,
                                  throng_error *error);

/* The slots to have ready while agents arrive, and the capacity to take when there are too few. */
uint64_t room_with_arrivals(uint64_t agents, uint32_t each_step);
static inline uint64_t grown_capacity(uint64_t slots) {
    return slots + slots / 4;
}

/* Makes sure that the `arriving` agents, which may be NULL, fit, and `more` besides. */
throng_status simulation_make_room(simulation *self, const population *arriving, uint32_t more,
                                   throng_error *error);

/* Brings `slots` up to date, which waits for the device only if agents come and go by themselves.
 */
throng_status simulation_count(simulation *self, throng_error *error);
throng_status simulation_tell_slots(simulation *self, slot_counts slots, throng_error *error);

/* ---- room.c: whether a plan fits ------------------------------------------------------------- */

/* What backend_ops says of `measure`. */
throng_status simulation_measure(device *where, bool keeps_events, const throng_scene *scene,
                                 uint32_t agents, host_share *share, throng_error *error);

/* Fails, with the sizes, if simulation_allocate would ask for more than there is. */
throng_status simulation_check_room(simulation *self, const plan *needs, size_t rules_size,
                                    throng_error *error);

/* ---- transfer.c: the state's way in and out -------------------------------------------------- */

/* Replaces the rules and the state, and keeps the buffers. At first, start from a simulation that
 * has only its device, here and in `buffers`. */
throng_status simulation_load(simulation *self, const throng_scene *scene, const population *agents,
                              throng_error *error);

/* Makes room for agents and puts them after the slots in use, without counting them yet. */
throng_status simulation_append(simulation *self, const population *agents, throng_error *error);
/* Those who are present or, with `gone`, those who have gone since the last sort. */
throng_status simulation_visit(simulation *self, bool gone, agent_visitor *visitor, void *context,
                               throng_error *error);
agent_row row_from(const throng_scene *scene, const agent_state *agent);
agent_state state_from(const throng_scene *scene, agent_row row);
void narrow_memories(const agent_memory *from, size_t count, vec *to);
void widen_memories(const vec *from, size_t count, agent_memory *to);

/* ---- roll.c ---------------------------------------------------------------------------------- */

throng_status simulation_list_ids(simulation *self, id_list *ids, throng_error *error);
throng_status simulation_upload_roll(simulation *self, throng_error *error);
/* Each keeps the roll right after a change by the host, or else has it made again. */
void roll_add(roll *everyone, id_list ids);
void roll_remove(roll *everyone, id_list ids);

/* ---- edits.c: what backend_ops says of the same names ---------------------------------------- */

/* Leaves the agents' slots in the buffer `sought`. */
throng_status simulation_seek(simulation *self, id_list ids, throng_error *error);
throng_status simulation_fetch(simulation *self, population *some, throng_error *error);
throng_status simulation_store(simulation *self, const population *some, throng_error *error);
throng_status simulation_add(simulation *self, const population *some, throng_error *error);
throng_status simulation_remove(simulation *self, id_list ids, throng_error *error);

/* ---- navigation.c ---------------------------------------------------------------------------- */

throng_status simulation_allocate_routes(simulation *self, const plan *needs, throng_error *error);
throng_status simulation_upload_routes(simulation *self, const plan *needs, throng_error *error);
/* Writes to the device only when a door opens or closes at the coming step. */
throng_status simulation_move_doors(simulation *self, throng_error *error);
throng_status simulation_measure_jams(simulation *self, throng_error *error);

/* ---- stages.c: the step ---------------------------------------------------------------------- */

throng_status simulation_step(simulation *self, throng_profile *profile, throng_error *error);
/* Launches the step's kernels on no agents, so that a lazy driver compiles them now. */
throng_status simulation_rehearse(simulation *self, throng_error *error);
/* Runs the stages that come before steering. They leave the state as it is, but for its order. */
throng_status simulation_perceive(simulation *self, throng_error *error);
throng_status simulation_sort(simulation *self, throng_error *error);
/* Fills in the slots of a buffer of `sought`. */
throng_status simulation_locate(simulation *self, void *list, uint32_t count, throng_error *error);
/* Steers everyone, or only records how the first `explained` of `sought` would. */
throng_status simulation_steer(simulation *self, uint32_t explained, throng_error *error);

/* ---- turnover.c: the last stage -------------------------------------------------------------- */

throng_status allocate_for_turnover(simulation *self, const plan *needs, throng_error *error);
throng_status simulation_turn_over(simulation *self, throng_error *error);
throng_status simulation_take_events(simulation *self, growing_array *events, throng_error *error);

/* ---- queries.c: questions that change nothing ------------------------------------------------ */

throng_status simulation_explain(simulation *self, const uint32_t *ids, uint32_t count,
                                 agent_trace *traces, throng_error *error);
throng_status simulation_read_passages(simulation *self, const population *before,
                                       agent_passage *passages, throng_error *error);
throng_status simulation_worst_overlap(simulation *self, double *overlap, throng_error *error);
throng_status simulation_count_neighbours(simulation *self, double range, uint32_t *counts,
                                          throng_error *error);
throng_status simulation_find_near(simulation *self, const double point[3], double range,
                                   uint32_t **ids, uint32_t *count, throng_error *error);
/* Fills `lent`. A host gets copies, so that nothing that it writes there can reach the world. */
throng_status simulation_copy_columns(simulation *self, throng_error *error);
throng_status simulation_write_instances(simulation *self, const throng_instance_target *out,
                                         throng_error *error);

#endif
