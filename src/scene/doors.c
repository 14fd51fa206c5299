#include "scene/doors.h"

door_change scene_doors_at(const throng_scene *scene, uint64_t step) {
    if (scene->door_count == 0) {
        return (door_change){0};
    }
    const door_change *changes = scene->schedule->changes;
    uint32_t low = 0;
    uint32_t high = scene->schedule->change_count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (changes[middle].step <= step) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return changes[low];
}

bool scene_door_is_open(const throng_scene *scene, uint32_t door, uint64_t step) {
    return !scene_closed_doors(scene, scene_doors_at(scene, step).layout)[door];
}

uint64_t scene_last_door_step(const throng_scene *scene) {
    return scene_doors_at(scene, UINT64_MAX).step;
}
