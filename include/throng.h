/* Throng: a crowd and flock simulator. This header is the whole public API.
 *
 * A scene describes a simulation and never changes. A world runs one, on one back end. The library
 * keeps no global state, never prints and never exits. Use a world or a draft from one thread at a
 * time; different worlds may run at once and may share a scene.
 *
 * A call that returns a status checks its pointers, and changes nothing if it refuses its input.
 * Other calls need theirs to be sound, except that NULL may always be destroyed.
 *
 * A struct that begins with `size` may gain fields at its end. Start from THRONG_INIT: zero means
 * "the default" in every field, and the library touches only the first `size` bytes.
 *
 *     throng_world_def def = THRONG_INIT(throng_world_def);
 *
 * Other structs keep their size, unless they say otherwise, and grow only into their `reserved`
 * room. An enum may gain values, so pass over an event or a shape of a kind that you do not know.
 *
 * Vectors have three components, with z = 0 in 2D, and are in the scene's own coordinates. */
#ifndef THRONG_H
#define THRONG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#define THRONG_API __attribute__((visibility("default")))
#else
#define THRONG_API
#endif

/* clang-format off */
#ifdef __cplusplus
#define THRONG_INIT(type) [] { type made{}; made.size = sizeof made; return made; }()
#else
#define THRONG_INIT(type) {.size = sizeof(type)}
#endif
/* clang-format on */

/* The release, as "major.minor.patch". */
THRONG_API const char *throng_version(void);

/* ---- Errors ---------------------------------------------------------------------------------- */

typedef enum throng_status {
    THRONG_OK = 0,
    THRONG_ERROR_INPUT = 1,  /* a scene, a file that it names, or an argument is wrong */
    THRONG_ERROR_DEVICE = 2, /* the device is missing or has failed: see throng_world_finish */
    THRONG_ERROR_MEMORY = 3,
    THRONG_ERROR_FILE = 4 /* a file could not be written, or the system cannot decode one */
} throng_status;

/* Filled in by a call that fails. Pass NULL to do without. */
typedef struct throng_error {
    throng_status status;
    char message[4096];
    uint32_t reserved[7];
} throng_error;

/* ---- Memory ---------------------------------------------------------------------------------- */

/* Give both functions, or neither for malloc and free. `allocate` returns a block aligned to 16
 * bytes, or NULL. Both are called on the thread that has called the library. */
typedef struct throng_allocator {
    void *(*allocate)(void *context, size_t size);
    void (*release)(void *context, void *block, size_t size);
    void *context;
} throng_allocator;

/* ---- Scenes ---------------------------------------------------------------------------------- */

typedef struct throng_scene throng_scene;

typedef struct throng_scene_options {
    size_t size;
    const uint32_t *agents;       /* if not NULL, scale the scene to this many agents */
    const uint64_t *seed;         /* if not NULL, replaces the scene's seed */
    const char *const *overrides; /* each "path=value", such as "groups.birds.max_speed=5" */
    size_t override_count;
    throng_allocator allocator;
} throng_scene_options;

/* Loads the file `source` or, if there is none, the built-in scene of that name. `options` may be
 * NULL. */
THRONG_API throng_status throng_scene_load(const char *source, const throng_scene_options *options,
                                           throng_scene **scene, throng_error *error);

/* Reads a scene from memory. `name` stands for the file in messages, and relative paths in the
 * scene start from its folder. */
THRONG_API throng_status throng_scene_parse(const char *text, size_t length, const char *name,
                                            const throng_scene_options *options,
                                            throng_scene **scene, throng_error *error);

/* Worlds keep their scene alive, so this may be called while they run. */
THRONG_API void throng_scene_destroy(throng_scene *scene);

typedef enum throng_edge {
    THRONG_EDGE_OPEN = 0,
    THRONG_EDGE_WRAP = 1,
    THRONG_EDGE_BOUNCE = 2
} throng_edge;

