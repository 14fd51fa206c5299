/* Chooses the point that single-precision back ends measure positions from. */
#include "scene/extent.h"

#include "scene/geometry/outlines.h"
#include "scene/places.h"
#include "support/error.h"
#include "support/memory.h"
#include "support/order.h"

#include <stdlib.h>

enum {
    SAMPLES_PER_GROUP = 255
};

/* Nearer to zero than this, a float resolves 0.06 mm in a scene in metres. */
#define NEAR_ZERO 512.0

typedef struct sample {
    double value, weight;
} sample;

static double weighted_median(sample *samples, size_t count, double total_weight) {
    qsort(samples, count, sizeof *samples, compare_doubles);
    double weight = 0;
    for (size_t i = 0; i < count; i++) {
        weight += samples[i].weight;
        if (weight > total_weight / 2) {
            return samples[i].value;
        }
    }
    return 0;
}

/* Weights are whole numbers, three to an agent, so their sums are exact in any order. */
static size_t sample_group(const scene_group *group, uint32_t axis, sample *samples) {
    const group_origin *origin = group->origin;
    size_t count = 0;
    if (origin->listed) {
        uint32_t stride = group->count / SAMPLES_PER_GROUP + 1;
        for (uint32_t i = 0; i < group->count; i += stride) {
            samples[count++] =
                (sample){origin->listed[i].position[axis], 3 * lesser(stride, group->count - i)};
        }
    } else if (group->count > 0) {
        const bounds *box = &origin->region.box;
        samples[count++] = (sample){box->min[axis], group->count};
        samples[count++] = (sample){(box->min[axis] + box->max[axis]) / 2, group->count};
        samples[count++] = (sample){box->max[axis], group->count};
    }
    return count;
}

/* The box round the median agent that holds most agents on each axis. Outliers do not move it. */
static throng_status find_crowd(const throng_scene *scene, bounds *crowd, throng_error *error) {
    sample *samples =
        memory_allocate(((size_t)scene->group_count + 1) * SAMPLES_PER_GROUP * sizeof(sample));
    if (!samples) {
        return fail_memory(error);
    }
    for (uint32_t axis = 0; axis < 3; axis++) {
        size_t count = 0;
        for (uint32_t g = 0; g < scene->group_count; g++) {
            count += sample_group(&scene->groups[g], axis, samples + count);
        }
        double middle = weighted_median(samples, count, 3.0 * scene->agent_count);
        for (size_t i = 0; i < count; i++) {
            samples[i].value = fabs(samples[i].value - middle);
        }
        double reach = weighted_median(samples, count, 3.0 * scene->agent_count);
        crowd->min[axis] = middle - reach;
        crowd->max[axis] = middle + reach;
    }
    memory_release(samples);
    return THRONG_OK;
}

throng_status scene_choose_origin(throng_scene *scene, throng_error *error) {
    bounds box = outlines_bounds(&scene->walkable);
    if (bounds_are_empty(&box) && scene->has_bounds) {
        bounds_add(&box, scene->min);
        bounds_add(&box, scene->max);
    } else if (bounds_are_empty(&box) && scene->agent_count == 0 && scene->source_count > 0) {
        for (uint32_t i = 0; i < scene->source_count; i++) {
            bounds_join(&box, &scene->sources[i].region.box);
        }
    } else if (bounds_are_empty(&box)) {
        TRY(find_crowd(scene, &box, error));
    }
    int longest = bounds_longest_axis(&box);
    double spread = box.max[longest] - box.min[longest];
    double step = ldexp(1, ilogb(greater(spread / 2, 32)));
    for (uint32_t axis = 0; axis < scene->dims; axis++) {
        double middle = (box.min[axis] + box.max[axis]) / 2;
        if (fabs(middle) > greater(4 * spread, NEAR_ZERO)) {
            scene->origin[axis] = step * round(middle / step);
        }
    }
    return THRONG_OK;
}
