/* A first flock: cc first_flock.c $(pkg-config --cflags --libs throng) */
#include <stdio.h>
#include <string.h>
#include <throng.h>

static const char SKY[] = "world: {min: [0, 0], max: [40, 40], edges: wrap}\n"
                          "groups:\n"
                          "  - name: birds\n"
                          "    count: 500\n"
                          "    spawn: {speed: 2}\n"
                          "    behaviours: [cohesion, separation, velocity_match]\n";

int main(void) {
    throng_scene *scene = NULL;
    throng_world *world = NULL;
    throng_summary summary = THRONG_INIT(throng_summary);
    throng_error error;
    bool failed = throng_scene_parse(SKY, strlen(SKY), "sky", NULL, &scene, &error) ||
                  throng_world_create(scene, NULL, &world, &error) ||
                  throng_world_step(world, 1500, &error) ||
                  throng_world_summarise(world, &summary, &error);
    if (failed) {
        (void)fprintf(stderr, "%s\n", error.message);
    } else {
        (void)printf("polarisation %.2f\n", summary.polarisation);
    }
    throng_world_destroy(world);
    throng_scene_destroy(scene);
    return failed;
}
