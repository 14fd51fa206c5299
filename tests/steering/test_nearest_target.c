/* A group as a target means its nearest agent: the search must agree with trying them all.
 *
 * Each agent faces its own way, and one step of offset_pursuit turns it to face as its target did.
 * So the facing names the target, even among agents on one spot. */
#include "steering/film.h"

#include <math.h>
#include <stdlib.h>

#define HALF_WIDTH 32.0
#define GRAIN 64.0 /* coordinates are multiples of its inverse, so that ties are exact */
#define EXACT_DISTANCE 60.0

enum {
    SEEKERS = 150,
    LARGEST_GROUP = 2100
};

typedef enum spread {
    SPREAD_EVEN,
    SPREAD_CLUSTERS,
    SPREAD_OUTLIERS,
    SPREAD_LATTICE,
    SPREAD_ONE_SPOT,
    SPREAD_LINE,
    SPREAD_SEAM
} spread;

/* Ids below SEEKERS are the seekers', and the rest are the members'. All seek the members. */
typedef struct layout {
    uint32_t dims;
    uint32_t members;
    spread pattern;
    bool wraps;
    uint64_t seed;
} layout;

static double draw_coordinate(layout *self, spread pattern, uint32_t id, uint32_t axis) {
    double anywhere = random_between(&self->seed, -HALF_WIDTH, HALF_WIDTH);
    switch (pattern) {
    case SPREAD_CLUSTERS:
        return 25 * sin(id % 5 * (axis + 2.0)) + anywhere / 64;
    case SPREAD_OUTLIERS:
        return id % 97 == 0 ? anywhere * (self->wraps ? 1 : 3000) : anywhere / 32;
    case SPREAD_LATTICE:
        return 8 * floor(anywhere / 8);
    case SPREAD_ONE_SPOT:
        return 3;
    case SPREAD_LINE:
        return axis == 1 ? anywhere : -7;
    case SPREAD_SEAM:
        return copysign(HALF_WIDTH, anywhere) - anywhere / 16;
    default:
        return anywhere;
    }
}

static double angle_between_ids(const layout *self) {
    return 2 / (double)(SEEKERS + self->members);
}

static void write_agent(layout *self, uint32_t id, text_builder *yaml) {
    spread pattern = id < SEEKERS && id % 2 ? SPREAD_EVEN : self->pattern;
    for (uint32_t axis = 0; axis < self->dims; axis++) {
        double value = floor(GRAIN * draw_coordinate(self, pattern, id, axis)) / GRAIN;
        append(yaml, "%s%.17g", axis == 0 ? "{position: [" : ", ", value);
    }
    double angle = id * angle_between_ids(self);
    append(yaml, "], facing: [%.9f, %.9f%s]},\n      ", cos(angle), sin(angle),
           self->dims == 3 ? ", 0" : "");
}

static void write_group(layout *self, const char *name, uint32_t first, uint32_t count,
                        text_builder *yaml) {
    append(yaml,
           "  - name: %s\n    turn_speed: 50\n"
           "    behaviours: [offset_pursuit: {target: members, face_leader_distance: 1e9,\n"
           "                                  max_accel: 0}]\n    agents: [",
           name);
    for (uint32_t id = first; id < first + count; id++) {
        write_agent(self, id, yaml);
    }
    append(yaml, "]\n");
}

static char *write_scene(layout *self) {
    text_builder yaml = {0};
    append(&yaml, "dims: %u\nsteps: 1\n", self->dims);
    if (self->wraps) {
        append(&yaml, self->dims == 2 ? "world: {min: [-32, -32], max: [32, 32], edges: wrap}\n"
                                      : "world: {min: [-32, -32, -32], max: [32, 32, 32],"
                                        " edges: [wrap, open, wrap]}\n");
    }
    append(&yaml, "groups:\n");
    write_group(self, "seekers", 0, SEEKERS, &yaml);
    write_group(self, "members", SEEKERS, self->members, &yaml);
    return yaml.data;
}

/* The agent's own id if it has no target, since it then keeps its facing. */
static uint32_t nearest_by_trying_all(const film *run, uint32_t id) {
    uint32_t nearest = id;
    double least = INFINITY;
    for (uint32_t other = SEEKERS; other < run->scene.agents; other++) {
        double distance =
            distance_in(&run->scene, run->frames[id].position, run->frames[other].position);
        if (other != id && distance < least) {
            nearest = other;
            least = distance;
        }
    }
    return nearest;
}

static void check_choice(const layout *self, const film *run, uint32_t id, uint32_t expected) {
    const double *facing = agent_at(run, 1, id)->facing;
    uint32_t chosen = (uint32_t)lround(atan2(facing[1], facing[0]) / angle_between_ids(self));
    double least = gap_at(run, 0, id, expected);
    /* Farther off, single precision cannot tell near ties apart. */
    bool as_good = least > EXACT_DISTANCE && chosen >= SEEKERS &&
                   fabs(gap_at(run, 0, id, chosen) - least) < 3e-7 * least;
    if (chosen != expected && !as_good) {
        fail_msg("%uD, %u members, wraps %d: agent %u chose %u, not %u", self->dims, self->members,
                 self->wraps, id, chosen, expected);
    }
}

static void check_backend(const layout *self, const char *yaml, throng_backend kind) {
    film run = film_scene(make_scene(yaml), kind);
    for (uint32_t id = 0; id < run.scene.agents; id++) {
        check_choice(self, &run, id, nearest_by_trying_all(&run, id));
    }
    film_destroy(&run);
}

static void check_layout(layout self) {
    char *yaml = write_scene(&self);
    check_backend(&self, yaml, THRONG_BACKEND_CPU);
    /* Starting an OpenCL world takes longer than all the rest, so only some layouts get one. */
    if (kernel_backend_count > 1 && self.wraps && self.members == LARGEST_GROUP) {
        check_backend(&self, yaml, THRONG_BACKEND_OPENCL);
    }
    free(yaml);
}

/* A group of up to 24 is scanned, and a larger one gets a tree. */
static void check_pattern(spread pattern) {
    static const uint32_t sizes[] = {0, 1, 2, 24, 25, 257, LARGEST_GROUP};
    uint64_t seed = 1;
    for (uint32_t dims = 2; dims <= 3; dims++) {
        for (size_t k = 0; k < COUNT_OF(sizes); k++) {
            check_layout((layout){dims, sizes[k], pattern, false, seed++});
            check_layout((layout){dims, sizes[k], pattern, true, seed++});
        }
    }
}

TEST(among_members_spread_evenly) {
    check_pattern(SPREAD_EVEN);
}

TEST(among_tight_clusters) {
    check_pattern(SPREAD_CLUSTERS);
}

TEST(among_a_knot_with_distant_outliers) {
    check_pattern(SPREAD_OUTLIERS);
}

TEST(among_ties_on_a_lattice) {
    check_pattern(SPREAD_LATTICE);
}

TEST(among_members_all_on_one_spot) {
    check_pattern(SPREAD_ONE_SPOT);
}

TEST(among_members_in_a_line) {
    check_pattern(SPREAD_LINE);
}

TEST(among_members_either_side_of_the_edges) {
    check_pattern(SPREAD_SEAM);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(among_members_spread_evenly),
        cmocka_unit_test(among_tight_clusters),
        cmocka_unit_test(among_a_knot_with_distant_outliers),
        cmocka_unit_test(among_ties_on_a_lattice),
        cmocka_unit_test(among_members_all_on_one_spot),
        cmocka_unit_test(among_members_in_a_line),
        cmocka_unit_test(among_members_either_side_of_the_edges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
