/* A scene as every back end sees it: checked, with each default filled in and each name resolved.
 * Coordinates are the user's own, in double precision, with z = 0 in 2D. */
#ifndef THRONG_SCENE_SCENE_H
#define THRONG_SCENE_SCENE_H

#include "scene/edit/claims.h"
#include "scene/kernel/kernel_file.h"
#include "scene/parts.h"
#include "shared/behaviour_kinds.h"
#include "throng.h"

#include <stdatomic.h>

typedef struct scene_parameters {
    BEHAVIOUR_PARAMETERS(double);
} scene_parameters;

typedef struct scene_points {
    double (*at)[3];
    size_t count;
} scene_points;

typedef struct scene_target {
    target_kind kind;
    uint32_t
        index; /* an id for TARGET_AGENT, a group for TARGET_NEAREST, a memory for TARGET_OWN */
    double point[3];
    const struct node *written; /* where the scene's document gives the point */
} scene_target;

#define NO_MEMORY UINT32_MAX

typedef struct scene_behaviour {
    behaviour_kind kind;
    uint32_t tier; /* how many `otherwise` it is nested in; tiers rise by one and none is empty */
    double weight;
    scene_parameters parameters; /* as written: times are not yet raised to dt */
    scene_parameters evade;      /* hide's fall-back */
    scene_target targets[2];     /* the second is for interpose */
    double vector[3];            /* offset_pursuit's offset, move's velocity, or a look direction */
    uint32_t vector_memory;      /* holds each agent's own in place of `vector`; or NO_MEMORY */
    look_kind look;
    scene_points path;
    uint32_t *among; /* the groups that count as neighbours, or NULL for all */
    uint32_t *exits; /* navigate's `to`; none if it has a target */
    uint32_t among_count, exit_count;
    const struct route_set *routes; /* navigate's: see routing/routes.h */
    const struct node *written;
    uint32_t memory;            /* which of the agent's memories is its own, or NO_MEMORY */
    const scene_kernel *kernel; /* NULL for a built-in behaviour */
} scene_behaviour;

typedef struct scene_orca {
    bool enabled;
    bool unstick;
    uint32_t max_neighbours;
    double range;
    double time_horizon;
    double wall_time_horizon;
} scene_orca;

/* All is 0 unless it is enabled. */
typedef struct scene_pedestrian {
    bool enabled;
    bool keeps_left;
    uint32_t memory; /* its swerve, and the density that it is used to */
    double range;
    double time_gap;
    double jam_density;
    double comfort_time;
    double relief;
    double acceleration;
    double creep_speed;
} scene_pedestrian;

#define NO_GATHERING UINT32_MAX

/* A group's part in turnover: see docs/mathematics/turnover.md. */
typedef struct scene_journey {
    uint32_t *exits; /* all that it is bound for, perhaps with repeats */
    uint32_t exit_count;
    uint32_t route_memory, progress_memory, delay_memory, line_memory; /* or NO_MEMORY */
    uint32_t gathering;
    double reach; /* the greatest distance at which one of its behaviours arrives */
} scene_journey;

typedef struct scene_group {
    char *name;
    uint32_t first_id, count; /* of the agents that it starts with */
    bool has_source;          /* so that steps may add to it */
    double turn_speed;
    double accel_limit; /* INFINITY for none */
    bool solid;
    /* The memory whose first number is 1 while a solid agent is settled. A group with no goal has
     * NO_MEMORY. */
    uint32_t settled_memory;
    bool driven;          /* by the host: nothing in a step changes its agents' velocities */
    uint32_t urge_memory; /* NO_MEMORY unless it must make way for solid agents that are driven */
    scene_orca orca;
    scene_pedestrian pedestrian;
    scene_journey journey;
    scene_behaviour *behaviours; /* at most THRONG_MAX_BEHAVIOURS, in the file's order */
    uint32_t behaviour_count;
    /* What each agent brings with it, or NO_MEMORY where no behaviour asks for it. A target takes
     * two memories: see store_target. */
    uint32_t target_memory, offset_memory, preferred_memory;
    uint32_t memory_count;
    struct group_origin *origin; /* where its agents come from; private to src/scene */
} scene_group;

/* Closed outlines in 2D, each with the free side on its left. No point repeats its neighbour, and
 * the last is not the first again. */
typedef struct scene_outlines {
    scene_points *rings;
    size_t count;
} scene_outlines;

typedef enum obstacle_kind {
    OBSTACLE_SPHERE,
    OBSTACLE_BOX,
    OBSTACLE_POLYGON
} obstacle_kind;

