/* How much more memory the process can have. Asking first turns a kill by the system, or a failure
 * minutes in, into a message with the size. */
#ifndef THRONG_SUPPORT_MEMORY_ROOM_H
#define THRONG_SUPPORT_MEMORY_ROOM_H

#include <stdbool.h>
#include <stdint.h>

/* Memory that is allocated but not yet written counts only against `ulimit`. */
typedef struct memory_need {
    uint64_t allocated, written;
} memory_need;

static inline memory_need written_bytes(uint64_t bytes) {
    return (memory_need){bytes, bytes};
}

typedef struct memory_room {
    uint64_t bytes;    /* UINT64_MAX if nothing is known to limit it */
    const char *bound; /* such as "on this machine" */
} memory_room;

/* In bytes, or 0 if it is not known. */
uint64_t physical_memory(void);

/* What the machine and the control groups have left. `root` is "" but in tests. */
memory_room room_to_write(const char *root);

/* What RLIMIT_AS and RLIMIT_DATA leave. */
memory_room room_to_allocate(void);

/* Such as "1.5 GiB". It lasts to the end of the statement. */
typedef struct size_text {
    char text[24];
} size_text;

size_text size_in_words(uint64_t bytes);

/* To follow "needs": "9.1 GiB of memory, and 1.9 GiB is available on this machine". */
typedef struct shortage {
    char text[128];
} shortage;

/* A small need is not worth a look. Nor is any if the host has given an allocator, whose memory may
 * be set aside already. */
bool memory_is_short(memory_need need, shortage *why);

#endif
