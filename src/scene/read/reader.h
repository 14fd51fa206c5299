/* Turning a tree into a scene: what the parts of that job share. */
#ifndef THRONG_SCENE_READ_READER_H
#define THRONG_SCENE_READ_READER_H

#include "scene/document.h"
#include "scene/group_origin.h"
#include "scene/input/values.h"
#include "support/digest.h"

/* The numbers of kernels' state that a table has columns for, such as "home.x". */
typedef struct table_states {
    const char **names;
    uint32_t count;
} table_states;

/* A group's part of the tree, and what is needed of it only while reading. */
typedef struct group_entry {
    const node *map;
    scene_group *group;
    uint32_t written_first_id, written_count; /* before scaling */
    const char *table;                        /* the file that lists its agents, or NULL */
    table_states states;
    /* The groups that read the same table, and this one's place among them. */
    struct group_entry *first_reader, *next_reader;
    uint32_t reader_number;
    bool is_settled; /* its listed agents come from an earlier reading */
    double max_accel;
} group_entry;

typedef struct scene_reader {
    const char *name;
    throng_scene *scene;
    bool is_live;   /* for a world that runs already: its first agents no longer matter */
    bool is_sealed; /* from a checkpoint: it may read no file but those that the document holds */
    /* A reading with the same origin and files, whose parts this one may share; or NULL. */
    const throng_scene *previous;
    arena *scratch; /* freed once the scene is read, unlike the scene's own storage */
    group_entry *entries;
    name_index entries_by_name;
    name_index exits_by_name;
    name_index sourced_groups;
    size_t *vertex_count; /* in all outlines so far */
    double scale; /* of the layout, to keep the density when the number of agents is changed */
    throng_error *error;
} scene_reader;

/* Fills in reader->scene from its document. If it is live, it has its origin already. */
throng_status read_scene(scene_reader *reader);

/* It comes before any other complaint, since a newer scene may be laid out in any way. */
throng_status check_version(const node *root, throng_error *error);

/* Whether a value is given now, rather than kept from before the world's latest edit. */
static inline bool is_newly_given(const scene_reader *reader, const node *at) {
    return !reader->is_live || at->source->edit == reader->scene->document->edit;
}

/* The part of the scene with this key. Unless it comes with a value, make one in its storage. */
throng_status reader_part(const scene_reader *reader, uint64_t key, scene_part **part);

/* ---- layout.c and polygons.c: shapes, all multiplied by the scale ---------------------------- */

static inline double scale_of(const scene_reader *reader, const node *at) {
    return at->source->kind == SOURCE_EDIT ? 1 : reader->scale;
}

/* The key of a part that follows from `at` alone. */
uint64_t layout_key(const scene_reader *reader, const char *kind, const node *at);
throng_status read_point(const scene_reader *reader, const node *at, double point[3]);
throng_status read_box(const scene_reader *reader, const node *map, bool may_be_flat, double min[3],
                       double max[3]);
throng_status read_sphere(const scene_reader *reader, const node *map, const number_range *radii,
                          double centre[3], double *radius);
throng_status read_world(const scene_reader *reader, const node *world);
throng_status read_region(const scene_reader *reader, const node *spawn, spawn_region *region);

bool is_inline_wkt(const char *text);
throng_status read_outlines(const scene_reader *reader, const node *at, scene_outlines *outlines);
/* The same, but always afresh, and into `storage`. */
throng_status parse_outlines(const scene_reader *reader, const node *at, arena *storage,
                             scene_outlines *outlines);
throng_status count_vertices(const scene_reader *reader, const node *at,
                             const scene_outlines *outlines);
throng_status fail_vertices(const scene_reader *reader, const node *at);

/* ---- named_files.c --------------------------------------------------------------------------- */

/* The file that `at` names, which is read into the document unless that has it already. */
throng_status find_named_file(const scene_reader *reader, const node *at, size_t max_bytes,
                              const char **path, const document_file **file);

/* ---- census.c -------------------------------------------------------------------------------- */

throng_status take_census(const scene_reader *reader, const node *root);

/* ---- walls.c --------------------------------------------------------------------------------- */

throng_status read_walkable(const scene_reader *reader, const node *at);
throng_status check_obstacle_count(const scene_reader *reader, const node *list);
throng_status read_obstacles(const scene_reader *reader, const node *list);

/* Drops what a float cannot resolve, which is known only once the origin is. */
throng_status finish_walls(const scene_reader *reader, const node *root);

