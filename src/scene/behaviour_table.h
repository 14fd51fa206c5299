/* The one description of every behaviour. Parsing, messages and docs/behaviours.md come from it. */
#ifndef THRONG_SCENE_BEHAVIOUR_TABLE_H
#define THRONG_SCENE_BEHAVIOUR_TABLE_H

#include "scene/input/values.h"
#include "scene/scene.h"

typedef enum parameter_type {
    /* These three are fields of scene_parameters. */
    PARAMETER_NUMBER,
    PARAMETER_SWITCH,
    PARAMETER_SIGN,

    PARAMETER_WEIGHT,
    PARAMETER_TARGET,
    PARAMETER_TARGET_PAIR,
    PARAMETER_EXITS,
    PARAMETER_DESTINATION,
    PARAMETER_PATH,
    PARAMETER_AMONG,
    PARAMETER_OFFSET,
    PARAMETER_VELOCITY,
    PARAMETER_LOOK,
    PARAMETER_KERNEL_FILE,
    PARAMETER_KERNEL_PARAMS,
    PARAMETER_EVADE
} parameter_type;

/* Defaults that the loader resolves. */
#define FROM_GROUP (-2)
#define AMONG_OWN_GROUP 1

typedef struct parameter_row {
    const char *name; /* NULL ends a list */
    parameter_type type;
    bool required;
    size_t offset; /* in scene_parameters */
    double initial;
    const char *initial_text;  /* for a default that is no plain value */
    const number_range *range; /* of a number */
    const char *meaning;
} parameter_row;

#define PARAMETER_LISTS 3
#define MAX_PARAMETERS 24

typedef struct behaviour_row {
    const char *name;
    const char *summary;
    const char *formula; /* Markdown */
    const parameter_row *parameters[PARAMETER_LISTS];
} behaviour_row;

extern const behaviour_row behaviour_table[BEHAVIOUR_KIND_COUNT];

/* What the key `evade` of hide takes. */
extern const behaviour_row hide_fall_back;

/* The behaviour's parameters in turn, then NULL. */
const parameter_row *behaviour_parameter(const behaviour_row *behaviour, size_t index);

/* The values that a parameter takes, in words. */
const char *parameter_values(const parameter_row *parameter);

#endif
