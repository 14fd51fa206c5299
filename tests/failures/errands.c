#include "failures/errands.h"

#include "failures/injection.h"
#include "support/digest.h"
#include "support/error.h"

#include <stdalign.h>
#include <string.h>

#define ROOM 32 /* for agents */

static const char *const SCENES[SETTING_COUNT] = {
    [MEADOW] = "world: {min: [0, 0], max: [9, 9], edges: wrap}\n"
               "groups:\n"
               "- {name: deer, count: 5, radius: 0.2, solid: true,\n"
               "   behaviours: [cohesion, separation, seek: {target: [1, 1]}]}\n",
    [STATION] = "dt: 0.5\n"
                "walkable: floor.map\n"
                "doors: {gate: {from: [3, 0], to: [3, 1], schedule: [{at: 0.5, open: false}]}}\n"
                "exits: {east: {box: {min: [5, 0], max: [6, 4]}}}\n"
                "sources: {tram: {group: dogs, box: {min: [0, 0], max: [1, 4]}, rate: 2}}\n"
                "lines: {middle: {from: [2, 0], to: [2, 4]}}\n"
                "areas: {hall: {box: {min: [0, 0], max: [3, 4]}}}\n"
                "groups:\n"
                "- {name: people, agents: people.csv, preset: pedestrian,\n"
                "   behaviours: [navigate: {to: east}]}\n"
                "- {name: dogs, count: 2, radius: 0.1, solid: true, avoidance: orca,\n"
                "   behaviours: [separation, wander_jitter, pursue: {target: people}]}\n"
                "- {name: porter, agents: [{position: [2, 2], target: [4, 1]}], radius: 0.2,\n"
                "   behaviours: [navigate, flee: {target: {agent: 0}}]}\n"
                "- {name: player, driven: true, agents: [position: [4, 3]], radius: 0.2}\n",
    [KERNEL_OF_ITS_OWN] =
        "groups: [{name: a, agents: [position: [1, 1]], behaviours: [kernel: {file: own.cl}]}]",
};

static const char *const FILES[][2] = {
    {"floor.map", "type octile\nheight 4\nwidth 6\nmap\n......\n......\n......\n..@...\n"},
    {"people.csv", "x,y,vx,vy\n1.5,1,0,0\n4.9,2,1,0\n"},
    {"own.cl", "struct throng_state { float age; };\n"
               "void throng_start(const throng_agent *self, throng_state *first) {}\n"
               "throng_steering throng_steer(const throng_agent *self, const throng_sums *sums,\n"
               "                             throng_state *next) { return throng_stop(); }\n"},
};

static const double SPOT[3] = {1.5, 2.5};
static const throng_shape POST = {sizeof POST, .points = SPOT, .point_count = 1, .radius = 0.1};
static unsigned char saved[1 << 14];

static void note(workplace *at, const void *bytes, size_t size) {
    at->answer = digest_bytes(at->answer, bytes, size);
}

throng_status digest_world(throng_world *world, uint64_t *digest, throng_error *error) {
    static unsigned char bytes[sizeof saved];
    size_t size = 0;
    TRY(throng_world_save(world, bytes, sizeof bytes, &size, error));
    *digest = digest_bytes(*digest, bytes, size);
    return THRONG_OK;
}

/* ---- Scenes ---------------------------------------------------------------------------------- */

static throng_scene_options scene_options(void) {
    return (throng_scene_options){sizeof(throng_scene_options), .allocator = failing_allocator};
}

static throng_status begin_draft(workplace *at, throng_error *error) {
    throng_scene_def def;
    throng_scene_def_init(&def, sizeof def);
    def.allocator = failing_allocator;
    return throng_draft_create(&def, &at->draft, error);
}

static throng_status build_draft(workplace *at, const throng_scene *base, throng_error *error) {
    throng_scene_options options = scene_options();
    return throng_scene_build(base, at->draft, &options, &at->other_scene, error);
}

throng_status build_setting(setting which, workplace *at, throng_error *error) {
    TRY(begin_draft(at, error));
    (void)throng_draft_set_yaml(at->draft, "", SCENES[which]);
    for (size_t k = 0; k < COUNT_OF(FILES); k++) {
        (void)throng_draft_add_file(at->draft, FILES[k][0], FILES[k][1], strlen(FILES[k][1]));
    }
    return build_draft(at, NULL, error);
}

static throng_status build_station(workplace *at, throng_error *error) {
    return build_setting(STATION, at, error);
}

