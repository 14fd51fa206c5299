/* The state in a checkpoint: the clock, the ledger, the agents, and what their memories mean. */
#include "checkpoint/sections.h"

#include "scene/edit/carry_over.h"
#include "scene/scene_limits.h"
#include "support/memory.h"

#include <float.h>

enum {
    BODY_NUMBERS = 11 /* position, velocity, facing, radius and top speed */
};

/* More than any speed or radius that a scene or a host can give. */
#define LARGEST_TRAIT (10 * MAX_MAGNITUDE)
#define MOST_STEPS ((uint64_t)1 << 53)

/* How the agents' rows are written. */
typedef struct row_format {
    size_t precision;
    uint32_t memory_count;
    const double *origin; /* that positions are measured from */
} row_format;

static row_format format_for(const throng_scene *scene, size_t precision, uint32_t memory_count) {
    static const double zero[3];
    return (row_format){precision, memory_count, precision == sizeof(float) ? scene->origin : zero};
}

static size_t row_size(const row_format *format) {
    return sizeof(uint64_t) + sizeof(uint32_t) +
           format->precision * (BODY_NUMBERS + 3 * (size_t)format->memory_count);
}

/* ---- Writing --------------------------------------------------------------------------------- */

static throng_status write_world(byte_writer *out, throng_world *world, uint32_t next_id,
                                 throng_error *error) {
    double overlap = 0;
    if (out->bytes) {
        TRY(world_worst_overlap(world, &overlap, error));
    }
    size_t start = section_begin(out, SECTION_WORLD);
    put_whole(out, world->steps, sizeof(uint64_t));
    put_whole(out, next_id, sizeof(uint64_t));
    put_whole(out, world->scene->clock.step, sizeof(uint64_t));
    const extremes *most = &world->extremes;
    const double numbers[] = {world->scene->clock.time, overlap,          most->radius, most->speed,
                              most->solid_radius,       most->solid_speed};
    for (size_t k = 0; k < sizeof numbers / sizeof *numbers; k++) {
        put_real(out, numbers[k], sizeof(double));
    }
    section_end(out, start);
    return THRONG_OK;
}

static void write_claims(byte_writer *out, const claim_list *list) {
    size_t start = section_begin(out, SECTION_CLAIMS);
    for (size_t i = 0; i < list->claims.count; i++) {
        const state_claim *claim = (const state_claim *)list->claims.items + i;
        put_whole(out, claim->owner, sizeof(uint32_t));
        put_whole(out, claim->first, sizeof(uint32_t));
        put_whole(out, claim->count, sizeof(uint32_t));
        put_text(out, claim->label);
        put_text(out, claim->name);
    }
    section_end(out, start);
}

static throng_status write_ledger(byte_writer *out, throng_world *world, throng_error *error) {
    uint32_t *words = memory_zeroed((size_t)world->scene->ledger_words + 1, sizeof *words);
    if (!words) {
        return fail_memory(error);
    }
    backend *engine = world->backend;
    throng_status status = out->bytes ? engine->ops->read_ledger(engine, words, error) : THRONG_OK;
    size_t start = section_begin(out, SECTION_LEDGER);
    for (uint32_t k = 0; k < world->scene->ledger_words; k++) {
        put_whole(out, words[k], sizeof *words);
    }
    section_end(out, start);
    memory_release(words);
    return status;
}

typedef struct row_writer {
    byte_writer first_row;
    row_format format;
    id_list everyone;
} row_writer;

static inline void put_vector(byte_writer *out, const double vector[3], size_t precision) {
    for (int axis = 0; axis < 3; axis++) {
        put_real(out, vector[axis], precision);
    }
}

static void write_row(void *context, const agent_state *agent, const agent_memory *memories) {
    const row_writer *rows = context;
    size_t precision = rows->format.precision;
    byte_writer out = rows->first_row;
    out.size += id_list_find(rows->everyone, agent->id) * row_size(&rows->format);
    put_whole(&out, agent->id, sizeof(uint64_t));
    put_whole(&out, agent->group, sizeof(uint32_t));
    for (int axis = 0; axis < 3; axis++) {
        put_real(&out, agent->position[axis] - rows->format.origin[axis], precision);
    }
    put_vector(&out, agent->velocity, precision);
    put_vector(&out, agent->facing, precision);
    put_real(&out, agent->radius, precision);
    put_real(&out, agent->max_speed, precision);
    for (uint32_t k = 0; k < rows->format.memory_count; k++) {
        put_vector(&out, memories[k].value, precision);
    }
}

