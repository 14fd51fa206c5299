#include "viewer/draw/scenery.h"

#include "viewer/draw/places.h"
#include "viewer/space.h"

static const colour clear = {0};

/* More targets than this are drawn as small dots, or they would bury the agents. */
enum {
    FEW_TARGETS = 32
};

scenery scenery_create(void) {
    sketch empty = sketch_create();
    return (scenery){.floor = empty,
                     .polygons = empty,
                     .solids = empty,
                     .guides = empty,
                     .zones = {empty, empty, empty},
                     .places = empty,
                     .scratch = empty};
}

void scenery_destroy(scenery *set) {
    sketch_destroy(&set->floor);
    sketch_destroy(&set->polygons);
    sketch_destroy(&set->solids);
    sketch_destroy(&set->guides);
    for (size_t zone = 0; zone < ZONE_KINDS; zone++) {
        sketch_destroy(&set->zones[zone]);
    }
    sketch_destroy(&set->places);
    sketch_destroy(&set->scratch);
}

static void add_obstacle(scenery *set, const throng_scene_info *info, const throng_shape *shape) {
    bool is_ball = shape->form == THRONG_FORM_SPHERE && !set->is_flat;
    pen edge = is_ball ? (pen){0} : (pen){set->look->outline, 1.25};
    sketch_shape(&set->solids, info, shape, set->look->obstacle, edge);
    if (shape->form == THRONG_FORM_RING) {
        sketch_winding(&set->polygons, info, shape);
    }
}

static void add_path(scenery *set, const throng_scene_info *info, const throng_shape *path) {
    sketch_outline(&set->guides, info, path, (pen){colour_faded(set->look->guide, 0.6), 1.25});
    for (size_t i = 0; i < path->point_count; i++) {
        sketch_dot(&set->guides, shape_point(info, path, i), 2.5, set->look->guide, (pen){0});
    }
}

static void add_target(scenery *set, vec3 point, bool is_one_of_few) {
    sketch_dot(&set->guides, point, 1.75, set->look->guide, (pen){0});
    if (is_one_of_few) {
        sketch_dot(&set->guides, point, 8, clear, (pen){set->look->guide, 1.5});
    }
}

/* Walls are drawn firmly, and edges that wrap or are open faintly. */
static void add_bounds(scenery *set, const throng_scene_info *info) {
    vec3 low = space_point(info, info->min);
    vec3 high = space_point(info, info->max);
    pen pens[3];
    for (size_t axis = 0; axis < 3; axis++) {
        bool is_wall = info->edges[axis] == THRONG_EDGE_BOUNCE;
        pens[axis] = (pen){colour_faded(set->look->outline, is_wall ? 1 : 0.45), 1.25};
    }
    sketch_box_edges(&set->solids, info->dims, low, high, pens);
    if (set->is_flat && set->floor.faces.count == 0) {
        sketch_box_faces(&set->floor, 2, low, high, clear);
    }
}

static size_t count_targets(const throng_scene *scene) {
    size_t count = 0;
    throng_shape shape = THRONG_INIT(throng_shape);
    for (size_t i = 0; throng_scene_get_shape(scene, i, &shape); i++) {
        count += shape.role == THRONG_ROLE_TARGET;
    }
    return count;
}

void scenery_build(scenery *set, const throng_scene *scene) {
    throng_scene_info info = THRONG_INIT(throng_scene_info);
    throng_scene_get_info(scene, &info);
    scenery_destroy(set);
    set->look = theme_for(info.dims);
    set->is_flat = info.dims == 2;

    bool few_targets = count_targets(scene) <= FEW_TARGETS;
    throng_shape shape = THRONG_INIT(throng_shape);
    for (size_t i = 0; throng_scene_get_shape(scene, i, &shape); i++) {
        if (shape.role == THRONG_ROLE_OBSTACLE) {
            add_obstacle(set, &info, &shape);
        } else if (shape.role == THRONG_ROLE_WALKABLE) {
            sketch_winding(&set->floor, &info, &shape);
            sketch_outline(&set->solids, &info, &shape, (pen){set->look->outline, 1.5});
        } else if (shape.role == THRONG_ROLE_PATH) {
            add_path(set, &info, &shape);
        } else if (shape.role == THRONG_ROLE_TARGET) {
            add_target(set, shape_point(&info, &shape, 0), few_targets);
        } else {
            places_add(set, &info, &shape);
        }
    }
    if (info.has_bounds) {
        add_bounds(set, &info);
    }
}

