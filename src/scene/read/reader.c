/* The top level of a scene. */
#include "scene/read/reader.h"

#include "scene/extent.h"
#include "scene/scene_defaults.h"
#include "scene/scene_limits.h"

#include <inttypes.h>

throng_status check_version(const node *root, throng_error *error) {
    const node *at = node_get(root, "version");
    uint64_t version = SCENE_VERSION;
    if (read_whole(at, 1, UINT64_MAX, &version, NULL) != THRONG_OK) {
        return FAIL_EXPECTED(error, at, "1");
    }
    if (version > SCENE_VERSION) {
        return FAIL_AT(error, at,
                       "version %" PRIu64 " needs a newer Throng; this one reads version %d",
                       version, SCENE_VERSION);
    }
    return THRONG_OK;
}

static throng_status read_settings(const scene_reader *reader, const node *root) {
    throng_scene *scene = reader->scene;
    throng_error *error = reader->error;
    TRY(check_version(root, error));
    TRY(check_keys(root,
                   NAMES("version", "dims", "dt", "seed", "steps", "world", "walkable", "obstacles",
                         "exits", "doors", "sources", "lines", "areas", "stall_time", "groups"),
                   error));
    TRY(require_keys(root, NAMES("groups"), error));

    uint64_t dims = DEFAULT_DIMS;
    TRY(read_whole(node_get(root, "dims"), 2, 3, &dims, error));
    scene->dims = (uint32_t)dims;
    scene->dt = DEFAULT_DT;
    TRY(read_number(node_get(root, "dt"), &positive_number, &scene->dt, error));
    scene->seed = DEFAULT_SEED;
    TRY(read_whole(node_get(root, "seed"), 0, UINT64_MAX, &scene->seed, error));
    scene->stall_time = DEFAULT_STALL_TIME;
    TRY(read_number(node_get(root, "stall_time"), &positive_number, &scene->stall_time, error));
    scene->has_steps = node_get(root, "steps") != NULL;
    return read_whole(node_get(root, "steps"), 0, (uint64_t)MAX_MAGNITUDE, &scene->steps, error);
}

static throng_status read_all_rules(const scene_reader *reader) {
    size_t behaviours = 0;
    for (uint32_t i = 0; i < reader->scene->group_count; i++) {
        group_entry *entry = &reader->entries[i];
        TRY(read_group_rules(reader, entry));
        behaviours += entry->group->behaviour_count;
        if (behaviours > MAX_BEHAVIOURS_IN_ALL) {
            return FAIL_AT(reader->error, entry->map,
                           "brings the behaviours of all groups above the limit of %d",
                           MAX_BEHAVIOURS_IN_ALL);
        }
    }
    return THRONG_OK;
}

throng_status reader_part(const scene_reader *reader, uint64_t key, scene_part **part) {
    const part_list *earlier = reader->previous ? &reader->previous->parts : NULL;
    return part_list_need(&reader->scene->parts, earlier, key, part, reader->error);
}

throng_status read_scene(scene_reader *reader) {
    throng_scene *scene = reader->scene;
    const scene_document *document = scene->document;
    const node *root = document->root;
    if (root->kind != NODE_MAP) {
        return FAIL_EXPECTED(reader->error, root, "a scene, with keys such as \"groups:\"");
    }
    const node *walkable = node_get(root, "walkable");
    TRY(read_settings(reader, root));
    if (!reader->previous) {
        TRY(take_census(reader, root));
    }
    TRY(list_sourced_groups(reader, node_get(root, "sources"), &reader->sourced_groups));
    TRY(read_group_sizes(reader, node_get(root, "groups")));
    reader->scale = 1;
    if (document->is_scaled) {
        TRY(scale_groups(reader, document->scaled_agents, walkable != NULL));
    }
    TRY(read_world(reader, node_get(root, "world")));
    TRY(read_walkable(reader, walkable));
    TRY(read_obstacles(reader, node_get(root, "obstacles")));
    TRY(read_exits(reader, node_get(root, "exits")));
    TRY(read_lines(reader, node_get(root, "lines")));
    TRY(read_areas(reader, node_get(root, "areas")));
    TRY(read_doors(reader, node_get(root, "doors")));
    TRY(settle_listed_agents(reader));
    TRY(read_all_rules(reader));
    claim_urges(scene);
    TRY(read_sources(reader, node_get(root, "sources")));
    TRY(read_journeys(reader));
    if (!reader->is_live) {
        TRY(scene_choose_origin(scene, reader->error));
    }
    TRY(finish_walls(reader, root));
    TRY(read_routes(reader));
    open_rare_accounts(scene);
    TRY(find_source_spots(reader, root));
    TRY(scene_list_shapes(scene, reader->error));
    scene_measure(scene);
    return THRONG_OK;
}
