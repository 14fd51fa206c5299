#include "backend/reference/turnover/places.h"

#include "backend/reference/space.h"
#include "shared/ledger.h"

agent_move move_to(situation *at, vec end) {
    vec start = at->self.position;
    agent_move move = {.end = end, .delta = towards(at, end), .parts[0] = {start, end}};
    move.part_count = is_zero(subtract(move.delta, subtract(end, start))) ? 1 : 2;
    move.grain = grain_of(size_from_origin(at->scene, end) + length(move.delta));
    if (move.part_count == 2) {
        move.parts[0].to = add(start, move.delta);
        move.parts[1] = (segment){subtract(end, move.delta), end};
        move.grain += grain_of(wrap_size(at->scene));
    }
    return move;
}

static vec run_of(segment line) {
    return subtract(line.to, line.from);
}

/* How far a point is to the left of a line. */
static double height_over(segment line, vec point) {
    return cross_2d(normalise(run_of(line)), subtract(point, line.from));
}

/* ---- Zones ----------------------------------------------------------------------------------- */

/* A gap between a segment and a shape is positive if they are apart, and is small only if a small
 * shift would change that. */

static double gap_along_axes(uint32_t dims, const double corners[2][3], segment path) {
    double gap = -INFINITY;
    for (uint32_t axis = 0; axis < dims; axis++) {
        gap = fmax(gap, corners[0][axis] - fmax(path.from.at[axis], path.to.at[axis]));
        gap = fmax(gap, fmin(path.from.at[axis], path.to.at[axis]) - corners[1][axis]);
    }
    return gap;
}

/* If the two are apart, that shows along an axis, or across both an axis and the segment. */
static double gap_to_box(uint32_t dims, const double corners[2][3], segment path) {
    vec half = times(0.5, subtract(vec_load(corners[1]), vec_load(corners[0])));
    vec from_middle = subtract(subtract(path.from, vec_load(corners[0])), half);
    double gap = gap_along_axes(dims, corners, path);
    for (uint32_t axis = dims == 2 ? 2 : 0; axis < 3; axis++) {
        vec n = normalise(cross(run_of(path), vec_of(axis == 0, axis == 1, axis == 2)));
        double extent = dot(half, vec_of(fabs(n.x), fabs(n.y), fabs(n.z)));
        gap = is_zero(n) ? gap : fmax(gap, fabs(dot(from_middle, n)) - extent);
    }
    return gap;
}

static double distance_from(segment line, vec point) {
    return distance_to_segment(point, line.from, run_of(line));
}

static double gap_to_edge(segment edge, segment path) {
    double gap = fmin(fmin(distance_from(edge, path.from), distance_from(edge, path.to)),
                      fmin(distance_from(path, edge.from), distance_from(path, edge.to)));
    bool cuts = height_over(edge, path.from) * height_over(edge, path.to) < 0 &&
                height_over(path, edge.from) * height_over(path, edge.to) < 0;
    return cuts ? -gap : gap;
}

/* Whether a ray along +x from the point passes through the edge. */
static bool lies_to_the_right(segment edge, vec point) {
    bool rises = edge.to.y > point.y;
    return rises != (edge.from.y > point.y) && rises == (height_over(edge, point) > 0);
}

static double gap_to_polygon(const scene_outlines *outlines, segment path) {
    double gap = INFINITY;
    double depth = INFINITY;
    bool ends_inside = false;
    for (const scene_points *ring = outlines->rings; ring < outlines->rings + outlines->count;
         ring++) {
        for (size_t i = 0; i < ring->count; i++) {
            segment edge = {vec_load(ring->at[i]), vec_load(ring->at[(i + 1) % ring->count])};
            gap = fmin(gap, gap_to_edge(edge, path));
            depth = fmin(depth, distance_from(edge, path.to));
            ends_inside = ends_inside != lies_to_the_right(edge, path.to);
        }
    }
    return ends_inside ? fmin(gap, -depth) : gap;
}

static double gap_to_zone(uint32_t dims, const scene_zone *zone, segment path) {
    switch (zone->kind) {
    case ZONE_BOX:
        return gap_to_box(dims, zone->corners, path);
    case ZONE_SPHERE:
        return distance_from(path, vec_load(zone->centre)) - zone->radius;
    case ZONE_POLYGON:
        break;
    }
    return gap_to_polygon(&zone->outlines, path);
}