typedef struct throng_scene_info {
    size_t size;
    uint32_t dims;
    uint32_t agents;
    uint32_t groups;
    throng_edge edges[3];
    double dt;
    uint64_t seed;
    uint64_t steps; /* meaningful if has_steps */
    bool has_steps;
    bool has_bounds; /* whether the scene gives a `world` */
    bool has_solid_agents;
    double min[3], max[3]; /* the world if it has bounds, else a box round what is in it at first */
    double origin[3];      /* where single-precision coordinates are measured from */
    double range;          /* the neighbour range of most agents, or 0 if none has one */
    size_t shapes;
    uint32_t exits, sources, lines, areas, doors;
    uint32_t kernels; /* files of users' own; a scene with any runs code, and only on opencl */
} throng_scene_info;

THRONG_API void throng_scene_get_info(const throng_scene *scene, throng_scene_info *info);

/* NULL past the last group. */
THRONG_API const char *throng_scene_group_name(const throng_scene *scene, uint32_t group);

/* The tables, plans, maps and kernels that were read from the disk. NULL past the last. */
THRONG_API const char *throng_scene_file_path(const throng_scene *scene, size_t index);

typedef enum throng_place_kind {
    THRONG_PLACE_EXIT = 0,
    THRONG_PLACE_SOURCE = 1,
    THRONG_PLACE_LINE = 2,
    THRONG_PLACE_AREA = 3,
    THRONG_PLACE_DOOR = 4
} throng_place_kind;

/* Places of each kind are numbered in the scene's order. NULL past the last. */
THRONG_API const char *throng_scene_place_name(const throng_scene *scene, throng_place_kind kind,
                                               uint32_t index);

typedef enum throng_shape_role {
    THRONG_ROLE_OBSTACLE = 0,
    THRONG_ROLE_WALKABLE = 1,
    THRONG_ROLE_PATH = 2,
    THRONG_ROLE_TARGET = 3,
    THRONG_ROLE_EXIT = 4,
    THRONG_ROLE_SOURCE = 5,
    THRONG_ROLE_LINE = 6,
    THRONG_ROLE_AREA = 7,
    THRONG_ROLE_DOOR = 8
} throng_shape_role;

typedef enum throng_shape_form {
    THRONG_FORM_SPHERE = 0, /* one point and a radius, which is 0 for a bare point */
    THRONG_FORM_BOX = 1,    /* two points: the lowest corner and the highest */
    THRONG_FORM_RING = 2, /* a closed outline in 2D, with the free side or the place on its left */
    THRONG_FORM_POLYLINE = 3 /* an open polyline */
} throng_shape_form;

/* Something fixed in a scene, for a host to draw. */
typedef struct throng_shape {
    size_t size;
    throng_shape_role role;
    throng_shape_form form;
    const double *points; /* three numbers each, owned by the scene */
    size_t point_count;
    double radius;
    size_t place; /* its obstacle's or place's index, from 0; the rings of one come together */
} throng_shape;

/* False past the last shape. */
THRONG_API bool throng_scene_get_shape(const throng_scene *scene, size_t index,
                                       throng_shape *shape);

/* The built-in scenes: the name of each in turn, then NULL; and the YAML text of one, or NULL. */
THRONG_API const char *throng_builtin_scene_name(size_t index);
THRONG_API const char *throng_builtin_scene_text(const char *name);

/* ---- Drafts ---------------------------------------------------------------------------------- */

/* A list of changes, each to the value at a path such as "groups.birds.max_speed". They can say all
 * that a scene file can. throng_scene_build makes a scene of them, and throng_world_edit applies
 * them to a running world: paths and values are checked only then. A draft copies what it is given.
 * It also remembers the first call on it that failed, and those two then report that failure. */
typedef struct throng_draft throng_draft;

/* Unlike other structs, the next two start from a function that fills in the defaults. Fields that
 * are left so do not go into the draft. */
typedef struct throng_scene_def {
    size_t size;
    uint32_t dims;
    throng_edge edges;     /* on every axis */
    double min[3], max[3]; /* the world; all zeros for one without bounds */
    double dt;
    uint64_t seed;
    throng_allocator allocator; /* for the draft itself */
} throng_scene_def;

