#include "backend/opencl/program.h"

#include "backend/opencl/discovery.h"
#include "support/memory.h"

#include <stdio.h>
#include <string.h>

#define INCLUDE "#include \""

static void append_text(table *source, const char *text) {
    table_append(source, text, strlen(text));
}

static void append_line_mark(table *source, const char *path, int line) {
    char mark[256];
    (void)snprintf(mark, sizeof mark, "\n#line %d \"%s\"\n", line, path);
    append_text(source, mark);
}

static const embedded_file *find_file(const embedded_file *files, const char *path, size_t length) {
    for (; files->path; files++) {
        if (strlen(files->path) == length && strncmp(files->path, path, length) == 0) {
            return files;
        }
    }
    return NULL;
}

/* Drivers cannot see embedded files, so includes are expanded here. Line marks keep the compiler's
 * messages pointing at the right file. The depth is that of the kernels' own includes. */
static void expand( // NOLINT(misc-no-recursion)
    const embedded_file *files, const embedded_file *file, table *source) {
    append_line_mark(source, file->path, 1);
    int line = 1;
    for (const char *text = file->text; *text; line++) {
        size_t length = strcspn(text, "\n");
        length += text[length] == '\n';
        const embedded_file *included = NULL;
        if (strncmp(text, INCLUDE, strlen(INCLUDE)) == 0) {
            const char *path = text + strlen(INCLUDE);
            included = find_file(files, path, strcspn(path, "\""));
        }
        if (included) {
            expand(files, included, source);
            append_line_mark(source, file->path, line + 1);
        } else {
            table_append(source, text, length);
        }
        text += length;
    }
}

void append_source(const embedded_file *files, const char *path, table *source) {
    expand(files, find_file(files, path, strlen(path)), source);
}

static throng_status create_from_source(cl_context context, table *source, cl_program *out,
                                        throng_error *error) {
    bool is_whole = !source->failed;
    cl_int code = CL_SUCCESS;
    if (is_whole) {
        const char *text = source->data;
        *out = clCreateProgramWithSource(context, 1, &text, &source->size, &code);
    }
    table_destroy(source);
    return is_whole ? check_call("clCreateProgramWithSource", code, error) : fail_memory(error);
}

