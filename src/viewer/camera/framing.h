/* Choosing what the camera should take in. */
#ifndef THRONG_VIEWER_FRAMING_H
#define THRONG_VIEWER_FRAMING_H

#include "viewer/draw/trails.h"
#include "viewer/sample.h"

enum {
    SUBJECT_CAPACITY = SAMPLE_CAPACITY + 32
};

typedef struct box {
    vec3 low, high;
    bool is_set;
} box;

/* The fixed parts of a scene. */
typedef struct setting {
    box ground;    /* the world's bounds, or else its walls and paths */
    box targets;   /* only in a world without bounds */
    bool confines; /* no agent can leave `ground` */
    bool has_obstacles;
} setting;

typedef struct subject {
    vec3 points[SUBJECT_CAPACITY];
    size_t count; /* never 0 */
    double agent_radius;
} subject;

setting setting_of(const throng_scene *scene);

/* `few` is not needed where the setting confines the agents. `history` may be NULL. */
void find_subject(const setting *place, const sample *few, const trails *history, subject *found);

#endif