typedef struct throng_group_def {
    size_t size;
    const char *name;
    uint32_t count;
    bool solid;
    double radius, max_speed, max_accel;
    double spawn_min[3], spawn_max[3]; /* a box; all zeros for the world or the walkable area */
    double spawn_speed;
} throng_group_def;

THRONG_API void throng_scene_def_init(throng_scene_def *def, size_t size);
THRONG_API void throng_group_def_init(throng_group_def *def, size_t size);

/* `def` may be NULL. */
THRONG_API throng_status throng_draft_create(const throng_scene_def *def, throng_draft **draft,
                                             throng_error *error);
THRONG_API void throng_draft_destroy(throng_draft *draft);

THRONG_API throng_status throng_draft_add_group(throng_draft *draft, const throng_group_def *def);

/* A sphere, a box, or a ring of either winding. Only its form, points and radius count. */
THRONG_API throng_status throng_draft_add_obstacle(throng_draft *draft, const throng_shape *shape);

/* In a path, "+" adds an item to a list and "-1" is its last. */
THRONG_API throng_status throng_draft_set_number(throng_draft *draft, const char *path,
                                                 double number);
THRONG_API throng_status throng_draft_set_text(throng_draft *draft, const char *path,
                                               const char *text);
THRONG_API throng_status throng_draft_set_vector(throng_draft *draft, const char *path,
                                                 const double vector[3]);
/* A path to follow or the corners of a polygon, with three numbers to a point. */
THRONG_API throng_status throng_draft_set_points(throng_draft *draft, const char *path,
                                                 const double *points, size_t count);
/* Any value at all. "null" removes what is there, and the path "" is the whole scene. */
THRONG_API throng_status throng_draft_set_yaml(throng_draft *draft, const char *path,
                                               const char *yaml);

/* Wherever the scene names the file `name`, it gets these bytes, and the disk is not looked at. */
THRONG_API throng_status throng_draft_add_file(throng_draft *draft, const char *name,
                                               const void *bytes, size_t size);

/* Makes a scene from a copy of `base` with the draft's changes, and then the options. Any of the
 * three may be NULL. */
THRONG_API throng_status throng_scene_build(const throng_scene *base, const throng_draft *draft,
                                            const throng_scene_options *options,
                                            throng_scene **scene, throng_error *error);

/* ---- Devices --------------------------------------------------------------------------------- */

typedef enum throng_backend {
    THRONG_BACKEND_AUTO = 0, /* an OpenCL GPU that starts, else cpu; opencl for a user's kernel */
    THRONG_BACKEND_OPENCL = 1,
    THRONG_BACKEND_CPU = 2,
    THRONG_BACKEND_REFERENCE = 3
} throng_backend;

/* "auto", "opencl", "cpu" or "reference"; NULL for any other value. */
THRONG_API const char *throng_backend_name(throng_backend backend);

typedef struct throng_device_info {
    size_t size;
    throng_backend backend;
    uint32_t compute_units; /* threads, on a CPU */
    bool is_gpu;
    bool is_usable;      /* false for an OpenCL device that lacks something that Throng needs */
    uint64_t memory;     /* in bytes; 0 if unknown */
    void *opencl_device; /* the cl_device_id, or NULL */
    char name[256];
    char driver[256]; /* the OpenCL platform and version, or the instruction set in use */
} throng_device_info;

/* 0 for opencl where there is no driver; 1 for cpu and reference. */
THRONG_API uint32_t throng_device_count(throng_backend backend);
THRONG_API throng_status throng_device_get_info(throng_backend backend, uint32_t index,
                                                throng_device_info *info, throng_error *error);

/* ---- Worlds ---------------------------------------------------------------------------------- */

typedef struct throng_world throng_world;

/* Ids count from 0 through the scene's groups, and on through the agents that come later. None is
 * used twice, so the id of an agent that has gone gives an error, never another agent. Only
 * throng_world_restore winds the count back. */
typedef uint64_t throng_id;

typedef enum throng_log_level {
    THRONG_LOG_INFO = 0,
    THRONG_LOG_WARNING = 1
} throng_log_level;

