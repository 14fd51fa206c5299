#include "viewer/inspector.h"

#include "support/error.h"
#include "viewer/space.h"

#include <stdlib.h>

/* In pixels. */
static const double pick_reach = 14;
static const double dash_length = 5;

throng_status inspector_pick(inspector *lens, const sharing *share, const camera *cam, double x,
                             double y, throng_error *error) {
    throng_instance *agents = sharing_read(share);
    if (!agents) {
        return fail_memory(error);
    }
    camera_axes axes = camera_get_axes(cam);
    double best_miss = pick_reach;
    double best_depth = INFINITY;
    lens->is_active = lens->is_awaited = false;
    for (uint32_t i = 0; i < share->count; i++) {
        screen_point seen = camera_project(cam, &axes, vec3_of_floats(agents[i].position));
        if (seen.depth <= 0) {
            continue;
        }
        double pixels = agents[i].radius * camera_focal(cam) / seen.depth;
        double miss = fmax(hypot(seen.x - x, seen.y - y) - pixels, 0);
        if (miss < best_miss || (miss == best_miss && seen.depth < best_depth)) {
            best_miss = miss;
            best_depth = seen.depth;
            lens->is_active = true;
            lens->id = agents[i].id;
        }
    }
    free(agents);
    return THRONG_OK;
}

static void find_neighbours(inspector *lens, const throng_scene_info *scene,
                            const throng_instance *agents, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        vec3 position = vec3_of_floats(agents[i].position);
        if (agents[i].id == lens->id ||
            vec3_length(space_offset(scene, lens->position, position)) >= lens->range) {
            continue;
        }
        if (lens->neighbour_count < MOST_MARKED_NEIGHBOURS) {
            lens->neighbours[lens->neighbour_count] = position;
        }
        lens->neighbour_count++;
    }
}

throng_status inspector_update(inspector *lens, throng_world *world, const throng_scene_info *scene,
                               const sharing *share, throng_error *error) {
    lens->agent.size = sizeof lens->agent;
    TRY(throng_world_explain(world, lens->id, &lens->agent, error));
    lens->position = space_point(scene, lens->agent.position);
    lens->neighbour_count = 0;
    lens->range = 0;
    for (uint32_t i = 0; i < lens->agent.force_count; i++) {
        lens->range = fmax(lens->range, lens->agent.forces[i].range);
    }
    if (lens->range == 0) {
        lens->range = scene->range;
    }
    if (lens->range > 0) {
        throng_instance *agents = sharing_read(share);
        if (!agents) {
            return fail_memory(error);
        }
        find_neighbours(lens, scene, agents, share->count);
        free(agents);
    }
    return THRONG_OK;
}

/* The first colour is left to the first group. */
colour inspector_force_colour(const theme *look, size_t force) {
    return palette_pick(&look->groups, 1 + (force + 1) % (look->groups.count - 1));
}

/* What every mark needs to know. */
typedef struct easel {
    sketch *drawing;
    const theme *look;
    vec3 centre;
    vec3 forward;
    double pixel; /* its length at the agent */
} easel;

static void sketch_arrow(const easel *on, vec3 offset, pen line) {
    vec3 tip = vec3_add(on->centre, offset);
    double head = fmin(5 * line.width * on->pixel, 0.6 * vec3_length(offset));
    vec3 neck = vec3_along(tip, vec3_unit(offset), -head);
    vec3 across = vec3_unit(vec3_cross(offset, on->forward));
    sketch_line(on->drawing, on->centre, tip, line);
    sketch_line(on->drawing, tip, vec3_along(neck, across, 0.5 * head), line);
    sketch_line(on->drawing, tip, vec3_along(neck, across, -0.5 * head), line);
}

static void sketch_aim(const easel *on, vec3 aim, colour ink) {
    double length = vec3_distance(on->centre, aim);
    vec3 way = vec3_unit(vec3_sub(aim, on->centre));
    double dash = dash_length * on->pixel;
    int dashes = (int)fmin(length / (2 * dash), 400);
    for (int i = 0; i < dashes; i++) {
        vec3 start = vec3_along(on->centre, way, (2 * i + 1) * dash);
        sketch_line(on->drawing, start, vec3_along(start, way, dash),
                    (pen){colour_faded(ink, 0.7), 1.25});
    }
    sketch_dot(on->drawing, aim, 7, colour_faded(ink, 0.15), (pen){ink, 1.75});
    sketch_dot(on->drawing, aim, 2, ink, (pen){0});
}

static vec3 weighted(const throng_force *force) {
    return vec3_scale(vec3_of(force->acceleration), force->weight);
}

/* Arrows are to scale with each other, and the longest has a fixed length on screen. */
static void sketch_forces(const easel *on, const throng_explanation *agent, double longest_pixels) {
    double strongest = fmax(vec3_length(vec3_of(agent->acceleration)), 1e-3);
    uint32_t chosen = 0;
    for (uint32_t i = 0; i < agent->force_count; i++) {
        strongest = fmax(strongest, vec3_length(weighted(&agent->forces[i])));
        chosen += agent->forces[i].chosen;
    }
    double scale = (longest_pixels * on->pixel + agent->radius) / strongest;
    for (uint32_t i = 0; i < agent->force_count; i++) {
        if (agent->forces[i].chosen) {
            sketch_arrow(on, vec3_scale(weighted(&agent->forces[i]), scale),
                         (pen){inspector_force_colour(on->look, i), 2.25});
        }
    }
    if (chosen > 1) {
        sketch_arrow(on, vec3_scale(vec3_of(agent->acceleration), scale),
                     (pen){on->look->text, 1.5});
    }
}

static void sketch_neighbours(const easel *on, const inspector *lens,
                              const throng_scene_info *scene) {
    pen link = {colour_faded(on->look->text, 0.22), 1};
    for (uint32_t i = 0; i < lens->neighbour_count && i < MOST_MARKED_NEIGHBOURS; i++) {
        vec3 offset = space_offset(scene, on->centre, lens->neighbours[i]);
        sketch_line(on->drawing, on->centre, vec3_add(on->centre, offset), link);
        sketch_dot(on->drawing, lens->neighbours[i], 2.75, theme_for(2)->text,
                   (pen){theme_for(3)->text, 1});
    }
}

void inspector_sketch(const inspector *lens, const throng_scene_info *scene, const camera *cam,
                      sketch *drawing) {
    camera_axes axes = camera_get_axes(cam);
    easel on = {drawing, theme_for(scene->dims), lens->position, axes.forward,
                camera_project(cam, &axes, lens->position).depth / camera_focal(cam)};
    if (on.pixel <= 0) {
        return;
    }
    if (lens->range > 0) {
        sketch_disc(drawing, on.centre, lens->range, colour_faded(on.look->text, 0.04),
                    (pen){colour_faded(on.look->text, 0.35), 1.25});
    }
    for (uint32_t i = 0; i < lens->agent.force_count; i++) {
        const throng_force *force = &lens->agent.forces[i];
        colour ink = inspector_force_colour(on.look, i);
        if (force->range > 0) {
            sketch_disc(drawing, on.centre, force->range, colour_faded(ink, 0.05),
                        (pen){colour_faded(ink, 0.7), 1.25});
        }
        if (force->has_aim && force->chosen) {
            sketch_aim(&on, space_point(scene, force->aim), ink);
        }
    }
    sketch_neighbours(&on, lens, scene);
    sketch_forces(&on, &lens->agent, fmin(cam->width, cam->height) / 9);
    sketch_disc(drawing, on.centre, fmax(1.5 * lens->agent.radius, 8 * on.pixel), (colour){0},
                (pen){on.look->text, 1.5});
}
