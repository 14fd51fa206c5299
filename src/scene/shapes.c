/* Lists a scene's walls, places and targets as shapes to draw, and finds the box round them. */
#include "scene/extent.h"

#include "scene/doors.h"
#include "scene/places.h"
#include "support/error.h"

#include <string.h>

/* Until the scene has room for its shapes, this only counts them. */
static void add_shape(throng_scene *scene, throng_shape_role role, throng_shape_form form,
                      const double *points, size_t count, double radius) {
    if (scene->shapes) {
        scene->shapes[scene->shape_count] =
            (throng_shape){sizeof(throng_shape), role, form, points, count, radius, 0};
    }
    scene->shape_count++;
}

static void add_rings(throng_scene *scene, throng_shape_role role, const scene_outlines *outlines) {
    for (size_t i = 0; i < outlines->count; i++) {
        const scene_points *ring = &outlines->rings[i];
        add_shape(scene, role, THRONG_FORM_RING, (const double *)ring->at, ring->count, 0);
    }
}

static void add_behaviour_shapes(throng_scene *scene, const scene_behaviour *behaviour) {
    if (behaviour->path.count > 0) {
        add_shape(scene, THRONG_ROLE_PATH, THRONG_FORM_POLYLINE, (const double *)behaviour->path.at,
                  behaviour->path.count, 0);
    }
    for (int i = 0; i < 2; i++) {
        const scene_target *target = &behaviour->targets[i];
        if (target->kind == TARGET_POINT) {
            add_shape(scene, THRONG_ROLE_TARGET, THRONG_FORM_SPHERE, target->point, 1, 0);
        }
    }
}

/* Gives the shapes from `first` on the number of their place. */
static void number_shapes(throng_scene *scene, size_t first, size_t place) {
    for (size_t i = first; scene->shapes && i < scene->shape_count; i++) {
        scene->shapes[i].place = place;
    }
}

static void add_zone(throng_scene *scene, throng_shape_role role, const scene_zone *zone,
                     uint32_t place) {
    size_t first = scene->shape_count;
    if (zone->kind == ZONE_SPHERE) {
        add_shape(scene, role, THRONG_FORM_SPHERE, zone->centre, 1, zone->radius);
    } else if (zone->kind == ZONE_BOX) {
        add_shape(scene, role, THRONG_FORM_BOX, (const double *)zone->corners, 2, 0);
    } else {
        add_rings(scene, role, &zone->outlines);
    }
    number_shapes(scene, first, place);
}

static void add_source(throng_scene *scene, const spawn_region *region, uint32_t place) {
    size_t first = scene->shape_count;
    if (region->kind == REGION_SPHERE) {
        add_shape(scene, THRONG_ROLE_SOURCE, THRONG_FORM_SPHERE, region->centre, 1, region->radius);
    } else if (region->kind == REGION_BOX) {
        add_shape(scene, THRONG_ROLE_SOURCE, THRONG_FORM_BOX, (const double *)&region->box, 2, 0);
    } else {
        add_rings(scene, THRONG_ROLE_SOURCE, &region->area);
    }
    number_shapes(scene, first, place);
}

static void add_place_shapes(throng_scene *scene) {
    for (uint32_t i = 0; i < scene->exit_count; i++) {
        add_zone(scene, THRONG_ROLE_EXIT, &scene->exits[i], i);
    }
    for (uint32_t i = 0; i < scene->source_count; i++) {
        add_source(scene, &scene->sources[i].region, i);
    }
    for (uint32_t i = 0; i < scene->line_count; i++) {
        add_shape(scene, THRONG_ROLE_LINE, THRONG_FORM_POLYLINE,
                  (const double *)scene->lines[i].ends, 2, 0);
        number_shapes(scene, scene->shape_count - 1, i);
    }
    for (uint32_t i = 0; i < scene->area_count; i++) {
        add_zone(scene, THRONG_ROLE_AREA, &scene->areas[i].zone, i);
    }
}

static void add_all_shapes(throng_scene *scene) {
    scene->shape_count = 0;
    add_rings(scene, THRONG_ROLE_WALKABLE, &scene->walkable);
    for (size_t i = 0; i < scene->obstacle_count; i++) {
        const scene_obstacle *obstacle = &scene->obstacles[i];
        size_t first = scene->shape_count;
        if (obstacle->kind == OBSTACLE_SPHERE) {
            add_shape(scene, THRONG_ROLE_OBSTACLE, THRONG_FORM_SPHERE, obstacle->centre, 1,
                      obstacle->radius);
        } else if (obstacle->kind == OBSTACLE_BOX) {
            add_shape(scene, THRONG_ROLE_OBSTACLE, THRONG_FORM_BOX,
                      (const double *)obstacle->corners, 2, 0);
        } else {
            add_rings(scene, THRONG_ROLE_OBSTACLE, &obstacle->outlines);
        }
        number_shapes(scene, first, i);
    }
    add_place_shapes(scene);
    for (uint32_t i = 0; i < scene->door_count; i++) {
        add_shape(scene, THRONG_ROLE_DOOR, THRONG_FORM_POLYLINE,
                  (const double *)scene->doors[i].ends, 2, 0);
        number_shapes(scene, scene->shape_count - 1, i);
    }
    for (uint32_t g = 0; g < scene->group_count; g++) {
        for (uint32_t i = 0; i < scene->groups[g].behaviour_count; i++) {
            add_behaviour_shapes(scene, &scene->groups[g].behaviours[i]);
        }
    }
}

throng_status scene_list_shapes(throng_scene *scene, throng_error *error) {
    add_all_shapes(scene);
    scene->shapes = arena_allocate(scene->storage, scene->shape_count, sizeof *scene->shapes);
    if (!scene->shapes) {
        return fail_memory(error);
    }
    add_all_shapes(scene);
    return THRONG_OK;
}

static void add_group_bounds(bounds *box, const scene_group *group) {
    const group_origin *origin = group->origin;
    if (!origin->listed && group->count > 0) {
        bounds_join(box, &origin->region.box);
    }
    for (uint32_t i = 0; origin->listed && i < group->count; i++) {
        bounds_add(box, origin->listed[i].position);
        if (group->target_memory != NO_MEMORY) {
            bounds_add(box, origin->listed[i].target);
        }
    }
}

void scene_measure(throng_scene *scene) {
    if (scene->has_bounds) {
        return;
    }
    bounds box = bounds_empty();
    for (size_t s = 0; s < scene->shape_count; s++) {
        const throng_shape *shape = &scene->shapes[s];
        for (size_t i = 0; i < shape->point_count; i++) {
            bounds part = bounds_of_ball(shape->points + 3 * i, shape->radius, scene->dims);
            bounds_join(&box, &part);
        }
    }
    for (uint32_t g = 0; g < scene->group_count; g++) {
        add_group_bounds(&box, &scene->groups[g]);
    }
    if (!bounds_are_empty(&box)) {
        memcpy(scene->min, box.min, sizeof box.min);
        memcpy(scene->max, box.max, sizeof box.max);
    }
}
