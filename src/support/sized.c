#include "support/sized.h"

#include <string.h>

static size_t common_size(const void *theirs, size_t our_size) {
    size_t their_size = *(const size_t *)theirs;
    return their_size < our_size ? their_size : our_size;
}

void sized_import(void *ours, size_t our_size, const void *theirs) {
    memset(ours, 0, our_size);
    sized_overlay(ours, our_size, theirs);
}

void sized_overlay(void *ours, size_t our_size, const void *theirs) {
    if (theirs) {
        memcpy(ours, theirs, common_size(theirs, our_size));
    }
    *(size_t *)ours = our_size;
}

void sized_export(void *theirs, const void *ours, size_t our_size) {
    size_t size = common_size(theirs, our_size);
    if (size > sizeof size) {
        memcpy((char *)theirs + sizeof size, (const char *)ours + sizeof size, size - sizeof size);
    }
}