/* Called on the thread that is using the world. */
typedef void throng_log_hook(void *context, throng_log_level level, const char *message);

/* Must call task(work, index) for each index below `count`, on any threads and in any order, and
 * return when all are done. A task needs up to 512 KiB of stack. */
typedef void throng_task(void *work, size_t index);
typedef void throng_jobs_hook(void *context, throng_task *task, void *work, size_t count);

/* No field changes a result: they only choose where and how the work is done. */
typedef struct throng_world_def {
    size_t size;
    throng_backend backend;
    uint32_t threads;       /* cpu; 0 for every core */
    const uint32_t *device; /* opencl: its index; NULL for the first usable one, GPUs first */
    /* The host's cl_context and in-order cl_command_queue, both or neither. The world retains them
     * and runs on the queue's device. */
    void *opencl_context;
    void *opencl_queue;
    /* Left at zero, these three come from the environment variable beside each, or else suit the
     * device. */
    const char *instruction_set; /* THRONG_ISA, for cpu: "avx512", "avx2" or "portable" */
    uint32_t opencl_lanes;       /* THRONG_OPENCL_LANES: 1, 4, 8 or 16 agents in a work-item */
    uint32_t work_group_limit;   /* THRONG_WORK_GROUP_LIMIT, for opencl */
    bool events;                 /* keep events for throng_world_get_events */
    uint32_t spare_copies; /* of the agents' state, that the host wants memory left over for */
    throng_log_hook *log;
    void *log_context;
    throng_jobs_hook *jobs; /* cpu: in place of the world's own threads */
    void *jobs_context;
    throng_allocator allocator;
} throng_world_def;

/* `def` may be NULL. A scene too large for memory or the device is refused as bad input. */
THRONG_API throng_status throng_world_create(const throng_scene *scene, const throng_world_def *def,
                                             throng_world **world, throng_error *error);
THRONG_API void throng_world_destroy(throng_world *world);

/* Starts `steps` steps. On opencl it may return early: calls that read the world wait for them, as
 * does throng_world_finish. If that call fails, the world is lost: see docs/failures.md. */
THRONG_API throng_status throng_world_step(throng_world *world, uint32_t steps,
                                           throng_error *error);
THRONG_API throng_status throng_world_finish(throng_world *world, throng_error *error);

typedef struct throng_world_info {
    size_t size;
    uint32_t agents;
    uint32_t lanes; /* agents that share one vector in the neighbour loops */
    bool same_bits; /* the device's arithmetic passed the probe, so hashes equal those of cpu */
    uint64_t steps;
    double time; /* simulated seconds */
} throng_world_info;

/* Waits for the device only to count the agents of a scene with exits or sources. */
THRONG_API void throng_world_get_info(const throng_world *world, throng_world_info *info);

/* The device that the world runs on. */
THRONG_API void throng_world_get_device(const throng_world *world, throng_device_info *info);

typedef struct throng_summary {
    size_t size;
    uint64_t hash;       /* of every agent's state, and of the tallies */
    double polarisation; /* the length of the mean unit velocity */
    double mean_speed;
    double max_overlap; /* of two solid bodies in any state so far, over the sum of their radii */
    uint64_t kernel_faults; /* results of users' kernels that were not finite, and so left out */
    uint64_t contained;     /* times that a step stopped an agent whose motion went out of range */
} throng_summary;

THRONG_API throng_status throng_world_summarise(throng_world *world, throng_summary *summary,
                                                throng_error *error);

/* ---- Agents ---------------------------------------------------------------------------------- */

/* Arrays to fill, with room for `capacity` agents. Any may be NULL. */
typedef struct throng_state {
    size_t size;
    size_t capacity;
    throng_id *ids;
    uint32_t *groups;
    double *positions; /* three numbers an agent, as are all but radii and max_speeds */
    double *velocities;
    double *facings;
    double *radii;
    double *max_speeds;
    /* Each agent's own: see throng_values. Zero where its group has no use for one. */
    double *targets;
    double *offsets;
    double *preferred_velocities;
} throng_state;

