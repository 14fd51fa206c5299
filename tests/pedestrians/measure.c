/* Runs the experiments of docs/validation.md, and prints rows of experiment,series,x,y.
 *
 *     measure_pedestrians [EXPERIMENT...] [PATH=VALUE...]
 *
 * With no names it runs them all. Each PATH=VALUE changes every scene, as --set does. */
#include "pedestrians/experiments.h"

#include <stdlib.h>
#include <string.h>

static const double STEP_LENGTHS[] = {0.01, 0.025, 0.05, 0.1};

static void print_row(const char *experiment, const char *series, double x, double y) {
    printf("%s,%s,%.5g,%.5g\n", experiment, series, x, y);
}

static void print_passages(const char *experiment, const char *series, const passages *passed) {
    for (size_t k = 0; k < passed->count; k++) {
        print_row(experiment, series, passed->times[k], (double)(k + 1));
    }
}

typedef struct label {
    char text[32];
} label;

static label numbered(const char *name, double number) {
    label made;
    (void)snprintf(made.text, sizeof made.text, "%s %g", name, number);
    return made;
}

typedef struct tracker {
    const char *experiment;
    unsigned steps;
} tracker;

/* Each series is a group's number and an agent's id. */
static void print_tracks(throng_world *world, void *context) {
    tracker *tracks = context;
    if (tracks->steps++ % 5 == 0) {
        population people = read_agents(world);
        for (uint32_t k = 0; k < people.count; k++) {
            const agent_state *one = &people.agents[k];
            print_row(tracks->experiment,
                      numbered(one->group == 0 ? "first" : "second", one->id).text,
                      one->position[0], one->position[1]);
        }
        population_destroy(&people);
    }
}

static void measure_corridors(conditions given) {
    const double widths[] = {1.8, 3, 6};
    const double densities[] = {0.5, 1, 1.14, 1.68, 2, 2.5, 3, 3.5, 4};
    for (size_t w = 0; w < COUNT_OF(widths); w++) {
        for (size_t d = 0; d < COUNT_OF(densities); d++) {
            print_row("corridors", numbered("width", widths[w]).text, densities[d],
                      corridor_speed(widths[w], densities[d], given));
        }
    }
}

static void measure_gate(conditions given) {
    for (int seed = 1; seed <= 10; seed++) {
        passages passed = pass_gate(NULL, also(given, "seed=%d", seed));
        print_passages("gate", numbered("seed", seed).text, &passed);
        print_row("gate_flow", "flow", seed, flow_of(&passed));
    }
}

static void measure_openings(conditions given) {
    const double lengths[] = {0.2, 1, 4};
    const double widths[] = {0.8, 1, 1.2, 1.5, 2, 3, 4, 5};
    for (size_t l = 0; l < COUNT_OF(lengths); l++) {
        for (size_t w = 0; w < COUNT_OF(widths); w++) {
            passages passed = pass_opening(usual_opening(widths[w], lengths[l]), given);
            label series = numbered("length", lengths[l]);
            print_row("openings", series.text, widths[w], flow_of(&passed));
            print_row("openings_middle", series.text, widths[w], middle_flow_of(&passed));
        }
    }
}

static void measure_counterflow(conditions given) {
    const double densities[] = {0.5, 1, 1.5, 2, 2.5, 3};
    for (size_t d = 0; d < COUNT_OF(densities); d++) {
        lanes found = counterflow(densities[d], given);
        print_row("counterflow", "order at first", densities[d], found.order_at_first);
        print_row("counterflow", "order", densities[d], found.order);
        print_row("counterflow", "speed", densities[d], found.speed);
        for (uint32_t k = 0; densities[d] == 1.5 && k < found.people.count; k++) {
            const agent_state *one = &found.people.agents[k];
            print_row("lanes", one->group == 0 ? "eastbound" : "westbound", one->position[0],
                      one->position[1]);
        }
        population_destroy(&found.people);
    }
}

static void measure_steps(conditions given) {
    for (size_t k = 0; k < COUNT_OF(STEP_LENGTHS); k++) {
        conditions stepped = also(given, "dt=%g", STEP_LENGTHS[k]);
        double gate = 0;
        double door = 0;
        for (int seed = 1; seed <= 3; seed++) {
            passages passed = pass_gate(NULL, also(stepped, "seed=%d", seed));
            gate += flow_of(&passed) / 3;
            passed = pass_opening(usual_opening(1, 1), also(stepped, "seed=%d", seed));
            door += flow_of(&passed) / 3;
        }
        passages wide = pass_opening(usual_opening(3, 1), stepped);
        print_row("steps", "gate", STEP_LENGTHS[k], gate);
        print_row("steps", "1 m", STEP_LENGTHS[k], door);
        print_row("steps", "3 m", STEP_LENGTHS[k], flow_of(&wide) / 3);
        print_row("steps", "corridor", STEP_LENGTHS[k], corridor_speed(3, 2, stepped));
    }
}