/* ---- places.c -------------------------------------------------------------------------------- */

/* Checks a map from names to places, and makes an array of structs of `size` bytes for it. Each
 * begins with its `char *name`, which is filled in and added to `names`. */
throng_status read_places(const scene_reader *reader, const node *map, size_t size, void **places,
                          name_index *names);
throng_status read_exits(scene_reader *reader, const node *map);

/* One name or a list of them, in the order written and without repeats. */
throng_status read_exit_names(const scene_reader *reader, const node *at, uint32_t **exits,
                              uint32_t *count);

throng_status read_lines(const scene_reader *reader, const node *map);
throng_status read_areas(const scene_reader *reader, const node *map);

/* The `start` and `end` of a map, in seconds. They default to 0 and infinity. */
throng_status read_window(const scene_reader *reader, const node *map, double *start, double *end);

/* ---- sources.c and journeys.c, which follow the groups' rules -------------------------------- */

/* Notes the groups that sources name, which must be known before they are read. */
throng_status list_sourced_groups(const scene_reader *reader, const node *map, name_index *names);
throng_status read_sources(const scene_reader *reader, const node *map);
throng_status read_journeys(const scene_reader *reader);
/* Those that stay zero in most runs. They come last in the ledger. */
void open_rare_accounts(throng_scene *scene);

/* Once the walls and routes are final. */
throng_status find_source_spots(const scene_reader *reader, const node *root);

/* ---- doors.c and navigation.c ---------------------------------------------------------------- */

throng_status read_doors(const scene_reader *reader, const node *map);

/* Comes once the walls are finished and the groups are read. */
throng_status read_routes(const scene_reader *reader);

/* ---- groups.c and scaling.c ------------------------------------------------------------------ */

/* Names and counts come first, since the scale and every target depend on them. */
throng_status read_group_sizes(scene_reader *reader, const node *list);
throng_status scale_groups(scene_reader *reader, uint32_t agents, bool keeps_layout);
throng_status read_distribution(const node *at, const number_range *range, distribution initial,
                                distribution *values, throng_error *error);
throng_status read_group_rules(const scene_reader *reader, group_entry *entry);
/* Gives a memory to each group that makes way for driven agents, once all have been read. */
void claim_urges(throng_scene *scene);

/* ---- pedestrian.c ---------------------------------------------------------------------------- */

/* What a group has unless its own keys say otherwise. */
typedef struct group_defaults {
    distribution radius, max_speed;
    double max_accel;
    bool is_pedestrian; /* solid, and with the pedestrian model */
} group_defaults;

/* `at` is NULL for a group without a preset. */
throng_status read_preset(const scene_reader *reader, const node *at, group_defaults *defaults);

/* `at` holds the model's keys, if any are given. */
throng_status read_pedestrian(const scene_reader *reader, const node *at, double largest_radius,
                              scene_group *group);

/* ---- agents.c and tables.c ------------------------------------------------------------------- */

/* As layout_key, for a list or a table of agents. They are read before the scale is known. */
uint64_t agents_key(const scene_reader *reader, const node *at);
throng_status read_listed_agents(const scene_reader *reader, group_entry *entry, const node *at);

/* Whether a group's `agents`, which may be NULL, is a table and not a list. */
static inline bool names_table(const node *at) {
    return at && at->text && *at->text;
}

/* Gives their agents to all the groups that name a table. */
throng_status read_tables(const scene_reader *reader);

/* Scales and wraps the listed agents, and refuses any that starts in a wall. */
throng_status settle_listed_agents(const scene_reader *reader);

/* Fails with a message that starts with where the agent was listed and its id. */
throng_status fail_agent(const scene_reader *reader, const group_entry *entry, uint32_t index,
                         const char *problem);

/* ---- kernels.c ------------------------------------------------------------------------------- */

/* Reads the `file` and `params` of a behaviour, which follows `first` in its group's array. */
throng_status read_kernel(const scene_reader *reader, const node *map, const scene_behaviour *first,
                          scene_behaviour *behaviour);

/* Gives the group's kernels the columns of its table that hold their state. */
throng_status match_table_states(const scene_reader *reader, const group_entry *entry);

/* ---- behaviours.c and parameters.c ----------------------------------------------------------- */

throng_status read_group_name(const scene_reader *reader, const node *at, uint32_t *index);
throng_status read_behaviours(const scene_reader *reader, const group_entry *entry,
                              const node *list);

#endif