/* Everyone, in id order. */
THRONG_API throng_status throng_world_read(throng_world *world, const throng_state *state,
                                           throng_error *error);

/* In the order of `ids`. If that is NULL, it is everyone, and `count` must be their number. */
THRONG_API throng_status throng_world_read_agents(throng_world *world, const throng_id *ids,
                                                  size_t count, const throng_state *state,
                                                  throng_error *error);

/* Arrays of values to give to agents, laid out as in throng_state. NULL gives none of that kind. */
typedef struct throng_values {
    size_t size;
    const double *positions;
    const double *velocities;
    const double *facings;
    const double *radii;
    const double *max_speeds;
    const double *targets;              /* for a behaviour that names no target */
    const double *offsets;              /* for an offset_pursuit that names no offset */
    const double *preferred_velocities; /* for `move: {velocity: preferred}` */
} throng_values;

/* `ids` and `count` are as for throng_world_read_agents. */
THRONG_API throng_status throng_world_write_agents(throng_world *world, const throng_id *ids,
                                                   size_t count, const throng_values *values,
                                                   throng_error *error);

/* New agents need positions, and targets if their group uses them. The rest may come from the
 * group. `ids`, unless NULL, gets their ids. */
THRONG_API throng_status throng_world_add_agents(throng_world *world, uint32_t group, size_t count,
                                                 const throng_values *values, throng_id *ids,
                                                 throng_error *error);
THRONG_API throng_status throng_world_remove_agents(throng_world *world, const throng_id *ids,
                                                    size_t count, throng_error *error);

/* `count` gets the number of agents whose centres are within `range` of a point, and `ids` as many
 * of them as it has `capacity` for, in id order. */
THRONG_API throng_status throng_world_find_near(throng_world *world, const double point[3],
                                                double range, throng_id *ids, size_t capacity,
                                                size_t *count, throng_error *error);

/* Counts the other agents within `range` of each, into an array of `capacity`, in id order. */
THRONG_API throng_status throng_world_count_neighbours(throng_world *world, double range,
                                                       uint32_t *counts, size_t capacity,
                                                       throng_error *error);

/* ---- Outcomes, tallies and events ------------------------------------------------------------ */

typedef enum throng_run_state {
    THRONG_RUN_GOING = 0,
    THRONG_RUN_EMPTIED = 1, /* the scene has exits, and nobody is on the way or still to come */
    THRONG_RUN_STALLED = 2
} throng_run_state;

/* How the run stood after the last step. A world may be stepped whatever its state. */
typedef struct throng_outcome {
    size_t size;
    throng_run_state state;
    uint32_t stalled;  /* agents; 0 unless the run has stalled */
    uint64_t end_step; /* the steps taken when it emptied or stalled */
    double end_time;
    uint64_t entered, exited; /* by sources and by exits */
    /* At least 1. Left alone, a run that is going cannot end in fewer further steps than this, so a
     * host that takes so many between looks stops on the very step. */
    uint64_t safe_steps;
} throng_outcome;

THRONG_API throng_status throng_world_get_outcome(throng_world *world, throng_outcome *outcome,
                                                  throng_error *error);

/* The ids of the stalled agents, rising. `capacity` must be at least the outcome's `stalled`. */
THRONG_API throng_status throng_world_read_stalled(throng_world *world, throng_id *ids,
                                                   size_t capacity, throng_error *error);

/* What one place has counted. Fields for other kinds of place are zero. */
typedef struct throng_tally {
    size_t size;
    /* Those who left by an exit, came from a source, or are now in an area; for a line, the
     * different agents who have crossed it. */
    uint64_t agents;
    double first_time, last_time; /* when the first and last of them passed; not for an area */
    /* A line's crossings from its left to its right, seen from its first point, and back. */
    uint64_t forward, backward;
    uint64_t waiting; /* agents who are due from a source but have found no room yet */
    /* An area, over the steps of its time window so far. Densities are per unit of its size. */
    double measured_time;
    double mean_density, peak_density;
    double mean_speed; /* over every agent inside, in every step */
} throng_tally;

