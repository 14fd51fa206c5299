#include "fuzz/mutate.h"

#include "checkpoint/container.h"
#include "support/testing.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

/* libFuzzer's own mutations. */
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);

enum {
    TAG_SIZE = 4,
    SECTION_HEAD = TAG_SIZE + sizeof(uint64_t),
    LONGEST_NUMBER = 32
};

typedef struct span {
    size_t start, end;
} span;

static size_t pick(mutant *self, size_t count) {
    return random_below(&self->seed, (uint32_t)count);
}

/* Does nothing if there is no room. `fresh` must not lie in the mutant. */
static bool replace(mutant *self, span old, const void *fresh, size_t size) {
    size_t rest = self->size - old.end;
    if (old.start + size + rest > self->room) {
        return false;
    }
    memmove(self->bytes + old.start + size, self->bytes + old.end, rest);
    memcpy(self->bytes + old.start, fresh, size);
    self->size = old.start + size + rest;
    return true;
}

static void mutate_bytes(mutant *self) {
    self->size = LLVMFuzzerMutate(self->bytes, self->size, self->room);
}

/* ---- Numbers --------------------------------------------------------------------------------- */

static double odd_number(mutant *self, double old) {
    static const double edges[] = {0,    1,   2,   3,   0.5,    1e-9,   1e-6,
                                   1e-3, 1e3, 1e6, 1e9, 0x1p24, 0x1p31, 0x1p32};
    double sign = pick(self, 2) ? 1 : -1;
    switch (pick(self, 6)) {
    case 0:
        return edges[pick(self, COUNT_OF(edges))];
    case 1:
        return sign * edges[pick(self, COUNT_OF(edges))];
    case 2:
        return old + sign * (double)(1 + pick(self, 4));
    case 3:
        return old + sign * pow(10, -(double)pick(self, 12));
    case 4:
        return old * pow(10, sign * (double)(1 + pick(self, 8)));
    default:
        return (double)pick(self, 20);
    }
}

static bool is_in_number(uint8_t byte) {
    return isdigit(byte) || byte == '.' || byte == '-';
}

/* The number round a digit that is picked at random, or an empty span. */
static span pick_number(mutant *self) {
    size_t at = pick(self, self->size);
    for (int tries = 0; tries < 100 && at < self->size && !isdigit(self->bytes[at]); tries++) {
        at = pick(self, self->size);
    }
    span found = {at, at};
    while (found.start > 0 && is_in_number(self->bytes[found.start - 1])) {
        found.start--;
    }
    while (found.end < self->size && is_in_number(self->bytes[found.end])) {
        found.end++;
    }
    return found;
}

static double number_in(const mutant *self, span place) {
    char text[LONGEST_NUMBER];
    (void)snprintf(text, sizeof text, "%.*s", (int)(place.end - place.start),
                   (const char *)self->bytes + place.start);
    return strtod(text, NULL);
}

/* A copy of another number makes corners meet. Returns the length of what is now there. */
static size_t change_number(mutant *self, span place) {
    double number = pick(self, 4) ? odd_number(self, number_in(self, place))
                                  : number_in(self, pick_number(self));
    char text[LONGEST_NUMBER];
    size_t length = (size_t)snprintf(text, sizeof text, "%.14g", number);
    return replace(self, place, text, length) ? length : place.end - place.start;
}

/* ---- Text ------------------------------------------------------------------------------------ */

static span line_round(byte_run text, size_t at) {
    span line = {at, at};
    while (line.start > 0 && text.bytes[line.start - 1] != '\n') {
        line.start--;
    }
    while (line.end < text.size && text.bytes[line.end++] != '\n') {
    }
    return line;
}

static span pick_line(mutant *self) {
    return line_round((byte_run){self->bytes, self->size}, pick(self, self->size));
}

void borrow_line(mutant *text, byte_run donor) {
    span line = line_round(donor, pick(text, donor.size));
    span place = pick_line(text);
    place.end = pick(text, 2) ? place.end : place.start;
    (void)replace(text, place, donor.bytes + line.start, line.end - line.start);
}

