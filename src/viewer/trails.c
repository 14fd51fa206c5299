#include "viewer/trails.h"

#include "support/error.h"
#include "viewer/space.h"

#include <stdlib.h>

enum {
    MOST_POINTS = 32768,
    LONGEST_TRAIL = 2048
};

throng_status trails_reset(trails *history, double steps, uint32_t agents, throng_error *error) {
    trails_destroy(history);
    double width = clamp(agents, 1, SAMPLE_CAPACITY);
    double reach = clamp(round(steps), 1, UINT32_MAX);
    double stride = ceil(reach / fmin(MOST_POINTS / width, LONGEST_TRAIL));
    history->stride = (uint64_t)stride;
    history->length = (uint32_t)ceil(reach / stride) + 1;
    history->points = calloc((size_t)width * history->length, sizeof *history->points);
    return history->points ? THRONG_OK : fail_memory(error);
}

void trails_destroy(trails *history) {
    free(history->points);
    *history = (trails){0};
}

uint64_t trails_next_step(const trails *history, uint64_t step, uint64_t seen_at) {
    uint64_t reach = history->length * history->stride;
    if (seen_at > reach && step < seen_at - reach) {
        step = seen_at - reach;
    }
    uint64_t past = step % history->stride;
    return past == 0 ? step : step - past + history->stride;
}

static trail_point *row_of(const trails *history, const sample *few, uint64_t row) {
    return &history->points[row % history->length * few->count];
}

void trails_record(trails *history, const sample *few) {
    trail_point *row = row_of(history, few, history->rows++);
    for (uint32_t i = 0; i < few->count; i++) {
        vec3_store(vec3_of_floats(few->agents[i].position), row[i].position);
    }
}

/* A step across a wrapping edge would be a streak across the whole world. */
static bool crosses_edge(const throng_scene_info *scene, vec3 from, vec3 to) {
    return vec3_distance(space_offset(scene, from, to), vec3_sub(to, from)) > 0;
}

void trails_sketch(const trails *history, const sample *few, const throng_scene_info *scene,
                   const agent_style *style, sketch *drawing) {
    uint64_t kept = history->rows < history->length ? history->rows : history->length;
    double boldness = clamp(4 / sqrt(few->count + 1.0), 0.45, 0.95);
    for (uint32_t i = 0; i < few->count; i++) {
        colour ink = theme_agent_colour(theme_for(scene->dims), style->colouring, &few->agents[i],
                                        style->most_neighbours);
        vec3 newer = vec3_of_floats(few->agents[i].position);
        for (uint64_t age = 0; age < kept; age++) {
            vec3 older = vec3_of_floats(row_of(history, few, history->rows - 1 - age)[i].position);
            double faded = (double)age / history->length;
            if (!crosses_edge(scene, newer, older)) {
                pen line = {colour_faded(ink, boldness * (1 - faded * faded)),
                            0.5 + 1.6 * boldness};
                sketch_line(drawing, newer, older, line);
            }
            newer = older;
        }
    }
}
