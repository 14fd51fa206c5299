/* A game's loop: a player walks through a market, shoppers come and go, and the game rolls back
 * and plays some frames again, as one with netcode does when an input arrives late. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <throng.h>

static const char MARKET[] = "dt: 0.05\n"
                             "world: {min: [0, 0], max: [30, 20], edges: bounce}\n"
                             "obstacles: [sphere: {centre: [15, 16], radius: 1.5}]\n"
                             "groups:\n"
                             "  - name: player\n"
                             "    agents: [position: [3, 6]]\n"
                             "    driven: true\n"
                             "  - name: shoppers\n"
                             "    count: 0\n"
                             "    max_speed: {mean: 1.4, sd: 0.2}\n"
                             "    solid: true\n"
                             "    avoidance: orca\n"
                             "    behaviours: [arrive]\n";

enum {
    PLAYER = 0,   /* an id */
    SHOPPERS = 1, /* a group */
    SAVED_FRAME = 300,
    LAST_FRAME = 500
};

static throng_error error;

static void check(throng_status status) {
    if (status != THRONG_OK) {
        (void)fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static void steer_player(throng_world *world, int frame) {
    const double stick[3] = {1, 0.5 * sin(frame / 40.0), 0};
    throng_values values = THRONG_INIT(throng_values);
    values.velocities = stick;
    check(throng_world_write_agents(world, &(throng_id){PLAYER}, 1, &values, &error));
}

static void let_a_shopper_in(throng_world *world, int frame) {
    const double door[3] = {29, 1 + frame * 7 % 18, 0};
    const double stall[3] = {8, 1 + frame * 11 % 18, 0};
    size_t in_the_way = 0;
    check(throng_world_find_near(world, door, 1, NULL, 0, &in_the_way, &error));
    if (in_the_way == 0) {
        throng_values values = THRONG_INIT(throng_values);
        values.positions = door;
        values.targets = stall;
        check(throng_world_add_agents(world, SHOPPERS, 1, &values, NULL, &error));
    }
}

/* Returns how many there were. */
static unsigned remove_those_who_arrived(throng_world *world) {
    const throng_event *events = NULL;
    size_t count = 0;
    check(throng_world_get_events(world, &events, &count, &error));
    unsigned removed = 0;
    for (size_t k = 0; k < count; k++) {
        if (events[k].kind == THRONG_EVENT_ARRIVED) {
            check(throng_world_remove_agents(world, &events[k].agent, 1, &error));
            removed++;
        }
    }
    return removed;
}

/* Returns the hash of the state that it ends in. */
static uint64_t play(throng_world *world, int first_frame, int end) {
    unsigned served = 0;
    for (int frame = first_frame; frame < end; frame++) {
        steer_player(world, frame);
        let_a_shopper_in(world, frame);
        check(throng_world_step(world, 1, &error));
        served += remove_those_who_arrived(world);
    }
    throng_summary summary = THRONG_INIT(throng_summary);
    check(throng_world_summarise(world, &summary, &error));
    (void)printf("frames %3d to %d: %3u served, hash %016" PRIx64 "\n", first_frame, end, served,
                 summary.hash);
    return summary.hash;
}

int main(void) {
    throng_scene *scene = NULL;
    throng_world *world = NULL;
    throng_world_def def = THRONG_INIT(throng_world_def);
    def.backend = THRONG_BACKEND_CPU;
    def.events = true;
    check(throng_scene_parse(MARKET, strlen(MARKET), "market", NULL, &scene, &error));
    check(throng_world_create(scene, &def, &world, &error));
    throng_scene_destroy(scene);
    play(world, 0, SAVED_FRAME);

    size_t size = 0;
    check(throng_world_save(world, NULL, 0, &size, &error));
    void *saved = malloc(size);
    if (!saved) {
        return EXIT_FAILURE;
    }
    check(throng_world_save(world, saved, size, &size, &error));
    uint64_t first_time = play(world, SAVED_FRAME, LAST_FRAME);
    check(throng_world_restore(world, saved, size, &error));
    uint64_t second_time = play(world, SAVED_FRAME, LAST_FRAME);

    free(saved);
    throng_world_destroy(world);
    return first_time == second_time ? EXIT_SUCCESS : EXIT_FAILURE;
}
