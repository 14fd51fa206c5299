#include "viewer/draw/shapes.h"

#include "viewer/space.h"

vec3 shape_point(const throng_scene_info *info, const throng_shape *shape, size_t index) {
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

void sketch_box_faces(sketch *drawing, uint32_t dims, vec3 low, vec3 high, colour fill) {
    static const unsigned faces[6][4] = {{4, 5, 7, 6}, {0, 2, 3, 1}, {1, 3, 7, 5},
                                         {0, 4, 6, 2}, {2, 6, 7, 3}, {0, 1, 5, 4}};
    for (size_t face = 0; face < (dims == 2 ? 1U : 6U); face++) {
        add_square(drawing, low, high, faces[face], fill);
    }
}

void sketch_box_edges(sketch *drawing, uint32_t dims, vec3 low, vec3 high, const pen pens[3]) {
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

void sketch_outline(sketch *drawing, const throng_scene_info *info, const throng_shape *shape,
                    pen line) {
    size_t segments = shape->point_count - (shape->form == THRONG_FORM_RING ? 0 : 1);
    for (size_t i = 0; i < segments; i++) {
        sketch_line(drawing, shape_point(info, shape, i), shape_point(info, shape, i + 1), line);
    }
}

/* Cuts off every second corner until none is left. Counted by their winding, the triangles add up
 * to the ring whatever its shape, and most of them are small. */
void sketch_winding(sketch *drawing, const throng_scene_info *info, const throng_shape *ring) {
    size_t count = ring->point_count;
    for (size_t stride = 1; stride < count; stride *= 2) {
        for (size_t i = 0; i + stride < count; i += 2 * stride) {
            sketch_triangle(drawing, shape_point(info, ring, i),
                            shape_point(info, ring, i + stride),
                            shape_point(info, ring, i + 2 * stride), (colour){0});
        }
    }
}

void sketch_shape(sketch *drawing, const throng_scene_info *info, const throng_shape *shape,
                  colour fill, pen edge) {
    vec3 first = shape_point(info, shape, 0);
    if (shape->form == THRONG_FORM_SPHERE) {
        sketch_disc(drawing, first, shape->radius, fill, edge);
    } else if (shape->form == THRONG_FORM_BOX) {
        vec3 second = shape_point(info, shape, 1);
        sketch_box_faces(drawing, info->dims, first, second, fill);
        sketch_box_edges(drawing, info->dims, first, second, (pen[]){edge, edge, edge});
    } else {
        sketch_outline(drawing, info, shape, edge);
    }
}
