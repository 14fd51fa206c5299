#include "scene/input/csv.h"

#include <string.h>

/* The bytes in the blank at `at`, or 0 if there is none. A tab that delimits is no blank. */
static size_t blank_length(const csv_reader *reader, const char *at) {
    if (*at == ' ' || (*at == '\t' && reader->delimiter != '\t')) {
        return 1;
    }
    return at[0] == NO_BREAK_SPACE[0] && at[1] == NO_BREAK_SPACE[1] ? 2 : 0;
}

static void skip_blanks(csv_reader *reader) {
    while (blank_length(reader, reader->at) > 0) {
        reader->at += blank_length(reader, reader->at);
    }
}

static bool ends_cell(const csv_reader *reader, char letter) {
    return letter == reader->delimiter || letter == '\n' || letter == '\0' ||
           (letter == '\t' && reader->delimiter == ' ');
}

/* Each of these two reads up to the delimiter and returns where the cell's text ends. */
static char *take_plain(csv_reader *reader) {
    char *end = reader->at;
    while (!ends_cell(reader, *reader->at)) {
        size_t blank = blank_length(reader, reader->at);
        reader->at += blank ? blank : 1;
        end = blank ? end : reader->at;
    }
    return end;
}

static char *take_quoted(csv_reader *reader, csv_row *row) {
    char *end = reader->at++;
    for (; *reader->at && (reader->at[0] != '"' || reader->at[1] == '"'); reader->at++) {
        reader->line += *reader->at == '\n';
        reader->at += *reader->at == '"';
        *end++ = *reader->at;
    }
    if (!*reader->at) {
        row->problem = "a quote is never closed";
        return end;
    }
    const char *after_quote = ++reader->at;
    if (take_plain(reader) != after_quote) {
        row->problem = "expected the cell to end at its closing quote";
    }
    return end;
}

bool csv_next_row(csv_reader *reader, csv_row *row) {
    if (!*reader->at) {
        return false;
    }
    row->count = row->width = row->quoted_count = 0;
    row->line = reader->line;
    row->problem = NULL;
    for (char ending = reader->delimiter; ending != '\n' && ending != '\0';) {
        skip_blanks(reader);
        char *cell = reader->at;
        bool is_quoted = *cell == '"';
        row->quoted_count += is_quoted;
        row->first_is_quoted = row->width == 0 ? is_quoted : row->first_is_quoted;
        char *end = is_quoted ? take_quoted(reader, row) : take_plain(reader);
        ending = *reader->at;
        reader->at += ending != '\0';
        *end = '\0';
        if (row->width < CSV_MAX_COLUMNS) {
            row->cells[row->width++] = cell;
            row->count = *cell ? row->width : row->count;
        } else if (*cell) {
            row->problem = "more columns than the limit of 1024";
        }
    }
    reader->line++;
    return true;
}

bool csv_peek_row(const char *at, char delimiter, char *copy, csv_row *row) {
    size_t length = strnlen(at, CSV_PEEK_ROOM - 1);
    memcpy(copy, at, length);
    copy[length] = '\0';
    return csv_next_row(&(csv_reader){.at = copy, .delimiter = delimiter}, row);
}
