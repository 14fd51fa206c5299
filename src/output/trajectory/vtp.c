#include "output/trajectory/vtp.h"

#include "output/outline.h"

#include <inttypes.h>

enum {
    NUMBERS_AT_ONCE = 4096
};

typedef enum number_type {
    NUMBER_UINT32,
    NUMBER_UINT64,
    NUMBER_DOUBLE,
    NUMBER_AS_FLOAT, /* a double, which the file holds as a float */
    NUMBER_COUNTING  /* 0, 1, 2 and so on, from no array */
} number_type;

static const struct {
    const char *name;
    size_t size;
} in_file[] = {
    [NUMBER_UINT32] = {"UInt32", 4},   [NUMBER_UINT64] = {"UInt64", 8},
    [NUMBER_DOUBLE] = {"Float64", 8},  [NUMBER_AS_FLOAT] = {"Float32", 4},
    [NUMBER_COUNTING] = {"UInt32", 4},
};

typedef struct data_array {
    const char *markup_before;
    const char *name;
    number_type type;
    size_t tuples, components;
    const void *numbers;
} data_array;

static void write_opening(FILE *stream) {
    const uint16_t one = 1;
    (void)fprintf(stream,
                  "<?xml version=\"1.0\"?>\n"
                  "<VTKFile type=\"PolyData\" version=\"1.0\" byte_order=\"%s\""
                  " header_type=\"UInt64\">\n<PolyData>\n",
                  *(const unsigned char *)&one ? "LittleEndian" : "BigEndian");
}

/* VTK spells a string as the numbers of its bytes, so no name needs escaping. */
static void write_field_data(FILE *stream, const frame *agents) {
    throng_scene_info info = THRONG_INIT(throng_scene_info);
    throng_scene_get_info(agents->scene, &info);
    (void)fprintf(stream,
                  "<FieldData>\n"
                  "<DataArray type=\"Float64\" Name=\"TimeValue\" NumberOfTuples=\"1\""
                  " format=\"ascii\">%.15g</DataArray>\n"
                  "<Array type=\"String\" Name=\"group_names\" NumberOfTuples=\"%" PRIu32 "\""
                  " format=\"ascii\">",
                  agents->time, info.groups);
    for (uint32_t group = 0; group < info.groups; group++) {
        for (const char *next = throng_scene_group_name(agents->scene, group); *next; next++) {
            (void)fprintf(stream, "%d ", (signed char)*next);
        }
        (void)fputs("0 ", stream);
    }
    (void)fputs("</Array>\n</FieldData>\n", stream);
}

static uint64_t bytes_of(const data_array *array) {
    return array->tuples * array->components * in_file[array->type].size;
}

static void write_converted(FILE *stream, const data_array *array, size_t count) {
    union {
        float real;
        uint32_t whole;
    } chunk[NUMBERS_AT_ONCE];
    for (size_t done = 0; done < count;) {
        size_t filled = 0;
        for (; filled < NUMBERS_AT_ONCE && done < count; filled++, done++) {
            if (array->type == NUMBER_COUNTING) {
                chunk[filled].whole = (uint32_t)done;
            } else {
                chunk[filled].real = (float)((const double *)array->numbers)[done];
            }
        }
        (void)fwrite(chunk, sizeof *chunk, filled, stream);
    }
}

static void write_numbers(FILE *stream, const data_array *array) {
    uint64_t bytes = bytes_of(array);
    (void)fwrite(&bytes, sizeof bytes, 1, stream);
    if (array->type == NUMBER_AS_FLOAT || array->type == NUMBER_COUNTING) {
        write_converted(stream, array, array->tuples * array->components);
    } else {
        (void)fwrite(array->numbers, 1, bytes, stream);
    }
}