char *read_build_log(cl_program handle, cl_device_id id) {
    size_t size = 0;
    (void)clGetProgramBuildInfo(handle, id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = memory_zeroed(size + 1, 1);
    if (log && size > 0) {
        (void)clGetProgramBuildInfo(handle, id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    }
    return log;
}

throng_status check_build(cl_program handle, cl_device_id id, cl_int code, throng_error *error) {
    throng_error call;
    if (check_call("clBuildProgram", code, &call) == THRONG_OK) {
        return THRONG_OK;
    }
    char *log = read_build_log(handle, id);
    bool has_log = log && *log;
    error_set(error, THRONG_ERROR_DEVICE, "%s%s%s", call.message, has_log ? "\n" : "",
              has_log ? log : "");
    memory_release(log);
    return THRONG_ERROR_DEVICE;
}

throng_status compile_source(cl_context context, cl_device_id id, table *source, const char *flags,
                             cl_program *handle, cl_int *code, throng_error *error) {
    TRY(create_from_source(context, source, handle, error));
    cl_device_fp_config arithmetic = 0;
    TRY(ASK_DEVICE(id, CL_DEVICE_SINGLE_FP_CONFIG, arithmetic, error));
    bool can_round = arithmetic & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
    throng_device_info info;
    TRY(describe_opencl_device(id, &info, error));
    /* Oclgrind cannot interpret the marks that inlining leaves behind. */
    bool is_oclgrind = strstr(info.driver, "Oclgrind");

    char options[512];
    (void)snprintf(options, sizeof options, "-cl-std=CL1.2 %s%s%s", flags,
                   can_round ? " -cl-fp32-correctly-rounded-divide-sqrt" : "",
                   is_oclgrind ? " -cl-opt-disable -DNO_INLINING" : "");
    *code = clBuildProgram(*handle, 1, &id, options, NULL, NULL);
    return THRONG_OK;
}

static bool has_part(const program *self, program_part part) {
    return (self->features.parts & part) == part;
}

static throng_status compile(program *self, cl_context context, cl_device_id id,
                             const opencl_options *options, throng_error *error) {
    char flags[256];
    (void)snprintf(flags, sizeof flags,
                   "-w -DDIMS=%u -DLANES=%u -DKINDS=%uU -DMOST_NEIGHBOURS=%u "
                   "-DWITH_CROWDS=%d -DWITH_TURNOVER=%d",
                   self->features.dims, options->lanes, self->features.kinds,
                   self->features.most_neighbours, has_part(self, PART_CROWDS),
                   has_part(self, PART_TURNOVER));
    table source = {0};
    append_source(options->sources, "program.cl", &source);
    cl_int code = CL_SUCCESS;
    TRY(compile_source(context, id, &source, flags, &self->handle, &code, error));
    return check_build(self->handle, id, code, error);
}

/* On a CPU a work-group is a loop on one core, so wide searches and scans have no use for one. */
static size_t wanted_group_size(kernel_shape shape, uint32_t lanes, size_t preferred_multiple) {
    if (lanes > 1) {
        return shape == SHAPE_BLOCK || shape == SHAPE_TILE ? 1 : 256;
    }
    /* Smaller groups share out uneven work better. */
    bool uneven = shape == SHAPE_BLOCK || shape == SHAPE_HEAVY;
    return uneven ? (preferred_multiple > 64 ? preferred_multiple : 64) : 256;
}

throng_status choose_group_size(cl_kernel kernel, kernel_shape shape, cl_device_id id,
                                const opencl_options *options, size_t *size, throng_error *error) {
    size_t most = 0;
    size_t multiple = 0;
    size_t most_per_axis[16] = {0};
    TRY(CALL(error, clGetKernelWorkGroupInfo, kernel, id, CL_KERNEL_WORK_GROUP_SIZE, sizeof most,
             &most, NULL));
    TRY(CALL(error, clGetKernelWorkGroupInfo, kernel, id,
             CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, sizeof multiple, &multiple, NULL));
    TRY(ASK_DEVICE(id, CL_DEVICE_MAX_WORK_ITEM_SIZES, most_per_axis, error));
    most = most < most_per_axis[0] ? most : most_per_axis[0];
    if (options->work_group_limit > 0 && options->work_group_limit < most) {
        most = options->work_group_limit;
    }
    size_t wanted = wanted_group_size(shape, options->lanes, multiple);
    *size = 1; /* the scan needs a power of two */
    while (2 * *size <= wanted && 2 * *size <= most) {
        *size *= 2;
    }
    return THRONG_OK;
}

throng_status program_build(cl_context context, cl_device_id id, const opencl_options *options,
                            program_features features, program *out, throng_error *error) {
    *out = (program){.features = features};
    TRY(compile(out, context, id, options, error));
    for (kernel_id which = 0; which < KERNEL_COUNT; which++) {
        if (!has_part(out, kernel_descriptions[which].part)) {
            continue;
        }
        cl_int code = CL_SUCCESS;
        out->kernels[which] = clCreateKernel(out->handle, kernel_descriptions[which].name, &code);
        TRY(check_call("clCreateKernel", code, error));
        TRY(choose_group_size(out->kernels[which], kernel_descriptions[which].shape, id, options,
                              &out->group_sizes[which], error));
    }
    return THRONG_OK;
}

void release_program(cl_program handle, const cl_kernel *kernels, size_t count) {
    for (size_t k = 0; k < count; k++) {
        if (kernels[k]) {
            (void)clReleaseKernel(kernels[k]);
        }
    }
    if (handle) {
        (void)clReleaseProgram(handle);
    }
}

void program_destroy(program *self) {
    release_program(self->handle, self->kernels, KERNEL_COUNT);
    *self = (program){0};
}
