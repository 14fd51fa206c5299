/* Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011). A draw is a pure function of the seed, the
 * agent, the step and a stream, so it does not depend on who asks or in what order. */
#ifndef THRONG_RANDOM_H
#define THRONG_RANDOM_H

#ifdef __OPENCL_C_VERSION__
typedef uint random_word;
typedef ulong random_wide;
#else
#include <stdint.h>
typedef uint32_t random_word;
typedef uint64_t random_wide;
#endif

/* A behaviour's stream is its place in its group's list. Other streams start here. */
#define STREAM_KERNEL_START 0x20000000U
#define STREAM_CONTACT 0x40000000U
#define STREAM_SOURCE 0x60000000U
#define STREAM_SPAWN 0x80000000U

/* Each use in spawning has its own stream, so that changing one leaves the others as they were. */
typedef enum dice_use {
    DICE_POSITION,
    DICE_HEADING,
    DICE_RADIUS,
    DICE_MAX_SPEED,
    DICE_SURVEY,
    DICE_SHUFFLE,
    DICE_NUDGE,
    DICE_MEMORY, /* and one more for each further memory */
    DICE_SPOT = 0x10000
} dice_use;

typedef struct random_draw {
    random_word word[4];
} random_draw;

static inline random_draw draw_random(random_wide seed, random_word id, random_wide step,
                                      random_word stream) {
    random_draw x = {{id, (random_word)step, (random_word)(step >> 32), stream}};
    random_word key_low = (random_word)seed;
    random_word key_high = (random_word)(seed >> 32);
    for (int pass = 0; pass < 10; pass++) {
        random_wide first = (random_wide)0xD2511F53U * x.word[0];
        random_wide second = (random_wide)0xCD9E8D57U * x.word[2];
        x.word[0] = (random_word)(second >> 32) ^ x.word[1] ^ key_low;
        x.word[1] = (random_word)second;
        x.word[2] = (random_word)(first >> 32) ^ x.word[3] ^ key_high;
        x.word[3] = (random_word)first;
        key_low += 0x9E3779B9U;
        key_high += 0xBB67AE85U;
    }
    return x;
}

/* Where a user's kernel finds its kth number, four to a draw. No place reaches 64. */
static inline random_word kernel_stream(random_word first, random_word k) {
    return first + 64U * (k % 0x1000000U / 4U);
}

/* Uniform on [0, 1), and exact in single precision. */
static inline float uniform_from(random_word word) {
    return (float)(word >> 8) * 0x1p-24F;
}

#endif