finding touches_zone(const throng_scene *scene, const scene_zone *zone, const agent_move *move) {
    vec size = subtract(vec_load(zone->corners[1]), vec_load(zone->corners[0]));
    double blur = move->grain + (zone->kind == ZONE_BOX ? 0 : grain_of(largest_coordinate(size)));
    double gap = INFINITY;
    for (uint32_t part = 0; part < move->part_count; part++) {
        if (gap_along_axes(scene->dims, zone->corners, move->parts[part]) <= blur) {
            gap = fmin(gap, gap_to_zone(scene->dims, zone, move->parts[part]));
        }
    }
    return (finding){.holds = gap <= 0, .is_close = fabs(gap) <= blur};
}

finding ends_in_zone(const throng_scene *scene, const scene_zone *zone, const agent_move *move) {
    agent_move still = {.parts[0] = {move->end, move->end}, .part_count = 1, .grain = move->grain};
    return touches_zone(scene, zone, &still);
}

double speed_in_units(const throng_scene *scene, double distance) {
    return floor(0x1p20 * clamp(distance / scene->dt, 0, 0x1p30));
}

/* ---- Exits ----------------------------------------------------------------------------------- */

bool is_bound_for(const scene_group *group, uint32_t exit) {
    for (uint32_t k = 0; k < group->journey.exit_count; k++) {
        if (group->journey.exits[k] == exit) {
            return true;
        }
    }
    return false;
}

uint32_t exit_taken(situation *at, const agent_move *move) {
    uint32_t lowest = NO_EXIT;
    for (uint32_t k = 0; k < at->group->journey.exit_count; k++) {
        uint32_t exit = at->group->journey.exits[k];
        if (exit < lowest &&
            call(&at->calls, touches_zone(at->scene, &at->scene->exits[exit], move))) {
            lowest = exit;
        }
    }
    return lowest;
}

/* ---- Lines ----------------------------------------------------------------------------------- */

static crossing cross_with(segment line, segment path, double grain) {
    double before = height_over(line, path.from);
    double after = height_over(line, path.to);
    double first_end = height_over(path, line.from);
    double second_end = height_over(path, line.to);
    bool is_between = first_end * second_end <= 0;
    double leeway = fmin(fabs(first_end), fabs(second_end)) * (is_between ? 1 : -1);
    double blur = grain + rounding_of(length(run_of(line)));
    double forward = fmin(fmin(before, -after), leeway);
    double backward = fmin(fmin(-before, after), leeway);
    return (crossing){
        .forward = {is_between && before > 0 && after <= 0, fabs(forward) <= blur},
        .backward = {is_between && before <= 0 && after > 0, fabs(backward) <= blur},
    };
}

crossing cross_line(const scene_line *line, const agent_move *move) {
    segment ends = {vec_load(line->ends[0]), vec_load(line->ends[1])};
    crossing first = {0};
    for (uint32_t part = 0; part < move->part_count && !is_zero(move->delta); part++) {
        crossing made = cross_with(ends, move->parts[part], move->grain);
        if (!first.forward.holds && !first.backward.holds) {
            first.forward.holds = made.forward.holds;
            first.backward.holds = made.backward.holds;
        }
        first.forward.is_close |= made.forward.is_close;
        first.backward.is_close |= made.backward.is_close;
    }
    return first;
}

static double bit_of(uint32_t line) {
    return ldexp(1, (int)(line % LINES_PER_NUMBER));
}

bool has_crossed(const scene_group *group, const agent_memory *memories, uint32_t line) {
    const agent_memory *memory = &memories[group->journey.line_memory + line / LINES_PER_MEMORY];
    return fmod(floor(memory->value[line / LINES_PER_NUMBER % 3] / bit_of(line)), 2) == 1;
}

void note_crossed(const scene_group *group, agent_memory *memories, uint32_t line) {
    agent_memory *memory = &memories[group->journey.line_memory + line / LINES_PER_MEMORY];
    if (!has_crossed(group, memories, line)) {
        memory->value[line / LINES_PER_NUMBER % 3] += bit_of(line);
    }
}
