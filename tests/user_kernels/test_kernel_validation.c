/* Validation passes a sound kernel, and catches each way of being wrong. */
#include "user_kernels/kernel_scenes.h"
#include "validation/verdict.h"

#include <math.h>
#include <stdlib.h>

/* Oscillators that pull together when in phase. `flaw` chooses a mistake. */
static const char SWARM[] =
    "struct throng_params { int flaw; float3 wind; float coupling; };\n"
    "struct throng_state { float phase; };\n"
    "struct throng_sums { throng_vector_sum pull; throng_sum lag; float careless; int count; "
    "};\n" START "{ first->phase = 6 * throng_random(self, 0); }\n" MEET "{\n"
    "    float lag = other->state->phase - self->state->phase;\n"
    "    float fade = throng_cos(lag) * (1 - other->distance / self->range);\n"
    "    throng_add_vector(&sums->pull, fade * other->offset + other->radius * other->velocity\n"
    "                                   + other->facing * (float)other->group);\n"
    "    throng_add(&sums->lag, throng_sin(lag));\n"
    "    sums->careless += other->distance;\n"
    "    sums->count++;\n"
    "}\n" STEER "{\n"
    "    int flaw = self->params->flaw;\n"
    "    next->phase += self->params->coupling * throng_total(&sums->lag) / (sums->count + 1)\n"
    "                   + throng_random(self, 5) + (flaw == 2 ? get_global_id(0) : 0);\n"
    "    float3 pull = throng_vector_total(&sums->pull) + self->params->wind;\n"
    "    pull.x += flaw == 1 ? sums->careless : 0;\n"
    "    pull.y += flaw == 3 && self->id == 17 ? NAN : 0;\n"
    "    return throng_accelerate(pull);\n"
    "}\n";

typedef enum slip {
    SLIP_NONE,
    SLIP_IN_FORCE,
    SLIP_IN_STATE,
    SLIP_UNKNOWN_FILE
} slip;

static bool swarm_reference(void *context, throng_kernel_case *given) {
    slip mistake = *(const slip *)context;
    double lags = 0;
    for (int axis = 0; axis < 3; axis++) {
        given->acceleration[axis] = given->params[1 + axis];
    }
    for (size_t k = mistake == SLIP_IN_FORCE; k < given->neighbour_count; k++) {
        const throng_kernel_agent *other = given->neighbours[k];
        double lag = other->state[0] - given->self->state[0];
        double fade = cos(lag) * (1 - other->distance / given->range);
        for (int axis = 0; axis < 3; axis++) {
            given->acceleration[axis] += fade * other->offset[axis] +
                                         other->radius * other->velocity[axis] +
                                         other->facing[axis] * other->group;
        }
        lags += sin(lag);
    }
    given->next_state[0] += given->params[4] * lags / (double)(given->neighbour_count + 1) +
                            given->random(given, mistake == SLIP_IN_STATE ? 4 : 5);
    return mistake != SLIP_UNKNOWN_FILE;
}

/* A box of side 3 is narrower than twice the longest range. */
static throng_world *swarm(uint32_t dims, int side, int flaw) {
    const char *z = dims == 3 ? ", 0" : "";
    text_builder yaml = {0};
    append(&yaml, "dims: %u\nworld: {min: [0, 0%s], max: [%d, %d%s], edges: wrap}\n", dims, z, side,
           side, dims == 3 ? ", 2" : "");
    append(&yaml,
           "groups:\n"
           "- {name: a, count: 60, spawn: {speed: 1}, behaviours: [separation, kernel: "
           "{file: own.cl, range: 2, params: {flaw: %d, wind: [1, 2%s], coupling: 0.5}}]}\n"
           "- {name: b, count: 20, spawn: {speed: 2}, behaviours: [cohesion]}\n"
           "- {name: c, count: 50, radius: 0.1, behaviours: [wander_angle, kernel: "
           "{file: own.cl, among: [a, b], params: &p {flaw: 0, wind: [0, 0%s], coupling: -1}},\n"
           "   kernel: {file: own.cl, range: 1.5, params: *p},\n"
           "   otherwise: [kernel: {file: own.cl, params: *p}]]}\n",
           flaw, z, z);
    throng_world *world = world_with_kernel(yaml.data, SWARM, NULL);
    free(yaml.data);
    return world;
}

static verdict judge(throng_world *world, slip mistake, uint32_t sample) {
    throng_validation_def def = {sizeof def, .sample = sample, .kernel_reference = swarm_reference,
                                 .kernel_reference_context = &mistake};
    verdict found = validate_with(world, &def, 4);
    throng_world_destroy(world);
    return found;
}

TEST(a_sound_kernel_passes) {
    for (uint32_t dims = 2; dims <= 3; dims++) {
        verdict found = judge(swarm(dims, dims == 2 ? 3 : 7, 0), SLIP_NONE, 0);
        expect_only_failure(&found, NULL, "");
        assert_int_equal(find_check(&found, "kernel_all_pairs")->compared, 4 * (60 + 3 * 50));
        assert_int_equal(find_check(&found, "kernel_reference")->compared, 4 * (60 + 2 * 50));
        assert_true(find_check(&found, "kernel_reference")->undecided < 5);
        assert_int_equal(find_check(&found, "vehicle")->compared, 4 * 130);
    }
    verdict sampled = judge(swarm(2, 9, 0), SLIP_NONE, 20);
    expect_only_failure(&sampled, NULL, "");
}

TEST(a_wrong_reference_is_caught) {
    for (slip mistake = SLIP_IN_FORCE; mistake <= SLIP_IN_STATE; mistake++) {
        verdict found = judge(swarm(2, 9, 0), mistake, 0);
        expect_only_failure(&found, "kernel_reference", "");
        const throng_check *check = find_check(&found, "kernel_reference");
        assert_true(check->failures > check->compared / 2);
        assert_string_equal(check->quantity, mistake == SLIP_IN_STATE ? "state" : "acceleration");
    }
    verdict unjudged = judge(swarm(2, 9, 0), SLIP_UNKNOWN_FILE, 0);
    assert_int_equal(find_check(&unjudged, "kernel_reference")->compared, 0);
}

TEST(a_kernel_that_depends_on_order_or_on_its_work_item_is_caught) {
    for (int flaw = 1; flaw <= 2; flaw++) {
        verdict found = judge(swarm(2, 9, flaw), SLIP_UNKNOWN_FILE, 0);
        expect_only_failure(&found, "kernel_all_pairs", "");
    }
}

TEST(a_result_that_is_not_finite_is_traced_to_its_agent) {
    verdict found = judge(swarm(2, 9, 3), SLIP_UNKNOWN_FILE, 0);
    expect_only_failure(&found, "kernel_finite", "");
    assert_int_equal(find_check(&found, "kernel_finite")->agent, 17);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_kernel_passes),
        cmocka_unit_test(a_wrong_reference_is_caught),
        cmocka_unit_test(a_kernel_that_depends_on_order_or_on_its_work_item_is_caught),
        cmocka_unit_test(a_result_that_is_not_finite_is_traced_to_its_agent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