THRONG_API throng_status throng_world_get_tally(throng_world *world, throng_place_kind kind,
                                                uint32_t index, throng_tally *tally,
                                                throng_error *error);

typedef enum throng_event_kind {
    THRONG_EVENT_ARRIVED = 0, /* came within reach of its goal */
    THRONG_EVENT_EXITED = 1,
    THRONG_EVENT_ENTERED = 2
} throng_event_kind;

typedef struct throng_event {
    uint64_t step; /* the steps taken, with the one in which it happened */
    throng_id agent;
    throng_event_kind kind;
    uint32_t group;
    uint32_t place; /* the exit or the source; 0 for an arrival */
    uint32_t reserved[5];
    double position[3];
} throng_event;

/* Every event of the last call that stepped the world, ordered by step, agent and kind. The array
 * is the world's, and lasts until it is next stepped or restored. Needs `events` in
 * throng_world_def. */
THRONG_API throng_status throng_world_get_events(throng_world *world, const throng_event **events,
                                                 size_t *count, throng_error *error);

/* ---- Live edits ------------------------------------------------------------------------------ */

/* Each changes the scene of one world, from its next step on, wholly or not at all. The dimensions
 * and the counts that the groups started with must stay, though groups with none may be added. An
 * agent whose centre is left inside a wall is moved to a free place nearby. */
THRONG_API throng_status throng_world_edit(throng_world *world, const throng_draft *draft,
                                           throng_error *error);

/* An edit of one value, such as "groups.birds.max_speed" to "5". */
THRONG_API throng_status throng_world_set(throng_world *world, const char *path, const char *yaml,
                                          throng_error *error);

/* An edit of a target, such as "groups.birds.behaviours.seek.target". It is quick enough for every
 * frame, except that navigate must find new routes. */
THRONG_API throng_status throng_world_set_target(throng_world *world, const char *path,
                                                 const double point[3], throng_error *error);

/* Whether a door is open in the coming step. It does not wait for the device. */
THRONG_API throng_status throng_world_get_door(const throng_world *world, const char *name,
                                               bool *open, throng_error *error);

/* The door stays so from now on, whatever its schedule said. */
THRONG_API throng_status throng_world_set_door(throng_world *world, const char *name, bool open,
                                               throng_error *error);

/* Never 0, and never used twice. A scene's own obstacles are 1, 2, 3 and so on. */
typedef uint64_t throng_obstacle_handle;

/* Takes an array of shapes as for throng_draft_add_obstacle, all of one `size`. `handles` may be
 * NULL. */
THRONG_API throng_status throng_world_add_obstacles(throng_world *world, const throng_shape *shapes,
                                                    size_t count, throng_obstacle_handle *handles,
                                                    throng_error *error);
THRONG_API throng_status throng_world_remove_obstacles(throng_world *world,
                                                       const throng_obstacle_handle *handles,
                                                       size_t count, throng_error *error);

/* The world's scene as it is now, with every edit. It is shared, so this costs nothing and cannot
 * fail. Destroy it when done. */
THRONG_API throng_scene *throng_world_copy_scene(const throng_world *world);

/* Replaces the whole scene, and with it all earlier edits and handles. */
THRONG_API throng_status throng_world_set_scene(throng_world *world, const throng_scene *scene,
                                                throng_error *error);

/* ---- Checkpoints ----------------------------------------------------------------------------- */

/* A checkpoint holds a world and its scene, and opens on any back end. This sets `size` to what it
 * takes and, unless `bytes` is NULL, writes it there. It fails if `capacity` is less. */
THRONG_API throng_status throng_world_save(throng_world *world, void *bytes, size_t capacity,
                                           size_t *size, throng_error *error);

/* Whatever happens meanwhile, the file is either the old one or the whole new one. */
THRONG_API throng_status throng_world_save_file(throng_world *world, const char *path,
                                                throng_error *error);

/* Each makes a new world from a checkpoint. `def` may be NULL. */
THRONG_API throng_status throng_world_open(const void *bytes, size_t size,
                                           const throng_world_def *def, throng_world **world,
                                           throng_error *error);
