/* What is slow to work out from a scene's text: a floor plan, a table of agents, a field of routes.
 * When an edited scene is read, it shares each part whose inputs are unchanged with the scene that
 * it replaces. A part never changes once that reading is over. */
#ifndef THRONG_SCENE_PARTS_H
#define THRONG_SCENE_PARTS_H

#include "support/arena.h"
#include "support/array.h"
#include "throng.h"

#include <stdatomic.h>

typedef struct scene_part {
    atomic_uint references;
    uint64_t key; /* a digest of what kind of thing it is, and of all that it depends on */
    void *value;  /* NULL until it is made */
    arena storage;
} scene_part;

/* Start from {0}. */
typedef struct part_list {
    growing_array parts; /* of pointers */
    size_t next_guess;   /* parts are asked for in much the same order at each reading */
} part_list;

/* Adds to `list` the part that `earlier` has under `key`, or else an empty one. `earlier` may be
 * NULL. */
throng_status part_list_need(part_list *list, const part_list *earlier, uint64_t key,
                             scene_part **part, throng_error *error);
void part_list_destroy(part_list *list);

#endif
