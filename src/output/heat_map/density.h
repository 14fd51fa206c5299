/* The mean density of agents on a 2D scene's floor, over the frames that it is shown. */
#ifndef THRONG_OUTPUT_DENSITY_H
#define THRONG_OUTPUT_DENSITY_H

#include "output/frame.h"
#include "output/outline.h"

/* Cells go by rows, from the lowest corner of the floor. */
typedef struct density_map {
    extent floor;
    double cell; /* the side of one */
    size_t columns, rows;
    double *visits;
    uint64_t frames;
    double first_time, last_time;
} density_map;

/* False if memory has run out. Call density_destroy whatever the result. */
bool density_begin(density_map *map, const throng_scene *scene);
void density_destroy(density_map *map);

void density_add_frame(density_map *map, const frame *agents);

/* Agents per unit of free floor in each cell, smoothed, but never through a wall. `free_share` is
 * how much of each cell is free, from 0 to 1. Free the result, which is NULL without memory. */
float *density_smoothed(const density_map *map, const throng_scene *scene, const float *free_share);

#endif
