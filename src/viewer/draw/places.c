#include "viewer/draw/places.h"

#include "viewer/space.h"

#include <stdio.h>

enum {
    MOST_LABELS = 64
};

/* In the order of the theme's colours for places. The first ZONE_KINDS have an inside. */
static const struct {
    throng_shape_role role;
    throng_place_kind kind;
    double tint; /* its opacity */
    double width;
} styles[] = {
    {THRONG_ROLE_EXIT, THRONG_PLACE_EXIT, 0.3, 1.75},
    {THRONG_ROLE_SOURCE, THRONG_PLACE_SOURCE, 0.16, 1.25},
    {THRONG_ROLE_AREA, THRONG_PLACE_AREA, 0.1, 1.25},
    {THRONG_ROLE_LINE, THRONG_PLACE_LINE, 0, 2},
    {THRONG_ROLE_DOOR, THRONG_PLACE_DOOR, 0, 4},
};
#define STYLES (sizeof styles / sizeof *styles)

/* STYLES if the shape is no place. */
static size_t style_of(const throng_shape *shape) {
    size_t style = 0;
    while (style < STYLES && styles[style].role != shape->role) {
        style++;
    }
    return style;
}

colour places_tint(const theme *look, size_t zone) {
    return colour_faded(palette_pick(&look->places, zone), styles[zone].tint);
}

void places_add(scenery *set, const throng_scene_info *info, const throng_shape *shape) {
    size_t style = style_of(shape);
    if (style == STYLES || shape->role == THRONG_ROLE_DOOR) {
        return;
    }
    pen edge = {palette_pick(&set->look->places, style), styles[style].width};
    sketch_shape(&set->places, info, shape,
                 set->is_flat ? places_tint(set->look, style) : (colour){0}, edge);
    if (shape->form == THRONG_FORM_RING) {
        sketch_winding(&set->zones[style], info, shape);
    }
}

void places_sketch_doors(sketch *drawing, const throng_scene *scene, const throng_scene_info *info,
                         const throng_world *world) {
    throng_shape shape = THRONG_INIT(throng_shape);
    for (size_t i = 0; throng_scene_get_shape(scene, i, &shape); i++) {
        if (shape.role != THRONG_ROLE_DOOR) {
            continue;
        }
        size_t style = style_of(&shape);
        pen shut = {palette_pick(&theme_for(info->dims)->places, style), styles[style].width};
        pen open = {colour_faded(shut.ink, 0.3), 1};
        const char *name = throng_scene_place_name(scene, THRONG_PLACE_DOOR, (uint32_t)shape.place);
        bool is_open = false;
        (void)throng_world_get_door(world, name, &is_open, NULL);
        sketch_outline(drawing, info, &shape, is_open ? open : shut);
        for (size_t end = 0; end < 2; end++) {
            sketch_dot(drawing, shape_point(info, &shape, end), 3, shut.ink, (pen){0});
        }
    }
}

/* The middle of the top of the shape on screen. False if that is behind the camera. */
static bool find_top(const throng_shape *shape, const throng_scene_info *info, const camera *cam,
                     screen_point *top) {
    camera_axes axes = camera_get_axes(cam);
    double left = INFINITY;
    double right = -INFINITY;
    top->y = INFINITY;
    for (size_t i = 0; i < shape->point_count; i++) {
        screen_point seen = camera_project(cam, &axes, space_point(info, &shape->points[3 * i]));
        if (seen.depth <= 0) {
            return false;
        }
        left = fmin(left, seen.x);
        right = fmax(right, seen.x);
        top->y = fmin(top->y, seen.y - shape->radius * camera_focal(cam) / seen.depth);
    }
    top->x = (left + right) / 2;
    return true;
}

static bool overlap(rectangle a, rectangle b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

typedef struct labels {
    size_t count;
    rectangle boxes[MOST_LABELS];
} labels;

static void add_label(overlay *layer, labels *placed, screen_point above, const char *name,
                      colour ink, const theme *look) {
    const double padding = 5;
    char text[64];
    (void)snprintf(text, sizeof text, "%.32s", name);
    double width = overlay_measure(layer, text) + 2 * padding;
    rectangle box = {above.x / layer->scale - width / 2,
                     above.y / layer->scale - OVERLAY_LINE_HEIGHT - 4, width, OVERLAY_LINE_HEIGHT};
    bool has_room = overlap(box, (rectangle){0, 0, layer->width, layer->height});
    for (size_t i = 0; i < placed->count; i++) {
        has_room &= !overlap(box, placed->boxes[i]);
    }
    if (has_room) {
        placed->boxes[placed->count++] = box;
        overlay_box(layer, box, 4, colour_faded(look->panel, 0.8));
        overlay_text(layer, box.x + padding, box.y, width, ink, text);
    }
}

void places_label(overlay *layer, const throng_scene *scene, const throng_scene_info *info,
                  const camera *cam) {
    const theme *look = theme_for(info->dims);
    labels placed = {0};
    throng_shape shape = THRONG_INIT(throng_shape);
    throng_shape before = shape;
    for (size_t i = 0; placed.count < MOST_LABELS && throng_scene_get_shape(scene, i, &shape);
         i++) {
        size_t style = style_of(&shape);
        bool is_first_ring = shape.role != before.role || shape.place != before.place;
        screen_point top = {0};
        if (style < STYLES && is_first_ring && find_top(&shape, info, cam, &top)) {
            add_label(layer, &placed, top,
                      throng_scene_place_name(scene, styles[style].kind, (uint32_t)shape.place),
                      palette_pick(&look->places, style), look);
        }
        before = shape;
    }
}