/* Puts one character in place of another, which keeps the shape of a grid. */
static void copy_character(mutant *text) {
    if (text->size > 0) {
        uint8_t copied = text->bytes[pick(text, text->size)];
        text->bytes[pick(text, text->size)] = copied;
    }
}

void mutate_text(mutant *text) {
    size_t choice = pick(text, 10);
    if (choice < 4) {
        (void)change_number(text, pick_number(text));
    } else if (choice == 4) {
        (void)replace(text, pick_line(text), "", 0);
    } else if (choice == 5) {
        copy_character(text);
    } else {
        mutate_bytes(text);
    }
}

/* ---- Checkpoints ----------------------------------------------------------------------------- */

static uint64_t whole_at(const mutant *self, size_t at, size_t size) {
    return take_whole(&(byte_reader){.at = self->bytes + at, .left = size}, size);
}

/* The contents of a whole section, or an empty span. The agents' has the most to vary. */
static span pick_section(mutant *self) {
    span chosen = {0};
    size_t seen = 0;
    for (size_t at = HEADER_SIZE; at + SECTION_HEAD <= self->size;) {
        uint64_t length = whole_at(self, at + TAG_SIZE, sizeof length);
        at += SECTION_HEAD;
        if (length > self->size - at) {
            break;
        }
        size_t weight = memcmp(self->bytes + at - SECTION_HEAD, "AGNT", TAG_SIZE) == 0 ? 6 : 1;
        seen += weight;
        chosen = pick(self, seen) < weight ? (span){at, at + length} : chosen;
        at += length;
    }
    return chosen;
}

/* A number of the scene is a string, with its length in front. */
static void change_counted_number(mutant *section) {
    span place = pick_number(section);
    size_t word = sizeof(uint32_t);
    if (place.start >= word &&
        whole_at(section, place.start - word, word) == place.end - place.start) {
        size_t length = change_number(section, place);
        put_whole(&(byte_writer){section->bytes, place.start - word}, length, word);
    }
}

/* Rows, accounts and the clock are made of whole numbers, floats and doubles, 4 bytes apart. */
static void change_word(mutant *section) {
    static const double beyond_scenes[] = {1e-38, 1e10, 1e19, 1e30, 3.4e38, -3.4e38};
    size_t size = pick(section, 4) ? sizeof(float) : sizeof(double);
    if (section->size < size) {
        return;
    }
    byte_writer out = {section->bytes, 4 * pick(section, (section->size - size) / 4 + 1)};
    double old = take_real(&(byte_reader){.at = out.bytes + out.size, .left = size}, size);
    switch (pick(section, 3)) {
    case 0:
        put_whole(&out, ((uint64_t)1 << pick(section, 8 * size)) - pick(section, 3), size);
        break;
    case 1:
        put_real(&out, beyond_scenes[pick(section, COUNT_OF(beyond_scenes))], size);
        break;
    default:
        put_real(&out, odd_number(section, fabs(old) < 1e20 ? old : 0), size);
    }
}

static void mutate_section(mutant *section, const uint8_t *tag) {
    if (pick(section, 5) == 0) {
        mutate_bytes(section);
    } else if (memcmp(tag, "SCEN", TAG_SIZE) == 0) {
        change_counted_number(section);
    } else {
        change_word(section);
    }
}

void mutate_checkpoint(mutant *checkpoint) {
    span place = pick_section(checkpoint);
    size_t size = place.end - place.start;
    if (size == 0 || pick(checkpoint, 20) == 0) {
        mutate_bytes(checkpoint);
        return;
    }
    mutant section = {
        .size = size, .room = size + checkpoint->room - checkpoint->size, .seed = checkpoint->seed};
    section.bytes = memcpy(malloc(section.room), checkpoint->bytes + place.start, size);
    mutate_section(&section, checkpoint->bytes + place.start - SECTION_HEAD);
    (void)replace(checkpoint, place, section.bytes, section.size);
    section_end(&(byte_writer){checkpoint->bytes, place.start + section.size}, place.start);
    free(section.bytes);
}
