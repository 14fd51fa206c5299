#include "cli/usage/suggestion.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

enum {
    LONGEST_WORD = 40
};

static size_t lesser(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool alike(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* The fewest insertions, deletions, replacements and swaps of neighbours that turn a into b. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t edits[LONGEST_WORD + 1][LONGEST_WORD + 1] = {0};
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                edits[i][j] = i + j;
                continue;
            }
            size_t fewest = lesser(edits[i - 1][j], edits[i][j - 1]) + 1;
            fewest = lesser(fewest, edits[i - 1][j - 1] + (alike(a[i - 1], b[j - 1]) ? 0 : 1));
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1])) {
                fewest = lesser(fewest, edits[i - 2][j - 2] + 1);
            }
            edits[i][j] = fewest;
        }
    }
    return edits[a_length][b_length];
}

suggestion suggestion_for(const char *typed, size_t length) {
    return (suggestion){.typed = typed, .length = length};
}

void suggestion_offer(suggestion *guess, const char *word) {
    size_t length = strlen(word);
    if (length > LONGEST_WORD || guess->length > LONGEST_WORD) {
        return;
    }
    size_t distance = edit_distance(guess->typed, guess->length, word, length);
    size_t shorter = lesser(guess->length, length);
    bool one_begins_the_other = shorter >= 3 && strncmp(guess->typed, word, shorter) == 0;
    bool near_enough = one_begins_the_other || distance <= (length + 1) / 3;
    if (near_enough && (!guess->best || distance < guess->distance)) {
        guess->best = word;
        guess->distance = distance;
    }
}
