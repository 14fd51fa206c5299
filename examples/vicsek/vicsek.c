/* Checks vicsek.cl against the same model in plain C, and then measures order against noise.
 *
 *     vicsek vicsek.yaml */
#include <throng.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    CHECKED_STEPS = 20,
    SETTLING_STEPS = 1000,
    SAMPLES = 200,
    STEPS_PER_SAMPLE = 10
};

static throng_error error;

static void check(throng_status status) {
    if (status != THRONG_OK) {
        (void)fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE); // NOLINT(concurrency-mt-unsafe): there is one thread
    }
}

static bool vicsek_reference(void *context, throng_kernel_case *given) {
    (void)context;
    const throng_kernel_agent *self = given->self;
    double x = 0;
    double y = 0;
    for (size_t k = 0; k <= given->neighbour_count; k++) {
        const throng_kernel_agent *agent = k == 0 ? self : given->neighbours[k - 1];
        double heading = atan2(agent->velocity[1], agent->velocity[0]);
        x += cos(heading);
        y += sin(heading);
    }
    double noise = given->params[0];
    double angle = atan2(y, x) + noise * (given->random(given, 0) - 0.5);
    given->acceleration[0] = (self->max_speed * cos(angle) - self->velocity[0]) / given->dt;
    given->acceleration[1] = (self->max_speed * sin(angle) - self->velocity[1]) / given->dt;
    return true;
}

static throng_world *create_world(const char *path, double noise) {
    char setting[128];
    (void)snprintf(setting, sizeof setting, "groups.particles.behaviours.kernel.params.noise=%g",
                   noise);
    throng_scene_options options = THRONG_INIT(throng_scene_options);
    options.overrides = (const char *[]){setting};
    options.override_count = 1;
    throng_scene *scene = NULL;
    throng_world *world = NULL;
    check(throng_scene_load(path, &options, &scene, &error));
    check(throng_world_create(scene, NULL, &world, &error));
    throng_scene_destroy(scene);
    return world;
}

static bool agrees_with_reference(throng_world *world) {
    throng_validation_def def = THRONG_INIT(throng_validation_def);
    def.kernel_reference = vicsek_reference;
    throng_validation *validation = NULL;
    check(throng_validation_create(world, &def, &validation, &error));
    for (int step = 0; step < CHECKED_STEPS; step++) {
        check(throng_validation_step(validation, &error));
    }
    throng_check found = THRONG_INIT(throng_check);
    for (size_t k = 0; throng_validation_get_check(validation, k, &found); k++) {
        printf("%-17s %llu of %llu failed; worst error %.1e\n", found.name,
               (unsigned long long)found.failures, (unsigned long long)found.compared,
               found.worst_error);
    }
    bool passed = throng_validation_passed(validation);
    throng_validation_destroy(validation);
    return passed;
}

static double mean_order(throng_world *world) {
    check(throng_world_step(world, SETTLING_STEPS, &error));
    double sum = 0;
    for (int sample = 0; sample < SAMPLES; sample++) {
        throng_summary summary = THRONG_INIT(throng_summary);
        check(throng_world_step(world, STEPS_PER_SAMPLE, &error));
        check(throng_world_summarise(world, &summary, &error));
        sum += summary.polarisation;
    }
    return sum / SAMPLES;
}

int main(int argc, char **argv) {
    const char *path = argc > 1 ? argv[1] : "vicsek.yaml";
    throng_world *world = create_world(path, 2);
    bool passed = agrees_with_reference(world);
    throng_world_destroy(world);
    if (!passed) {
        return EXIT_FAILURE;
    }

    const double noises[] = {0.5, 1, 2, 3, 3.5, 4, 5};
    puts("\nnoise  order");
    for (size_t k = 0; k < sizeof noises / sizeof *noises; k++) {
        world = create_world(path, noises[k]);
        printf("%5.1f  %.3f\n", noises[k], mean_order(world));
        throng_world_destroy(world);
    }
    return EXIT_SUCCESS;
}
