#include "support/spelling.h"

#include <ctype.h>
#include <stdbool.h>

static size_t lesser(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool alike(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    a_length = lesser(a_length, LONGEST_WORD);
    b_length = lesser(b_length, LONGEST_WORD);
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
