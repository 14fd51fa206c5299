/* The program round a user's kernel, which runs it for each agent and its neighbours.
 *
 * Every name that this file and its includes declare is given the prefix throng__, and every macro
 * is undefined, before the user's text begins: see src/backend/opencl/user_source.c. So neither
 * side can clash with the other. That goes for the function xyz too, so the swizzle is spelt .s012
 * here. LANES is 1.
 *
 * The user's structs have no size until after that text. user/room.cl comes then, and lends them.
 */
#include "foundations.cl"

/* Each draw gives four numbers. The first is the one that a built-in behaviour would get. */
static float throng_random(const throng_agent *self, uint k) {
    random_draw draw = draw_random(self->throng__seed, (uint)self->id, self->step,
                                   kernel_stream(self->throng__stream, k));
    return uniform_from(draw.word[k % 4]);
}

static float throng_sin(float angle) {
    return rotation_by(angle).sine;
}

static float throng_cos(float angle) {
    return rotation_by(angle).cosine;
}

/* One agent's turn with the kernel. */
typedef struct throng__task {
    global const rules *scene;
    global const kernel_use *uses; /* for each group */
    global const kernel_use *own;
    global const uint *words;
    global const uint *bounds;
    global const float4 *bodies, *motions, *facings;
    global const identity *identities;
    global vec *memories;
    global float4 *answer;
    global uint *ledger;
    ulong step;
    uint slot;
    bool all_pairs;
} throng__task;

typedef struct throng__room {
    throng_params *params;
    throng_state *own, *others, *next;
    throng_sums *sums;
} throng__room;

/* Written for each kernel, from the members of its structs. */
static void throng__unpack_params(global const float *from, throng_params *to);
static void throng__unpack_state(const float *from, throng_state *to);
static void throng__pack_state(const throng_state *from, float *to);

static void throng__start_in_room(const throng__task *task);
static void throng__answer_in_room(const throng__task *task);

/* ---- State ---- */

/* Three to a memory. The first past the kernel's own is 1 once throng_start has run. */
typedef struct state_numbers {
    float at[3 * STATE_MEMORIES + 1];
} state_numbers;

static inline global vec *memories_of(const throng__task *task, uint slot, uint first) {
    return task->memories + (size_t)slot * task->scene->memory_count + first;
}

/* An agent whose group does not run the kernel has zeros. */
static inline state_numbers load_state(const throng__task *task, uint slot, uint kin) {
    state_numbers numbers = {{0.0F}};
    uint first = task->uses[kin].memory;
    UNROLLED for (int k = 0; k < STATE_MEMORIES; k++) {
        vstore3(first == NOBODY ? (float3)(0.0F) : memories_of(task, slot, first)[k].s012, k,
                numbers.at);
    }
    return numbers;
}

static inline void store_state(const state_numbers *numbers, global vec *to) {
    UNROLLED for (int k = 0; k < STATE_MEMORIES; k++) {
        to[k] = (float4)(vload3(k, numbers->at), 0.0F);
    }
}

/* Leaves `numbers` alone unless all of the state is finite. */
static inline bool pack_if_finite(const throng_state *state, state_numbers *numbers) {
    state_numbers packed = *numbers;
    throng__pack_state(state, packed.at);
    bool is_finite = true;
    UNROLLED for (int k = 0; k < STATE_NUMBERS; k++) {
        is_finite = is_finite && isfinite(packed.at[k]);
    }
    *numbers = is_finite ? packed : *numbers;
    return is_finite;
}

/* The agent as the kernel sees it. Fills in the room's params and its own and next states. */
static inline throng_agent introduce(const throng__task *task, const throng__room *room,
                                     const state_numbers *state, uint stream) {
    throng__unpack_params((global const float *)task->words + task->own->first_param, room->params);
    throng__unpack_state(state->at, room->own);
    throng__unpack_state(state->at, room->next);
    float4 body = task->bodies[task->slot];
    float4 motion = task->motions[task->slot];
    identity who = task->identities[task->slot];
    throng_agent self = {(body + task->scene->origin).s012,
                         motion.s012,
                         task->facings[task->slot].s012,
                         body.w,
                         motion.w,
                         who.id,
                         who.group,
                         room->params,
                         room->own,
                         task->own->range,
                         task->scene->dt,
                         task->step,
                         task->scene->seed,
                         stream};
    return self;
}

static inline void throng__start(const throng__task *task, const throng__room *room) {
    state_numbers state = load_state(task, task->slot, task->identities[task->slot].group);
    if (state.at[STATE_NUMBERS] != 0.0F) {
        return;
    }
    throng_agent self = introduce(task, room, &state, STREAM_KERNEL_START + task->own->place);
    throng_start(&self, room->next);
    if (!pack_if_finite(room->next, &state)) {
        count_fault(task->scene, task->ledger);
    }
    state.at[STATE_NUMBERS] = 1.0F;
    store_state(&state, memories_of(task, task->slot, task->own->memory));
}

/* ---- Neighbours ---- */

static inline bool is_heeded(const throng__task *task, uint kin) {
    bool is_listed = task->own->among_count == 0;
    for (uint k = 0; k < task->own->among_count; k++) {
        is_listed |= task->words[task->own->first_among + k] == kin;
    }
    return is_listed;
}

