/* Overrides, the seed, and scaling to a number of agents. */
#include "scene_testing.h"

#include <math.h>

static const char sky[] = "world: {min: [0, 0], max: [100, 50]}\n"
                          "groups:\n"
                          "- name: birds\n"
                          "  count: 997\n"
                          "  behaviours: &shared\n"
                          "  - cohesion: {range: 2}\n"
                          "  - separation\n"
                          "  - otherwise: [seek: {target: {agent: 1000}}, flee: {target: [1, 1]},\n"
                          "                flee: {target: [2, 2]}]\n"
                          "- {name: birds.of.prey, count: 3, behaviours: *shared}\n"
                          "- {name: kite, agents: [position: [10, 20]]}\n";

static throng_scene_options overriding(const char *const *override) {
    return (throng_scene_options){
        .size = sizeof(throng_scene_options), .overrides = override, .override_count = 1};
}

static throng_scene *overridden(const char *override) {
    throng_scene_options options = overriding(&override);
    return parse_with(sky, &options);
}

#define assert_override(override, condition)                                                       \
    do {                                                                                           \
        throng_scene *scene = overridden(override);                                                \
        const scene_behaviour *birds = scene->groups[0].behaviours;                                \
        assert_true(birds && (condition));                                                         \
        throng_scene_destroy(scene);                                                               \
    } while (0)

TEST(paths_go_through_keys_names_and_indices) {
    assert_override("dt=0.5", scene->dt == 0.5);
    assert_override("world.max.1=60", scene->max[1] == 60);
    assert_override("world.max = [70, 80]", scene->max[0] == 70);
    assert_override("groups[1].count=4", scene->groups[1].count == 4);
    assert_override("groups.birds.of.prey.count=5", scene->groups[1].count == 5);
    assert_override("groups.birds.behaviors.cohesion.range=3",
                    birds[0].parameters.range == 3 &&
                        scene->groups[1].behaviours[0].parameters.range == 2);
    assert_override("groups.birds.behaviours.0.weight=3", birds[0].weight == 3);
    assert_override("groups.birds.behaviours.1.separation.weight=3", birds[1].weight == 3);
    assert_override("groups.birds.behaviours.otherwise.seek.weight=3", birds[2].weight == 3);
    assert_override("groups.birds.behaviours.seek.target=kite", birds[2].targets[0].index == 2);
}

TEST(overrides_add_and_remove) {
    assert_override("groups.birds.behaviours.separation.range=5", birds[1].parameters.range == 5);
    assert_override("groups.birds.avoidance.orca.range=5", scene->groups[0].orca.range == 5);
    assert_override("groups=[{name: a, agents: [{position: [1, 1], radius: 2}], avoidance: orca, "
                    "behaviours: [cohesion]}]",
                    scene->groups[0].orca.range == 12);
    assert_override("obstacles.0.box={min: [0, 0], max: [1, 1]}", scene->obstacle_count == 1);
    assert_override("groups.birds.behaviours.otherwise.3=cohesion",
                    scene->groups[0].behaviour_count == 6);
    assert_override("groups.birds.behaviours.cohesion=null", birds[0].kind == BEHAVIOUR_SEPARATION);
    assert_override("groups.birds.behaviours.separation=null", birds[1].kind == BEHAVIOUR_SEEK);
    assert_override("groups.birds.behaviours.cohesion.range=~", birds[0].parameters.range == 4);
    assert_override("groups.birds.behaviours.separation.range=~",
                    birds[1].kind == BEHAVIOUR_SEPARATION);
    assert_override("groups.birds.avoidance.orca.range=null", !scene->groups[0].orca.enabled);
    assert_override("steps=null", !scene->has_steps);
}

