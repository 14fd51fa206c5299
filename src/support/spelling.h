/* How far apart two words are, to suggest the one that a user meant. */
#ifndef THRONG_SUPPORT_SPELLING_H
#define THRONG_SUPPORT_SPELLING_H

#include <stddef.h>

/* Only this many bytes of a word are compared. */
#define LONGEST_WORD 40

/* The fewest insertions, deletions, replacements and swaps of neighbours that turn a into b. The
 * case of a letter does not count. */
size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length);

#endif
