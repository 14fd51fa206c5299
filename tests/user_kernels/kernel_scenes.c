#include "user_kernels/kernel_scenes.h"

#include <string.h>

throng_status build_with_kernel(const char *yaml, const char *code, throng_scene **scene,
                                throng_error *error) {
    throng_draft *draft = NULL;
    assert_int_equal(throng_draft_create(NULL, &draft, error), THRONG_OK);
    (void)throng_draft_set_yaml(draft, "", yaml);
    (void)throng_draft_add_file(draft, "own.cl", code, strlen(code));
    throng_status status = throng_scene_build(NULL, draft, NULL, scene, error);
    throng_draft_destroy(draft);
    return status;
}

throng_world *world_with_kernel(const char *yaml, const char *code, const throng_world_def *def) {
    if (throng_device_count(THRONG_BACKEND_OPENCL) == 0) {
        skip();
    }
    throng_scene *scene = NULL;
    throng_world *world = NULL;
    assert_ok(build_with_kernel(yaml, code, &scene, &error));
    assert_ok(throng_world_create(scene, def, &world, &error));
    throng_scene_destroy(scene);
    return world;
}

double state_of(throng_world *world, const char *name, throng_id id) {
    double value = 0;
    assert_ok(throng_world_read_kernel_state(world, name, &id, 1, &value, &error));
    return value;
}