static throng_status build_with_kernel(workplace *at, throng_error *error) {
    return build_setting(KERNEL_OF_ITS_OWN, at, error);
}

static throng_status build_on_a_base(workplace *at, throng_error *error) {
    throng_group_def hares;
    throng_group_def_init(&hares, sizeof hares);
    hares.name = "hares";
    hares.count = 2;
    TRY(begin_draft(at, error));
    (void)throng_draft_add_group(at->draft, &hares);
    (void)throng_draft_add_obstacle(at->draft, &POST);
    (void)throng_draft_set_number(at->draft, "seed", 7);
    (void)throng_draft_set_vector(at->draft, "groups.deer.behaviours.seek.target", SPOT);
    (void)throng_draft_set_text(at->draft, "groups.hares.behaviours.+", "follow_path");
    (void)throng_draft_set_points(at->draft, "groups.hares.behaviours.follow_path.path",
                                  (double[]){1, 1, 0, 2, 2, 0}, 2);
    return build_draft(at, at->scene, error);
}

static throng_status parse(workplace *at, throng_error *error) {
    throng_scene_options options = scene_options();
    options.agents = &(uint32_t){9};
    options.overrides = (const char *[]){"groups.deer.max_speed=2"};
    options.override_count = 1;
    return throng_scene_parse(SCENES[MEADOW], strlen(SCENES[MEADOW]), "meadow", &options,
                              &at->other_scene, error);
}

static throng_status load(workplace *at, throng_error *error) {
    throng_scene_options options = scene_options();
    return throng_scene_load(SOURCE_DIR "/scenes/hide.yaml", &options, &at->other_scene, error);
}

#ifdef THRONG_GEOS
static throng_status load_with_polygons(workplace *at, throng_error *error) {
    throng_scene_options options = scene_options();
    return throng_scene_load("rimea6", &options, &at->other_scene, error);
}
#endif

/* ---- Making worlds, and checkpoints ---------------------------------------------------------- */

static throng_status create(workplace *at, throng_error *error) {
    return throng_world_create(at->scene, &at->def, &at->other_world, error);
}

static throng_status destroy(workplace *at, __attribute__((unused)) throng_error *error) {
    throng_world_destroy(at->other_world);
    at->other_world = NULL;
    return THRONG_OK;
}

static throng_status save(workplace *at, throng_error *error) {
    TRY(throng_world_save(at->world, saved, sizeof saved, &at->saved_size, error));
    note(at, saved, at->saved_size);
    return THRONG_OK;
}

static throng_status save_file(workplace *at, throng_error *error) {
    return throng_world_save_file(at->world, at->file, error);
}

static throng_status open_saved(workplace *at, throng_error *error) {
    return throng_world_open(saved, at->saved_size, &at->def, &at->other_world, error);
}

static throng_status open_file(workplace *at, throng_error *error) {
    return throng_world_open_file(at->file, &at->def, &at->other_world, error);
}

static throng_status save_and_stray(workplace *at, throng_error *error) {
    TRY(save(at, error));
    TRY(throng_world_set(at->world, "groups.deer.behaviours", "[wander_angle]", error));
    return throng_world_step(at->world, 1, error);
}

static throng_status restore(workplace *at, throng_error *error) {
    return throng_world_restore(at->world, saved, at->saved_size, error);
}

/* ---- Steps and questions --------------------------------------------------------------------- */

static throng_status step(workplace *at, throng_error *error) {
    const throng_event *events = NULL;
    size_t count = 0;
    TRY(throng_world_step(at->world, 1, error));
    TRY(throng_world_finish(at->world, error));
    TRY(throng_world_get_events(at->world, &events, &count, error));
    for (size_t k = 0; k < count; k++) {
        note(at, &events[k].agent, sizeof events[k].agent);
    }
    return THRONG_OK;
}

static throng_status profile_step(workplace *at, throng_error *error) {
    throng_profile profile = THRONG_INIT(throng_profile);
    return throng_world_profile_step(at->world, &profile, error);
}

static throng_status validate(workplace *at, throng_error *error) {
    throng_validation_def def = {sizeof def, .twin = at->other_world};
    TRY(throng_validation_create(at->world, &def, &at->validation, error));
    TRY(throng_validation_step(at->validation, error));
    note(at, &(bool){throng_validation_passed(at->validation)}, sizeof(bool));
    return THRONG_OK;
}