THRONG_API throng_status throng_world_open_file(const char *path, const throng_world_def *def,
                                                throng_world **world, throng_error *error);

/* Turns a world into the saved one. What their scenes have in common is not read again. */
THRONG_API throng_status throng_world_restore(throng_world *world, const void *bytes, size_t size,
                                              throng_error *error);

/* ---- Looking inside -------------------------------------------------------------------------- */

/* What one behaviour asks of one agent. */
typedef struct throng_force {
    const char *behaviour;
    double weight;
    double acceleration[3]; /* before the weight */
    double range;           /* how far it looks for neighbours, or 0 */
    double aim[3];          /* the point that it steers to or from, if has_aim */
    bool has_aim;
    bool stops;
    bool evaluated; /* false in a fall-back that was not needed */
    bool chosen;    /* part of the sum that moves the agent */
    uint32_t reserved[9];
} throng_force;

#define THRONG_MAX_BEHAVIOURS 64

typedef struct throng_explanation {
    size_t size;
    uint32_t group;
    uint32_t force_count;
    double position[3], velocity[3], facing[3];
    double radius, max_speed;
    double acceleration[3]; /* all behaviours combined */
    bool stops;
    throng_force forces[THRONG_MAX_BEHAVIOURS]; /* in the scene's order */
} throng_explanation;

/* What the next step will ask of agent `id`. It changes nothing. */
THRONG_API throng_status throng_world_explain(throng_world *world, throng_id id,
                                              throng_explanation *explanation, throng_error *error);

#define THRONG_MAX_STAGES 32

typedef struct throng_profile {
    size_t size;
    size_t stage_count;
    const char *stages[THRONG_MAX_STAGES];
    double seconds[THRONG_MAX_STAGES];
} throng_profile;

/* Takes one step, waiting after each stage to time it. */
THRONG_API throng_status throng_world_profile_step(throng_world *world, throng_profile *profile,
                                                   throng_error *error);

/* ---- Drawing --------------------------------------------------------------------------------- */

/* One agent, laid out for an instanced draw. Shaders rely on this layout, so it never changes. */
typedef struct throng_instance {
    float position[3]; /* from the scene's origin */
    float radius;
    float facing[3];
    float speed;
    uint32_t id; /* its low 32 bits */
    uint32_t group;
    uint32_t neighbours; /* within `neighbour_range` */
    float max_speed;
} throng_instance;

/* Room for `capacity` instances: give one of `memory` and `opencl_buffer`. */
typedef struct throng_instance_target {
    size_t size;
    size_t capacity;
    /* Aligned to 16 bytes, and complete when the call returns. The cpu back end's kernels write
     * straight into it; opencl copies from the device. */
    throng_instance *memory;
    /* A writable cl_mem of the context that the world was given. The work is only enqueued. */
    void *opencl_buffer;
    double neighbour_range; /* 0 leaves out the count, which costs about half a step */
} throng_instance_target;

/* Everyone, in id order. */
THRONG_API throng_status throng_world_read_instances(throng_world *world,
                                                     const throng_instance_target *target,
                                                     throng_error *error);

/* The state in cl_mem buffers, copied on the device, for use on the world's queue. They hold
 * `count` agents in no particular order, and are good until the next call on the world. Writing in
 * them changes no agent. */
typedef struct throng_opencl_columns {
    size_t size;
    uint32_t count;
    void *context, *queue;
    void *bodies;     /* float4: position from the scene's origin, and radius */
    void *motions;    /* float4: velocity and max_speed */
    void *facings;    /* float4 */
    void *identities; /* uint2: the id's low 32 bits, and the group */
} throng_opencl_columns;

THRONG_API throng_status throng_world_get_opencl_columns(throng_world *world,
                                                         throng_opencl_columns *columns,
                                                         throng_error *error);

/* ---- Users' kernels: see docs/writing-a-kernel.md -------------------------------------------- */

