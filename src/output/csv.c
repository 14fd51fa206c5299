#include "output/csv.h"

#include "support/cell.h"

#include <inttypes.h>
#include <math.h>

#define STATE_COLUMNS "id,group,x,y,z,vx,vy,vz,fx,fy,fz,radius,max_speed"

enum {
    NUMBERS_IN_A_ROW = 11
};

static char *write_numbers(char *text, const double *numbers, size_t count, precision needed) {
    for (size_t i = 0; i < count; i++) {
        *text++ = ',';
        text = write_decimal(text, numbers[i], needed);
    }
    return text;
}

static void write_row(FILE *stream, const frame *agents, size_t i) {
    const throng_state *state = &agents->state;
    char text[NUMBERS_IN_A_ROW * (DECIMAL_ROOM + 1) + 1];
    char *end = write_integer(text, state->ids[i]);
    *end++ = ',';
    (void)fwrite(text, 1, (size_t)(end - text), stream);

    cell_write_name(stream, throng_scene_group_name(agents->scene, state->groups[i]));

    end = write_numbers(text, &state->positions[3 * i], 3, agents->precision);
    end = write_numbers(end, &state->velocities[3 * i], 3, agents->precision);
    end = write_numbers(end, &state->facings[3 * i], 3, agents->precision);
    end = write_numbers(end, &state->radii[i], 1, agents->precision);
    end = write_numbers(end, &state->max_speeds[i], 1, agents->precision);
    (void)fwrite(text, 1, (size_t)(end - text), stream);

    for (size_t column = 0; column < agents->kernels.count; column++) {
        double value = agents->kernels.values[column * agents->agents + i];
        text[0] = ',';
        end = isnan(value) ? text + 1 : write_decimal(text + 1, value, PRECISION_FLOAT);
        (void)fwrite(text, 1, (size_t)(end - text), stream);
    }
    (void)putc('\n', stream);
}

static void write_rows(FILE *stream, const char *prefix, const frame *agents) {
    for (size_t i = 0; i < agents->agents && !ferror(stream); i++) {
        (void)fputs(prefix, stream);
        write_row(stream, agents, i);
    }
}

/* A kernel's names are those of C, which need no quotes. */
static void write_header(FILE *stream, const char *prefix, const kernel_columns *kernels) {
    (void)fprintf(stream, "%s" STATE_COLUMNS, prefix);
    for (size_t column = 0; column < kernels->count; column++) {
        (void)fprintf(stream, ",state.%s", kernels->names[column]);
    }
    (void)putc('\n', stream);
}

void csv_write_state(FILE *stream, const frame *agents) {
    write_header(stream, "", &agents->kernels);
    write_rows(stream, "", agents);
}

static bool begin(trajectory *recorded, output_error *error) {
    kernel_columns kernels = kernel_columns_name(recorded->scene);
    if (!kernels.names) {
        return OUTPUT_FAIL(error, "cannot write %s: out of memory", recorded->file.path);
    }
    write_header(recorded->file.stream, "step,time,", &kernels);
    kernel_columns_destroy(&kernels);
    return true;
}

static bool add_frame(trajectory *recorded, const frame *agents, output_error *error) {
    FILE *stream = recorded->file.stream;
    /* Fifteen digits drop the rounding error of step times dt. */
    char prefix[2 * DECIMAL_ROOM];
    (void)snprintf(prefix, sizeof prefix, "%" PRIu64 ",%.15g,", agents->step, agents->time);
    write_rows(stream, prefix, agents);
    return output_file_flush(&recorded->file, error);
}

const trajectory_format csv_trajectory = {
    .extension = ".csv", .begin = begin, .add_frame = add_frame};
