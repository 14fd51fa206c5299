/* The laboratory's experiments, in Throng. The tests and docs/validation.md both run these. In
 * each, the group is named `people`. */
#ifndef THRONG_TESTS_PEDESTRIANS_EXPERIMENTS_H
#define THRONG_TESTS_PEDESTRIANS_EXPERIMENTS_H

#include "pedestrians/trial.h"

/* Weidmann's speed at a density. */
double weidmann_speed(double density);

/* The mean progress of everyone in a corridor that wraps, from 15 s to 30 s. */
double corridor_speed(double width, double density, conditions given);

typedef struct lanes {
    /* The mean of ((with - against) / (with + against))^2, over those in each walker's own strip of
     * the corridor, 0.5 m wide: 0 when streams are evenly mixed, and 1 in pure lanes. */
    double order_at_first, order;
    double speed;
    population people; /* at the end; free it with population_destroy */
} lanes;

/* Two equal streams that start mixed, in a corridor 4 m wide and 20 m long that wraps, after 60 s.
 */
lanes counterflow(double density, conditions given);

typedef struct opening {
    double width, length;
    unsigned people; /* they start at 2.5 a square metre, in a room 8 m and twice `width` wide */
    double exit_distance; /* beyond the opening's far end */
} opening;

/* About 30 s of flow through a wall of this thickness. */
opening usual_opening(double width, double length);
passages pass_opening(opening shape, conditions given);

/* 75 people, a gate 0.5 m wide and 1.1 m long, and a corridor 5.6 m wide before it. `agents` is the
 * YAML that places them, or NULL to scatter them. */
passages pass_gate(const char *agents, conditions given);

/* RiMEA test 4. The three areas' means are pooled. */
typedef struct area_means {
    double density, speed;
} area_means;

area_means rimea4_at(double density, conditions given);

/* RiMEA test 9 with the doors of one wall only. */
conditions with_two_doors(conditions given);

#endif
