/* Adding, removing, writing and finding agents between steps. */
#include "support/worlds.h"

#include "world/world.h"

#include <math.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>
#ifdef THRONG_OPENCL
#include <CL/cl.h>
#endif

static const char YARD[] = "dt: 0.1\n"
                           "world: {min: [0, 0], max: [20, 20], edges: [bounce, wrap]}\n"
                           "obstacles: [box: {min: [15, 15], max: [17, 17]}]\n"
                           "groups:\n"
                           "- {name: idle, count: 5, radius: {min: 0.2, max: 0.4}}\n"
                           "- {name: couriers, count: 0, behaviours: [arrive]}\n"
                           "- {name: puppets, count: 0, max_speed: 2,\n"
                           "   behaviours: [move: {velocity: preferred}]}\n";

enum {
    IDLE,
    COURIERS,
    PUPPETS
};

static uint32_t agents_in(const throng_world *world) {
    throng_world_info info = THRONG_INIT(throng_world_info);
    throng_world_get_info(world, &info);
    return info.agents;
}

static throng_id add_one(throng_world *world, uint32_t group, throng_values values) {
    throng_id id = 0;
    values.size = sizeof values;
    assert_ok(throng_world_add_agents(world, group, 1, &values, &id, &error));
    return id;
}

static void on_every_back_end(const char *scene, void (*check)(throng_world *world)) {
    for (size_t k = 0; k < test_backend_count; k++) {
        throng_world *world = make_world(scene, test_backends[k]);
        check(world);
        throng_world_destroy(world);
    }
}

static void check_new_agents(throng_world *world) {
    const double positions[][3] = {{1, 2}, {3, 24}};
    const double velocities[][3] = {{0, 2}, {0, 0}};
    throng_values values = {sizeof values, .positions = *positions, .velocities = *velocities};
    throng_id ids[2];
    assert_ok(throng_world_add_agents(world, IDLE, 2, &values, ids, &error));
    assert_true(ids[0] == 5 && ids[1] == 6 && agents_in(world) == 7);

    agent_state moving = read_agent(world, 5);
    agent_state wrapped = read_agent(world, 6);
    assert_true(moving.facing[1] == 1 && wrapped.facing[0] == 1 && wrapped.position[1] == 4);
    assert_between(moving.radius, 0.2, 0.4);
    assert_true(moving.radius != wrapped.radius && moving.max_speed == 3.5);
    step_world(world, 10);
    assert_near(read_agent(world, 5).position[1], 4, 1e-5);
}

TEST(new_agents_take_what_is_not_given_from_their_group) {
    on_every_back_end(YARD, check_new_agents);
}

static void check_own_wishes(throng_world *world) {
    const double start[3] = {2, 2};
    const double first[3] = {5, 2};
    const double second[3] = {5.1, 7.3};
    const double pace[3] = {3, 0};
    throng_id courier =
        add_one(world, COURIERS, (throng_values){.positions = start, .targets = first});
    throng_id puppet = add_one(world, PUPPETS, (throng_values){.positions = start});
    step_world(world, 100);
    assert_near(distance_between(read_agent(world, (uint32_t)courier).position, first), 0, 0.01);
    assert_near(distance_between(read_agent(world, (uint32_t)puppet).position, start), 0, 0);

    throng_values retarget = {sizeof retarget, .targets = second};
    throng_values walk = {sizeof walk, .preferred_velocities = pace};
    assert_ok(throng_world_write_agents(world, &courier, 1, &retarget, &error));
    assert_ok(throng_world_write_agents(world, &puppet, 1, &walk, &error));
    step_world(world, 50);
    assert_near(distance_between(read_agent(world, (uint32_t)courier).position, second), 0, 0.01);
    assert_near(read_agent(world, (uint32_t)puppet).position[0], 2 + 50 * 0.1 * 2, 1e-4);

    double targets[2][3];
    double preferred[2][3];
    throng_state state = {sizeof state, 2, .targets = *targets, .preferred_velocities = *preferred};
    assert_ok(throng_world_read_agents(world, (throng_id[]){puppet, courier}, 2, &state, &error));
    assert_near(targets[1][1], 7.3, 1e-12);
    assert_true(targets[0][0] == 0 && preferred[0][0] == 3 && preferred[1][0] == 0);
}

TEST(agents_follow_the_targets_and_velocities_that_the_host_gives_them) {
    on_every_back_end(YARD, check_own_wishes);
}

