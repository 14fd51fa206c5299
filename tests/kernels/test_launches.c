/* What a flock's step asks of its device. On a GPU each launch has a cost, and a wait a larger one.
 */
#include "backend/cpu/cpu.h"
#include "backend/pipeline/pipeline.h"
#include "support/worlds.h"
#include "world/world.h"

typedef struct requests {
    unsigned launches; /* with fills and copies, which a driver also runs as kernels */
    unsigned waits;    /* with reads and writes, which wait too */
    unsigned allocations;
} requests;

static const device_ops *real;
static requests asked;

static throng_status count_launch(device *self, kernel_id id, size_t units,
                                  const kernel_argument *arguments, throng_error *error) {
    asked.launches++;
    return real->launch(self, id, units, arguments, error);
}

static throng_status count_clear(device *self, void *buffer, size_t size, throng_error *error) {
    asked.launches++;
    return real->clear(self, buffer, size, error);
}

static throng_status count_copy(device *self, void *from, void *to, size_t size,
                                throng_error *error) {
    asked.launches++;
    return real->copy(self, from, to, size, error);
}

static throng_status count_read(device *self, void *buffer, size_t offset, size_t size, void *to,
                                throng_error *error) {
    asked.waits++;
    return real->read(self, buffer, offset, size, to, error);
}

static throng_status count_write(device *self, void *buffer, size_t offset, size_t size,
                                 const void *from, throng_error *error) {
    asked.waits++;
    return real->write(self, buffer, offset, size, from, error);
}

static throng_status count_submit(device *self, bool wait, throng_error *error) {
    asked.waits += wait;
    return real->submit(self, wait, error);
}

static throng_status count_allocate(device *self, size_t size, void **buffer, throng_error *error) {
    asked.allocations++;
    return real->allocate(self, size, buffer, error);
}

static device *counting_device(void) {
    static device_ops counting;
    throng_world_def def = {sizeof def, THRONG_BACKEND_CPU, .threads = 1};
    device *where = NULL;
    assert_ok(cpu_create(NULL, &def, &where, &error));
    real = where->ops;
    counting = *real;
    counting.launch = count_launch;
    counting.clear = count_clear;
    counting.copy = count_copy;
    counting.read = count_read;
    counting.write = count_write;
    counting.submit = count_submit;
    counting.allocate = count_allocate;
    where->ops = &counting;
    return where;
}

/* At its full size, since a small grid is scanned in one launch fewer. */
TEST(a_flock_steps_in_eight_launches_without_waiting) {
    throng_scene *scene = make_scene("flock3d");
    backend *engine = NULL;
    throng_world *world = NULL;
    assert_ok(pipeline_create(counting_device(), &engine, &error));
    assert_ok(world_create_on(engine, scene, &world, &error));

    for (uint32_t steps = 1; steps <= 2; steps++) {
        asked = (requests){0};
        assert_ok(throng_world_step(world, steps, &error));
        assert_in_range(asked.launches, steps, 8 * steps);
        assert_int_equal(asked.waits, 0);
        assert_int_equal(asked.allocations, 0);
    }
    assert_ok(throng_world_finish(world, &error));
    assert_int_equal(asked.waits, 1);
    throng_world_destroy(world);
    throng_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flock_steps_in_eight_launches_without_waiting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