/* Its strings belong to the scene. */
typedef struct throng_kernel_info {
    size_t size;
    const char *file; /* as the scene writes it */
    const char *path; /* with the scene's folder in front */
    /* The first function that it calls whose results differ by device, or NULL. */
    const char *inexact;
    const char *const *state_names; /* one for each number, such as "phase" or "home.x" */
    size_t state_count;
} throng_kernel_info;

/* False past the last file. */
THRONG_API bool throng_scene_get_kernel(const throng_scene *scene, uint32_t index,
                                        throng_kernel_info *info);

/* One named number of each agent's state, with NaN for an agent that has none of that name. `ids`
 * and `count` are as for throng_world_read_agents. */
THRONG_API throng_status throng_world_read_kernel_state(throng_world *world, const char *name,
                                                        const throng_id *ids, size_t count,
                                                        double *values, throng_error *error);
THRONG_API throng_status throng_world_write_kernel_state(throng_world *world, const char *name,
                                                         const throng_id *ids, size_t count,
                                                         const double *values, throng_error *error);

/* May gain fields at its end. */
typedef struct throng_kernel_agent {
    throng_id id;
    uint32_t group;
    double position[3], velocity[3], facing[3];
    double radius, max_speed;
    double offset[3], distance; /* of a neighbour from the agent, the short way round */
    const double *state;
} throng_kernel_agent;

/* What a kernel has to go on for one agent. Params and states are the members of its structs, in
 * their order, with three numbers for a float3. */
typedef struct throng_kernel_case {
    size_t size;
    const char *file;
    uint32_t dims;
    uint32_t behaviour; /* its index in the group's list */
    uint64_t step;
    double dt, range;
    const double *params;
    const throng_kernel_agent *self;
    const throng_kernel_agent *const *neighbours; /* in id order */
    size_t neighbour_count;
    double (*random)(const struct throng_kernel_case *given, uint32_t k); /* throng_random's */
    /* The answer, which starts as no force and the present state. */
    double acceleration[3];
    bool stops;
    double *next_state;
} throng_kernel_case;

/* A kernel's throng_meet and throng_steer again, in plain C. It fills in the answer, or returns
 * false for a file that it does not know. It is called more than once for a case. */
typedef bool throng_kernel_reference(void *context, throng_kernel_case *given);

/* ---- Validation ------------------------------------------------------------------------------ */

typedef struct throng_validation throng_validation;

typedef struct throng_validation_def {
    size_t size;
    throng_world *twin; /* if not NULL, steps alongside and must keep the same bits */
    uint32_t sample;    /* agents checked in a step; 0 chooses by the world's size */
    /* If not NULL, users' kernels must agree with it. */
    throng_kernel_reference *kernel_reference;
    void *kernel_reference_context;
} throng_validation_def;

/* The worlds must outlive the validation. `def` may be NULL. */
THRONG_API throng_status throng_validation_create(throng_world *world,
                                                  const throng_validation_def *def,
                                                  throng_validation **validation,
                                                  throng_error *error);
THRONG_API void throng_validation_destroy(throng_validation *validation);

/* Takes one step and compares it with the reference's step from the same state. A mismatch is no
 * error: it goes into the checks. */
THRONG_API throng_status throng_validation_step(throng_validation *validation, throng_error *error);

/* How one behaviour or stage has compared so far. */
typedef struct throng_check {
    size_t size;
    const char *name;
    uint64_t compared;
    uint64_t on_boundary; /* met a threshold within rounding, so either side of it was accepted */
    uint64_t undecided;   /* rounding decides the result, so it neither passed nor failed */
    uint64_t failures;
    double worst_error, tolerance;
    /* The first failure or, if there is none, the worst case. */
    uint64_t step;
    throng_id agent;
    const char *quantity; /* such as "acceleration" or "facing" */
    double expected[3], found[3];
} throng_check;

/* False past the last check. */
THRONG_API bool throng_validation_get_check(const throng_validation *validation, size_t index,
                                            throng_check *check);
THRONG_API bool throng_validation_passed(const throng_validation *validation);

#ifdef __cplusplus
}
#endif

#endif
