/* The preset's keys, and the pedestrian model's rules one at a time. */
#include "kernels/flocks.h"
#include "pedestrians/trial.h"
#include "scene/scene_testing.h"

#include <math.h>
#include <stdlib.h>

static const conditions AS_WRITTEN = {0};

#define YARD "{dims: 2, world: {min: [0, 0], max: [20, 20], edges: bounce}, groups: [{name: a, "

TEST(the_preset_gives_solid_bodies_a_spread_of_speeds_and_packs_six_to_a_square_metre) {
    throng_scene *scene = parse(YARD "count: 2400, preset: pedestrian}]}");
    assert_true(scene->groups[0].solid && scene->groups[0].pedestrian.enabled);
    population people = spawn(scene);
    double sum = 0;
    double squares = 0;
    for (uint32_t k = 0; k < people.count; k++) {
        assert_near(people.agents[k].radius, 0.18, 1e-6);
        sum += people.agents[k].max_speed / people.count;
        squares += pow(people.agents[k].max_speed, 2) / people.count;
    }
    assert_near(sum, 1.4, 0.02);
    assert_near(sqrt(squares - sum * sum), 0.15, 0.02);
    population_destroy(&people);
}

TEST(any_key_overrides_the_preset) {
    throng_scene *scene =
        parse(YARD "count: 1, preset: pedestrian, radius: 0.3, max_speed: 2, solid: false},"
                   "{name: b, count: 1, preset: pedestrian, avoidance: orca},"
                   "{name: c, count: 1, preset: pedestrian, avoidance: none},"
                   "{name: d, count: 1, avoidance: {pedestrian: {time_gap: 1, keep: left}}}]}");
    const scene_group *groups = scene->groups;
    assert_true(!groups[0].solid && groups[0].pedestrian.enabled);
    assert_true(groups[1].solid && groups[1].orca.enabled && !groups[1].pedestrian.enabled);
    assert_true(groups[2].solid && !groups[2].orca.enabled && !groups[2].pedestrian.enabled);
    assert_true(!groups[3].solid && groups[3].pedestrian.keeps_left);
    assert_near(groups[3].pedestrian.time_gap, 1, 0);
    population people = spawn(scene);
    assert_near(people.agents[0].radius, 0.3, 1e-6);
    assert_near(people.agents[0].max_speed, 2, 1e-6);
    population_destroy(&people);
}

TEST(bad_keys_are_refused) {
    assert_refused(YARD "count: 1, preset: pedestrain}]}", "pedestrian");
    assert_refused(YARD "count: 1, avoidance: walker}]}", "orca");
    assert_refused(YARD "count: 1, avoidance: {orca: {}, pedestrian: {}}}]}", "not both");
    assert_refused(YARD "count: 1, avoidance: {pedestrian: {time_gap: 0}}}]}", "time_gap");
    assert_refused(YARD "count: 1, avoidance: {pedestrian: {keep: up}}}]}", "right");
    assert_refused(YARD "count: 1, avoidance: {pedestrian: {unstick: true}}}]}", "unknown key");
    assert_refused("{dims: 3, groups: [{name: a, agents: [], preset: pedestrian}]}", "2D");
    assert_refused("{dims: 3, groups: [{name: a, agents: [], avoidance: pedestrian}]}", "2D");
}

/* Where a walker from the origin has got to. `rest` goes on from its behaviours. */
static agent_state walk_for(double seconds, const char *walls, const char *rest, conditions given) {
    text_builder scene = {0};
    append(&scene,
           "dims: 2\ndt: 0.05\n%s\ngroups:\n"
           "- {name: people, agents: [position: [0, 0]], preset: pedestrian, max_speed: 1.3,\n"
           "   behaviours: %s\n",
           walls, rest);
    throng_world *world = begin_trial(scene.data, given);
    free(scene.data);
    run_for(world, seconds);
    agent_state walker = read_agent(world, 0);
    throng_world_destroy(world);
    return walker;
}

#define EASTWARDS "[move: {velocity: [2, 0]}]}\n"

