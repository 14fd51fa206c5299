/* The inputs that are kept: seeds for the fuzzer to start from, and what it has found. */
#ifndef THRONG_TESTS_FUZZ_SAMPLES_H
#define THRONG_TESTS_FUZZ_SAMPLES_H

#include "fuzz/readers.h"

typedef void sample_visitor(void *context, const char *name, byte_run sample);

/* The files in seeds/READER. Scenes also have the built-in ones, made small, and checkpoints are
 * saved from the scenes' seeds. */
void visit_seeds(const reader *of, sample_visitor *visit, void *context);

/* The files in findings/READER. */
void visit_findings(const reader *of, sample_visitor *visit, void *context);

#endif
