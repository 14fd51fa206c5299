/* The tables that follow the rules in their buffer. */

/* Lets an OpenCL compiler drop the behaviours that a scene does not use. */
#define USES(kind) (((KINDS >> (kind)) & 1U) != 0)

static inline global const void *table_at(global const rules *scene, ulong offset) {
    return (global const char *)scene + offset;
}

static inline global const group *groups_of(global const rules *scene) {
    return table_at(scene, scene->groups);
}

static inline global const behaviour *behaviours_of(global const rules *scene) {
    return table_at(scene, scene->behaviours);
}

static inline global const sense_pass *passes_of(global const rules *scene) {
    return table_at(scene, scene->passes);
}

static inline global const int *group_bits_of(global const rules *scene) {
    return table_at(scene, scene->group_bits);
}

static inline global const path_node *path_nodes_of(global const rules *scene) {
    return table_at(scene, scene->path_nodes);
}

static inline global const route_map *route_maps_of(global const rules *scene) {
    return table_at(scene, scene->route_maps);
}

static inline global const piece *pieces_of(global const rules *scene) {
    return table_at(scene, scene->pieces);
}

static inline global const box *boxes_of(global const rules *scene) {
    return table_at(scene, scene->boxes);
}

static inline global const uint *wall_lists_of(global const rules *scene) {
    return table_at(scene, scene->wall_lists);
}

static inline global const sighting *sightings_of(global const rules *scene) {
    return table_at(scene, scene->sightings);
}

static inline global const roster *rosters_of(global const rules *scene) {
    return table_at(scene, scene->rosters);
}
