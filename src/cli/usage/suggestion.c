#include "cli/usage/suggestion.h"

#include "support/spelling.h"

#include <stdbool.h>
#include <string.h>

suggestion suggestion_for(const char *typed, size_t length) {
    return (suggestion){.typed = typed, .length = length};
}

void suggestion_offer(suggestion *guess, const char *word) {
    size_t length = strlen(word);
    if (length > LONGEST_WORD || guess->length > LONGEST_WORD) {
        return;
    }
    size_t distance = edit_distance(guess->typed, guess->length, word, length);
    size_t shorter = guess->length < length ? guess->length : length;
    bool one_begins_the_other = shorter >= 3 && strncmp(guess->typed, word, shorter) == 0;
    bool near_enough = one_begins_the_other || distance <= (length + 1) / 3;
    if (near_enough && (!guess->best || distance < guess->distance)) {
        guess->best = word;
        guess->distance = distance;
    }
}