TEST(alone_it_walks_alike_under_any_behaviour_and_dt) {
    const char *const behaviours[] = {EASTWARDS, "[seek: {target: [50, 0]}]}",
                                      "[arrive: {target: [50, 0]}]}",
                                      "[follow_path: {path: [[0, 0], [50, 0]], look_ahead: 3}]}"};
    const double steps[] = {0.01, 0.05, 0.1};
    for (size_t b = 0; b < COUNT_OF(behaviours); b++) {
        for (size_t k = 0; k < COUNT_OF(steps); k++) {
            agent_state walker =
                walk_for(5, "", behaviours[b], also(AS_WRITTEN, "dt=%g", steps[k]));
            assert_near(walker.velocity[0], 1.3, 1e-4);
            assert_near(walker.position[0], 1.3 * 5 - 1.3 * 1.3 / (2 * 2.2), 0.08);
            assert_near(walker.position[1], 0, 1e-6);
        }
    }
}

TEST(alone_it_runs_as_fast_as_it_likes_and_stops_on_its_goal) {
    conditions fast = also(AS_WRITTEN, "groups.people.max_speed=8");
    assert_near(walk_for(5, "", "[move: {velocity: [8, 0]}]}", fast).velocity[0], 8, 1e-3);
    agent_state walker = walk_for(12, "", "[arrive: {target: [5, 0]}]}", AS_WRITTEN);
    assert_near(walker.position[0], 5, 0.01);
    assert_near(length_of(walker.velocity), 0, 0);
}

#define BYSTANDERS                                                                                 \
    "- {name: others, count: 30, spawn: {box: {min: [0, 0.6], max: [7, 1.5]}}, solid: true, "      \
    "radius: 0.18}"

/* A wall from y = 0.35 to 0.4 whose near side has this many pieces. Free the text. */
static char *thin_wall(int pieces) {
    text_builder wall = {0};
    append(&wall, "obstacles: [polygon: \"POLYGON ((-2 0.4, ");
    for (int k = 0; k <= pieces; k++) {
        append(&wall, "%g %g, ", -2 + 11.0 * k / pieces, 0.35 + 0.002 * (k % 2));
    }
    append(&wall, "9 0.4, -2 0.4))\"]");
    return wall.data;
}

TEST(people_behind_a_thin_wall_make_no_difference) {
    char *plain = thin_wall(1);
    char *intricate = thin_wall(400);
    const char *const walls[] = {plain, intricate,
                                 "obstacles: [box: {min: [-2, 0.35], max: [9, 0.4]}]"};
    for (size_t k = 0; k < COUNT_OF(walls); k++) {
        agent_state alone = walk_for(4, walls[k], EASTWARDS, AS_WRITTEN);
        agent_state beside = walk_for(4, walls[k], EASTWARDS BYSTANDERS, AS_WRITTEN);
        assert_memory_equal(alone.position, beside.position, sizeof alone.position);
    }
    assert_true(walk_for(4, "", EASTWARDS BYSTANDERS, AS_WRITTEN).position[1] < -0.3);
    free(plain);
    free(intricate);
}

TEST(two_who_meet_head_on_keep_to_their_side) {
    const char *oncoming =
        EASTWARDS "- {name: others, agents: [position: [6, 0]], preset: pedestrian,"
                  " behaviours: [move: {velocity: [-1.3, 0]}]}";
    agent_state walker = walk_for(5, "", oncoming, AS_WRITTEN);
    assert_true(walker.position[0] > 5.5 && walker.position[1] < -0.15);
    conditions left = also(also(AS_WRITTEN, "groups.people.avoidance={pedestrian: {keep: left}}"),
                           "groups.others.avoidance={pedestrian: {keep: left}}");
    assert_near(walk_for(5, "", oncoming, left).position[1], -walker.position[1], 1e-4);
}

