// The header as C++, and the static library beside a host that has its own use for common names.
#include <throng.h>

#include <cstdio>

extern "C" int arena_allocate() {
    return 0;
}

int main() {
    const uint32_t agents = 1000;
    throng_scene_options options = THRONG_INIT(throng_scene_options);
    options.agents = &agents;
    throng_summary summary = THRONG_INIT(throng_summary);
    throng_scene *scene = nullptr;
    throng_world *world = nullptr;
    throng_error error;
    bool failed = throng_scene_load("flock3d", &options, &scene, &error) != THRONG_OK ||
                  throng_world_create(scene, nullptr, &world, &error) != THRONG_OK ||
                  throng_world_step(world, 10, &error) != THRONG_OK ||
                  throng_world_summarise(world, &summary, &error) != THRONG_OK;
    throng_world_destroy(world);
    throng_scene_destroy(scene);
    if (failed) {
        std::puts(error.message);
        return 1;
    }
    std::printf("%016llx\n", static_cast<unsigned long long>(summary.hash));
    return arena_allocate();
}
