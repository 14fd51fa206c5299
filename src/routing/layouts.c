#include "routing/layouts.h"

#include "routing/goals.h"
#include "scene/doors.h"
#include "scene/geometry/outlines.h"
#include "support/digest.h"
#include "support/error.h"
#include "support/memory.h"

throng_status planner_remember(route_planner *planner, uint64_t key, const void *value) {
    return value && key_map_put(&planner->known, key, value) ? THRONG_OK
                                                             : fail_memory(planner->error);
}

static uint64_t layout_digest(const throng_scene *scene, uint32_t layout) {
    uint64_t key = digest_word(digest_text(0, "routes"), scene->walls_digest);
    key = digest_bytes(key, scene->origin, sizeof scene->origin);
    for (uint32_t i = 0; i < scene->door_count; i++) {
        if (scene_closed_doors(scene, layout)[i]) {
            key = digest_bytes(key, scene->doors[i].ends, sizeof scene->doors[i].ends);
        }
    }
    return key;
}

throng_status planner_list_layouts(route_planner *planner) {
    if (planner->layouts) {
        return THRONG_OK;
    }
    const throng_scene *scene = planner->scene;
    planner->walls = memory_zeroed(2, sizeof *planner->walls);
    planner->exit_keys = memory_zeroed((size_t)scene->exit_count + 1, sizeof *planner->exit_keys);
    planner->layouts = memory_zeroed(scene_layout_count(scene), sizeof *planner->layouts);
    if (!planner->walls || !planner->exit_keys || !planner->layouts) {
        return fail_memory(planner->error);
    }
    for (uint32_t i = 0; i < scene_layout_count(scene); i++) {
        planner->layouts[i].key = layout_digest(scene, i);
        planner->layouts_key = digest_word(planner->layouts_key, planner->layouts[i].key);
    }
    for (uint32_t i = 0; i < scene->exit_count; i++) {
        planner->exit_keys[i] = outlines_digest(scene->exits[i].kind, &scene->exits[i].outlines);
    }
    return THRONG_OK;
}

throng_status planner_need_walls(route_planner *planner, uint32_t layout, const barriers **walls) {
    TRY(planner_list_layouts(planner));
    barriers *own = &planner->walls[layout > 0];
    *walls = own;
    if (own->scene && (layout == 0 || layout == planner->walls_layout)) {
        return THRONG_OK;
    }
    barriers_destroy(own);
    planner->walls_layout = layout > 0 ? layout : planner->walls_layout;
    return barriers_create(planner->scene, scene_closed_doors(planner->scene, layout),
                           &planner->effort, own, planner->error);
}

throng_status planner_admits(route_planner *planner, const double point[3], bool *is_free) {
    const barriers *walls = NULL;
    TRY(planner_need_walls(planner, 0, &walls));
    *is_free = barriers_admit(walls, xy_from_scene(planner->scene, point), 0);
    return THRONG_OK;
}

throng_status planner_reaches(route_planner *planner, uint32_t exit, double radius, bool *is_open) {
    static const bool answers[] = {false, true};
    uint64_t key = digest_number(digest_word(digest_text(0, "room"), exit), radius);
    const bool *known = key_map_get(&planner->known, key);
    if (known) {
        *is_open = *known;
        return THRONG_OK;
    }
    const barriers *walls = NULL;
    TRY(planner_need_walls(planner, 0, &walls));
    root_list roots = {0};
    bool done = exit_roots(walls, &planner->scene->exits[exit], radius, &roots);
    *is_open = roots.count > 0;
    memory_release(roots.at);
    return planner_remember(planner, key, done ? &answers[*is_open] : NULL);
}