TEST(somebody_who_stands_by_a_wall_is_passed_on_the_other_side) {
    for (int side = -1; side <= 1; side += 2) {
        for (int place = -1; place <= 2; place++) {
            text_builder wall = {0};
            text_builder rest = {0};
            append(&wall, "obstacles: [box: {min: [-2, %g], max: [12, %g]}]", side > 0 ? 0.3 : -1.0,
                   side > 0 ? 1.0 : -0.3);
            append(&rest,
                   "[arrive: {target: [8, 0]}]}\n"
                   "- {name: idle, agents: [position: [4, %g]], preset: pedestrian}",
                   -0.1 * place * side);
            assert_near(walk_for(2 * 8 / 1.3, wall.data, rest.data, AS_WRITTEN).position[0], 8,
                        0.1);
            free(wall.data);
            free(rest.data);
        }
    }
}

/* Every kind of wall, and every kind of company. */
static const char MARKET[] =
    "dims: 2\ndt: 0.05\nworld: {min: [0, 0], max: [14, 8], edges: [wrap, bounce]}\n"
    "obstacles: [sphere: {centre: [3, 3], radius: 0.5}, box: {min: [7, 2], max: [7.1, 4]},\n"
    "            polygon: \"POLYGON ((10 5, 13.9 5.5, 10 5.6, 10 5))\"]\n"
    "groups:\n"
    "- {name: east, count: 90, preset: pedestrian, behaviours: [move: {velocity: [2, 0]}]}\n"
    "- {name: west, count: 40, preset: pedestrian, radius: {min: 0.15, max: 0.3},\n"
    "   avoidance: {pedestrian: {range: 2, keep: left}}, behaviours: [seek: {target: carts}]}\n"
    "- {name: carts, count: 15, radius: 0.25, max_speed: 1, solid: true, avoidance: orca,\n"
    "   behaviours: [move: {velocity: [-1, 0]}]}\n"
    "- {name: idle, count: 5, preset: pedestrian}\n"
    "- {name: pigeons, count: 10, radius: 0.1, spawn: {speed: 1}}\n";

TEST(a_mixed_crowd_gives_the_same_bits_everywhere) {
    throng_world_def plainest = {sizeof plainest, THRONG_BACKEND_CPU,
                                 .instruction_set = "portable"};
    uint64_t expected = hash_after(MARKET, &plainest, 200);
    throng_world_def best = {sizeof best, THRONG_BACKEND_CPU, .threads = 2};
    assert_int_equal(hash_after(MARKET, &best, 200), expected);
    if (kernel_backend_count > 1) {
        throng_world_def opencl = {sizeof opencl, .backend = THRONG_BACKEND_OPENCL};
        assert_int_equal(hash_after(MARKET, &opencl, 200), expected);
    }
}

TEST(a_mixed_crowd_stays_apart_and_a_heap_stays_finite) {
    throng_world *world = begin_trial(MARKET, AS_WRITTEN);
    run_for(world, 30);
    assert_between(summarise_world(world).max_overlap, 0, 0.01);
    throng_world_destroy(world);

    world = begin_trial("{dims: 2, groups: [{name: a, count: 700, preset: pedestrian, solid: false,"
                        " spawn: {box: {min: [0, 0], max: [0.01, 0]}},"
                        " behaviours: [seek: {target: [9, 9]}]}]}",
                        AS_WRITTEN);
    step_world(world, 10);
    population people = read_agents(world);
    for (uint32_t k = 0; k < people.count; k++) {
        assert_between(length_of(people.agents[k].velocity), 1e-3, 2);
    }
    population_destroy(&people);
    throng_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            the_preset_gives_solid_bodies_a_spread_of_speeds_and_packs_six_to_a_square_metre),
        cmocka_unit_test(any_key_overrides_the_preset),
        cmocka_unit_test(bad_keys_are_refused),
        cmocka_unit_test(alone_it_walks_alike_under_any_behaviour_and_dt),
        cmocka_unit_test(alone_it_runs_as_fast_as_it_likes_and_stops_on_its_goal),
        cmocka_unit_test(people_behind_a_thin_wall_make_no_difference),
        cmocka_unit_test(two_who_meet_head_on_keep_to_their_side),
        cmocka_unit_test(somebody_who_stands_by_a_wall_is_passed_on_the_other_side),
        cmocka_unit_test(a_mixed_crowd_gives_the_same_bits_everywhere),
        cmocka_unit_test(a_mixed_crowd_stays_apart_and_a_heap_stays_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
