/* Stands in for heat_map.c in a build without cairo. */
#include "output/heat_map/heat_map.h"

bool heat_map_is_available(void) {
    return false;
}

bool heat_map_write(output_file *file, const density_map *map, const throng_scene *scene,
                    const char *title, output_error *error) {
    (void)map, (void)scene, (void)title;
    return OUTPUT_FAIL(error, "cannot write %s: this build has no cairo", file->path);
}
