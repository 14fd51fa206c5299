/* A picture of a density map over its floor plan, with a legend and a scale bar. */
#ifndef THRONG_OUTPUT_HEAT_MAP_H
#define THRONG_OUTPUT_HEAT_MAP_H

#include "output/heat_map/density.h"
#include "support/file.h"

/* False in a build without cairo. */
bool heat_map_is_available(void);

/* Writes a PNG, and leaves the file to be committed. */
bool heat_map_write(output_file *file, const density_map *map, const throng_scene *scene,
                    const char *title, output_error *error);

#endif