typedef struct scene_obstacle {
    obstacle_kind kind;
    double centre[3], radius; /* a sphere */
    double corners[2][3];     /* a box: lowest and highest */
    scene_outlines outlines;  /* a polygon */
    uint64_t handle;          /* rising through the scene's obstacles */
    uint64_t digest;          /* of its shape */
} scene_obstacle;

typedef enum zone_kind {
    ZONE_BOX,
    ZONE_SPHERE,
    ZONE_POLYGON
} zone_kind;

/* An exit, or an area in which agents are counted. */
typedef struct scene_zone {
    char *name;
    zone_kind kind;
    double corners[2][3];     /* the lowest and highest, round a zone of any kind */
    double centre[3], radius; /* a sphere */
    /* With the inside on their left. In 2D every kind has them, and a disc's lie just within it. */
    scene_outlines outlines;
    uint32_t account; /* its first word in the ledger */
} scene_zone;

/* When a running world's dt last changed. All zero if it never has. */
typedef struct scene_clock {
    uint64_t step;
    double time;
} scene_clock;

struct throng_scene {
    atomic_uint references;
    uint32_t dims;
    double dt;
    scene_clock clock;
    uint64_t seed;
    uint64_t steps;
    bool has_steps;
    bool has_bounds;
    bool has_accounts; /* there is something for turnover to do */
    uint32_t run_account;
    double min[3], max[3]; /* as in throng_scene_info */
    throng_edge edges[3];
    /* Single-precision back ends measure positions from here. It is zero unless the agents are so
     * far from zero that a float would lose detail, and always a round binary number. */
    double origin[3];
    scene_obstacle *obstacles;
    size_t obstacle_count;
    scene_outlines walkable; /* no rings: everywhere */
    scene_zone *exits;
    uint32_t exit_count;
    struct scene_source *sources; /* these four are in places.h */
    struct scene_line *lines;
    struct scene_area *areas;
    struct scene_gathering *gatherings;
    uint32_t source_count, line_count, area_count, gathering_count;
    double stall_time;
    struct scene_door *doors; /* see scene/doors.h */
    uint32_t door_count;
    struct door_schedule *schedule;
    double jam_radius;   /* of the broadest walker that heeds jams, or 0 if none does */
    uint32_t jam_ledger; /* the first of JAM_BINS words for each exit, if some do */
    scene_group *groups;
    uint32_t group_count;
    uint32_t agent_count;  /* at the start */
    uint32_t memory_count; /* the most that any one group has */
    uint32_t ledger_words;
    uint32_t usual_words;    /* those after them stay zero in most runs */
    uint32_t contained_word; /* the first of two, which count the agents that steps have stopped */
    scene_kernels kernels;
    claim_list claims;
    throng_shape *shapes;
    size_t shape_count;
    uint64_t bounds_digest; /* of the world's edges and the walkable area */
    uint64_t walls_digest;  /* of those and the obstacles, as shapes, however they were written */
    struct walkable_part *walkable_part; /* private to src/scene, as is the next */
    struct obstacles_part *obstacles_part;
    struct scene_document *document;
    bool is_live;          /* it was read for a running world, so its first agents may not fit it */
    struct arena *storage; /* with `parts`, it owns all that the scene points to */
    part_list parts;
};

/* An empty scene with one reference, or NULL if memory has run out. */
throng_scene *scene_create(void);

/* Takes another reference, which throng_scene_destroy gives back. */
throng_scene *scene_retain(const throng_scene *scene);

/* Gives each of a group's agents `count` more memories, and returns the first. claims.h says what
 * a label promises. */
uint32_t scene_claim_memories(throng_scene *scene, scene_group *group, uint32_t count,
                              const char *label);

/* The same for words of the ledger. `name` is the scene's own string, or NULL. */
uint32_t scene_claim_ledger(throng_scene *scene, uint32_t words, const char *label,
                            const char *name);

/* The simulated time after a number of steps, which is no less than the clock's. */
static inline double scene_time_at(const throng_scene *scene, uint64_t steps) {
    return scene->clock.time + ((double)steps - (double)scene->clock.step) * scene->dt;
}

/* Bounce edges aside. */
static inline bool scene_has_walls(const throng_scene *scene) {
    return scene->walkable.count + scene->obstacle_count + scene->door_count > 0;
}

/* The behaviour's name in scene files. */
const char *behaviour_name(behaviour_kind kind);

/* The largest range at which a group's behaviours or its avoidance look for neighbours, or 0. */
double scene_group_range(const scene_group *group);

#endif
