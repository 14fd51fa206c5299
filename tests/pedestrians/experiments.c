#include "pedestrians/experiments.h"

#include <math.h>
#include <stdlib.h>

double weidmann_speed(double density) {
    return 1.34 * fmax(1 - exp(-1.913 * (1 / density - 1 / 5.4)), 0);
}

static void add_stream(text_builder *scene, const char *name, double count, int direction) {
    append(
        scene,
        "- {name: %s, count: %.0f, preset: pedestrian, behaviours: [move: {velocity: [%d, 0]}]}\n",
        name, count, 2 * direction);
}

static text_builder wrapping_corridor(double width, double length) {
    text_builder scene = {0};
    append(&scene,
           "dt: 0.05\nworld: {min: [0, 0], max: [%g, %g], edges: [wrap, bounce]}\ngroups:\n",
           length, width);
    return scene;
}

/* Sampled once a second. The second group goes the other way. */
static double mean_progress(throng_world *world, int seconds) {
    double sum = 0;
    for (int second = 0; second < seconds; second++) {
        run_for(world, 1);
        population people = read_agents(world);
        for (uint32_t k = 0; k < people.count; k++) {
            const agent_state *one = &people.agents[k];
            sum += (one->group == 0 ? one->velocity[0] : -one->velocity[0]) / people.count;
        }
        population_destroy(&people);
    }
    return sum / seconds;
}

double corridor_speed(double width, double density, conditions given) {
    double count = fmax(80, round(10 * width * density));
    text_builder scene = wrapping_corridor(width, count / (width * density));
    add_stream(&scene, "people", count, 1);
    throng_world *world = begin_trial(scene.data, given);
    free(scene.data);
    run_for(world, 15);
    double speed = mean_progress(world, 15);
    throng_world_destroy(world);
    return speed;
}

static double lane_order(const population *people) {
    double sum = 0;
    for (uint32_t i = 0; i < people->count; i++) {
        const agent_state *one = &people->agents[i];
        double with = 0;
        double all = 0;
        for (uint32_t j = 0; j < people->count; j++) {
            if (fabs(people->agents[j].position[1] - one->position[1]) < 0.25) {
                with += people->agents[j].group == one->group;
                all++;
            }
        }
        sum += pow(2 * with / all - 1, 2);
    }
    return sum / people->count;
}

lanes counterflow(double density, conditions given) {
    text_builder scene = wrapping_corridor(4, 20);
    add_stream(&scene, "people", 40 * density, 1);
    add_stream(&scene, "oncoming", 40 * density, -1);
    throng_world *world = begin_trial(scene.data, given);
    free(scene.data);

    lanes found = {.people = read_agents(world)};
    found.order_at_first = lane_order(&found.people);
    population_destroy(&found.people);
    run_for(world, 50);
    found.speed = mean_progress(world, 10);
    found.people = read_agents(world);
    found.order = lane_order(&found.people);
    throng_world_destroy(world);
    return found;
}

static passages pass_first_line(text_builder *scene, conditions given) {
    append(scene, "  preset: pedestrian\n  behaviours: [navigate: {to: [out]}]\n");
    passages passed = evacuate(scene->data, given, NULL, NULL).lines[0];
    free(scene->data);
    return passed;
}

opening usual_opening(double width, double length) {
    return (opening){width, length, (unsigned)(40 + 62 * width), 5};
}

passages pass_opening(opening shape, conditions given) {
    double side = 4 + shape.width;
    double back = -0.5 - shape.people / (2.5 * 2 * side);
    double jamb = shape.width / 2;
    double out = shape.length + shape.exit_distance;
    const double upper_half[][2] = {
        {back, side},         {0, side},      {0, jamb}, {shape.length, jamb},
        {shape.length, side}, {out + 1, side}};
    text_builder scene = {0};
    append(&scene, "dt: 0.05\nwalkable: POLYGON ((");
    for (size_t k = 0; k < COUNT_OF(upper_half); k++) {
        append(&scene, "%g %g, ", upper_half[k][0], -upper_half[k][1]);
    }
    for (size_t k = COUNT_OF(upper_half); k-- > 0;) {
        append(&scene, "%g %g, ", upper_half[k][0], upper_half[k][1]);
    }
    append(&scene, "%g %g))\n", back, -side);
    append(&scene, "exits: {out: {box: {min: [%g, %g], max: [%g, %g]}}}\n", out, -side, out + 1,
           side);
    append(&scene, "lines: {mouth: {from: [0, %g], to: [0, %g]}}\n", -jamb, jamb);
    append(&scene, "groups:\n- name: people\n  count: %u\n", shape.people);
    append(&scene, "  spawn: {box: {min: [%g, %g], max: [-0.3, %g]}}\n", back, -side, side);
    return pass_first_line(&scene, given);
}

passages pass_gate(const char *agents, conditions given) {
    text_builder scene = {0};
    append(
        &scene,
        "dt: 0.05\n"
        "walkable: POLYGON ((-2.8 7, -2.8 0, -0.4 0, -0.25 -0.15, -0.25 -1.1, -2.8 -1.1, -2.8 -2,"
        " 2.8 -2, 2.8 -1.1, 0.25 -1.1, 0.25 -0.15, 0.4 0, 2.8 0, 2.8 7, -2.8 7))\n"
        "exits: {out: {box: {min: [-2.8, -2], max: [2.8, -1.7]}}}\n"
        "lines: {mouth: {from: [-0.4, 0], to: [0.4, 0]}}\n"
        "groups:\n- name: people\n  %s\n",
        agents ? agents : "count: 75\n  spawn: {box: {min: [-2.8, 0], max: [2.8, 6]}}");
    return pass_first_line(&scene, given);
}

area_means rimea4_at(double density, conditions given) {
    throng_world *world =
        begin_trial("rimea4", also(given, "groups.people.count=%.0f", 200 * density));
    run_for(world, 70);
    area_means pooled = {0};
    double flow = 0;
    for (uint32_t area = 0; area < 3; area++) {
        throng_tally tally = tally_of(world, THRONG_PLACE_AREA, area);
        pooled.density += tally.mean_density / 3;
        flow += tally.mean_density * tally.mean_speed / 3;
    }
    pooled.speed = flow / pooled.density;
    throng_world_destroy(world);
    return pooled;
}

conditions with_two_doors(conditions given) {
    return also(given, "groups.people.behaviours.navigate.to=[south_west, south_east]");
}
