/* Mistakes in calling the library, and the layout that lets its structs grow. */
#include "support/worlds.h"

/* A field added later must not fall within an older caller's `size`. */
#define ENDS_WITH(type, field)                                                                     \
    _Static_assert(sizeof(type) == offsetof(type, field) + sizeof(((type *)0)->field),             \
                   #type " must end with no padding")

ENDS_WITH(throng_scene_info, kernels);
ENDS_WITH(throng_device_info, driver);
ENDS_WITH(throng_world_info, time);
ENDS_WITH(throng_kernel_case, next_state);

static const char PAIR[] = "groups: [{name: a, agents: [position: [0, 0], position: [5, 0]]}]";

TEST(a_missing_world_is_an_error) {
    const char *said = "`world` is NULL";
    const double point[3] = {0};
    throng_id id = 0;
    size_t count = 0;
    throng_summary summary = THRONG_INIT(throng_summary);
    throng_state state = THRONG_INIT(throng_state);
    throng_values values = {sizeof values, .positions = point};
    assert_bad_input(throng_world_step(NULL, 1, &error), said);
    assert_bad_input(throng_world_finish(NULL, &error), said);
    assert_bad_input(throng_world_summarise(NULL, &summary, &error), said);
    assert_bad_input(throng_world_read(NULL, &state, &error), said);
    assert_bad_input(throng_world_add_agents(NULL, 0, 1, &values, NULL, &error), said);
    assert_bad_input(throng_world_write_agents(NULL, &id, 1, &values, &error), said);
    assert_bad_input(throng_world_remove_agents(NULL, &id, 1, &error), said);
    assert_bad_input(throng_world_find_near(NULL, point, 1, &id, 1, &count, &error), said);
    assert_bad_input(throng_world_set(NULL, "dt", "1", &error), said);
    assert_bad_input(throng_world_set_target(NULL, "target", point, &error), said);
    assert_bad_input(throng_world_set_door(NULL, "door", true, &error), said);
    assert_bad_input(throng_world_save(NULL, NULL, 0, &count, &error), said);
    assert_bad_input(throng_world_restore(NULL, point, sizeof point, &error), said);
}

TEST(so_is_nowhere_for_the_answer) {
    throng_world *world = make_world(PAIR, THRONG_BACKEND_CPU);
    assert_bad_input(throng_world_summarise(world, NULL, &error), "`summary` is NULL");
    assert_bad_input(throng_world_explain(world, 0, NULL, &error), "`explanation` is NULL");
    assert_bad_input(throng_world_profile_step(world, NULL, &error), "`profile` is NULL");
    assert_bad_input(throng_device_get_info(THRONG_BACKEND_CPU, 0, NULL, &error), "`info` is NULL");
    throng_world_destroy(world);
}

TEST(a_struct_without_its_size_is_refused_rather_than_ignored) {
    throng_world *world = make_world(PAIR, THRONG_BACKEND_CPU);
    throng_values values = {.positions = (double[3]){1, 1}};
    assert_bad_input(throng_world_write_agents(world, &(throng_id){0}, 1, &values, &error),
                     "throng_world_write_agents: `values->size` is not set");
    assert_bad_input(throng_world_summarise(world, &(throng_summary){0}, &error), "summary->size");

    throng_scene *scene = throng_world_copy_scene(world);
    throng_world *other = NULL;
    throng_world_def def = {.backend = THRONG_BACKEND_REFERENCE};
    assert_bad_input(throng_world_create(scene, &def, &other, &error), "def->size");
    throng_scene_destroy(scene);
    throng_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_missing_world_is_an_error),
        cmocka_unit_test(so_is_nowhere_for_the_answer),
        cmocka_unit_test(a_struct_without_its_size_is_refused_rather_than_ignored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
