#include "backend/opencl/user_program.h"

#include "backend/opencl/user_source.h"
#include "scene/input/text.h"
#include "support/digest.h"
#include "support/memory.h"

#include <stdio.h>
#include <stdlib.h>

/* Without it, 0.1 is a double on some devices and a float on others. */
#define FLAGS "-cl-single-precision-constant"

static const char *const ENTRY_NAMES[USER_ENTRY_COUNT] = {
    [USER_START] = "throng__start_agents", [USER_ANSWER] = "throng__answer_agents"};

/* Adds a line of the compiler's log to the message, as text that is safe to print. Drivers differ
 * in whether "error" comes before the place, which editors want first. */
static void quote_line(char *line, const char *path, throng_error *error) {
    throng_error quoted;
    char *mark = strstr(line, USER_FILE_MARK);
    if (mark) {
        *mark = '\0';
        char *place = mark + strlen(USER_FILE_MARK);
        int place_length = (int)strspn(place, ":0123456789 ");
        input_error(&quoted, "%s%.*s%s%s", path, place_length, place, line, place + place_length);
    } else {
        input_error(&quoted, "%s", line);
    }
    size_t used = strlen(error->message);
    if (used + 1 + strlen(quoted.message) < sizeof error->message) {
        error->message[used] = '\n';
        memcpy(error->message + used + 1, quoted.message, strlen(quoted.message) + 1);
    }
}

static throng_status fail_with_log(cl_program handle, cl_device_id id, const kernel_file *file,
                                   throng_error *error) {
    input_error(error, "%s does not compile:", file->path);
    char *log = error ? read_build_log(handle, id) : NULL;
    char *rest = NULL;
    for (char *line = log ? strtok_r(log, "\n", &rest) : NULL; line;
         line = strtok_r(NULL, "\n", &rest)) {
        quote_line(line, file->path, error);
    }
    memory_release(log);
    return THRONG_ERROR_INPUT;
}

static throng_status build(cl_context context, cl_device_id id, const opencl_options *options,
                           const kernel_file *file, uint32_t dims, user_program *out,
                           throng_error *error) {
    table source = {0};
    write_user_source(options->sources, file, dims, &source);
    cl_int code = CL_SUCCESS;
    TRY(compile_source(context, id, &source, FLAGS, &out->handle, &code, error));
    if (code == CL_BUILD_PROGRAM_FAILURE) {
        return fail_with_log(out->handle, id, file, error);
    }
    TRY(check_build(out->handle, id, code, error));

    opencl_options scalar = *options;
    scalar.lanes = 1;
    for (user_entry entry = 0; entry < USER_ENTRY_COUNT; entry++) {
        out->kernels[entry] = clCreateKernel(out->handle, ENTRY_NAMES[entry], &code);
        TRY(check_call("clCreateKernel", code, error));
        TRY(choose_group_size(out->kernels[entry], SHAPE_HEAVY, id, &scalar,
                              &out->group_sizes[entry], error));
    }
    return THRONG_OK;
}

throng_status user_program_hold(cl_context context, cl_device_id id, const opencl_options *options,
                                const kernel_file *file, uint32_t dims, user_program **built,
                                user_program **out, throng_error *error) {
    uint64_t digest = digest_word(file->digest, dims);
    for (user_program *known = *built; known; known = known->next) {
        if (known->digest == digest) {
            known->holders++;
            *out = known;
            return THRONG_OK;
        }
    }
    user_program *fresh = memory_allocate(sizeof *fresh);
    if (!fresh) {
        return fail_memory(error);
    }
    *fresh = (user_program){.next = *built, .holders = 1, .digest = digest};
    *built = fresh;
    throng_status status = build(context, id, options, file, dims, fresh, error);
    if (status != THRONG_OK) {
        user_program_drop(built, fresh);
        return status;
    }
    *out = fresh;
    return THRONG_OK;
}

void user_program_drop(user_program **built, user_program *self) {
    if (--self->holders > 0) {
        return;
    }
    while (*built != self) {
        built = &(*built)->next;
    }
    *built = self->next;
    release_program(self->handle, self->kernels, USER_ENTRY_COUNT);
    memory_release(self);
}
