/* Checking a back end against the reference, one step at a time. See docs/checking-kernels.md. */
#include "validate/checks.h"

#include "backend/reference/walls.h"
#include "support/arguments.h"
#include "support/memory.h"
#include "support/memory_room.h"
#include "support/sized.h"
#include "validate/user_kernels.h"
#include "world/world.h"

struct throng_validation {
    throng_world *world;
    throng_world *twin;
    uint32_t sample;
    kernel_judge judge;
    throng_check checks[CHECK_COUNT];
    bool applies[CHECK_COUNT]; /* to the scene, and so is reported */
};

static void note_group(bool applies[CHECK_COUNT], const scene_group *group, bool keeps_events) {
    for (uint32_t place = 0; place < group->behaviour_count; place++) {
        behaviour_kind kind = group->behaviours[place].kind;
        applies[kind] = true;
        applies[CHECK_EVENTS] |= keeps_events && (GOAL_KINDS & KIND_BIT(kind)) != 0;
    }
    applies[CHECK_ORCA] |= group->orca.enabled;
    applies[CHECK_PEDESTRIAN] |= group->pedestrian.enabled;
    applies[CHECK_DRIVEN] |= group->driven;
    applies[CHECK_MAKE_WAY] |= group->urge_memory != NO_MEMORY;
    applies[CHECK_CONTACTS] |= group->solid && !group->driven;
    applies[CHECK_MAX_OVERLAP] |= group->solid;
    applies[CHECK_PROGRESS] |=
        group->journey.progress_memory != NO_MEMORY || group->journey.delay_memory != NO_MEMORY;
}

/* A check stays once it has applied, whatever scene the world is given later. */
static void note_what_applies(throng_validation *validation) {
    const throng_scene *scene = validation->world->scene;
    bool keeps_events = validation->world->backend->keeps_events;
    bool *applies = validation->applies;
    for (uint32_t g = 0; g < scene->group_count; g++) {
        note_group(applies, &scene->groups[g], keeps_events);
    }
    applies[CHECK_KERNEL_FINITE] = applies[BEHAVIOUR_KERNEL];
    applies[CHECK_KERNEL_REFERENCE] = applies[BEHAVIOUR_KERNEL] && validation->judge.reference;
    applies[CHECK_JAMS] |= scene->jam_radius > 0;
    applies[CHECK_COMBINATION] = true;
    applies[CHECK_GOAL] |= has_passages(scene);
    applies[CHECK_VEHICLE] = true;
    applies[CHECK_WALLS] |= list_pieces(scene, NULL) > scene->door_count;
    applies[CHECK_DOORS] |= scene->door_count > 0;
    applies[CHECK_EXITS] |= scene->exit_count > 0;
    applies[CHECK_LINES] |= scene->line_count > 0;
    applies[CHECK_AREAS] |= scene->area_count > 0;
    applies[CHECK_SOURCES] |= scene->source_count > 0;
    applies[CHECK_OUTCOME] |= scene->has_accounts;
    applies[CHECK_EVENTS] |= keeps_events && scene->exit_count + scene->source_count > 0;
    applies[CHECK_SAME_BITS] = validation->twin != NULL;
}

static bool has_solid_groups(const throng_scene *scene) {
    for (uint32_t g = 0; g < scene->group_count; g++) {
        if (scene->groups[g].solid) {
            return true;
        }
    }
    return false;
}

static throng_status check_twin(const throng_world *world, const throng_world *twin,
                                throng_error *error) {
    if (!twin) {
        return THRONG_OK;
    }
    if (twin == world) {
        return FAIL(error, THRONG_ERROR_INPUT, "a world cannot be its own twin");
    }
    if (twin->scene->agent_count != world->scene->agent_count ||
        twin->scene->ledger_words != world->scene->ledger_words ||
        twin->scene->memory_count != world->scene->memory_count || twin->steps != world->steps) {
        return FAIL(error, THRONG_ERROR_INPUT,
                    "the twin must run the same scene, and have taken as many steps");
    }
    return THRONG_OK;
}

