#include "fuzz/trial.h"

#include "scene/input/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    MEMORY_BUDGET = 64 << 20,
    MOST_AGENTS = 300,
    STEPS = 2
};

const char *verdict_name(verdict given) {
    static const char *const names[] = {"runs", "refused", "passed over", "fault"};
    return names[given];
}

/* ---- Starting -------------------------------------------------------------------------------- */

static void *allocate(void *context, size_t size) {
    trial *self = context;
    if (size > MEMORY_BUDGET - self->memory_in_use) {
        self->is_over_budget = true;
        return NULL;
    }
    self->memory_in_use += size;
    return malloc(size);
}

static void release(void *context, void *block, size_t size) {
    ((trial *)context)->memory_in_use -= size;
    free(block);
}

throng_allocator trial_allocator(trial *self) {
    return (throng_allocator){allocate, release, self};
}

throng_world_def trial_world_def(trial *self) {
    return (throng_world_def){sizeof(throng_world_def), THRONG_BACKEND_CPU, .threads = 1,
                              .events = true, .allocator = trial_allocator(self)};
}

throng_status trial_start(trial *self, const throng_scene *scene, throng_world **world) {
    throng_scene_info info = THRONG_INIT(throng_scene_info);
    throng_scene_get_info(scene, &info);
    if (info.agents > MOST_AGENTS) {
        self->verdict = VERDICT_PASSED_OVER;
    }
    if (info.agents > MOST_AGENTS || info.kernels > 0) {
        return THRONG_OK;
    }
    throng_world_def def = trial_world_def(self);
    return throng_world_create(scene, &def, world, &self->error);
}

/* ---- What a world must be able to do --------------------------------------------------------- */

static throng_status ask_tallies(throng_world *world, throng_error *error) {
    throng_scene *scene = throng_world_copy_scene(world);
    throng_status status = THRONG_OK;
    for (throng_place_kind kind = THRONG_PLACE_EXIT; kind <= THRONG_PLACE_AREA; kind++) {
        for (uint32_t k = 0; status == THRONG_OK && throng_scene_place_name(scene, kind, k); k++) {
            throng_tally tally = THRONG_INIT(throng_tally);
            status = throng_world_get_tally(world, kind, k, &tally, error);
        }
    }
    throng_scene_destroy(scene);
    return status;
}

/* All that the program asks for at the end of a run. */
static throng_status ask_results(throng_world *world, throng_error *error) {
    throng_summary summary = THRONG_INIT(throng_summary);
    TRY(throng_world_summarise(world, &summary, error));
    throng_outcome outcome = THRONG_INIT(throng_outcome);
    TRY(throng_world_get_outcome(world, &outcome, error));
    return ask_tallies(world, error);
}

throng_status save_to_memory(throng_world *world, byte_run *saved, throng_error *error) {
    *saved = (byte_run){0};
    TRY(throng_world_save(world, NULL, 0, &saved->size, error));
    uint8_t *bytes = malloc(saved->size);
    saved->bytes = bytes;
    return throng_world_save(world, bytes, saved->size, &saved->size, error);
}

static throng_status restore_and_compare(throng_world *world, byte_run saved, throng_error *error) {
    TRY(throng_world_restore(world, saved.bytes, saved.size, error));
    byte_run again;
    throng_status status = save_to_memory(world, &again, error);
    if (status == THRONG_OK &&
        (again.size != saved.size || memcmp(again.bytes, saved.bytes, saved.size) != 0)) {
        status = FAIL_INPUT(error, "restoring a checkpoint has changed the world");
    }
    free((void *)again.bytes);
    return status;
}

static throng_status exercise(throng_world *world, throng_error *error) {
    TRY(throng_world_step(world, STEPS, error));
    TRY(ask_results(world, error));
    byte_run saved;
    throng_status status = save_to_memory(world, &saved, error);
    if (status == THRONG_OK) {
        status = restore_and_compare(world, saved, error);
    }
    free((void *)saved.bytes);
    return status;
}

/* ---- Judging --------------------------------------------------------------------------------- */

static bool is_fit_to_print(const char *message) {
    for (const unsigned char *at = (const unsigned char *)message; *at; at++) {
        if (at[0] < 0x20 || at[0] == 0x7F || (at[0] == 0xC2 && at[1] < 0xA0)) {
            return false;
        }
    }
    return *message && text_is_utf8(message, strlen(message));
}

static void find_fault(trial *self, const char *fault) {
    input_error(&self->error, "%s: %s", fault, self->error.message);
    self->verdict = VERDICT_FAULT;
}

static void judge_failure(trial *self, throng_status status, bool has_opened) {
    if (self->is_over_budget) {
        self->verdict = VERDICT_PASSED_OVER;
    } else if (has_opened) {
        find_fault(self, "it opens, and then fails");
    } else if (status != THRONG_ERROR_INPUT || self->error.status != status) {
        find_fault(self, "it is not refused as bad input");
    } else if (!is_fit_to_print(self->error.message)) {
        find_fault(self, "the message is not plain text");
    } else {
        self->verdict = VERDICT_REFUSED;
    }
}

void hold_trial(trial *self, input_opener *open, byte_run input) {
    throng_world *world = NULL;
    throng_status status = open(self, input, &world);
    if (world) {
        status = exercise(world, &self->error);
    }
    if (status != THRONG_OK) {
        judge_failure(self, status, world != NULL);
    }
    throng_world_destroy(world);
    if (self->memory_in_use > 0) {
        find_fault(self, "memory has leaked");
    }
}