static throng_status write_agents(byte_writer *out, throng_world *world, uint32_t count,
                                  throng_error *error) {
    backend *engine = world->backend;
    bool is_double = engine->device.backend == THRONG_BACKEND_REFERENCE;
    row_writer rows = {.format =
                           format_for(world->scene, is_double ? sizeof(double) : sizeof(float),
                                      world->scene->memory_count)};
    size_t start = section_begin(out, SECTION_AGENTS);
    put_whole(out, rows.format.precision, sizeof(uint32_t));
    put_whole(out, rows.format.memory_count, sizeof(uint32_t));
    rows.first_row = *out;
    if (out->bytes) {
        TRY(engine->ops->list_ids(engine, &rows.everyone, error));
        TRY(world_visit(world, write_row, &rows, error));
    }
    out->size += count * row_size(&rows.format);
    section_end(out, start);
    return THRONG_OK;
}

throng_status write_state_sections(byte_writer *out, throng_world *world, throng_error *error) {
    headcount heads;
    TRY(world_count(world, &heads, error));
    TRY(write_world(out, world, heads.next_id, error));
    write_claims(out, &world->scene->claims);
    TRY(write_ledger(out, world, error));
    return write_agents(out, world, heads.agents, error);
}

/* ---- Reading --------------------------------------------------------------------------------- */

static double take_up_to(byte_reader *in, double most) {
    double number = take_real(in, sizeof number);
    in->failed |= !(number >= 0 && number <= most);
    return number;
}

static throng_status read_world(byte_reader *in, saved_state *state, throng_error *error) {
    population *agents = &state->agents;
    agents->step = take_whole(in, sizeof(uint64_t));
    uint64_t next_id = take_whole(in, sizeof next_id);
    agents->next_id = (uint32_t)next_id;
    state->clock_step = take_whole(in, sizeof(uint64_t));
    state->clock_time = take_up_to(in, DBL_MAX);
    state->overlap = take_up_to(in, 2);
    agents->extremes.radius = take_up_to(in, LARGEST_TRAIT);
    agents->extremes.speed = take_up_to(in, LARGEST_TRAIT);
    agents->extremes.solid_radius = take_up_to(in, agents->extremes.radius);
    agents->extremes.solid_speed = take_up_to(in, agents->extremes.speed);
    in->failed |=
        agents->step > MOST_STEPS || state->clock_step > agents->step || next_id > FIRST_UNUSED_ID;
    return section_check(in, SECTION_WORLD, error);
}

/* Whether every component is within `most`, and z is 0 in 2D. */
static inline bool take_vector(byte_reader *in, size_t precision, uint32_t dims, double most,
                               double vector[3]) {
    bool is_sound = true;
    for (uint32_t axis = 0; axis < 3; axis++) {
        vector[axis] = take_real(in, precision);
        is_sound &= fabs(vector[axis]) <= (axis < dims ? most : 0);
    }
    return is_sound;
}

static bool is_within_wrap(const throng_scene *scene, const double position[3]) {
    bool is_within = true;
    for (uint32_t axis = 0; axis < 3; axis++) {
        double width = wrap_width(scene, axis);
        double slack = 1e-6 * (width + fabs(scene->min[axis] - scene->origin[axis]));
        is_within &= width == 0 || (position[axis] >= scene->min[axis] - slack &&
                                    position[axis] <= scene->max[axis] + slack);
    }
    return is_within;
}

static bool read_row(byte_reader *in, const row_format *format, const throng_scene *scene,
                     agent_state *agent, agent_memory *memories) {
    size_t precision = format->precision;
    agent->group = take_word(in);
    bool is_sound = agent->group < scene->group_count;
    is_sound &= take_vector(in, precision, scene->dims, LONGEST_LENGTH, agent->position);
    for (int axis = 0; axis < 3; axis++) {
        /* Adding zero would lose the sign of -0. */
        if (format->origin[axis] != 0) {
            agent->position[axis] += format->origin[axis];
        }
    }
    is_sound &= is_within_wrap(scene, agent->position);
    is_sound &= take_vector(in, precision, scene->dims, LARGEST_TRAIT, agent->velocity);
    is_sound &= take_vector(in, precision, scene->dims, 2, agent->facing);
    agent->radius = take_real(in, precision);
    agent->max_speed = take_real(in, precision);
    is_sound &= agent->radius >= MIN_POSITIVE / 100 && agent->radius <= LARGEST_TRAIT;
    is_sound &= agent->max_speed >= MIN_POSITIVE / 100 && agent->max_speed <= LARGEST_TRAIT;
    for (uint32_t k = 0; k < format->memory_count; k++) {
        is_sound &= take_vector(in, precision, 3, FLT_MAX, memories[k].value);
    }
    return is_sound;
}

