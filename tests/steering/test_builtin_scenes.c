/* What holds for every built-in scene, whichever there are. */
#include "support/worlds.h"

#include <string.h>

enum {
    MOST_AGENTS = 400,
    MOST_STEPS = 300,
    AGENT_STEPS = 12000 /* for one scene */
};

static throng_scene_info facts_of(const throng_scene *scene) {
    throng_scene_info info = THRONG_INIT(throng_scene_info);
    throng_scene_get_info(scene, &info);
    return info;
}

static throng_scene *load_small(const char *name) {
    throng_scene *scene = make_scene(name);
    const uint32_t agents = MOST_AGENTS;
    if (facts_of(scene).agents > agents) {
        throng_scene_destroy(scene);
        throng_scene_options options = THRONG_INIT(throng_scene_options);
        options.agents = &agents;
        assert_ok(throng_scene_load(name, &options, &scene, &error));
    }
    return scene;
}

static throng_world *start(const throng_scene *scene, throng_backend kind) {
    throng_world_def def = THRONG_INIT(throng_world_def);
    def.backend = kind;
    throng_world *world = NULL;
    assert_ok(throng_world_create(scene, &def, &world, &error));
    return world;
}

static void assert_checks_pass(const throng_validation *validation, const char *name) {
    uint64_t compared = 0;
    throng_check check = THRONG_INIT(throng_check);
    for (size_t i = 0; throng_validation_get_check(validation, i, &check); i++) {
        compared += check.compared;
        if (check.failures > 0) {
            fail_msg("%s: %s of agent %u fails the %s check at step %u", name, check.quantity,
                     (unsigned)check.agent, check.name, (unsigned)check.step);
        }
    }
    assert_true(compared > 0);
    assert_true(throng_validation_passed(validation));
}

static void validate(const char *name) {
    throng_scene *scene = load_small(name);
    throng_world *world = start(scene, THRONG_BACKEND_CPU);
    throng_validation_def def = THRONG_INIT(throng_validation_def);
    def.twin = kernel_backend_count > 1 ? start(scene, THRONG_BACKEND_OPENCL) : NULL;
    throng_validation *validation = NULL;
    assert_ok(throng_validation_create(world, &def, &validation, &error));

    uint32_t agents = facts_of(scene).agents;
    for (uint32_t step = 0; step < MOST_STEPS && step * agents < AGENT_STEPS; step++) {
        assert_ok(throng_validation_step(validation, &error));
    }
    assert_checks_pass(validation, name);
    if (def.twin && summarise_world(def.twin).hash != summarise_world(world).hash) {
        fail_msg("%s: the hashes of opencl and cpu differ", name);
    }

    throng_validation_destroy(validation);
    throng_world_destroy(def.twin);
    throng_world_destroy(world);
    throng_scene_destroy(scene);
}

TEST(each_validates_with_the_same_bits_on_opencl_and_cpu) {
    assert_non_null(throng_builtin_scene_name(0));
    for (size_t i = 0; throng_builtin_scene_name(i); i++) {
        validate(throng_builtin_scene_name(i));
    }
}

TEST(each_begins_with_a_summary_for_the_list_of_scenes) {
    for (size_t i = 0; throng_builtin_scene_name(i); i++) {
        const char *name = throng_builtin_scene_name(i);
        if (strncmp(throng_builtin_scene_text(name), "# ", 2) != 0) {
            fail_msg("%s does not begin with a comment", name);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_validates_with_the_same_bits_on_opencl_and_cpu),
        cmocka_unit_test(each_begins_with_a_summary_for_the_list_of_scenes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