static void check_gaps(throng_world *world) {
    agent_state survivor = read_agent(world, 3);
    assert_ok(throng_world_remove_agents(world, (throng_id[]){4, 0, 2}, 3, &error));
    assert_int_equal(add_one(world, IDLE, (throng_values){.positions = survivor.position}), 5);

    for (int steps = 0; steps < 2; steps++) {
        throng_id ids[3];
        double radii[3];
        uint32_t counts[3];
        alignas(16) throng_instance instances[3];
        throng_state state = {sizeof state, 3, .ids = ids, .radii = radii};
        throng_instance_target target = {sizeof target, 3, instances, .neighbour_range = 0};
        assert_ok(throng_world_read(world, &state, &error));
        assert_ok(throng_world_read_instances(world, &target, &error));
        assert_ok(throng_world_count_neighbours(world, 1e-3, counts, 3, &error));
        for (uint32_t k = 0; k < 3; k++) {
            assert_true(ids[k] == 2 * k + 1 && instances[k].id == ids[k] && counts[k] == (k > 0));
        }
        assert_true(radii[1] == survivor.radius);
        step_world(world, 1);
    }
}

TEST(answers_stay_in_id_order_when_ids_have_gaps) {
    on_every_back_end(YARD, check_gaps);
}

static void check_refusals(throng_world *world) {
    assert_ok(throng_world_remove_agents(world, &(throng_id){2}, 1, &error));
    uint64_t hash = summarise_world(world).hash;
    const double good[][3] = {{1, 1}, {2, 2}};
    throng_values values = {sizeof values, .positions = *good};
    throng_explanation why = THRONG_INIT(throng_explanation);
    assert_bad_input(throng_world_remove_agents(world, (throng_id[]){1, 2}, 2, &error),
                     "agent 2 has left or been removed");
    assert_bad_input(throng_world_remove_agents(world, (throng_id[]){3, 1, 3}, 3, &error), "twice");
    assert_bad_input(throng_world_explain(world, 2, &why, &error), "agent 2 has left");
    assert_bad_input(throng_world_explain(world, 1 + (1ULL << 32), &why, &error), "no agent");
    assert_bad_input(throng_world_write_agents(world, (throng_id[]){1, 5}, 2, &values, &error),
                     "no agent 5");
    assert_bad_input(throng_world_write_agents(world, NULL, 2, &values, &error), "a count of 4");
    assert_bad_input(throng_world_add_agents(world, 3, 2, &values, NULL, &error), "no group 3");
    assert_bad_input(throng_world_add_agents(world, COURIERS, 2, &values, NULL, &error), "targets");
    assert_bad_input(throng_world_add_agents(world, IDLE, 2, NULL, NULL, &error), "positions");

    const struct {
        throng_values values;
        const char *message;
    } wrong[] = {
        {{sizeof values, .positions = (double[]){1, 1, 0, 16, 16, 0}}, "positions[1]: (16, 16, 0)"},
        {{sizeof values, .positions = (double[]){1, 1, 0, -1, 1, 0}}, "bounce edges"},
        {{sizeof values, *good, .velocities = (double[]){1, 1, 0, NAN, 1, 0}}, "velocities[1]"},
        {{sizeof values, *good, .velocities = (double[]){1, 1, 1, 1, 1, 0}}, "a z of 0"},
        {{sizeof values, *good, .facings = (double[]){1, 1, 0, 0, 0, 0}}, "facings[1]"},
        {{sizeof values, *good, .radii = (double[]){900, 0}}, "radii[1]"},
        {{sizeof values, *good, .preferred_velocities = *good}, "no use for preferred"},
    };
    for (size_t k = 0; k < COUNT_OF(wrong); k++) {
        const throng_values *given = &wrong[k].values;
        assert_bad_input(throng_world_add_agents(world, IDLE, 2, given, NULL, &error),
                         wrong[k].message);
        assert_bad_input(throng_world_write_agents(world, (throng_id[]){0, 4}, 2, given, &error),
                         wrong[k].message);
    }
    assert_int_equal(summarise_world(world).hash, hash);
    assert_int_equal(add_one(world, IDLE, values), 5);
}

TEST(a_refused_call_changes_nothing) {
    on_every_back_end(YARD, check_refusals);
}

static void check_lost_targets(throng_world *world) {
    throng_explanation why = THRONG_INIT(throng_explanation);
    step_world(world, 1);
    assert_ok(throng_world_remove_agents(world, &(throng_id){0}, 1, &error));
    assert_ok(throng_world_explain(world, 2, &why, &error));
    assert_true(length_of(why.forces[0].acceleration) == 0);
    assert_near(why.forces[1].aim[0], 9, 1e-6);

    add_one(world, 0, (throng_values){.positions = (double[3]){-2, 0}});
    assert_ok(throng_world_explain(world, 2, &why, &error));
    assert_true(length_of(why.forces[0].acceleration) == 0);
    assert_near(why.forces[1].aim[0], -2, 1e-6);
}

TEST(a_target_that_has_gone_exerts_no_force_and_a_newcomer_can_be_nearest) {
    on_every_back_end("groups:\n"
                      "- {name: posts, agents: [position: [3, 0], position: [9, 0]]}\n"
                      "- {name: dog, agents: [position: [0, 0]], behaviours:\n"
                      "    [seek: {target: {agent: 0}}, seek: {target: posts}]}\n",
                      check_lost_targets);
}