static inline void meet_if_neighbour(const throng__task *task, const throng__room *room,
                                     const throng_agent *self, uint slot, vec offset) {
    float distance2 = norm2(offset);
    if (!(distance2 < self->range * self->range) || slot == task->slot) {
        return;
    }
    identity who = task->identities[slot];
    if (!is_heeded(task, who.group)) {
        return;
    }
    state_numbers state = load_state(task, slot, who.group);
    throng__unpack_state(state.at, room->others);
    float4 motion = task->motions[slot];
    throng_neighbour other = {offset.s012 + 0.0F, /* never -0, however it was reached */
                              sqrt(distance2),
                              motion.s012,
                              task->facings[slot].s012,
                              task->bodies[slot].w,
                              motion.w,
                              who.id,
                              who.group,
                              room->others};
    throng_meet(self, &other, room->sums);
}

/* Trying all pairs owes nothing to the grid, and goes through the slots backwards so that a kernel
 * that depends on their order shows it. Both ways share one copy of the user's code. */
static inline void meet_neighbours(const throng__task *task, const throng__room *room,
                                   const throng_agent *self) {
    global const rules *scene = task->scene;
    share alone = {task->slot, task->slot + 1};
    packet agents = take_packet(&scene->grid, task->bodies, &alone);
    search around = search_round(scene, task->bounds, task->bodies, &agents, self->range);
    shortlist list = {{0}, scene->agent_count};
    bool all_pairs = task->all_pairs;
    while (all_pairs ? list.count > 0 : next_shortlist(&around, &agents, &list)) {
        for (uint k = 0; k < list.count; k++) {
            uint slot = all_pairs ? list.count - 1 - k : listed(&list, k);
            vec offset;
            if (all_pairs) {
                offset = offset_between(&scene->space, xyz(task->bodies[task->slot]),
                                        xyz(task->bodies[slot]));
            } else {
                pair other = meet(&around, &agents, slot);
                offset = isnan(other.distance2) ? all_axes(NAN) : first_lane_of(other.offset);
            }
            meet_if_neighbour(task, room, self, slot, offset);
        }
        list.count = 0;
    }
}

/* ---- The answer ---- */

static inline void throng__answer(const throng__task *task, const throng__room *room) {
    state_numbers state = load_state(task, task->slot, task->identities[task->slot].group);
    throng_agent self = introduce(task, room, &state, task->own->place);
    if (MEETS_NEIGHBOURS) {
        meet_neighbours(task, room, &self);
    }
    throng_steering asked = throng_steer(&self, room->sums, room->next);

    float3 pull = asked.throng__acceleration;
    pull.z = DIMS == 2 ? 0.0F : pull.z;
    if (all(isfinite(pull)) && pack_if_finite(room->next, &state)) {
        task->answer[0] = (float4)(throng_limit(pull, STRONGEST_ANSWER),
                                   (float)(asked.throng__stops ? ANSWER_STOP : ANSWER_ACCELERATE));
    } else {
        task->answer[0] = with_w(zero(), (float)ANSWER_NOT_FINITE);
    }
    store_state(&state, task->answer + 1);
}

/* Moves the task to a slot. False if the agent there does not run this kernel. */
static inline bool take_slot(throng__task *task, size_t slot) {
    if (slot >= task->scene->agent_count || task->identities[slot].group == NOBODY) {
        return false;
    }
    task->slot = (uint)slot;
    task->own = task->uses + task->identities[slot].group;
    return task->own->place != NOBODY;
}

/* Gives a first state to each agent that has none yet. */
kernel void throng__start_agents(global const rules *scene, global const kernel_use *uses,
                                 ulong first_use, global const uint *words,
                                 global const float4 *bodies, global const float4 *motions,
                                 global const float4 *facings, global const identity *identities,
                                 global vec *memories, global uint *ledger) {
    throng__task task = {scene,   uses + first_use, 0,        words, 0,      bodies, motions,
                         facings, identities,       memories, 0,     ledger, 0,      0};
    if (take_slot(&task, get_global_id(0))) {
        throng__start_in_room(&task);
    }
}

/* With `checked` agents listed, it answers for only those, in their order, from all pairs. */
kernel void throng__answer_agents(global const rules *scene, global const kernel_use *uses,
                                  ulong first_use, global const uint *words,
                                  global const float4 *bodies, global const float4 *motions,
                                  global const float4 *facings, global const identity *identities,
                                  global vec *memories, ulong step, global const uint *bounds,
                                  ulong checked, global const sought *checked_agents,
                                  global float4 *answers) {
    size_t item = get_global_id(0);
    if (checked > 0 && item >= checked) {
        return;
    }
    throng__task task = {scene,   uses + first_use, 0,        words, bounds, bodies, motions,
                         facings, identities,       memories, 0,     0,      step,   0};
    task.all_pairs = checked > 0;
    if (take_slot(&task, checked > 0 ? checked_agents[item].slot : item)) {
        task.answer = answers + item * scene->answer_size + task.own->answer;
        throng__answer_in_room(&task);
    }
}
