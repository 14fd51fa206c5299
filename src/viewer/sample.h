/* A few hundred agents that the host looks at, to aim the camera and to draw trails. */
#ifndef THRONG_VIEWER_SAMPLE_H
#define THRONG_VIEWER_SAMPLE_H

#include "viewer/sharing/sharing.h"

enum {
    SAMPLE_CAPACITY = 512
};

/* Start from {0}. */
typedef struct sample {
    bool has_turnover; /* agents come and go */
    uint32_t count;
    uint32_t population; /* that the places were chosen from; 0 to choose afresh */
    uint32_t places[SAMPLE_CAPACITY];
    throng_instance agents[SAMPLE_CAPACITY];
    GLuint gathered;
} sample;

void sample_destroy(sample *few);

/* Reads the same agents each time, in id order: all of them if they fit, or else some from every
 * group. Where agents come and go, it reads an even share, who stay in it as long as they can. */
throng_status sample_update(sample *few, const sharing *share, throng_error *error);

/* The one of `agents`, which are in id order, that has this id; or NULL. */
const throng_instance *find_instance(const throng_instance *agents, uint32_t count, uint32_t id);

/* The value that the given fraction of `values` does not exceed. It sorts them. */
double quantile(double *values, size_t count, double fraction);

#endif
