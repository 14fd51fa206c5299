/* Both packings are the points of a rectangular grid whose indices have an even sum. The grid is
 * stretched to fit the ground's box, so that it reaches the walls and closes up round a wrap. */
#include "scene/spawn/lattice.h"

#include "support/digest.h"

#include <string.h>

#define MOST_STEPS 0x1p40
#define SITES_IN_SAMPLE 2e6

typedef struct lattice_axis {
    double start, step;
    int64_t points;
} lattice_axis;

double lattice_spacing_for(double volume, double count, uint32_t dims) {
    return side_of_volume(volume / count * (dims == 2 ? 2 / sqrt(3) : sqrt(2)), dims);
}

static lattice_axis divide_axis(const bounds *box, uint32_t axis, double steps) {
    double width = box->max[axis] - box->min[axis];
    if (steps == 0) {
        return (lattice_axis){box->min[axis] + width / 2, INFINITY, 1};
    }
    return (lattice_axis){box->min[axis], width / steps, (int64_t)steps + 1};
}

static lattice_axis fit_axis(const ground *on, const bounds *box, uint32_t axis, double step) {
    double steps = lesser(floor((box->max[axis] - box->min[axis]) / step), MOST_STEPS);
    if (!on->goes_round[axis]) {
        return divide_axis(box, axis, steps);
    }
    steps -= fmod(steps, 2);
    lattice_axis fitted = divide_axis(box, axis, steps);
    fitted.points -= steps > 0; /* the last point is the first again */
    return fitted;
}

/* The least step along rows that are `rows->step` apart. */
static double step_in_row(const lattice_axis *rows, double spacing) {
    return sqrt(greater(spacing * spacing - rows->step * rows->step, spacing * spacing / 4));
}

/* Rows run the long way. In a corridor, one more row with wider gaps may hold more. */
static void fit_plane(const lattice *sites, const bounds *box, lattice_axis axes[3]) {
    double spacing = sites->spacing;
    uint32_t along = (uint32_t)bounds_longest_axis(box);
    uint32_t across = 1 - along;
    lattice_axis rows = fit_axis(sites->on, box, across, spacing * sqrt(3) / 2);
    lattice_axis more = divide_axis(box, across, (double)rows.points);
    if (!sites->on->goes_round[across] && more.step >= spacing / 2 &&
        (double)more.points / step_in_row(&more, spacing) >
            (double)rows.points / step_in_row(&rows, spacing)) {
        rows = more;
    }
    axes[across] = rows;
    axes[along] = fit_axis(sites->on, box, along, step_in_row(&rows, spacing));
    axes[2] = divide_axis(box, 2, 0);
}

/* The index of the first point at or after the start of one of the ground's cells. */
static int64_t first_point_in(const ground *on, const lattice_axis *fitted, uint32_t axis,
                              uint32_t cell) {
    if (cell == 0 || cell == on->divisions[axis]) {
        return cell == 0 ? 0 : fitted->points;
    }
    double ahead = on->box.min[axis] + cell * ground_cell_width(on, axis) - fitted->start;
    if (fitted->points == 1) {
        return ahead > 0;
    }
    return (int64_t)clamped(ceil(ahead / fitted->step), 0, (double)fitted->points);
}

static bool is_site(const lattice *sites, const lattice_axis axes[3], const int64_t index[3],
                    double position[3]) {
    double wish[3];
    for (int axis = 0; axis < 3; axis++) {
        wish[axis] = axes[axis].start + (index[axis] ? (double)index[axis] * axes[axis].step : 0);
    }
    return ground_admits(sites->on, wish, sites->radius, position) &&
           (!sites->avoid ||
            body_grid_is_clear(sites->avoid, position, lesser(sites->radius, sites->spacing / 2)));
}

/* A walk over every point of the lattice, or over one in `stride` on average. */
typedef struct site_walk {
    const lattice *sites;
    lattice_axis axes[3];
    double (*positions)[3]; /* or NULL */
    size_t count;
    uint64_t stride, steps;
    int64_t ahead; /* how far along x it has still to go */
} site_walk;

static void visit_row(site_walk *walk, int64_t first, int64_t end, int64_t y, int64_t z) {
    int64_t x = first + walk->ahead;
    while (x < end) {
        double position[3];
        bool found = is_site(walk->sites, walk->axes, (int64_t[3]){x, y, z}, position);
        if (found && walk->positions) {
            memcpy(walk->positions[walk->count], position, sizeof position);
        }
        walk->count += found;
        /* Uneven steps cannot keep time with the walls. */
        x += 2 * (int64_t)(1 + scramble(++walk->steps) % (2 * walk->stride - 1));
    }
    walk->ahead = first < end ? (x - end) / 2 * 2 : walk->ahead;
}

static void visit_cell(site_walk *walk, const uint32_t cell[3]) {
    int64_t low[3];
    int64_t end[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        low[axis] = first_point_in(walk->sites->on, &walk->axes[axis], axis, cell[axis]);
        end[axis] = first_point_in(walk->sites->on, &walk->axes[axis], axis, cell[axis] + 1);
    }
    for (int64_t z = low[2]; z < end[2]; z++) {
        for (int64_t y = low[1]; y < end[1]; y++) {
            visit_row(walk, low[0] + (low[0] + y + z) % 2, end[0], y, z);
        }
    }
}

static uint64_t stride_of_sample(const site_walk *walk) {
    const ground *on = walk->sites->on;
    double points = (double)on->cell_count / 2;
    for (uint32_t axis = 0; axis < 3; axis++) {
        points *= (double)walk->axes[axis].points / on->divisions[axis];
    }
    return (uint64_t)clamped(ceil(points / SITES_IN_SAMPLE), 1, MOST_STEPS);
}

static size_t visit_sites(const lattice *sites, bool may_sample, double (*positions)[3]) {
    const ground *on = sites->on;
    bounds box = ground_box_for(on, sites->radius);
    if (bounds_are_empty(&box)) {
        return 0;
    }
    site_walk walk = {.sites = sites, .positions = positions};
    if (on->space->scene->dims == 2) {
        fit_plane(sites, &box, walk.axes);
    } else {
        for (uint32_t axis = 0; axis < 3; axis++) {
            walk.axes[axis] = fit_axis(on, &box, axis, sites->spacing / sqrt(2));
        }
    }
    walk.stride = may_sample ? stride_of_sample(&walk) : 1;
    for (size_t i = 0; i < on->cell_count; i++) {
        visit_cell(&walk, on->cells[i]);
    }
    return walk.count * walk.stride;
}

size_t lattice_count(const lattice *sites) {
    return visit_sites(sites, false, NULL);
}

size_t lattice_estimate(const lattice *sites) {
    return visit_sites(sites, true, NULL);
}

void lattice_list(const lattice *sites, double (*positions)[3]) {
    (void)visit_sites(sites, false, positions);
}
