/* In random rooms, at random speeds and time steps, walls and bodies hold. */
#include "crowds/layouts.h"
#include "scene/scene_testing.h"

#include <math.h>
#include <stdlib.h>

#define STEPS 80

/* A room that a wall seals into two halves, which lie on either side of x = centre[0]. */
typedef struct room {
    const char *file;
    floor_plan plan;
    double centre[2];
    double size;
} room;

static double random_scale(uint64_t *seed, double low, double high) {
    return exp(random_between(seed, log(low), log(high)));
}

static void add_point(text_builder *wkt, const room *place, double x, double y, const char *after) {
    append(wkt, "%.6f %.6f%s", place->centre[0] + x, place->centre[1] + y, after);
}

/* A triangular pillar or, if it is narrow, a splinter of wall. */
static void add_hole(text_builder *wkt, const room *place, uint64_t *seed, double x, double y) {
    double angle = random_between(seed, 0, 2 * M_PI);
    double along[2] = {cos(angle), sin(angle)};
    double length = random_between(seed, 0.3, 1);
    double width = random_scale(seed, 0.005, 1);
    append(wkt, ", (");
    add_point(wkt, place, x - length * along[0], y - length * along[1], ", ");
    add_point(wkt, place, x + length * along[0], y + length * along[1], ", ");
    add_point(wkt, place, x - width * along[1], y + width * along[0], ", ");
    add_point(wkt, place, x - length * along[0], y - length * along[1], ")");
}

/* A jagged half disc with three holes. The two sides wind in opposite ways. */
static void add_half(text_builder *wkt, const room *place, uint64_t *seed, double side) {
    double wall_face = side * random_scale(seed, 0.002, 0.1);
    uint32_t corners = 8 + random_below(seed, 12);
    append(wkt, "((");
    add_point(wkt, place, wall_face, -6, ", ");
    for (uint32_t k = 1; k < corners; k++) {
        double angle = M_PI * k / corners;
        double reach = random_between(seed, 5, 9);
        add_point(wkt, place, side * reach * sin(angle), -reach * cos(angle), ", ");
    }
    add_point(wkt, place, wall_face, 6, ", ");
    add_point(wkt, place, wall_face, -6, ")");
    add_hole(wkt, place, seed, side * 1.2, -2.5);
    add_hole(wkt, place, seed, side * 3, 0);
    add_hole(wkt, place, seed, side * 1.2, 2.5);
    append(wkt, ")");
}

static room random_polygons(uint64_t *seed, double x, double y) {
    room place = {.file = "room.wkt", .centre = {x, y}, .size = 9};
    text_builder wkt = {0};
    append(&wkt, "MULTIPOLYGON (");
    add_half(&wkt, &place, seed, 1);
    append(&wkt, ", ");
    add_half(&wkt, &place, seed, -1);
    append(&wkt, ")");
    write_text(place.file, wkt.data);
    place.plan = floor_from_wkt(wkt.data);
    free(wkt.data);
    return place;
}

static room random_map(uint64_t *seed) {
    room place = {.file = "room.map", .centre = {7.5, 6}, .size = 7};
    double blocked = random_between(seed, 0.05, 0.4);
    text_builder map = {0};
    append(&map, "type octile\nheight 12\nwidth 15\nmap\n");
    for (int y = 0; y < 12; y++) {
        for (int x = 0; x < 15; x++) {
            append(&map, "%c", x == 7 || random_between(seed, 0, 1) < blocked ? '@' : '.');
        }
        append(&map, "\n");
    }
    write_text(place.file, map.data);
    place.plan = floor_from_map(map.data);
    free(map.data);
    return place;
}

/* Each group presses towards a point that may well be behind a wall, or else roams. */
static void add_group(text_builder *scene, const room *place, uint64_t *seed, int number) {
    const char *const avoidances[] = {"", "avoidance: orca,",
                                      "avoidance: {orca: {unstick: false, time_horizon: 0.5}},"};
    double speed = random_scale(seed, 0.5, 60);
    append(scene, "{name: g%d, max_speed: %g, max_accel: %g, spawn: {speed: %g},", number, speed,
           20 * speed, speed);
    append(scene, "count: %u,", 5 + random_below(seed, 30));
    append(scene, "radius: {min: 0.03, max: %g},", random_between(seed, 0.05, 0.35));
    append(scene, "solid: %s,", random_below(seed, 4) > 0 ? "true" : "false");
    append(scene, "%s", avoidances[random_below(seed, COUNT_OF(avoidances))]);

    double x = place->size * random_between(seed, -1.5, 1.5);
    double y = place->size * random_between(seed, -1.5, 1.5);
    uint32_t kind = random_below(seed, 4);
    if (kind == 0) {
        append(scene, "behaviours: [wander_jitter]},");
    } else if (kind == 1) {
        append(scene, "behaviours: [move: {velocity: [%g, %g]}]},", speed * x, speed * y);
    } else {
        append(scene, "behaviours: [%s: {target: [%.3f, %.3f]}]},", kind == 2 ? "seek" : "arrive",
               place->centre[0] + x, place->centre[1] + y);
    }
}

static bool all_keep_their_sides(const room *place, const population *start, const watch *run) {
    for (uint32_t i = 0; i < start->count; i++) {
        if ((start->agents[i].position[0] < place->centre[0]) !=
            (run->now.agents[i].position[0] < place->centre[0])) {
            return false;
        }
    }
    return true;
}

static void check_room(room place, uint64_t *seed, bool also_on_opencl) {
    text_builder scene = {0};
    append(&scene, "{walkable: %s, seed: %u,", place.file, random_below(seed, 1000000));
    append(&scene, "dt: %g, groups: [", random_scale(seed, 0.005, 0.5));
    for (int number = 0; number < 3; number++) {
        add_group(&scene, &place, seed, number);
    }
    append(&scene, "]}");

    watch run = start_watch(scene.data, &place.plan);
    population start = read_agents(run.world);
    for (int step = 1; step <= STEPS; step++) {
        watch_step(&run);
        if (!all_keep_their_sides(&place, &start, &run) || run.deepest_in_wall > 1e-4 ||
            run.worst_overlap > 0.01) {
            fail_msg("step %d: %g into a wall, overlap %g, or through the middle wall in\n%s", step,
                     run.deepest_in_wall, run.worst_overlap, scene.data);
        }
    }
    if (also_on_opencl) {
        assert_same_on_opencl(&run);
    }
    population_destroy(&start);
    end_watch(&run);
    floor_destroy(&place.plan);
    free(scene.data);
}

TEST(polygons_with_holes_and_thin_walls_hold) {
    for (uint64_t number = 0; number < 80; number++) {
        uint64_t seed = number;
        check_room(random_polygons(&seed, 0, 0), &seed, number < 3);
    }
}

TEST(polygons_in_map_coordinates_hold) {
    for (uint64_t number = 0; number < 40; number++) {
        uint64_t seed = 1000 + number;
        double x = random_between(&seed, -8e5, 8e5);
        double y = random_between(&seed, 1e6, 9e6);
        check_room(random_polygons(&seed, x, y), &seed, number < 3);
    }
}

TEST(grid_maps_hold) {
    for (uint64_t number = 0; number < 60; number++) {
        uint64_t seed = 2000 + number;
        check_room(random_map(&seed), &seed, number < 3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(polygons_with_holes_and_thin_walls_hold),
        cmocka_unit_test(polygons_in_map_coordinates_hold),
        cmocka_unit_test(grid_maps_hold),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