/* A step is watched through three copies of the state. */
static throng_status check_memory(const throng_world *world, throng_error *error) {
    headcount heads;
    TRY(world_count(world, &heads, error));
    uint64_t bytes = 3 * population_size(world->scene, heads.agents) +
                     surroundings_size(world->scene, heads.agents);
    shortage why;
    if (memory_is_short(written_bytes(bytes), &why)) {
        return FAIL(error, THRONG_ERROR_INPUT, "too large: checking %u agents needs a further %s",
                    heads.agents, why.text);
    }
    return THRONG_OK;
}

throng_status throng_validation_create(throng_world *world, const throng_validation_def *def,
                                       throng_validation **validation, throng_error *error) {
    NEED(validation);
    NEED_SIZE(def);
    *validation = NULL;
    ENTER_WORLD(world);
    throng_validation_def options;
    sized_import(&options, sizeof options, def);
    TRY(check_twin(world, options.twin, error));
    TRY(check_memory(world, error));

    throng_validation *made = memory_allocate(sizeof *made);
    if (!made) {
        return fail_memory(error);
    }
    *made = (throng_validation){.world = world, .twin = options.twin, .sample = options.sample};
    made->judge = (kernel_judge){options.kernel_reference, options.kernel_reference_context};
    name_checks(made->checks);
    note_what_applies(made);
    *validation = made;
    return THRONG_OK;
}

void throng_validation_destroy(throng_validation *validation) {
    memory_release(validation);
}

/* The worst overlap is read on both sides of the step, so that only one state is new in it. */
static throng_status observe_solid_step(throng_world *world, observed_step *step,
                                        throng_check *check, throng_error *error) {
    backend *engine = world->backend;
    bool is_first = world->steps == world->scene->clock.step;
    overlap_record reported = {0};
    TRY(engine->ops->worst_overlap(engine, &reported.earlier, error));
    TRY(observe_step(world, step, error));
    TRY(engine->ops->worst_overlap(engine, &reported.present, error));
    if (is_first) {
        check_overlap(step, &step->before, (overlap_record){.present = reported.earlier}, check);
    }
    check_overlap(step, &step->after, reported, check);
    return THRONG_OK;
}

static throng_status validate_step(throng_validation *validation, observed_step *step,
                                   throng_error *error) {
    throng_world *world = validation->world;
    TRY(prepare_step(world, validation->sample, step, error));
    if (has_solid_groups(world->scene)) {
        TRY(observe_solid_step(world, step, &validation->checks[CHECK_MAX_OVERLAP], error));
    } else {
        TRY(observe_step(world, step, error));
    }
    check_stages(step, validation->checks);
    check_jams(step, &validation->checks[CHECK_JAMS]);
    TRY(check_turnover(step, validation->checks, error));
    TRY(check_kernels(step, validation->judge, validation->checks, error));
    if (validation->twin) {
        uint64_t number = step->before.step;
        population *twins = &step->before; /* which has served its purpose */
        population_destroy(twins);
        TRY(throng_world_step(validation->twin, 1, error));
        TRY(world_read_population(validation->twin, twins, error));
        check_same_bits(&step->after, twins, number, &validation->checks[CHECK_SAME_BITS]);
    }
    return THRONG_OK;
}

throng_status throng_validation_step(throng_validation *validation, throng_error *error) {
    NEED(validation);
    ENTER_WORLD(validation->world);
    TRY(check_twin(validation->world, validation->twin, error));
    note_what_applies(validation);
    observed_step step = {0};
    throng_status status = validate_step(validation, &step, error);
    release_step(&step);
    return status;
}

bool throng_validation_get_check(const throng_validation *validation, size_t index,
                                 throng_check *check) {
    size_t listed = 0;
    for (size_t i = 0; i < CHECK_COUNT; i++) {
        if ((validation->applies[i] || validation->checks[i].failures > 0) && listed++ == index) {
            throng_check copy = validation->checks[i];
            copy.quantity = copy.quantity ? copy.quantity : "";
            sized_export(check, &copy, sizeof copy);
            return true;
        }
    }
    return false;
}

bool throng_validation_passed(const throng_validation *validation) {
    for (size_t i = 0; i < CHECK_COUNT; i++) {
        if (validation->checks[i].failures > 0) {
            return false;
        }
    }
    return true;
}
