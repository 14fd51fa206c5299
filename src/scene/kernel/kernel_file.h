/* A user's own behaviour: what its file declares, and how a group uses it. See
 * docs/writing-a-kernel.md. */
#ifndef THRONG_SCENE_KERNEL_FILE_H
#define THRONG_SCENE_KERNEL_FILE_H

#include "support/arena.h"
#include "throng.h"

typedef enum member_type {
    MEMBER_FLOAT,
    MEMBER_FLOAT3,
    MEMBER_INT,
    MEMBER_BOOL
} member_type;

typedef struct kernel_member {
    const char *name;
    member_type type;
    uint32_t first; /* of its numbers, among those of its struct */
} kernel_member;

typedef struct kernel_struct {
    bool is_defined;
    kernel_member *members;
    uint32_t member_count;
    uint32_t number_count; /* a float3 has three */
} kernel_struct;

typedef struct kernel_file {
    struct kernel_file *next; /* in the scene */
    const char *name;         /* as the scene writes it */
    const char *path;         /* for messages */
    const char *text;
    uint64_t digest; /* of the text */
    kernel_struct params, state;
    bool has_sums, has_start, has_meet;
    const char *inexact;      /* the first name in it whose results differ by device, or NULL */
    const char **state_names; /* one for each number, such as "home.x" */
    const char *state_label;  /* for its memories: see claims.h */
    uint32_t memory_count;    /* three numbers each, with one to say that throng_start has run */
    uint32_t most_uses;       /* by one group */
} kernel_file;

/* One behaviour's use of a file. */
typedef struct scene_kernel {
    const kernel_file *file;
    const double *params;
    uint32_t repeat; /* how many earlier behaviours of the group use the file */
    uint32_t answer; /* its place among an agent's answers: see kernels/user/answer.cl */
} scene_kernel;

typedef struct scene_kernels {
    kernel_file *files;
    uint32_t file_count;
    uint32_t answer_size; /* vectors for each agent */
    uint32_t fault_word;  /* the first of two in the ledger, which count results not finite */
} scene_kernels;

/* Fills in what follows from the file's text. Its messages start with the path and a line. */
throng_status kernel_file_scan(kernel_file *file, arena *storage, throng_error *error);

/* What a back end that cannot build a kernel says of a scene. */
throng_status refuse_kernels(const throng_scene *scene, throng_backend kind, throng_error *error);

#endif
