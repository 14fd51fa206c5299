/* Matching names: exactly, in either spelling, or nearly, to suggest what was meant. */
#ifndef THRONG_SCENE_INPUT_NAMES_H
#define THRONG_SCENE_INPUT_NAMES_H

#include "support/arena.h"

#include <stdbool.h>
#include <stdint.h>

/* Whether two keys are the same, in British or American spelling. */
bool same_key(const char *a, const char *b);

/* Unicode writes an accent either as part of its letter or after it, and systems differ. */
typedef enum name_form {
    FORM_JOINED,
    FORM_APART,
    FORM_CASELESS
} name_form;

typedef struct normal_name {
    int32_t codes[1024];
} normal_name;

/* The name in that form, which may be in `room`. One that is too long stays as it is. */
const char *name_in_form(const char *name, name_form form, normal_name *room);

/* Whether two names are the same, however their accents are written. */
bool same_name(const char *a, const char *b);

/* Gathers the names that a wrong one could have been. Start from {.written = ...}. */
typedef struct name_hint {
    const char *written;
    const char *nearest;
    size_t distance;
    size_t offered;
    char list[512];
    char text[640];
} name_hint;

void hint_offer(name_hint *hint, const char *name);

/* A clause to end a message: "; did you mean ...?", "; expected one of ..." or nothing. */
const char *hint_text(name_hint *hint);

/* A hash table from names, as same_name compares them, to pointers. Start from {0}. It keeps the
 * names without copying them. */
typedef struct name_index {
    struct name_entry *entries;
    size_t count, capacity;
} name_index;

/* Replaces any earlier value. False means that memory has run out. */
bool name_index_set(name_index *index, arena *storage, const char *name, void *value);
void *name_index_get(const name_index *index, const char *name);

#endif