void vtp_write_agents(FILE *stream, const frame *agents) {
    const throng_state *state = &agents->state;
    const size_t count = agents->agents;
    const size_t cells = count > 0; /* one cell holds every point, to make them visible */
    const uint32_t end_of_cell = (uint32_t)count;
    const number_type position_type =
        agents->precision == PRECISION_FLOAT ? NUMBER_AS_FLOAT : NUMBER_DOUBLE;
    const data_array arrays[] = {
        {"<PointData Vectors=\"velocity\">\n", "id", NUMBER_UINT64, count, 1, state->ids},
        {"", "group", NUMBER_UINT32, count, 1, state->groups},
        {"", "velocity", NUMBER_AS_FLOAT, count, 3, state->velocities},
        {"", "facing", NUMBER_AS_FLOAT, count, 3, state->facings},
        {"", "radius", NUMBER_AS_FLOAT, count, 1, state->radii},
        {"", "max_speed", NUMBER_AS_FLOAT, count, 1, state->max_speeds},
        {"</PointData>\n<Points>\n", "position", position_type, count, 3, state->positions},
        {"</Points>\n<Verts>\n", "connectivity", NUMBER_COUNTING, count, 1, NULL},
        {"", "offsets", NUMBER_UINT32, cells, 1, &end_of_cell},
    };
    const size_t array_count = sizeof arrays / sizeof *arrays;

    write_opening(stream);
    write_field_data(stream, agents);
    (void)fprintf(stream, "<Piece NumberOfPoints=\"%zu\" NumberOfVerts=\"%zu\">\n", count, cells);
    uint64_t offset = 0;
    for (const data_array *array = arrays; array < arrays + array_count; array++) {
        (void)fprintf(stream,
                      "%s<DataArray type=\"%s\" Name=\"%s\" NumberOfComponents=\"%zu\""
                      " format=\"appended\" offset=\"%" PRIu64 "\"/>\n",
                      array->markup_before, in_file[array->type].name, array->name,
                      array->components, offset);
        offset += sizeof(uint64_t) + bytes_of(array);
    }
    (void)fputs("</Verts>\n</Piece>\n</PolyData>\n<AppendedData encoding=\"raw\">\n_", stream);
    for (size_t i = 0; i < array_count; i++) {
        write_numbers(stream, &arrays[i]);
    }
    (void)fputs("\n</AppendedData>\n</VTKFile>\n", stream);
}

/* Writes something about one wall, whose points are numbered from `first` up to `end`. */
typedef void wall_writer(FILE *stream, const throng_shape *wall, size_t first, size_t end);

static void write_corners(FILE *stream, const throng_shape *wall, size_t first, size_t end) {
    for (size_t i = 0; i < end - first; i++) {
        corner point = outline_corner(wall, i);
        (void)fprintf(stream, "%.15g %.15g 0\n", point.x, point.y);
    }
}

static void write_connectivity(FILE *stream, const throng_shape *wall, size_t first, size_t end) {
    (void)wall;
    for (size_t i = first; i < end; i++) {
        (void)fprintf(stream, "%zu\n", i);
    }
}

static void write_offset(FILE *stream, const throng_shape *wall, size_t first, size_t end) {
    (void)wall, (void)first;
    (void)fprintf(stream, "%zu\n", end);
}

typedef struct wall_counts {
    size_t lines, points;
} wall_counts;

/* With no `write`, it only counts. */
static wall_counts for_each_wall(FILE *stream, const throng_scene *scene, wall_writer *write) {
    wall_counts seen = {0};
    throng_shape shape = THRONG_INIT(throng_shape);
    for (size_t i = 0; throng_scene_get_shape(scene, i, &shape); i++) {
        if (is_wall(&shape)) {
            size_t end = seen.points + outline_corner_count(&shape) + 1;
            if (write) {
                write(stream, &shape, seen.points, end);
            }
            seen = (wall_counts){seen.lines + 1, end};
        }
    }
    return seen;
}

void vtp_write_walls(FILE *stream, const throng_scene *scene) {
    wall_counts counts = for_each_wall(stream, scene, NULL);
    write_opening(stream);
    (void)fprintf(stream,
                  "<Piece NumberOfPoints=\"%zu\" NumberOfLines=\"%zu\">\n<Points>\n"
                  "<DataArray type=\"Float64\" NumberOfComponents=\"3\" format=\"ascii\">\n",
                  counts.points, counts.lines);
    for_each_wall(stream, scene, write_corners);
    (void)fputs("</DataArray>\n</Points>\n<Lines>\n"
                "<DataArray type=\"Int64\" Name=\"connectivity\" format=\"ascii\">\n",
                stream);
    for_each_wall(stream, scene, write_connectivity);
    (void)fputs("</DataArray>\n<DataArray type=\"Int64\" Name=\"offsets\" format=\"ascii\">\n",
                stream);
    for_each_wall(stream, scene, write_offset);
    (void)fputs("</DataArray>\n</Lines>\n</Piece>\n</PolyData>\n</VTKFile>\n", stream);
}