static throng_status read_agents_back(workplace *at, throng_error *error) {
    double positions[2][ROOM][3] = {0};
    throng_state all = {sizeof all, ROOM, .positions = *positions[0]};
    throng_state some = {sizeof some, ROOM, .positions = *positions[1]};
    TRY(throng_world_read(at->world, &all, error));
    TRY(throng_world_read_agents(at->world, (throng_id[]){3, 1}, 2, &some, error));
    note(at, positions, sizeof positions);
    return THRONG_OK;
}

static throng_status look_around(workplace *at, throng_error *error) {
    throng_id near[ROOM] = {0};
    uint32_t counts[ROOM] = {0};
    size_t count = 0;
    TRY(throng_world_find_near(at->world, SPOT, 4, near, ROOM, &count, error));
    TRY(throng_world_count_neighbours(at->world, 4, counts, ROOM, error));
    note(at, near, sizeof near);
    note(at, counts, sizeof counts);
    return THRONG_OK;
}

static throng_status draw_and_explain(workplace *at, throng_error *error) {
    alignas(16) throng_instance instances[ROOM] = {0};
    throng_instance_target target = {sizeof target, ROOM, instances, .neighbour_range = 2};
    throng_explanation why = THRONG_INIT(throng_explanation);
    TRY(throng_world_read_instances(at->world, &target, error));
    TRY(throng_world_explain(at->world, 2, &why, error));
    note(at, instances, sizeof instances);
    note(at, why.acceleration, sizeof why.acceleration);
    return THRONG_OK;
}

static throng_status take_stock(workplace *at, throng_error *error) {
    throng_summary summary = THRONG_INIT(throng_summary);
    throng_outcome outcome = THRONG_INIT(throng_outcome);
    throng_tally tally = THRONG_INIT(throng_tally);
    bool is_open = false;
    TRY(throng_world_get_outcome(at->world, &outcome, error));
    TRY(throng_world_get_tally(at->world, THRONG_PLACE_AREA, 0, &tally, error));
    TRY(throng_world_get_door(at->world, "gate", &is_open, error));
    TRY(throng_world_summarise(at->world, &summary, error));
    note(at, (uint64_t[]){summary.hash, outcome.exited, tally.agents, is_open},
         4 * sizeof(uint64_t));
    return THRONG_OK;
}

static throng_status stall(workplace *at, throng_error *error) {
    TRY(throng_world_set(at->world, "stall_time", "0.04", error));
    TRY(throng_world_set(at->world, "groups.deer.behaviours",
                         "[navigate: {target: [4, 4], weight: 0}]", error));
    return throng_world_step(at->world, 6, error);
}

static throng_status read_stalled(workplace *at, throng_error *error) {
    throng_id ids[ROOM] = {0};
    TRY(throng_world_read_stalled(at->world, ids, ROOM, error));
    assert_true(ids[1] > 0);
    note(at, ids, sizeof ids);
    return THRONG_OK;
}

static throng_status lend_columns(workplace *at, throng_error *error) {
    throng_opencl_columns columns = THRONG_INIT(throng_opencl_columns);
    TRY(throng_world_get_opencl_columns(at->world, &columns, error));
    note(at, &columns.count, sizeof columns.count);
    return THRONG_OK;
}

static throng_status use_kernel_state(workplace *at, throng_error *error) {
    double age = 0;
    TRY(throng_world_read_kernel_state(at->world, "age", NULL, 1, &age, error));
    age += 1;
    return throng_world_write_kernel_state(at->world, "age", NULL, 1, &age, error);
}

/* ---- Changes --------------------------------------------------------------------------------- */

/* So large and quick that the rules must change too. */
static const throng_values GIANT = {sizeof GIANT, SPOT, .radii = (const double[]){1},
                                    .max_speeds = (const double[]){900}};

static throng_status add(workplace *at, throng_error *error) {
    return throng_world_add_agents(at->world, 0, 1, &GIANT, NULL, error);
}

static throng_status write_one(workplace *at, throng_error *error) {
    return throng_world_write_agents(at->world, &(throng_id){0}, 1, &GIANT, error);
}

static throng_status send_elsewhere(workplace *at, throng_error *error) {
    throng_values values = {sizeof values, .targets = SPOT};
    return throng_world_write_agents(at->world, &(throng_id){4}, 1, &values, error);
}

static throng_status remove_some(workplace *at, throng_error *error) {
    return throng_world_remove_agents(at->world, (throng_id[]){4, 0, 2}, 3, error);
}

static throng_status retune(workplace *at, throng_error *error) {
    return throng_world_set(at->world, "groups.deer.behaviours.+", "velocity_match", error);
}

