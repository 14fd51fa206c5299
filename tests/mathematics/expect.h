/* Small scenes about one agent, and what every back end must make of them. */
#ifndef THRONG_TESTS_EXPECT_H
#define THRONG_TESTS_EXPECT_H

#include "mathematics/kept_worlds.h"

/* Each string is a piece of flow-style YAML, and any may be left out. */
typedef struct setup {
    uint32_t dims;            /* 2 if left out */
    double dt;                /* 0.02 if left out */
    const char *scene;        /* more keys of the scene, whose seed is 0 */
    const char *group;        /* more keys of agent 0's group */
    const char *self;         /* agent 0's keys; it is at rest at the origin if left out */
    const char *behaviours;   /* agent 0's */
    const char *others;       /* the agents of the group `others`, which coast */
    const char *others_group; /* more keys of that group */
    const char *more_groups;  /* whole groups, after those two */
} setup;

typedef struct triple {
    double at[3];
} triple;

static inline triple xyz(double x, double y, double z) {
    return (triple){{x, y, z}};
}

static inline triple xy(double x, double y) {
    return xyz(x, y, 0);
}

/* The vector of length `size` in the direction of `towards`. */
triple along(double size, triple towards);

/* Free the result. */
char *scene_text(const setup *given);

/* As start_world. */
throng_world *start_setup(const setup *given, throng_backend kind);

/* Fails unless `found` is within tolerance·max(1, |expected|). `where` goes into the message. */
void expect_vector(const char *what, const double found[3], triple expected, double tolerance,
                   throng_backend kind, const char *where);

/* On every back end: agent 0's behaviours come to this acceleration, with no stop. */
void expect_steering(setup given, triple acceleration);

/* On every back end: they come to a stop. */
void expect_stop(setup given);

/* On every back end: agent 0's state after one step. */
void expect_position(setup given, triple position);
void expect_velocity(setup given, triple velocity);
void expect_facing(setup given, triple facing);

/* The scene is refused as bad input, with `word` in the message. */
void expect_refused(setup given, const char *word);

#endif
