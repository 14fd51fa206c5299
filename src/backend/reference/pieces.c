#include "backend/reference/pieces.h"

#include "scene/doors.h"

/* ---- Listing the pieces ---------------------------------------------------------------------- */

typedef struct piece_list {
    piece *pieces;
    size_t count;
} piece_list;

static void add_piece(piece_list *list, piece_kind kind, vec start, vec run, double radius) {
    if (list->pieces) {
        list->pieces[list->count] = (piece){kind, start, run, radius};
    }
    list->count++;
}

static void add_outlines(piece_list *list, const scene_outlines *outlines) {
    for (size_t r = 0; r < outlines->count; r++) {
        const scene_points *ring = &outlines->rings[r];
        for (size_t i = 0; i < ring->count; i++) {
            vec start = vec_load(ring->at[i]);
            vec end = vec_load(ring->at[(i + 1) % ring->count]);
            add_piece(list, PIECE_SEGMENT, start, subtract(end, start), 0);
        }
    }
}

static void add_obstacle(piece_list *list, const scene_obstacle *obstacle) {
    vec low = vec_load(obstacle->corners[0]);
    switch (obstacle->kind) {
    case OBSTACLE_SPHERE:
        add_piece(list, PIECE_SPHERE, vec_load(obstacle->centre), vec_zero(), obstacle->radius);
        break;
    case OBSTACLE_BOX:
        add_piece(list, PIECE_BOX, low, subtract(vec_load(obstacle->corners[1]), low), 0);
        break;
    case OBSTACLE_POLYGON:
        add_outlines(list, &obstacle->outlines);
        break;
    }
}

size_t list_pieces(const throng_scene *scene, piece *pieces) {
    piece_list list = {pieces, 0};
    for (uint32_t axis = 0; axis < scene->dims; axis++) {
        if (scene->edges[axis] == THRONG_EDGE_BOUNCE) {
            vec along = vec_zero();
            along.at[axis] = 1;
            add_piece(&list, PIECE_EDGE, vec_load(scene->min), along, 0);
            add_piece(&list, PIECE_EDGE, vec_load(scene->max), times(-1, along), 0);
        }
    }
    for (size_t i = 0; i < scene->obstacle_count; i++) {
        add_obstacle(&list, &scene->obstacles[i]);
    }
    add_outlines(&list, &scene->walkable);
    for (uint32_t door = 0; door < scene->door_count; door++) {
        vec start = vec_load(scene->doors[door].ends[0]);
        vec end = vec_load(scene->doors[door].ends[1]);
        add_piece(&list, PIECE_SEGMENT, start, subtract(end, start), 0);
    }
    return list.count;
}

/* ---- Distances ------------------------------------------------------------------------------- */

static clearance clearance_of(vec from_nearest) {
    return (clearance){length(from_nearest), normalise(from_nearest)};
}

/* `p` is measured from the box's low corner. */
static clearance clear_of_box(uint32_t dims, vec p, vec size) {
    vec outside = vec_zero();
    clearance face = {.distance = -INFINITY};
    for (uint32_t axis = 0; axis < dims; axis++) {
        outside.at[axis] = p.at[axis] - clamp(p.at[axis], 0, size.at[axis]);
        double below = -p.at[axis];
        double above = p.at[axis] - size.at[axis];
        if (fmax(below, above) > face.distance) {
            face = (clearance){.distance = fmax(below, above)};
            face.normal.at[axis] = above > below ? 1 : -1;
        }
    }
    return is_zero(outside) ? face : clearance_of(outside);
}

/* `p` is measured from the segment's start. A point on the segment is on its free side. */
static clearance clear_of_segment(vec p, vec run) {
    double t = nearest_fraction(p, vec_zero(), run);
    vec from_nearest = add_times(p, -t, run);
    if ((t == 0 || t == 1) && !is_zero(from_nearest)) {
        return clearance_of(from_nearest);
    }
    vec left = normalise(vec_of(-run.y, run.x, 0));
    double height = dot(p, left);
    return (clearance){fabs(height), height < 0 ? times(-1, left) : left};
}

clearance clear_of(uint32_t dims, const piece *wall, vec point) {
    vec p = subtract(point, wall->start);
    switch (wall->kind) {
    case PIECE_EDGE:
        return (clearance){dot(p, wall->run), wall->run};
    case PIECE_SPHERE:
        return (clearance){length(p) - wall->radius, normalise(p)};
    case PIECE_BOX:
        return clear_of_box(dims, p, wall->run);
    case PIECE_SEGMENT:
        break;
    }
    return clear_of_segment(p, wall->run);
}
