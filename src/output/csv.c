#include "output/csv.h"

#include <inttypes.h>
#include <string.h>

#define STATE_COLUMNS "id,group,x,y,z,vx,vy,vz,fx,fy,fz,radius,max_speed\n"

enum {
    NUMBERS_IN_A_ROW = 11
};

static void write_name(FILE *stream, const char *name) {
    bool quoted = strpbrk(name, ",;\"\t\r\n ") != NULL;
    bool looks_like_formula = strspn(name, "=+-@\t\r") > 0;
    if (quoted) {
        (void)putc('"', stream);
    }
    if (looks_like_formula) {
        (void)putc('\'', stream);
    }
    for (const char *next = name; *next; next++) {
        if (*next == '"') {
            (void)putc('"', stream);
        }
        (void)putc(*next, stream);
    }
    if (quoted) {
        (void)putc('"', stream);
    }
}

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

    write_name(stream, throng_scene_group_name(agents->scene, state->groups[i]));

    end = write_numbers(text, &state->positions[3 * i], 3, agents->precision);
    end = write_numbers(end, &state->velocities[3 * i], 3, agents->precision);
    end = write_numbers(end, &state->facings[3 * i], 3, agents->precision);
    end = write_numbers(end, &state->radii[i], 1, agents->precision);
    end = write_numbers(end, &state->max_speeds[i], 1, agents->precision);
    *end++ = '\n';
    (void)fwrite(text, 1, (size_t)(end - text), stream);
}

static void write_rows(FILE *stream, const char *prefix, const frame *agents) {
    for (size_t i = 0; i < agents->agents && !ferror(stream); i++) {
        (void)fputs(prefix, stream);
        write_row(stream, agents, i);
    }
}

void csv_write_state(FILE *stream, const frame *agents) {
    (void)fputs(STATE_COLUMNS, stream);
    write_rows(stream, "", agents);
}

static bool add_frame(trajectory *recorded, const frame *agents, output_error *error) {
    FILE *stream = recorded->file.stream;
    if (recorded->frames == 0) {
        (void)fputs("step,time," STATE_COLUMNS, stream);
    }
    /* Fifteen digits drop the rounding error of step times dt. */
    char prefix[2 * DECIMAL_ROOM];
    (void)snprintf(prefix, sizeof prefix, "%" PRIu64 ",%.15g,", agents->step, agents->time);
    write_rows(stream, prefix, agents);
    return output_file_flush(&recorded->file, error);
}

const trajectory_format csv_trajectory = {.extension = ".csv", .add_frame = add_frame};
