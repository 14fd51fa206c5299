#include "cli/run/checkpointing.h"

#include "cli/calls.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const option checkpoint_option = {
    .name = "checkpoint",
    .kind = OPTION_TEXT,
    .placeholder = "FILE",
    .help = "Save everything at the end, and on SIGINT or SIGTERM",
};

const option checkpoint_every_option = {
    .name = "checkpoint-every",
    .kind = OPTION_NUMBER,
    .placeholder = "N",
    .help = "Also save it at every Nth step",
    .least = 1,
    .most = UINT64_MAX,
};

const option resume_option = {
    .name = "resume",
    .kind = OPTION_TEXT,
    .placeholder = "FILE",
    .help = "Go on from a checkpoint, in place of a scene",
};

/* ---- Resuming -------------------------------------------------------------------------------- */

exit_status choose_source(const arguments *given, const char **source) {
    const char *checkpoint = option_text(given, &resume_option);
    if (checkpoint && given->operand_count > 0) {
        return FAIL_WITH(STATUS_BAD_INPUT,
                         "give either a scene or --resume: the checkpoint holds its own scene");
    }
    if (!checkpoint && given->operand_count == 0) {
        return FAIL_WITH(STATUS_BAD_INPUT, "this command needs a SCENE, or --resume FILE");
    }
    if (checkpoint && option_given(given, &agents_option)) {
        return FAIL_WITH(STATUS_BAD_INPUT, "--agents cannot change a run that is resumed");
    }
    *source = checkpoint ? checkpoint : given->operands[0];
    return STATUS_OK;
}

static exit_status add_override(throng_draft *draft, const char *override) {
    size_t length = strcspn(override, "=");
    const char *value = override + length + (override[length] == '=');
    while (length > 0 && override[length - 1] == ' ') {
        length--;
    }
    if (length == 0 || !*value) {
        return FAIL_WITH(STATUS_BAD_INPUT, "--set takes PATH=VALUE, not '%s'", override);
    }
    char *path = memcpy(allocate(length + 1, 1), override, length);
    (void)throng_draft_set_yaml(draft, path, value);
    free(path);
    return STATUS_OK;
}

static exit_status apply_changes(const throng_scene_options *changes, throng_draft *draft,
                                 throng_world *world) {
    for (size_t i = 0; i < changes->override_count; i++) {
        REQUIRE(add_override(draft, changes->overrides[i]));
    }
    if (changes->seed) {
        char digits[32];
        (void)snprintf(digits, sizeof digits, "%" PRIu64, *changes->seed);
        (void)throng_draft_set_text(draft, "seed", digits);
    }
    throng_error error;
    return throng_world_edit(world, draft, &error) == THRONG_OK ? STATUS_OK : report_error(&error);
}

exit_status resume_world(const arguments *given, const setup *wanted, throng_world **world) {
    throng_error error;
    const char *path = option_text(given, &resume_option);
    if (throng_world_open_file(path, &wanted->world, world, &error) != THRONG_OK) {
        return report_error(&error);
    }
    if (wanted->scene.override_count == 0 && !wanted->scene.seed) {
        return STATUS_OK;
    }
    throng_draft *draft = NULL;
    if (throng_draft_create(NULL, &draft, &error) != THRONG_OK) {
        return report_error(&error);
    }
    exit_status status = apply_changes(&wanted->scene, draft, *world);
    throng_draft_destroy(draft);
    return status;
}

/* ---- Saving ---------------------------------------------------------------------------------- */

exit_status checkpointing_open(checkpointing *saves, destinations *outputs) {
    const arguments *given = outputs->given;
    *saves = (checkpointing){.path = option_text(given, &checkpoint_option),
                             .every = option_number(given, &checkpoint_every_option, 0)};
    if (!saves->path) {
        return saves->every > 0
                   ? FAIL_WITH(STATUS_BAD_INPUT, "--checkpoint-every needs --checkpoint")
                   : STATUS_OK;
    }
    /* This file alone may replace the checkpoint that the run goes on from. */
    const char *resumed = outputs->resumed;
    outputs->resumed = NULL;
    REQUIRE(destination_claim(outputs, &saves->claim, saves->path));
    outputs->resumed = resumed;
    if (saves->every > 0 && !saves->claim.target) {
        return FAIL_WITH(STATUS_BAD_INPUT, "--checkpoint-every needs a file that it can replace");
    }
    return STATUS_OK;
}

void checkpointing_keep_room(checkpointing *saves, throng_world *world, double growth) {
    size_t size = 0;
    if (saves->claim.target && throng_world_save(world, NULL, 0, &size, NULL) == THRONG_OK) {
        (void)output_file_keep_room(&saves->claim, (uint64_t)(growth * (double)size));
    }
}

void checkpointing_destroy(checkpointing *saves) {
    output_file_discard(&saves->claim);
}

uint64_t checkpointing_steps_allowed(const checkpointing *saves, uint64_t step) {
    return saves->every > 0 ? saves->every - step % saves->every : UINT64_MAX;
}

static exit_status save(checkpointing *saves, throng_world *world) {
    uint64_t step = world_info(world).steps;
    if (!saves->path || (saves->has_saved && saves->saved_step == step)) {
        return STATUS_OK;
    }
    throng_error error;
    if (throng_world_save_file(world, saves->path, &error) != THRONG_OK) {
        return report_error(&error);
    }
    saves->has_saved = true;
    saves->saved_step = step;
    return STATUS_OK;
}

void checkpointing_update(checkpointing *saves, throng_world *world) {
    if (saves->every > 0 && world_info(world).steps % saves->every == 0) {
        (void)save(saves, world);
    }
}

/* A pipe is not opened again, since that would wait for ever if its reader had gone. */
static exit_status save_directly(output_file *file, throng_world *world) {
    REQUIRE(destination_start(file));
    saved_world saved = {0};
    exit_status status = save_in_memory(world, &saved);
    if (status == STATUS_OK) {
        (void)fwrite(saved.bytes, 1, saved.size, file->stream);
        status = destination_commit(file, false);
    }
    free(saved.bytes);
    return status;
}

exit_status checkpointing_finish(checkpointing *saves, throng_world *world) {
    if (saves->path && !saves->claim.target) {
        return save_directly(&saves->claim, world);
    }
    output_file_discard(&saves->claim); /* which frees the room that it held */
    return save(saves, world);
}
