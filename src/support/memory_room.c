#include "support/memory_room.h"

#include "support/memory.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define UNKNOWN UINT64_MAX
#define KIBIBYTE 1024U
#define SMALL_NEED ((uint64_t)16 << 20)

enum {
    LONGEST_PATH = 1024,
    LONGEST_FILE = 8192
};

/* Leaves `text` empty if there is no such file. It avoids stdio, which would call malloc. */
static void read_small_file(const char *folder, const char *name, char text[LONGEST_FILE]) {
    char path[2 * LONGEST_PATH];
    (void)snprintf(path, sizeof path, "%s/%s", folder, name);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t length = file >= 0 ? read(file, text, LONGEST_FILE - 1) : 0;
    text[length > 0 ? length : 0] = '\0';
    if (file >= 0) {
        (void)close(file);
    }
}

/* The number after the first `label` in a file, or `otherwise`. */
static uint64_t read_figure(const char *folder, const char *name, const char *label,
                            uint64_t otherwise) {
    char text[LONGEST_FILE];
    read_small_file(folder, name, text);
    const char *found = strstr(text, label);
    if (!found) {
        return otherwise;
    }
    char *end = NULL;
    uint64_t figure = strtoull(found + strlen(label), &end, 10);
    return end > found + strlen(label) ? figure : otherwise;
}

static uint64_t left_of(uint64_t whole, uint64_t used) {
    return whole > used ? whole - used : 0;
}

static void narrow(memory_room *room, uint64_t bytes, const char *bound) {
    if (bytes < room->bytes) {
        *room = (memory_room){bytes, bound};
    }
}

/* ---- The machine and its control groups ------------------------------------------------------ */

uint64_t physical_memory(void) {
    long pages = sysconf(_SC_PHYS_PAGES);
    long page_size = sysconf(_SC_PAGESIZE);
    return pages > 0 && page_size > 0 ? (uint64_t)pages * (uint64_t)page_size : 0;
}

/* Swap can take other programs' memory, but a step goes through all of a world's. */
static void narrow_to_machine(memory_room *room, const char *root) {
    static const char bound[] = "on this machine";
    if (physical_memory() > 0) {
        narrow(room, physical_memory(), bound);
    }
    uint64_t unused = read_figure(root, "proc/meminfo", "MemAvailable:", UNKNOWN);
    if (unused != UNKNOWN) {
        narrow(room, KIBIBYTE * (unused + read_figure(root, "proc/meminfo", "SwapFree:", 0)),
               bound);
    }
}

typedef struct cgroup_version {
    const char *label; /* before the group's path, in /proc/self/cgroup */
    const char *mount, *limit, *usage;
    const char *caches[2]; /* in memory.stat: what counts as used, and is given up on demand */
} cgroup_version;

static const cgroup_version cgroup_versions[] = {
    {"0::", "/sys/fs/cgroup", "memory.max", "memory.current", {"\nactive_file", "\ninactive_file"}},
    {":memory:",
     "/sys/fs/cgroup/memory",
     "memory.limit_in_bytes",
     "memory.usage_in_bytes",
     {"\ntotal_active_file", "\ntotal_inactive_file"}},
};

static void narrow_to_cgroup(memory_room *room, const cgroup_version *version, const char *folder) {
    uint64_t limit = read_figure(folder, version->limit, "", UNKNOWN);
    if (limit == UNKNOWN) {
        return;
    }
    uint64_t used = read_figure(folder, version->usage, "", 0);
    for (int k = 0; k < 2; k++) {
        used = left_of(used, read_figure(folder, "memory.stat", version->caches[k], 0));
    }
    narrow(room, left_of(limit, used), "to this container or control group");
}

/* Every group above the process's own limits it too. In a container, only the top one may show. */
static void narrow_to_cgroups(memory_room *room, const cgroup_version *version, const char *root) {
    char groups[LONGEST_FILE];
    read_small_file(root, "proc/self/cgroup", groups);
    const char *own = strstr(groups, version->label);
    if (!own) {
        return;
    }
    own += strlen(version->label);
    char folder[LONGEST_PATH];
    (void)snprintf(folder, sizeof folder, "%s%s%.*s/", root, version->mount,
                   (int)strcspn(own, "\n"), own);
    const char *top = folder + strlen(root) + strlen(version->mount);
    for (char *end = strrchr(folder, '/'); end && end >= top; end = strrchr(folder, '/')) {
        *end = '\0';
        narrow_to_cgroup(room, version, folder);
    }
}

memory_room room_to_write(const char *root) {
    memory_room room = {UNKNOWN, ""};
    narrow_to_machine(&room, root);
    narrow_to_cgroups(&room, &cgroup_versions[0], root);
    narrow_to_cgroups(&room, &cgroup_versions[1], root);
    return room;
}

/* ---- The process's own limits ---------------------------------------------------------------- */

static void narrow_to_rlimit(memory_room *room, int resource, const char *usage,
                             const char *bound) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
        uint64_t used = KIBIBYTE * read_figure("/proc/self", "status", usage, 0);
        narrow(room, left_of(limit.rlim_cur, used), bound);
    }
}

memory_room room_to_allocate(void) {
    memory_room room = {UNKNOWN, ""};
    narrow_to_rlimit(&room, RLIMIT_AS, "\nVmSize:", "under ulimit -v");
    narrow_to_rlimit(&room, RLIMIT_DATA, "\nVmData:", "under ulimit -d");
    return room;
}

/* ---- The verdict ----------------------------------------------------------------------------- */

size_text size_in_words(uint64_t bytes) {
    size_text words;
    uint64_t mebibytes = (bytes >> 20) + (bytes >> 19) % 2;
    uint64_t hundredths = (100 * mebibytes + KIBIBYTE / 2) / KIBIBYTE;
    if (mebibytes < KIBIBYTE) {
        (void)snprintf(words.text, sizeof words.text, "%" PRIu64 " MiB", mebibytes);
    } else {
        (void)snprintf(words.text, sizeof words.text, "%" PRIu64 ".%02" PRIu64 " GiB",
                       hundredths / 100, hundredths % 100);
    }
    return words;
}

static bool exceeds(uint64_t bytes, memory_room room, shortage *why) {
    (void)snprintf(why->text, sizeof why->text, "%s of memory, and %s is available %s",
                   size_in_words(bytes).text, size_in_words(room.bytes).text, room.bound);
    return bytes > room.bytes;
}

bool memory_is_short(memory_need need, shortage *why) {
    if (need.allocated < SMALL_NEED || memory_allocator().allocate) {
        return false;
    }
    return exceeds(need.allocated, room_to_allocate(), why) ||
           exceeds(need.written, room_to_write(""), why);
}
