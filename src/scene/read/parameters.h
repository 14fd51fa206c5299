/* One behaviour's parameters, read as the behaviour table describes them. */
#ifndef THRONG_SCENE_READ_PARAMETERS_H
#define THRONG_SCENE_READ_PARAMETERS_H

#include "scene/behaviour_table.h"
#include "scene/read/reader.h"

typedef struct behaviour_reader {
    const scene_reader *reader;
    const group_entry *entry;
    const node *item; /* in the list of behaviours */
    scene_behaviour *behaviour;
    arena *storage;
    throng_error *error;
} behaviour_reader;

/* `map` is NULL if none are written. Numbers go into `values`, and the rest into the behaviour. */
throng_status read_parameters(const behaviour_reader *in, const behaviour_row *kind,
                              const node *map, scene_parameters *values);

#endif
