/* Loading, spawning and refusing scenes, with a scratch folder for the files that they name. */
#ifndef THRONG_TESTS_SCENE_TESTING_H
#define THRONG_TESTS_SCENE_TESTING_H

#include "scene/population.h"
#include "support/testing.h"

/* A cmocka group's set-up and tear-down. Tests run inside the folder. */
int enter_scratch_folder(void **state);
int leave_scratch_folder(void **state);

void write_bytes(const char *name, const void *bytes, size_t length);
void write_text(const char *name, const char *text);

/* The text is read as "test.yaml". `options` may be NULL. */
throng_scene *parse_with(const char *text, const throng_scene_options *options);
throng_scene *parse(const char *text);

/* Spawns the scene and destroys it. */
population spawn(throng_scene *scene);

/* The message with which loading or spawning refuses the scene as bad input. */
throng_error refusal_with(const char *text, const throng_scene_options *options);

typedef struct bad_input {
    const char *text;
    const char *message; /* part of it */
} bad_input;

void assert_refused(const char *text, const char *message);

/* Compares every bit, and destroys both. */
void assert_same_agents(population a, population b);

#endif
