#include "viewer/scenery.h"

#include "viewer/space.h"

static const colour clear = {0};

/* More targets than this are drawn as small dots, or they would bury the agents. */
enum {
    FEW_TARGETS = 32
};

scenery scenery_create(void) {
    sketch empty = sketch_create();
    return (scenery){
        .floor = empty, .polygons = empty, .solids = empty, .guides = empty, .scratch = empty};
}

void scenery_destroy(scenery *set) {
    sketch_destroy(&set->floor);
    sketch_destroy(&set->polygons);
    sketch_destroy(&set->solids);
    sketch_destroy(&set->guides);
    sketch_destroy(&set->scratch);
}

/* Any point past the last is the first. */
static vec3 shape_point(const throng_scene_info *info, const throng_shape *shape, size_t index) {
    return space_point(info, &shape->points[index < shape->point_count ? 3 * index : 0]);
}

static void add_square(sketch *drawing, vec3 low, vec3 high, const unsigned corners[4],
                       colour fill) {
    for (size_t i = 1; i <= 2; i++) {
        sketch_triangle(drawing, box_corner(low, high, corners[0]),
                        box_corner(low, high, corners[i]), box_corner(low, high, corners[i + 1]),
                        fill);
    }
}

static void add_box_faces(sketch *drawing, uint32_t dims, vec3 low, vec3 high, colour fill) {
    static const unsigned faces[6][4] = {{4, 5, 7, 6}, {0, 2, 3, 1}, {1, 3, 7, 5},
                                         {0, 4, 6, 2}, {2, 6, 7, 3}, {0, 1, 5, 4}};
    for (size_t face = 0; face < (dims == 2 ? 1U : 6U); face++) {
        add_square(drawing, low, high, faces[face], fill);
    }
}

/* `pens` has one for each axis, for the edges that bound it. */
static void add_box_edges(sketch *drawing, uint32_t dims, vec3 low, vec3 high, const pen pens[3]) {
    for (unsigned corner = 0; corner < 1U << dims; corner++) {
        for (unsigned axis = 0; axis < dims; axis++) {
            unsigned other = corner | 1U << axis;
            if (other != corner) {
                sketch_line(drawing, box_corner(low, high, corner), box_corner(low, high, other),
                            pens[(axis + 1) % dims]);
            }
        }
    }
}

static void add_outline(sketch *drawing, const throng_scene_info *info, const throng_shape *shape,
                        pen line) {
    size_t segments = shape->point_count - (shape->form == THRONG_SHAPE_RING ? 0 : 1);
    for (size_t i = 0; i < segments; i++) {
        sketch_line(drawing, shape_point(info, shape, i), shape_point(info, shape, i + 1), line);
    }
}

/* Cuts off every second corner until none is left. Counted by their winding, the triangles add up
 * to the ring whatever its shape, and most of them are small. */
static void add_winding(sketch *drawing, const throng_scene_info *info, const throng_shape *ring) {
    size_t count = ring->point_count;
    for (size_t stride = 1; stride < count; stride *= 2) {
        for (size_t i = 0; i + stride < count; i += 2 * stride) {
            sketch_triangle(drawing, shape_point(info, ring, i),
                            shape_point(info, ring, i + stride),
                            shape_point(info, ring, i + 2 * stride), clear);
        }
    }
}

static void add_obstacle(scenery *set, const throng_scene_info *info, const throng_shape *shape) {
    pen edge = {set->look->outline, 1.25};
    vec3 first = shape_point(info, shape, 0);
    if (shape->form == THRONG_SHAPE_SPHERE) {
        pen rim = set->is_flat ? edge : (pen){0};
        sketch_disc(&set->solids, first, shape->radius, set->look->obstacle, rim);
    } else if (shape->form == THRONG_SHAPE_BOX) {
        vec3 second = shape_point(info, shape, 1);
        add_box_faces(&set->solids, info->dims, first, second, set->look->obstacle);
        add_box_edges(&set->solids, info->dims, first, second, (pen[]){edge, edge, edge});
    } else {
        add_winding(&set->polygons, info, shape);
        add_outline(&set->solids, info, shape, edge);
    }
}

static void add_path(scenery *set, const throng_scene_info *info, const throng_shape *path) {
    add_outline(&set->guides, info, path, (pen){colour_faded(set->look->guide, 0.6), 1.25});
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
    add_box_edges(&set->solids, info->dims, low, high, pens);
    if (set->is_flat && set->floor.faces.count == 0) {
        add_box_faces(&set->floor, 2, low, high, clear);
    }
}

static size_t count_targets(const throng_scene *scene) {
    size_t count = 0;
    throng_shape shape = THRONG_INIT(throng_shape);
    for (size_t i = 0; throng_scene_get_shape(scene, i, &shape); i++) {
        count += shape.role == THRONG_SHAPE_TARGET;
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
        if (shape.role == THRONG_SHAPE_OBSTACLE) {
            add_obstacle(set, &info, &shape);
        } else if (shape.role == THRONG_SHAPE_WALKABLE) {
            add_winding(&set->floor, &info, &shape);
            add_outline(&set->solids, &info, &shape, (pen){set->look->outline, 1.5});
        } else if (shape.role == THRONG_SHAPE_PATH) {
            add_path(set, &info, &shape);
        } else if (shape.role == THRONG_SHAPE_TARGET) {
            add_target(set, shape_point(&info, &shape, 0), few_targets);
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

static void draw_ground(scenery *set, const programs *shaders, const camera *cam, vec3 origin) {
    vec3 reach = vec3_scale((vec3){cam->width, cam->height, 0}, 0.51 * camera_pixel_size(cam));
    vec3 low = vec3_sub(cam->shot.target, reach);
    vec3 high = vec3_add(cam->shot.target, reach);

    sketch_clear(&set->scratch);
    add_box_faces(&set->scratch, 2, low, high, set->look->floor);
    add_grid(&set->scratch, low, high, origin, scenery_grid_spacing(cam),
             (pen){set->look->grid, 1});
    if (set->floor.faces.count > 0) {
        draw_within(&set->floor, &set->scratch, shaders);
    } else {
        sketch_draw(&set->scratch, shaders);
    }

    if (set->polygons.faces.count > 0) {
        sketch_clear(&set->scratch);
        add_box_faces(&set->scratch, 2, low, high, set->look->obstacle);
        draw_within(&set->polygons, &set->scratch, shaders);
    }
}

void scenery_draw(scenery *set, const programs *shaders, const camera *cam, vec3 origin,
                  bool with_guides) {
    if (set->is_flat) {
        draw_ground(set, shaders, cam, origin);
    }
    sketch_draw(&set->solids, shaders);
    if (with_guides) {
        sketch_draw(&set->guides, shaders);
    }
}