static throng_status resize_bodies(workplace *at, throng_error *error) {
    TRY(begin_draft(at, error));
    (void)throng_draft_set_number(at->draft, "groups.deer.radius", 0.3);
    return throng_world_edit(at->world, at->draft, error);
}

static throng_status move_target(workplace *at, throng_error *error) {
    return throng_world_set_target(at->world, "groups.deer.behaviours.seek.target", SPOT, error);
}

static throng_status close_door(workplace *at, throng_error *error) {
    return throng_world_set_door(at->world, "gate", false, error);
}

static throng_status bury_everyone(workplace *at, throng_error *error) {
    const throng_shape hill = {sizeof hill, .points = (double[3]){4.5, 4.5}, .point_count = 1,
                               .radius = 4};
    return throng_world_add_obstacles(at->world, &hill, 1, NULL, error);
}

static throng_status remove_obstacle(workplace *at, throng_error *error) {
    return throng_world_remove_obstacles(at->world, &(throng_obstacle_handle){1}, 1, error);
}

static throng_status set_scene(workplace *at, throng_error *error) {
    return throng_world_set_scene(at->world, at->scene, error);
}

#define ERRAND(call, ...)                                                                          \
    { .name = #call, .run = call, .needs = __VA_ARGS__ }

const errand errands[] = {
    ERRAND(build_station, NEEDS_NO_WORLD),
    ERRAND(build_with_kernel, NEEDS_NO_WORLD),
    ERRAND(build_on_a_base, NEEDS_NO_WORLD),
    ERRAND(parse, NEEDS_NO_WORLD),
    ERRAND(load, NEEDS_NO_WORLD),
#ifdef THRONG_GEOS
    ERRAND(load_with_polygons, NEEDS_NO_WORLD),
#endif
    ERRAND(create, NEEDS_BACK_END, STATION),
    ERRAND(create, NEEDS_BACK_END, KERNEL_OF_ITS_OWN),
    ERRAND(destroy, NEEDS_BACK_END, MEADOW, create),
    ERRAND(save, NEEDS_WORLD, STATION),
    ERRAND(save_file, NEEDS_ANY_WORLD),
    ERRAND(open_saved, NEEDS_WORLD, MEADOW, save),
    ERRAND(open_file, NEEDS_ANY_WORLD, MEADOW, save_file),
    ERRAND(restore, NEEDS_WORLD, MEADOW, save_and_stray),
    ERRAND(step, NEEDS_WORLD, STATION), /* in which the buffers grow for the source */
    ERRAND(step, NEEDS_WORLD, KERNEL_OF_ITS_OWN),
    ERRAND(profile_step, NEEDS_WORLD),
    ERRAND(validate, NEEDS_WORLD, STATION),
    ERRAND(validate, NEEDS_ANY_WORLD, MEADOW, create),
    ERRAND(validate, NEEDS_WORLD, KERNEL_OF_ITS_OWN),
    ERRAND(read_agents_back, NEEDS_WORLD),
    ERRAND(look_around, NEEDS_WORLD),
    ERRAND(draw_and_explain, NEEDS_WORLD),
    ERRAND(take_stock, NEEDS_WORLD, STATION, step),
    ERRAND(read_stalled, NEEDS_WORLD, MEADOW, stall),
    ERRAND(lend_columns, NEEDS_OPENCL_WORLD, MEADOW, remove_some),
    ERRAND(use_kernel_state, NEEDS_WORLD, KERNEL_OF_ITS_OWN),
    ERRAND(add, NEEDS_WORLD, MEADOW, remove_some),
    ERRAND(write_one, NEEDS_WORLD),
    ERRAND(send_elsewhere, NEEDS_ANY_WORLD, STATION),
    ERRAND(remove_some, NEEDS_WORLD),
    ERRAND(retune, NEEDS_WORLD),
    ERRAND(resize_bodies, NEEDS_WORLD),
    ERRAND(move_target, NEEDS_WORLD),
    ERRAND(move_target, NEEDS_WORLD, MEADOW, retune), /* in place, as the scene is now its own */
    ERRAND(close_door, NEEDS_WORLD, STATION),
    ERRAND(bury_everyone, NEEDS_WORLD),
    ERRAND(remove_obstacle, NEEDS_ANY_WORLD, MEADOW, bury_everyone),
    ERRAND(set_scene, NEEDS_WORLD, MEADOW, retune),
    {0},
};
