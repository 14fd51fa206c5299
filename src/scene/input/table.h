/* A table of numbers as a spreadsheet or a script saves it: its header, its rows and their cells.
 */
#ifndef THRONG_SCENE_INPUT_TABLE_H
#define THRONG_SCENE_INPUT_TABLE_H

#include "scene/input/csv.h"
#include "scene/input/values.h"

enum {
    MOST_WANTED_COLUMNS = 32,
    NO_COLUMN = CSV_MAX_COLUMNS
};

/* The first cell of some kind, kept for a message. Line 0 means that there has been none. */
typedef struct noted_cell {
    uint32_t line;
    const char *column, *text;
} noted_cell;

/* Start from the first four fields. */
typedef struct table_reader {
    const char *name;
    const char *const *wanted; /* names of columns, up to a NULL; the first two mark the header */
    throng_error *error;
    bool is_trusted; /* it has been accepted once, so what is only doubtful passes */
    size_t columns[MOST_WANTED_COLUMNS]; /* where each is in a row, or NO_COLUMN */
    csv_reader csv;
    csv_row header, row;
    size_t rows;          /* of data, so far */
    bool has_row_names;   /* a first column, which the header leaves out */
    const char *unit;     /* of length, if the header gives one */
    char decimal_mark;    /* 0 until some number settles it */
    noted_cell doubts[2]; /* numbers whose point, and whose comma, may part thousands */
    noted_cell hashed;    /* a first cell such as "#7" */
    bool has_unhashed;
} table_reader;

/* Reads up to the end of the header. `text` is split in place. */
throng_status table_open(table_reader *table, char *text);

/* Goes on to the next row that holds data. At the end it refuses whatever is still ambiguous. */
throng_status table_next_row(table_reader *table, bool *has_row);

/* The cell at a place in the row, which may be NO_COLUMN. It is "" if there is none. */
const char *table_cell(const table_reader *table, size_t place);

/* As the numbers so far show it, or else the one that is usual with the delimiter. */
char table_decimal_mark(const table_reader *table);

/* `column` is for messages. */
throng_status table_number(table_reader *table, size_t place, const char *column,
                           const number_range *range, double *number);

#define FAIL_ON_LINE(table, line, format, ...)                                                     \
    FAIL_INPUT((table)->error, "%s:%u: " format, (table)->name, line, __VA_ARGS__)

#endif
