/* Little-endian numbers and counted strings, in and out of a run of bytes. */
#ifndef THRONG_CHECKPOINT_BYTES_H
#define THRONG_CHECKPOINT_BYTES_H

#include "support/arena.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* With no `bytes` it only measures. Otherwise they must have room for what was measured. */
typedef struct byte_writer {
    unsigned char *bytes;
    size_t size;
} byte_writer;

/* Reading past the end gives zeros and sets `failed`, so callers need check only now and then. */
typedef struct byte_reader {
    const unsigned char *at;
    size_t left;
    bool failed;
} byte_reader;

/* To or from the order in which the least significant byte comes first in memory. */
static inline uint64_t little_endian(uint64_t number) {
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    return __builtin_bswap64(number);
#else
    return number;
#endif
}

static inline void put_bytes(byte_writer *out, const void *bytes, size_t size) {
    if (out->bytes) {
        memcpy(out->bytes + out->size, bytes, size);
    }
    out->size += size;
}

/* `size` is at most 8. */
static inline void put_whole(byte_writer *out, uint64_t number, size_t size) {
    number = little_endian(number);
    put_bytes(out, &number, size);
}

/* `size` is 4 or 8. */
static inline void put_real(byte_writer *out, double number, size_t size) {
    if (size == sizeof(float)) {
        uint32_t bits = 0;
        memcpy(&bits, &(float){(float)number}, sizeof bits);
        put_whole(out, bits, sizeof bits);
    } else {
        uint64_t bits = 0;
        memcpy(&bits, &number, sizeof bits);
        put_whole(out, bits, sizeof bits);
    }
}

void put_text(byte_writer *out, const char *text);

/* The next `size` bytes, or NULL. */
static inline const unsigned char *take_bytes(byte_reader *in, uint64_t size) {
    if (size > in->left) {
        *in = (byte_reader){.failed = true};
        return NULL;
    }
    const unsigned char *bytes = in->at;
    if (size > 0) { /* an absent section has no address */
        in->at += size;
        in->left -= size;
    }
    return bytes;
}

static inline uint64_t take_whole(byte_reader *in, size_t size) {
    const unsigned char *bytes = take_bytes(in, size);
    uint64_t number = 0;
    if (bytes) {
        memcpy(&number, bytes, size);
    }
    return little_endian(number);
}

static inline uint32_t take_word(byte_reader *in) {
    return (uint32_t)take_whole(in, sizeof(uint32_t));
}

static inline double take_real(byte_reader *in, size_t size) {
    if (size == sizeof(float)) {
        float number = 0;
        memcpy(&number, &(uint32_t){take_word(in)}, sizeof number);
        return number;
    }
    double number = 0;
    memcpy(&number, &(uint64_t){take_whole(in, sizeof number)}, sizeof number);
    return number;
}

/* A string's bytes, which are not followed by a NUL. One that holds a NUL is a failure, and gives
 * the empty string. */
const char *take_text(byte_reader *in, size_t *length);

/* The same as a C string in `storage`, or NULL if memory has run out. */
const char *take_text_into(byte_reader *in, arena *storage);

#endif
