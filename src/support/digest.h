/* 64-bit digests, to tell cheaply whether something has changed. They are no defence against
 * forgery. Start from 0 and pass each result on. */
#ifndef THRONG_SUPPORT_DIGEST_H
#define THRONG_SUPPORT_DIGEST_H

#include <stdint.h>
#include <string.h>

/* The finaliser of SplitMix64. */
static inline uint64_t scramble(uint64_t x) {
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9U;
    x = (x ^ (x >> 27)) * 0x94D049BB133111EBU;
    return x ^ (x >> 31);
}

static inline uint64_t digest_word(uint64_t digest, uint64_t word) {
    return scramble(digest ^ word) + 0x9E3779B97F4A7C15U;
}

/* Not for a struct with padding or pointers. */
static inline uint64_t digest_bytes(uint64_t digest, const void *bytes, size_t size) {
    digest = digest_word(digest, size);
    for (size_t done = 0; done < size; done += sizeof(uint64_t)) {
        uint64_t word = 0;
        if (size - done >= sizeof word) {
            memcpy(&word, (const char *)bytes + done, sizeof word);
        } else {
            memcpy(&word, (const char *)bytes + done, size - done);
        }
        digest = digest_word(digest, word);
    }
    return digest;
}

static inline uint64_t digest_number(uint64_t digest, double number) {
    return digest_bytes(digest, &number, sizeof number);
}

/* `text` may be NULL. */
static inline uint64_t digest_text(uint64_t digest, const char *text) {
    return text ? digest_bytes(digest, text, strlen(text)) : digest_word(digest, UINT64_MAX);
}

#endif
