/* Finding the word that a user meant to type. */
#ifndef THRONG_CLI_SUGGESTION_H
#define THRONG_CLI_SUGGESTION_H

#include <stddef.h>

typedef struct suggestion {
    const char *typed;
    size_t length;
    const char *best; /* the nearest word offered, or NULL if none was near enough */
    size_t distance;
} suggestion;

suggestion suggestion_for(const char *typed, size_t length);
void suggestion_offer(suggestion *guess, const char *word);

#endif
