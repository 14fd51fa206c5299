#include "viewer/draw/trails.h"

#include "support/error.h"
#include "viewer/space.h"

#include <stdlib.h>
#include <string.h>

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
    history->width = (uint32_t)width;
    history->ring = calloc(history->length, sizeof *history->ring);
    throng_instance *points = calloc((size_t)history->width * history->length, sizeof *points);
    if (!history->ring || !points) {
        free(points);
        return fail_memory(error);
    }
    history->ring[0].agents = points;
    for (uint32_t row = 1; row < history->length; row++) {
        history->ring[row].agents = history->ring[row - 1].agents + history->width;
    }
    return THRONG_OK;
}

void trails_destroy(trails *history) {
    if (history->ring) {
        free(history->ring[0].agents);
    }
    free(history->ring);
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

void trails_record(trails *history, const sample *few) {
    trail_row *row = &history->ring[history->rows++ % history->length];
    row->count = few->count < history->width ? few->count : history->width;
    memcpy(row->agents, few->agents, row->count * sizeof *row->agents);
}

const trail_row *trails_row(const trails *history, uint64_t age) {
    bool is_kept = age < history->rows && age < history->length;
    return is_kept ? &history->ring[(history->rows - 1 - age) % history->length] : NULL;
}

/* A step across a wrapping edge would be a streak across the whole world. */
static bool crosses_edge(const throng_scene_info *scene, vec3 from, vec3 to) {
    return vec3_distance(space_offset(scene, from, to), vec3_sub(to, from)) > 0;
}

static const throng_instance *one_row_later(const trails *history, const sample *few, uint64_t age,
                                            uint32_t id) {
    const trail_row *next = age > 0 ? trails_row(history, age - 1) : NULL;
    return next ? find_instance(next->agents, next->count, id)
                : find_instance(few->agents, few->count, id);
}

void trails_sketch(const trails *history, const sample *few, const throng_scene_info *scene,
                   const agent_style *style, sketch *drawing) {
    double boldness = clamp(4 / sqrt(history->width + 1.0), 0.45, 0.95);
    const trail_row *row = NULL;
    for (uint64_t age = 0; (row = trails_row(history, age)); age++) {
        double faded = (double)age / history->length;
        for (const throng_instance *older = row->agents; older < row->agents + row->count;
             older++) {
            const throng_instance *newer = one_row_later(history, few, age, older->id);
            if (!newer) {
                continue;
            }
            const throng_instance *now = find_instance(few->agents, few->count, older->id);
            colour ink = theme_agent_colour(theme_for(scene->dims), style->colouring,
                                            now ? now : older, style->most_neighbours);
            vec3 from = vec3_of_floats(newer->position);
            vec3 to = vec3_of_floats(older->position);
            if (!crosses_edge(scene, from, to)) {
                pen line = {colour_faded(ink, boldness * (1 - faded * faded)),
                            0.5 + 1.6 * boldness};
                sketch_line(drawing, from, to, line);
            }
        }
    }
}