double scenery_grid_spacing(const camera *cam) {
    return round_number_above(camera_pixel_size(cam) * fmax(cam->width, cam->height) / 30);
}

static void add_grid(sketch *drawing, vec3 low, vec3 high, vec3 origin, double spacing, pen line) {
    double first_x = low.x - fmod(low.x + origin.x, spacing);
    double first_y = low.y - fmod(low.y + origin.y, spacing);
    int count = (int)(fmax(high.x - low.x, high.y - low.y) / spacing) + 2;
    for (int i = 0; i < count; i++) {
        double x = first_x + i * spacing;
        double y = first_y + i * spacing;
        sketch_line(drawing, (vec3){x, low.y, 0}, (vec3){x, high.y, 0}, line);
        sketch_line(drawing, (vec3){low.x, y, 0}, (vec3){high.x, y, 0}, line);
    }
}

/* Draws `paint` wherever the triangles of `region` do not cancel out. */
static void draw_within(sketch *region, sketch *paint, const programs *shaders) {
    glClear(GL_STENCIL_BUFFER_BIT);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_ALWAYS, 0, UINT8_MAX);
    glStencilOpSeparate(GL_FRONT, GL_KEEP, GL_KEEP, GL_INCR_WRAP);
    glStencilOpSeparate(GL_BACK, GL_KEEP, GL_KEEP, GL_DECR_WRAP);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    sketch_draw(region, shaders);

    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glStencilFunc(GL_NOTEQUAL, 0, UINT8_MAX);
    glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
    sketch_draw(paint, shaders);
    glDisable(GL_STENCIL_TEST);
}

static void fill_region(scenery *set, sketch *region, vec3 low, vec3 high, colour fill,
                        const programs *shaders) {
    if (region->faces.count > 0) {
        sketch_clear(&set->scratch);
        sketch_box_faces(&set->scratch, 2, low, high, fill);
        draw_within(region, &set->scratch, shaders);
    }
}

static void draw_ground(scenery *set, const programs *shaders, const camera *cam, vec3 origin,
                        bool with_guides) {
    vec3 reach = vec3_scale((vec3){cam->width, cam->height, 0}, 0.51 * camera_pixel_size(cam));
    vec3 low = vec3_sub(cam->shot.target, reach);
    vec3 high = vec3_add(cam->shot.target, reach);

    sketch_clear(&set->scratch);
    sketch_box_faces(&set->scratch, 2, low, high, set->look->floor);
    add_grid(&set->scratch, low, high, origin, scenery_grid_spacing(cam),
             (pen){set->look->grid, 1});
    if (set->floor.faces.count > 0) {
        draw_within(&set->floor, &set->scratch, shaders);
    } else {
        sketch_draw(&set->scratch, shaders);
    }

    fill_region(set, &set->polygons, low, high, set->look->obstacle, shaders);
    for (size_t zone = 0; zone < ZONE_KINDS && with_guides; zone++) {
        fill_region(set, &set->zones[zone], low, high, places_tint(set->look, zone), shaders);
    }
}

void scenery_draw(scenery *set, const programs *shaders, const camera *cam, vec3 origin,
                  bool with_guides) {
    if (set->is_flat) {
        draw_ground(set, shaders, cam, origin, with_guides);
    }
    sketch_draw(&set->solids, shaders);
    if (with_guides) {
        sketch_draw(&set->guides, shaders);
        /* In 3D, agents show through a place. */
        glDepthMask(GL_FALSE);
        sketch_draw(&set->places, shaders);
        glDepthMask(GL_TRUE);
    }
}
