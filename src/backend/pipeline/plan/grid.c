/* Chooses the grid. Any choice gives the same results; a good one gives them sooner. */
#include "backend/pipeline/plan/plan.h"

#include <math.h>

#define CELLS_PER_AGENT 4
#define MOST_CELLS ((double)(1 << 28))

/* Cells are this much narrower along x, so that a search takes a tight run from each row. */
#define SLICES 4

/* As a share of the coordinates. Rounding would spread a search over many cells that were finer. */
#define FINEST_CELL 0x1p-20

typedef struct axis_plan {
    double start, occupied; /* where nearly all the agents are */
    double cell;
    size_t count;
} axis_plan;

/* Trims a few at each end, so that strays do not stretch the grid. Where most agents are yet to
 * come, they may go anywhere in the scene. */
static void measure_axis(const plan *self, uint32_t axis, axis_plan *out) {
    const survey *agents = self->survey;
    const double *sample = agents->sample[axis];
    size_t trim = agents->sampled / 100;
    double low = agents->sampled > 0 ? sample[trim] : self->scene->min[axis];
    double high = agents->sampled > 0 ? sample[agents->sampled - 1 - trim] : low;
    if (agents->seen < agents->capacity / 2) {
        low = fmin(low, self->scene->min[axis]);
        high = fmax(high, self->scene->max[axis]);
    }
    out->start = low;
    out->occupied = high - low;
}

/* The search range, or up to four times that if cells so small would mostly be empty. */
static double cell_height(const plan *self, const axis_plan axes[3]) {
    throng_scene_info info = THRONG_INIT(throng_scene_info);
    throng_scene_get_info(self->scene, &info);
    const extremes *most = &self->extremes;
    double contacts =
        2 * ((double)CONTACT_REACH * most->solid_radius + most->solid_speed * info.dt);
    double range = fmin(info.range > 0 ? info.range : fmax(contacts, 2 * most->radius), 1e9);
    range = range > 1e-9 ? range : 1;

    double volume = 1;
    double farthest = 0;
    for (uint32_t axis = 0; axis < (info.dims == 2 ? 2U : 3U); axis++) {
        volume *= fmax(axes[axis].occupied, range);
        farthest = fmax(farthest, fabs(axes[axis].start - info.origin[axis]) + axes[axis].occupied);
    }
    double spacing = pow(volume / fmax(self->survey->capacity, 1), 1.0 / info.dims);
    double height = fmax(fmin(fmax(range, spacing), 4 * range), FINEST_CELL * farthest);
    /* Searches pad their reach a little, and must not spill into a further row for that. */
    return 1.001 * height + 2 * (double)self->rules.space.rounding;
}

/* How many times over the table spans the agents. Below 1, distant agents share its entries. */
static double coverage(const axis_plan *axis) {
    return axis->count > 1 ? (double)axis->count * axis->cell / (axis->occupied + axis->cell) : 0;
}

static double cell_count(const axis_plan *axes) {
    return (double)axes[0].count * (double)axes[1].count * (double)axes[2].count;
}

/* Gives up spare room first, then the fine slices along x, and only then coverage. */
static void halve_table(axis_plan *axes, double height) {
    axis_plan *roomiest = axes;
    for (int axis = 1; axis < 3; axis++) {
        roomiest = coverage(&axes[axis]) > coverage(roomiest) ? &axes[axis] : roomiest;
    }
    if (coverage(roomiest) < 1.8 && axes[0].cell < height && axes[0].count > 1) {
        axes[0].cell *= 2;
        roomiest = axes;
    }
    roomiest->count /= 2;
}

void plan_grid(plan *self) {
    const throng_scene *scene = self->scene;
    axis_plan axes[3] = {{.cell = 1, .count = 1}, {.cell = 1, .count = 1}, {.cell = 1, .count = 1}};
    for (uint32_t axis = 0; axis < scene->dims; axis++) {
        measure_axis(self, axis, &axes[axis]);
    }
    double height = cell_height(self, axes);
    for (uint32_t axis = 0; axis < scene->dims; axis++) {
        axis_plan *along = &axes[axis];
        double extent = 8 * (along->occupied + height);
        if (scene->edges[axis] != THRONG_EDGE_OPEN) {
            along->start = scene->min[axis];
            extent = scene->max[axis] - scene->min[axis];
        }
        along->cell = axis == 0 ? height / SLICES : height;
        along->count = power_of_two_from(extent / along->cell);
    }
    double budget =
        fmin(fmax(CELLS_PER_AGENT * (double)self->survey->capacity, FEWEST_CELLS), MOST_CELLS);
    while (cell_count(axes) > budget) {
        halve_table(axes, height);
    }

    grid *cells = &self->rules.grid;
    for (uint32_t axis = 0; axis < scene->dims; axis++) {
        cells->corner[axis] = (float)(axes[axis].start - scene->origin[axis]);
        cells->cells_per_unit[axis] = (float)(1 / axes[axis].cell);
        cells->mask[axis] = (int)axes[axis].count - 1;
    }
    self->cells = (size_t)fmax(cell_count(axes), FEWEST_CELLS);
}
