/* The text trajectories of the Jülich archive, which PedPy loads. */
#include "output/trajectory/trajectory.h"

/* Micrometres: finer than PedPy's own tolerance at a line. */
#define PLACES 6

enum {
    LONGEST_ROW = 5 * (DECIMAL_ROOM + 1)
};

/* PedPy finds the rate and the unit by these very words, so the header holds no user's text. */
static bool begin(trajectory *recorded, output_error *error) {
    (void)error;
    (void)fprintf(recorded->file.stream,
                  "# Throng %s\n"
                  "# framerate: %.15g fps\n"
                  "# id frame x/m y/m z/m\n",
                  throng_version(), trajectory_frame_rate(recorded));
    return true;
}

static char *write_row(char *text, const track_point *point, uint64_t frame_number) {
    text = write_integer(text, point->id);
    *text++ = ' ';
    text = write_integer(text, frame_number);
    for (size_t axis = 0; axis < 3; axis++) {
        *text++ = ' ';
        text = write_rounded(text, point->position[axis], PLACES);
    }
    *text++ = '\n';
    return text;
}

static bool add_frame(trajectory *recorded, const frame *agents, output_error *error) {
    FILE *stream = recorded->file.stream;
    uint64_t frame_number = trajectory_frame_number(recorded, agents);
    size_t rows = agents->agents + agents->leaver_count;
    char text[256 * LONGEST_ROW];
    for (size_t row = 0; row < rows && !ferror(stream);) {
        char *end = text;
        while (row < rows && (size_t)(end - text) + LONGEST_ROW <= sizeof text) {
            track_point point = frame_track_point(agents, row++);
            end = write_row(end, &point, frame_number);
        }
        (void)fwrite(text, 1, (size_t)(end - text), stream);
    }
    return output_file_flush(&recorded->file, error);
}

const trajectory_format pedpy_trajectory = {
    .extension = ".txt", .takes_leavers = true, .begin = begin, .add_frame = add_frame};
