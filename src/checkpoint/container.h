/* A checkpoint's header, checksum and tagged sections. docs/checkpoints.md has the format. */
#ifndef THRONG_CHECKPOINT_CONTAINER_H
#define THRONG_CHECKPOINT_CONTAINER_H

#include "checkpoint/bytes.h"
#include "scene/input/text.h"

#define CHECKPOINT_VERSION 1
#define HEADER_SIZE 24

typedef enum section_kind {
    SECTION_SCENE,
    SECTION_FILES,
    SECTION_WORLD,
    SECTION_CLAIMS,
    SECTION_LEDGER,
    SECTION_AGENTS,
    SECTION_COUNT
} section_kind;

/* Write the sections between these two. */
void container_begin(byte_writer *out);
void container_end(byte_writer *out);

/* Returns what section_end needs. */
size_t section_begin(byte_writer *out, section_kind kind);
void section_end(byte_writer *out, size_t start);

/* The size that a header promises, or 0 if these bytes do not start a checkpoint. */
uint64_t container_size(const void *bytes, size_t size);

/* Checks that the bytes are a whole checkpoint that this release can read, and finds its parts. */
throng_status container_open(const void *bytes, size_t size, byte_reader sections[SECTION_COUNT],
                             throng_error *error);

/* For contents that pass the checksum and yet make no sense. */
#define FAIL_UNSOUND(error, ...) FAIL_INPUT(error, "the checkpoint is not sound: " __VA_ARGS__)

/* Checks that a section has been read to its very end, and no further. */
throng_status section_check(const byte_reader *in, section_kind kind, throng_error *error);

#endif
