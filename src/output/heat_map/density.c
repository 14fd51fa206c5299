#include "output/heat_map/density.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MOST_CELLS_ACROSS 1200

/* The standard deviation of the smoothing, about a body's width, and its most in cells. On a very
 * small or large floor, whose unit may not be the metre, the floor's size takes over. */
#define SMOOTHING 0.4
#define SMOOTHING_CELLS 6.0
#define LEAST_SMOOTHING_CELLS 0.8
#define LEAST_CELLS_ACROSS 40

/* What a cell hands to each neighbour in one round of diffusion. */
#define SHARE 0.2F

/* Between a cell's centre and that of the next in its row, or in its column. */
enum {
    WALL_IN_ROW = 1,
    WALL_IN_COLUMN = 2
};

bool density_begin(density_map *map, const throng_scene *scene) {
    extent floor = extent_of_floor(scene, extent_of_nothing());
    double width = fmax(floor.high.x - floor.low.x, 0);
    double height = fmax(floor.high.y - floor.low.y, 0);
    double longer = fmax(fmax(width, height), 1e-9);
    double cell = fmin(SMOOTHING / SMOOTHING_CELLS, longer / LEAST_CELLS_ACROSS);
    cell = fmax(cell, longer / MOST_CELLS_ACROSS);
    *map = (density_map){.floor = floor,
                         .cell = cell,
                         .columns = (size_t)(width / cell) + 1,
                         .rows = (size_t)(height / cell) + 1};
    map->visits = calloc(map->columns * map->rows, sizeof *map->visits);
    return map->visits != NULL;
}

void density_destroy(density_map *map) {
    free(map->visits);
    *map = (density_map){0};
}

static corner in_cells(const density_map *map, corner point) {
    return (corner){(point.x - map->floor.low.x) / map->cell,
                    (point.y - map->floor.low.y) / map->cell};
}

void density_add_frame(density_map *map, const frame *agents) {
    for (size_t i = 0; i < agents->agents; i++) {
        const double *position = &agents->state.positions[3 * i];
        corner at = in_cells(map, (corner){position[0], position[1]});
        if (at.x >= 0 && at.x < (double)map->columns && at.y >= 0 && at.y < (double)map->rows) {
            map->visits[(size_t)at.y * map->columns + (size_t)at.x]++;
        }
    }
    if (map->frames++ == 0) {
        map->first_time = agents->time;
    }
    map->last_time = agents->time;
}

/* The cells as lanes, which are rows or columns. In a corner, x runs along a lane. */
typedef struct lanes {
    size_t count, length;
    size_t lane_stride, cell_stride;
    unsigned char mark;
} lanes;

/* Marks the gap in each lane whose line of centres the wall from `a` to `b` crosses. */
static void mark_crossings(unsigned char *walls, const lanes *grid, corner a, corner b) {
    double first = fmin(fmax(ceil(fmin(a.y, b.y) - 0.5), 0), (double)grid->count);
    double end = fmin(fmax(ceil(fmax(a.y, b.y) - 0.5), 0), (double)grid->count);
    for (size_t lane = (size_t)first; lane < (size_t)end; lane++) {
        double gap = a.x + (b.x - a.x) * ((double)lane + 0.5 - a.y) / (b.y - a.y) - 0.5;
        if (gap >= 0 && gap < (double)grid->length) {
            walls[lane * grid->lane_stride + (size_t)gap * grid->cell_stride] |= grid->mark;
        }
    }
}

static void mark_walls(unsigned char *walls, const density_map *map, const throng_scene *scene) {
    const lanes rows = {map->rows, map->columns, map->columns, 1, WALL_IN_ROW};
    const lanes columns = {map->columns, map->rows, 1, map->columns, WALL_IN_COLUMN};
    throng_shape shape = THRONG_INIT(throng_shape);
    for (size_t i = 0; throng_scene_get_shape(scene, i, &shape); i++) {
        for (size_t k = 0; is_wall(&shape) && k < outline_corner_count(&shape); k++) {
            corner a = in_cells(map, outline_corner(&shape, k));
            corner b = in_cells(map, outline_corner(&shape, k + 1));
            mark_crossings(walls, &rows, a, b);
            mark_crossings(walls, &columns, (corner){a.y, a.x}, (corner){b.y, b.x});
        }
    }
    for (size_t row = 0; row < map->rows; row++) {
        walls[(row + 1) * map->columns - 1] |= WALL_IN_ROW;
    }
    for (size_t column = 0; column < map->columns; column++) {
        walls[(map->rows - 1) * map->columns + column] |= WALL_IN_COLUMN;
    }
}

static void exchange(float *after, const float *before, size_t a, size_t b) {
    float flow = SHARE * (before[a] - before[b]);
    after[a] -= flow;
    after[b] += flow;
}

/* Each round adds a variance of 2 SHARE square cells along each axis. */
static void diffuse(float *amounts, float *scratch, const density_map *map,
                    const unsigned char *walls) {
    size_t cells = map->columns * map->rows;
    double spread = fmin(fmax(SMOOTHING / map->cell, LEAST_SMOOTHING_CELLS), SMOOTHING_CELLS);
    for (long round = lround(spread * spread / (2 * SHARE)); round > 0; round--) {
        memcpy(scratch, amounts, cells * sizeof *amounts);
        for (size_t i = 0; i < cells; i++) {
            if (!(walls[i] & WALL_IN_ROW)) {
                exchange(amounts, scratch, i, i + 1);
            }
            if (!(walls[i] & WALL_IN_COLUMN)) {
                exchange(amounts, scratch, i, i + map->columns);
            }
        }
    }
}

/* A cell that is mostly wall takes after its free neighbours, or walls would have a pale fringe. */
static void fill_fringe(float *density, float *scratch, const density_map *map,
                        const float *free_share) {
    size_t cells = map->columns * map->rows;
    for (size_t i = 0; i < cells; i++) {
        scratch[i] = free_share[i] > 0.5F ? density[i] : -1;
    }
    for (size_t i = 0; i < cells; i++) {
        size_t column = i % map->columns;
        const size_t beside[] = {column > 0 ? i - 1 : i, column + 1 < map->columns ? i + 1 : i,
                                 i >= map->columns ? i - map->columns : i,
                                 i + map->columns < cells ? i + map->columns : i};
        float nearby = -1;
        for (size_t k = 0; k < 4; k++) {
            nearby = fmaxf(nearby, scratch[beside[k]]);
        }
        if (scratch[i] < 0 && nearby >= 0) {
            density[i] = nearby;
        }
    }
}

float *density_smoothed(const density_map *map, const throng_scene *scene,
                        const float *free_share) {
    size_t cells = map->columns * map->rows;
    float *density = calloc(3 * cells, sizeof *density);
    unsigned char *walls = calloc(cells, 1);
    if (!density || !walls) {
        free(density);
        free(walls);
        return NULL;
    }
    float *area = density + cells;
    float *scratch = area + cells;
    double per_visit = 1 / (map->cell * map->cell * fmax((double)map->frames, 1));
    for (size_t i = 0; i < cells; i++) {
        density[i] = (float)(map->visits[i] * per_visit);
        area[i] = free_share[i];
    }
    mark_walls(walls, map, scene);
    diffuse(density, scratch, map, walls);
    diffuse(area, scratch, map, walls);
    free(walls);
    for (size_t i = 0; i < cells; i++) {
        density[i] /= fmaxf(area[i], 0.5F); /* a sliver of floor would give any figure */
    }
    fill_fringe(density, scratch, map, free_share);
    return density;
}