static throng_status read_rows(byte_reader in, const row_format *format, const throng_scene *scene,
                               population *agents, throng_error *error) {
    for (uint32_t i = 0; i < agents->count; i++) {
        uint64_t id = take_whole(&in, sizeof id);
        if (id >= agents->next_id || (i > 0 && id <= agents->agents[i - 1].id)) {
            return FAIL_UNSOUND(error, "its agents' ids are out of order");
        }
        agents->agents[i].id = (uint32_t)id;
        if (!read_row(&in, format, scene, &agents->agents[i], memories_at(agents, i))) {
            return FAIL_UNSOUND(error, "agent %u has a value that is out of range", (uint32_t)id);
        }
    }
    return THRONG_OK;
}

/* Fills in the state as it was saved, whatever the scene's layout. */
static throng_status read_as_saved(byte_reader *sections, const throng_scene *scene,
                                   saved_state *state, throng_error *error) {
    byte_reader *rows = &sections[SECTION_AGENTS];
    byte_reader *ledger = &sections[SECTION_LEDGER];
    uint32_t precision = take_word(rows);
    row_format format = format_for(scene, precision, take_word(rows));
    if ((precision != sizeof(float) && precision != sizeof(double)) || rows->failed ||
        format.memory_count > MOST_MEMORIES || rows->left % row_size(&format) != 0 ||
        rows->left / row_size(&format) > MAX_AGENTS || ledger->left > UINT32_MAX) {
        return FAIL_UNSOUND(error, "its table of agents is malformed");
    }
    const throng_scene layout = {.memory_count = format.memory_count,
                                 .ledger_words = (uint32_t)(ledger->left / sizeof(uint32_t))};
    population *agents = &state->agents;
    TRY(population_create(&layout, (uint32_t)(rows->left / row_size(&format)), agents, error));
    TRY(read_world(&sections[SECTION_WORLD], state, error));
    for (uint32_t k = 0; k < agents->ledger_words; k++) {
        agents->ledger[k] = take_word(ledger);
    }
    TRY(section_check(ledger, SECTION_LEDGER, error));
    return read_rows(*rows, &format, scene, agents, error);
}

static throng_status read_claims(byte_reader *in, const population *agents, arena *scratch,
                                 claim_list *list, throng_error *error) {
    while (in->left > 0) {
        state_claim claim = {.owner = take_word(in)};
        claim.first = take_word(in);
        claim.count = take_word(in);
        claim.label = take_text_into(in, scratch);
        claim.name = take_text_into(in, scratch);
        if (!claim.label || !claim.name) {
            return fail_memory(error);
        }
        uint32_t room = claim.owner == THE_LEDGER ? agents->ledger_words : agents->memory_count;
        in->failed |= (uint64_t)claim.first + claim.count > room;
        claim_list_add(list, claim);
    }
    return list->failed ? fail_memory(error) : section_check(in, SECTION_CLAIMS, error);
}

/* Another release may have laid the state out in another way. None of it may be dropped. */
static throng_status fit_to_scene(const claim_list *saved, const throng_scene *scene,
                                  population *agents, throng_error *error) {
    if (saved->digest == scene->claims.digest && agents->memory_count == scene->memory_count &&
        agents->ledger_words == scene->ledger_words) {
        return THRONG_OK;
    }
    growing_array moves = {0};
    bool has_room = match_claims(saved, &scene->claims, &moves);
    memory_release(moves.items);
    if (!has_room) {
        return fail_memory(error);
    }
    if (moves.count < saved->claims.count) {
        return FAIL_INPUT(error, "the checkpoint holds a kind of state that needs a newer Throng");
    }
    population as_saved = *agents;
    throng_status status = lay_out_again(saved, &as_saved, scene, agents, error);
    population_destroy(&as_saved);
    return status;
}

throng_status read_state_sections(byte_reader *sections, const throng_scene *scene,
                                  saved_state *state, throng_error *error) {
    TRY(read_as_saved(sections, scene, state, error));
    arena scratch = {0};
    claim_list saved = {0};
    throng_status status =
        read_claims(&sections[SECTION_CLAIMS], &state->agents, &scratch, &saved, error);
    if (status == THRONG_OK) {
        status = fit_to_scene(&saved, scene, &state->agents, error);
    }
    memory_release(saved.claims.items);
    arena_destroy(&scratch);
    return status;
}
