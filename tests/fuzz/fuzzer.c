/* What libFuzzer calls. It leaves options that start with "--" to us:
 *
 *     --reader=NAME   which one to fuzz
 *     --seeds=FOLDER  first write the reader's seeds and findings there
 *     --tell          print each input's verdict */
#include "fuzz/mutate.h"
#include "fuzz/samples.h"
#include "support/testing.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(const int *count, char **const *arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *child, size_t room, unsigned seed);

static const reader *target;
static bool tells;

static char *option_value(char *const *arguments, const char *name) {
    for (; *arguments; arguments++) {
        if (strncmp(*arguments, name, strlen(name)) == 0) {
            return *arguments + strlen(name);
        }
    }
    return NULL;
}

static void write_sample(void *folder, const char *name, byte_run sample) {
    text_builder path = {0};
    append(&path, "%s/%s", (const char *)folder, name);
    FILE *file = fopen(path.data, "wb");
    if (!file || fwrite(sample.bytes, 1, sample.size, file) < sample.size || fclose(file) != 0) {
        perror(path.data);
        exit(1);
    }
    free(path.data);
}

int LLVMFuzzerInitialize(const int *count, char **const *arguments) {
    (void)count;
    const char *name = option_value(*arguments, "--reader=");
    target = name ? reader_named(name) : NULL;
    if (!target) {
        (void)fputs("expected --reader= and scene, table, map, wkt, checkpoint or kernel\n",
                    stderr);
        exit(2);
    }
    tells = option_value(*arguments, "--tell") != NULL;
    char *folder = option_value(*arguments, "--seeds=");
    if (folder) {
        visit_seeds(target, write_sample, folder);
        visit_findings(target, write_sample, folder);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    trial held = {0};
    hold_trial(&held, target->open, (byte_run){bytes, size});
    if (tells || held.verdict == VERDICT_FAULT) {
        (void)fprintf(stderr, "%s: %s\n", verdict_name(held.verdict),
                      held.verdict == VERDICT_RUNS ? "" : held.error.message);
    }
    if (held.verdict == VERDICT_FAULT) {
        abort();
    }
    return 0;
}

// NOLINTNEXTLINE(readability-non-const-parameter): it misses what goes into an initialiser
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
    mutant input = {bytes, size, room, seed};
    if (target->open == open_checkpoint) {
        mutate_checkpoint(&input);
    } else {
        mutate_text(&input);
    }
    return input.size;
}

/* libFuzzer crosses as often as it mutates, which is far more than pays. */
size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *child, size_t room, unsigned seed) {
    if (target->open == open_checkpoint || seed % 4 != 0 || first_size > room) {
        return 0;
    }
    mutant text = {memcpy(child, first, first_size), first_size, room, seed};
    borrow_line(&text, (byte_run){second, second_size});
    return text.size;
}
