/* Checking a back end against the reference, one step at a time. See docs/checking-kernels.md. */
#include "validate/checks.h"

#include "backend/reference/walls.h"
#include "support/error.h"
#include "support/float_mode.h"
#include "support/sized.h"
#include "validate/user_kernels.h"
#include "world/world.h"

#include <stdlib.h>

struct throng_validation {
    throng_world *world;
    throng_world *twin;
    uint32_t sample;
    kernel_judge judge;
    throng_check checks[CHECK_COUNT];
    bool applies[CHECK_COUNT]; /* to the scene, and so is reported */
};

/* The stages of a crowd that a scene's agents go through. */
typedef struct crowd_stages {
    bool orca, contacts;
} crowd_stages;

static crowd_stages crowd_stages_of(const throng_scene *scene) {
    crowd_stages used = {0};
    for (uint32_t g = 0; g < scene->group_count; g++) {
        const scene_group *group = &scene->groups[g];
        used.orca |= group->orca.enabled;
        used.contacts |= group->solid;
    }
    return used;
}

static void note_what_applies(throng_validation *validation) {
    const throng_scene *scene = validation->world->scene;
    for (uint32_t g = 0; g < scene->group_count; g++) {
        for (uint32_t place = 0; place < scene->groups[g].behaviour_count; place++) {
            validation->applies[scene->groups[g].behaviours[place].kind] = true;
        }
    }
    crowd_stages crowd = crowd_stages_of(scene);
    validation->applies[CHECK_GOAL] |= crowd.orca || crowd.contacts;
    validation->applies[CHECK_ORCA] |= crowd.orca;
    validation->applies[CHECK_CONTACTS] |= crowd.contacts;
    validation->applies[CHECK_MAX_OVERLAP] |= crowd.contacts;
    bool has_kernels = validation->applies[BEHAVIOUR_KERNEL];
    validation->applies[CHECK_KERNEL_FINITE] = has_kernels;
    validation->applies[CHECK_KERNEL_REFERENCE] = has_kernels && validation->judge.reference;
    validation->applies[CHECK_COMBINATION] = true;
    validation->applies[CHECK_VEHICLE] = true;
    validation->applies[CHECK_WALLS] |= list_pieces(scene, NULL) > 0;
    validation->applies[CHECK_SAME_BITS] = validation->twin != NULL;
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

throng_status throng_validation_create(throng_world *world, const throng_validation_def *def,
                                       throng_validation **validation, throng_error *error) {
    if (!world || !validation) {
        return FAIL(error, THRONG_ERROR_INPUT, "a validation needs a world, and a place to go");
    }
    *validation = NULL;
    throng_validation_def options;
    sized_import(&options, sizeof options, def);
    TRY(check_twin(world, options.twin, error));

    throng_validation *made = malloc(sizeof *made);
    if (!made) {
        return fail_memory(error);
    }
    *made = (throng_validation){.world = world, .twin = options.twin, .sample = options.sample};
    made->judge = (kernel_judge){options.kernel_reference, options.kernel_context};
    name_checks(made->checks);
    note_what_applies(made);
    *validation = made;
    return THRONG_OK;
}

void throng_validation_destroy(throng_validation *validation) {
    free(validation);
}

/* Room is made for each step afresh, since the world may be given another scene between steps. */
static throng_status prepare_step(const throng_validation *validation, observed_step *step,
                                  throng_error *error) {
    throng_world *world = validation->world;
    TRY(world_read_population(world, &step->before, error));
    TRY(surroundings_create(world->scene, step->before.count, &step->around, error));
    TRY(choose_sample(step, validation->sample, error));
    step->traces = calloc((size_t)step->sample_count + 1, sizeof *step->traces);
    return step->traces ? THRONG_OK : fail_memory(error);
}

static void release_step(observed_step *step) {
    surroundings_destroy(&step->around);
    population_destroy(&step->before);
    population_destroy(&step->after);
    free(step->ids);
    free(step->traces);
    free(step->kernel_answers);
}

static throng_status observe_step(throng_world *world, observed_step *step, throng_error *error) {
    backend *engine = world->backend;
    if (step->sample_count > 0) {
        TRY(engine->ops->explain(engine, step->ids, step->sample_count, step->traces, error));
    }
    TRY(observe_kernels(engine, step, error));
    TRY(throng_world_step(world, 1, error));
    crowd_stages crowd = crowd_stages_of(world->scene);
    step->has_passages = crowd.orca || crowd.contacts;
    if (step->has_passages) {
        TRY(engine->ops->read_passages(engine, &step->before, step->around.passages, error));
    }
    return world_read_population(world, &step->after, error);
}

/* The worst overlap is read on both sides of the step, so that only one state is new in it. */
static throng_status observe_solid_step(throng_world *world, observed_step *step,
                                        throng_check *check, throng_error *error) {
    backend *engine = world->backend;
    bool is_first = world->steps == world->loaded_step;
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
    TRY(prepare_step(validation, step, error));
    if (crowd_stages_of(world->scene).contacts) {
        TRY(observe_solid_step(world, step, &validation->checks[CHECK_MAX_OVERLAP], error));
    } else {
        TRY(observe_step(world, step, error));
    }
    check_stages(step, validation->checks);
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
    TRY(check_twin(validation->world, validation->twin, error));
    note_what_applies(validation);
    observed_step step = {0};
    fenv_t callers = float_mode_enter();
    throng_status status = validate_step(validation, &step, error);
    float_mode_leave(&callers);
    release_step(&step);
    return status;
}

bool throng_validation_get_check(const throng_validation *validation, size_t index,
                                 throng_check *check) {
    size_t listed = 0;
    for (size_t i = 0; i < CHECK_COUNT; i++) {
        if (validation->applies[i] && listed++ == index) {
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
