/* Rows of delimited text, split in place. */
#ifndef THRONG_SCENE_INPUT_CSV_H
#define THRONG_SCENE_INPUT_CSV_H

#include "scene/input/text.h"

#define CSV_MAX_COLUMNS 1024
#define CSV_PEEK_ROOM 65536

typedef struct csv_reader {
    char *at;
    char delimiter; /* a space stands for any run of blanks */
    uint32_t line;  /* that `at` is on */
} csv_reader;

typedef struct csv_row {
    char *cells[CSV_MAX_COLUMNS]; /* without quotes, and without blanks outside them */
    size_t count;                 /* up to the last cell that is not empty */
    size_t width;                 /* counting empty cells too */
    size_t quoted_count;
    bool first_is_quoted;
    uint32_t line;
    const char *problem; /* NULL if the row is well formed */
} csv_row;

/* False at the end of the text. */
bool csv_next_row(csv_reader *reader, csv_row *row);

/* Splits a copy of the row at `at`, or of as much as fits in the CSV_PEEK_ROOM bytes of `copy`. */
bool csv_peek_row(const char *at, char delimiter, char *copy, csv_row *row);

#endif
