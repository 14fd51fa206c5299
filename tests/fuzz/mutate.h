/* Mutations that know a little of the formats. Most changes to bare bytes end in a syntax error,
 * and these keep the syntax so that odd values reach the code behind it. */
#ifndef THRONG_TESTS_FUZZ_MUTATE_H
#define THRONG_TESTS_FUZZ_MUTATE_H

#include "fuzz/trial.h"

typedef struct mutant {
    uint8_t *bytes;
    size_t size, room;
    uint64_t seed;
} mutant;

void mutate_text(mutant *text);
void mutate_checkpoint(mutant *checkpoint);

/* Puts a line of `donor` between two lines of the text. */
void borrow_line(mutant *text, byte_run donor);

#endif