static void check_nearness(throng_world *world) {
    enum {
        AGENTS = 500
    };
    uint64_t seed = 5;
    for (int trial = 0; trial < 40; trial++) {
        step_world(world, trial % 2 == 0);
        const double point[3] = {random_between(&seed, -5, 25), random_between(&seed, 0, 20)};
        double range = random_between(&seed, 0, trial % 8 == 0 ? 30 : 3);
        throng_id found[AGENTS];
        size_t count = 0;
        assert_ok(throng_world_find_near(world, point, range, found, AGENTS, &count, &error));

        population all = read_agents(world);
        size_t expected = 0;
        for (uint32_t id = 0; id < AGENTS; id++) {
            const double *at = all.agents[id].position;
            if (hypot(remainder(at[0] - point[0], 20), at[1] - point[1]) <= range) {
                assert_int_equal(found[expected++], id);
            }
        }
        population_destroy(&all);
        assert_int_equal(count, expected);
        assert_ok(throng_world_find_near(world, point, range, NULL, 0, &count, &error));
        assert_int_equal(count, expected);
    }
}

TEST(find_near_agrees_with_trying_everyone) {
    on_every_back_end("{world: {min: [0, 0], max: [20, 20], edges: [wrap, open]}, groups: "
                      "[{name: all, count: 500, spawn: {speed: 3}}]}",
                      check_nearness);
}

/* Near the origin a float is finer than a double is at map coordinates. */
TEST(a_state_in_map_coordinates_survives_being_read_and_loaded) {
    const char *source =
        "groups: [{name: all, count: 400, max_speed: 0.01, behaviours: [wander_jitter], spawn: "
        "{sphere: {centre: [4194304, 5242880], radius: 0.01}}}]";
    throng_world *straight = make_world(source, THRONG_BACKEND_CPU);
    throng_world *reloaded = make_world(source, THRONG_BACKEND_CPU);
    assert_near(straight->scene->origin[1], 5242880, 0.02);
    for (int step = 0; step < 20; step++) {
        population agents = read_agents(reloaded);
        assert_ok(world_load(reloaded, reloaded->scene, &agents, &error));
        population_destroy(&agents);
        step_world(straight, 1);
        step_world(reloaded, 1);
    }
    assert_int_equal(summarise_world(straight).hash, summarise_world(reloaded).hash);
    throng_world_destroy(straight);
    throng_world_destroy(reloaded);
}

TEST(a_host_can_read_the_opencl_buffers_and_cannot_spoil_them) {
    throng_opencl_columns lent = THRONG_INIT(throng_opencl_columns);
    throng_world *world = make_world(YARD, THRONG_BACKEND_CPU);
    assert_bad_input(throng_world_get_opencl_columns(world, &lent, &error), "opencl");
    throng_world_destroy(world);
#ifdef THRONG_OPENCL
    world = make_world(YARD, THRONG_BACKEND_OPENCL);
    assert_ok(throng_world_remove_agents(world, &(throng_id){1}, 1, &error));
    assert_ok(throng_world_get_opencl_columns(world, &lent, &error));
    assert_int_equal(lent.count, 4);
    float bodies[4][4];
    uint32_t identities[4][2];
    assert_false(clEnqueueReadBuffer(lent.queue, lent.bodies, CL_TRUE, 0, sizeof bodies, bodies, 0,
                                     NULL, NULL));
    assert_false(clEnqueueReadBuffer(lent.queue, lent.identities, CL_TRUE, 0, sizeof identities,
                                     identities, 0, NULL, NULL));
    for (int k = 0; k < 4; k++) {
        agent_state agent = read_agent(world, identities[k][0]);
        assert_true(bodies[k][1] == agent.position[1] && bodies[k][3] == agent.radius);
    }
    uint64_t hash = summarise_world(world).hash;
    assert_ok(throng_world_get_opencl_columns(world, &lent, &error));
    memset(bodies, 0xFF, sizeof bodies);
    assert_false(clEnqueueWriteBuffer(lent.queue, lent.bodies, CL_TRUE, 0, sizeof bodies, bodies, 0,
                                      NULL, NULL));
    assert_int_equal(summarise_world(world).hash, hash);
    throng_world_destroy(world);
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(new_agents_take_what_is_not_given_from_their_group),
        cmocka_unit_test(agents_follow_the_targets_and_velocities_that_the_host_gives_them),
        cmocka_unit_test(answers_stay_in_id_order_when_ids_have_gaps),
        cmocka_unit_test(a_refused_call_changes_nothing),
        cmocka_unit_test(a_target_that_has_gone_exerts_no_force_and_a_newcomer_can_be_nearest),
        cmocka_unit_test(find_near_agrees_with_trying_everyone),
        cmocka_unit_test(a_state_in_map_coordinates_survives_being_read_and_loaded),
        cmocka_unit_test(a_host_can_read_the_opencl_buffers_and_cannot_spoil_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