static void print_progress(throng_world *world, void *context) {
    (void)context;
    print_row("rimea1", "walker", time_of(world), read_agent(world, 0).position[0]);
}

static void measure_rimea1(conditions given) {
    print_row("times", "rimea1", 0, evacuate("rimea1", given, print_progress, NULL).time);
}

static void measure_rimea4(conditions given) {
    const double densities[] = {0.5, 1, 2, 3, 4, 5, 6};
    for (size_t d = 0; d < COUNT_OF(densities); d++) {
        area_means found = rimea4_at(densities[d], given);
        print_row("rimea4", numbered("filled to", densities[d]).text, found.density, found.speed);
    }
}

static void measure_rimea6(conditions given) {
    tracker tracks = {.experiment = "rimea6"};
    print_row("times", "rimea6", 0, evacuate("rimea6", given, print_tracks, &tracks).time);
}

static void print_departures(const char *series, const evacuation *run) {
    size_t gone[MOST_PLACES] = {0};
    for (int second = 0; second < run->time + 1; second++) {
        size_t total = 0;
        for (size_t k = 0; k < MOST_PLACES; k++) {
            while (gone[k] < run->exits[k].count && run->exits[k].times[gone[k]] <= second) {
                gone[k]++;
            }
            total += gone[k];
        }
        print_row("rimea9", series, second, (double)total);
    }
    print_row("times", series, 0, run->time);
}

static void measure_rimea9(conditions given) {
    evacuation run = evacuate("rimea9", given, NULL, NULL);
    print_departures("four doors", &run);
    run = evacuate("rimea9", with_two_doors(given), NULL, NULL);
    print_departures("two doors", &run);
}

static void measure_rimea10(conditions given) {
    tracker tracks = {.experiment = "rimea10"};
    evacuation run = evacuate("rimea10", given, print_tracks, &tracks);
    print_passages("rimea10_exits", "main", &run.exits[0]);
    print_passages("rimea10_exits", "second", &run.exits[1]);
}

static void measure_rimea11(conditions given) {
    evacuation run = evacuate("rimea11", given, NULL, NULL);
    print_passages("rimea11", "near door", &run.exits[0]);
    print_passages("rimea11", "far door", &run.exits[1]);
    run =
        evacuate("rimea11", also(given, "groups.people.behaviours.navigate.to=[near]"), NULL, NULL);
    print_passages("rimea11", "near door alone", &run.exits[0]);
}

static void measure_rimea12(conditions given) {
    evacuation run = evacuate("rimea12", given, NULL, NULL);
    for (int second = 0; second < run.time; second++) {
        print_row("rimea12", "before the passage", second, run.present[0][second] / 9.0);
        print_row("rimea12", "before the exit", second, run.present[1][second] / 9.0);
    }
}

static void measure_rimea15(conditions given) {
    evacuation run = evacuate("rimea15", given, NULL, NULL);
    print_passages("rimea15", "short", &run.exits[0]);
    print_passages("rimea15", "corner", &run.exits[1]);
    print_passages("rimea15", "long", &run.exits[2]);
}

static const struct {
    const char *name;
    void (*measure)(conditions given);
} EXPERIMENTS[] = {
    {"corridors", measure_corridors}, {"gate", measure_gate},
    {"openings", measure_openings},   {"counterflow", measure_counterflow},
    {"steps", measure_steps},         {"rimea1", measure_rimea1},
    {"rimea4", measure_rimea4},       {"rimea6", measure_rimea6},
    {"rimea9", measure_rimea9},       {"rimea10", measure_rimea10},
    {"rimea11", measure_rimea11},     {"rimea12", measure_rimea12},
    {"rimea15", measure_rimea15},
};

static int find_experiment(const char *name) {
    for (size_t k = 0; k < COUNT_OF(EXPERIMENTS); k++) {
        if (strcmp(name, EXPERIMENTS[k].name) == 0) {
            return (int)k;
        }
    }
    return -1;
}

int main(int count, char **words) {
    conditions given = {0};
    unsigned chosen = 0;
    for (int k = 1; k < count; k++) {
        int which = find_experiment(words[k]);
        if (which >= 0) {
            chosen |= 1U << which;
        } else if (strchr(words[k], '=')) {
            given = also(given, "%s", words[k]);
        } else {
            (void)fprintf(stderr, "there is no experiment \"%s\"\n", words[k]);
            return 2;
        }
    }
    /* Outside a test, cmocka would end the program without saying what failed. */
    (void)setenv("CMOCKA_TEST_ABORT", "1", 1);
    for (size_t k = 0; k < COUNT_OF(EXPERIMENTS); k++) {
        if (chosen == 0 || (chosen >> k & 1)) {
            EXPERIMENTS[k].measure(given);
        }
    }
    return fflush(stdout) == 0 ? 0 : 1;
}
