/* Somewhere that kernels run. The pipeline says what a step is; a device says how to run a kernel.
 * Work is done in the order that it is asked for. Each device's own struct begins with `device`. */
#ifndef THRONG_PIPELINE_DEVICE_H
#define THRONG_PIPELINE_DEVICE_H

#include "support/log.h"

typedef enum kernel_id {
    KERNEL_PROBE_ARITHMETIC,
    KERNEL_BIN_AGENTS,
    KERNEL_SUM_TILES,
    KERNEL_SCAN_TILES,
    KERNEL_REORDER_AGENTS,
    KERNEL_LOCATE_AGENTS,
    KERNEL_EXCHANGE_AGENTS,
    KERNEL_DISMISS_AGENTS,
    KERNEL_ENLIST_MEMBERS,
    KERNEL_DRAW_ROSTER_LINES,
    KERNEL_BIN_MEMBERS,
    KERNEL_PLACE_MEMBERS,
    KERNEL_BOUND_MEMBERS,
    KERNEL_SENSE,
    KERNEL_STEER,
    KERNEL_TALLY_JAMS,
    KERNEL_PUBLISH_JAMS,
    KERNEL_ANNOUNCE,
    KERNEL_AVOID,
    KERNEL_DECLARE_COURSES,
    KERNEL_WALK,
    KERNEL_INTEGRATE,
    KERNEL_MAKE_WAY,
    KERNEL_RESOLVE_CONTACTS,
    KERNEL_PROPOSE_ENTRIES,
    KERNEL_REVIEW_MOVES,
    KERNEL_CLOSE_STEP,
    KERNEL_MEASURE_OVERLAP,
    KERNEL_COUNT_NEIGHBOURS,
    KERNEL_LIST_NEAR,
    KERNEL_WRITE_INSTANCES,
    KERNEL_COUNT
} kernel_id;

/* What one unit of a launch is. */
typedef enum kernel_shape {
    SHAPE_LIGHT, /* a work-item with little to do */
    SHAPE_HEAVY, /* a work-item with much to do */
    SHAPE_BLOCK, /* a work-item that takes BLOCK_SIZE agents, unless it has one lane */
    SHAPE_TILE   /* a whole work-group */
} kernel_shape;

/* A program holds only the parts that its scene needs. */
typedef enum program_part {
    PART_BASE = 0,
    PART_CROWDS = 1, /* ORCA, pedestrians and contacts */
    PART_TURNOVER = 2
} program_part;

typedef struct kernel_description {
    const char *name;
    kernel_shape shape;
    program_part part;
} kernel_description;

extern const kernel_description kernel_descriptions[KERNEL_COUNT];

/* Each member begins the union, so its first `size` bytes are the argument. Size 0 ends a list. */
typedef struct kernel_argument {
    union {
        void *buffer;
        uint64_t number;
        float real;
    } value;
    size_t size;
} kernel_argument;

/* What a program is specialised for. */
typedef struct program_features {
    uint32_t dims;
    uint32_t kinds;           /* a bit for each behaviour_kind in use */
    uint32_t most_neighbours; /* of ORCA */
    uint32_t parts;           /* each program_part in use */
} program_features;

typedef struct device device;

/* A user's kernel, built for a device. */
typedef struct user_program user_program;
struct kernel_file;

typedef enum user_entry {
    USER_START,
    USER_ANSWER,
    USER_ENTRY_COUNT
} user_entry;

typedef struct device_ops {
    void (*destroy)(device *self);
    /* Readies the kernels. On failure, those from before stay. */
    throng_status (*prepare)(device *self, program_features features, throng_error *error);
    /* The buffer's contents are undefined. */
    throng_status (*allocate)(device *self, size_t size, void **buffer, throng_error *error);
    void (*release)(device *self, void *buffer);
    /* Both wait until the copy is done. */
    throng_status (*write)(device *self, void *buffer, size_t offset, size_t size, const void *from,
                           throng_error *error);
    throng_status (*read)(device *self, void *buffer, size_t offset, size_t size, void *to,
                          throng_error *error);
    /* Both work on the first `size` bytes. */
    throng_status (*clear)(device *self, void *buffer, size_t size, throng_error *error);
    throng_status (*copy)(device *self, void *from, void *to, size_t size, throng_error *error);
    /* May run more work-items than `units`; kernels check their own bounds. */
    throng_status (*launch)(device *self, kernel_id id, size_t units,
                            const kernel_argument *arguments, throng_error *error);
    /* Sets the work going and, with `wait`, returns when it is done. */
    throng_status (*submit)(device *self, bool wait, throng_error *error);

    /* Refuses a cl_mem that kernels cannot write `size` bytes to. NULL unless it is OpenCL. */
    throng_status (*check_hosts_buffer)(device *self, void *buffer, size_t size,
                                        throng_error *error);

    /* NULL on a device that has no compiler. A program is built only if nobody holds it yet. */
    throng_status (*hold_user_program)(device *self, const struct kernel_file *file, uint32_t dims,
                                       user_program **held, throng_error *error);
    void (*drop_user_program)(device *self, user_program *held);
    throng_status (*launch_user_program)(device *self, const user_program *held, user_entry entry,
                                         size_t agents, const kernel_argument *arguments,
                                         throng_error *error);
} device_ops;

struct device {
    const device_ops *ops;
    throng_device_info info;
    logger log;
    uint32_t lanes;
    void *opencl_context, *opencl_queue;
    uint64_t largest_buffer; /* or 0 for no limit */
    bool has_own_memory;     /* so that its buffers take none of the host's */
    bool buffers_are_pointers;
    bool compiles_at_first_launch;
    /* The first transfer, launch or wait that failed. The buffers then hold nothing to rely on, and
     * each later one fails likewise. */
    throng_error failure;
};

#endif
