/* Asking whether a door is open. Changing one is an edit: see edit.c. */
#include "scene/doors.h"
#include "support/error.h"
#include "world/world.h"

#include <string.h>

throng_status throng_world_get_door(const throng_world *world, const char *name, bool *open,
                                    throng_error *error) {
    NEED(world);
    TRY(world_check_not_lost(world, error));
    NEED(name);
    NEED(open);
    const throng_scene *scene = world->scene;
    for (uint32_t door = 0; door < scene->door_count; door++) {
        if (strcmp(scene->doors[door].name, name) == 0) {
            *open = scene_door_is_open(scene, door, world->steps);
            return THRONG_OK;
        }
    }
    return FAIL(error, THRONG_ERROR_INPUT, "there is no door \"%.80s\"", name);
}
