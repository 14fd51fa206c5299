/* The readers that are fuzzed. None of them can reach the disk: every file is in memory. */
#ifndef THRONG_TESTS_FUZZ_READERS_H
#define THRONG_TESTS_FUZZ_READERS_H

#include "fuzz/trial.h"

/* Lines at the top such as "#set dt=0.1" and "#agents 20" stand for the program's options. */
input_opener open_scene;

input_opener open_table, open_map, open_wkt, open_kernel;

/* The size and the checksum in the header are put right first. */
input_opener open_checkpoint;

typedef struct reader {
    const char *name; /* also of its dictionary, and of its folders of seeds and findings */
    input_opener *open;
} reader;

/* NULL if there is none. */
const reader *reader_named(const char *name);

#endif
