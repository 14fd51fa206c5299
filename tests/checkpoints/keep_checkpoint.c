/* Writes the checkpoint that test_checkpoints.c keeps. */
#include "editing/fair.h"

int main(int argc, char **argv) {
    assert_int_equal(argc, 2);
    throng_world *world = open_fair(THRONG_BACKEND_CPU);
    run_fair(world, KEPT_STEPS);
    assert_ok(throng_world_save_file(world, argv[1], &error));
    throng_world_destroy(world);
    return 0;
}