TEST(a_bad_override_is_named) {
    static const bad_input cases[] = {
        {"dt", "expected path=value"},
        {"dt=", "expected path=value"},
        {"dt= ", "expected path=value"},
        {"dt=#1", "expected path=value"},
        {"dt=-1", "dt: expected a positive number"},
        {"dt=[", "not valid YAML"},
        {"groups.birds.max_sped=5", "did you mean \"max_speed\"?"},
        {"groups.brids.count=5", "did you mean \"birds\"?"},
        {"groups.7.count=5", "there is no item 7"},
        {"groups.birds.count.x=5", "is a single value"},
        {"groups.birds.behaviours.arrive.weight=1", "no behaviour \"arrive\""},
        {"groups.birds.behaviours.flee.weight=1", "name one by its index"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        throng_scene_options options = overriding(&cases[i].text);
        throng_error error = refusal_with(sky, &options);
        assert_contains(error.message, cases[i].text);
        assert_contains(error.message, cases[i].message);
    }
}

TEST(a_newer_version_is_named_before_a_bad_override) {
    const char *override = "groups.birds.count=5";
    throng_scene_options options = overriding(&override);
    assert_contains(refusal_with("{version: 2, groups: []}", &options).message, "a newer Throng");
}

TEST(the_seed_option_replaces_the_seed) {
    throng_scene_options options = THRONG_INIT(throng_scene_options);
    options.seed = &(uint64_t){7};
    population reseeded = spawn(parse_with(sky, &options));
    population original = spawn(parse(sky));
    assert_true(reseeded.agents[0].position[0] != original.agents[0].position[0]);
    population_destroy(&original);
    assert_same_agents(reseeded, spawn(overridden("seed=7")));
}

static throng_scene_options scaling(const uint32_t *agents) {
    return (throng_scene_options){.size = sizeof(throng_scene_options), .agents = agents};
}

TEST(scaling_gives_the_exact_total_at_the_same_density) {
    uint64_t seed = 1;
    for (uint32_t trial = 0; trial < 200; trial++) {
        uint32_t agents = 3 + (trial < 20 ? trial : random_below(&seed, 5000000));
        throng_scene_options options = scaling(&agents);
        throng_scene *scene = parse_with(sky, &options);
        const scene_group *groups = scene->groups;
        assert_int_equal(scene->agent_count, agents);
        assert_int_equal(groups[0].count + groups[1].count, agents - 1);
        assert_near(groups[1].count, fmax(1, (agents - 1) * 0.003), 0.5);
        assert_near((agents - 1) / (scene->max[0] * scene->max[1]), 0.2, 1e-12);
        assert_int_equal(groups[0].behaviours[2].targets[0].index, groups[2].first_id);
        assert_near(groups[0].behaviours[3].targets[0].point[0], scene->max[0] / 100, 1e-9);
        throng_scene_destroy(scene);
    }
}

TEST(scaling_in_3d_takes_the_cube_root) {
    throng_scene_options options = scaling(&(uint32_t){100});
    throng_scene *scene = NULL;
    assert_ok(throng_scene_load("flock3d", &options, &scene, &error));
    assert_near(scene->max[2], 11, 1e-12);
    throng_scene_destroy(scene);
}

TEST(a_walkable_area_keeps_its_size) {
    write_text("room.map", "type octile\nheight 1\nwidth 2\nmap\n..\n");
    throng_scene_options options = scaling(&(uint32_t){400});
    throng_scene *scene = parse_with("walkable: room.map\ngroups: [{name: a, count: 4}]", &options);
    assert_true(scene->agent_count == 400 && scene->max[0] == 2);
    throng_scene_destroy(scene);
}

TEST(listed_agents_cannot_be_scaled) {
    throng_scene_options options = scaling(&(uint32_t){0});
    throng_error error = refusal_with(sky, &options);
    assert_contains(error.message, "it lists 1 one by one");
    error = refusal_with("groups: [{name: a, agents: [position: [0, 0]]}]", &options);
    assert_contains(error.message, "no group has a \"count\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_go_through_keys_names_and_indices),
        cmocka_unit_test(overrides_add_and_remove),
        cmocka_unit_test(a_bad_override_is_named),
        cmocka_unit_test(a_newer_version_is_named_before_a_bad_override),
        cmocka_unit_test(the_seed_option_replaces_the_seed),
        cmocka_unit_test(scaling_gives_the_exact_total_at_the_same_density),
        cmocka_unit_test(scaling_in_3d_takes_the_cube_root),
        cmocka_unit_test(a_walkable_area_keeps_its_size),
        cmocka_unit_test(listed_agents_cannot_be_scaled),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
