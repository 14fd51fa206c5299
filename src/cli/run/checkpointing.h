/* --checkpoint, --checkpoint-every and --resume. */
#ifndef THRONG_CLI_CHECKPOINTING_H
#define THRONG_CLI_CHECKPOINTING_H

#include "cli/destinations.h"
#include "cli/setup.h"

extern const option checkpoint_option, checkpoint_every_option, resume_option;

#define CHECKPOINT_OPTIONS &checkpoint_option, &checkpoint_every_option, &resume_option

/* Finds what a command starts from: either its operand, a scene, or the checkpoint to resume. */
exit_status choose_source(const arguments *given, const char **source);

/* Opens the checkpoint, and applies --set and --seed to the running world. */
exit_status resume_world(const arguments *given, const setup *wanted, throng_world **world);

typedef struct checkpointing {
    const char *path;  /* NULL if none is wanted */
    uint64_t every;    /* 0 for only at the end */
    output_file claim; /* the library writes the file itself, unless it is a pipe or a device */
    bool has_saved;
    uint64_t saved_step;
} checkpointing;

/* Claims the file. Call checkpointing_destroy whatever the result. */
exit_status checkpointing_open(checkpointing *saves, destinations *outputs);

/* Holds space on the disk for the last checkpoint, should the world grow by this factor. */
void checkpointing_keep_room(checkpointing *saves, throng_world *world, double growth);

/* How far a world at `step` may go before checkpointing_update must see it. */
uint64_t checkpointing_steps_allowed(const checkpointing *saves, uint64_t step);

/* Saves if that is due. A failure is reported, but is no reason to throw the run away. */
void checkpointing_update(checkpointing *saves, throng_world *world);

exit_status checkpointing_finish(checkpointing *saves, throng_world *world);
void checkpointing_destroy(checkpointing *saves);

#endif
