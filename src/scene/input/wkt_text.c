#include "scene/input/wkt_text.h"

#include "scene/input/csv.h"
#include "scene/input/values.h"
#include "scene/scene_limits.h"
#include "support/array.h"
#include "support/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

typedef struct wkt_parser {
    wkt_text *wkt;
    const char *at;           /* never at a blank */
    uint32_t line, last_line; /* of `at`, and of what was taken before it */
} wkt_parser;

void wkt_error(const wkt_text *wkt, uint32_t line, const char *format, ...) {
    char problem[512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(problem, sizeof problem, format, arguments);
    va_end(arguments);
    if (!wkt->name) {
        input_error(wkt->error, "%s", problem);
    } else if (line == 0) {
        input_error(wkt->error, "%s: %s", wkt->name, problem);
    } else {
        input_error(wkt->error, "%s:%u: %s", wkt->name, line, problem);
    }
}

/* ---- Words ----------------------------------------------------------------------------------- */

static size_t blank_length(const char *at) {
    if (*at == NO_BREAK_SPACE[0] && at[1] == NO_BREAK_SPACE[1]) {
        return strlen(NO_BREAK_SPACE);
    }
    return *at == '#' ? strcspn(at, "\n") : *at == ' ' || *at == '\t' || *at == '\n';
}

static void advance(wkt_parser *in, size_t length) {
    in->last_line = in->line;
    for (in->at += length; blank_length(in->at) > 0; in->at += blank_length(in->at)) {
        in->line += *in->at == '\n';
    }
}

static size_t word_length(const char *at) {
    size_t length = 0;
    while (!strchr("(),", at[length]) && blank_length(at + length) == 0) {
        length++;
    }
    return length;
}

static bool take(wkt_parser *in, const char *start) {
    bool is_there = strncasecmp(in->at, start, strlen(start)) == 0;
    if (is_there) {
        advance(in, strlen(start));
    }
    return is_there;
}

static throng_status fail_expected(const wkt_parser *in, const char *expected) {
    if (!*in->at) {
        return FAIL_WKT(in->wkt, in->last_line, "not valid WKT: expected %s, found nothing more",
                        expected);
    }
    char word[128];
    size_t length = word_length(in->at);
    (void)snprintf(word, sizeof word, "%.*s", length > 0 ? (int)length : 1, in->at);
    return FAIL_WKT(in->wkt, in->line, "not valid WKT: expected %s, found \"%s\"", expected,
                    excerpt_of(word).text);
}

/* After an item of a list in brackets. */
static throng_status end_item(wkt_parser *in, bool *has_more) {
    *has_more = take(in, ",");
    if (!*has_more && !*in->at) {
        return FAIL_WKT(in->wkt, in->last_line, "not valid WKT: a bracket is never closed");
    }
    return *has_more || take(in, ")") ? THRONG_OK : fail_expected(in, "\",\" or \")\"");
}

/* A list in brackets, or the word EMPTY. */
static throng_status begin_list(wkt_parser *in, bool *has_items) {
    *has_items = take(in, "(");
    return *has_items || take(in, "EMPTY") ? THRONG_OK : fail_expected(in, "\"(\"");
}

/* ---- Polygons -------------------------------------------------------------------------------- */

static throng_status add_point(const wkt_parser *in, double x, double y) {
    wkt_text *wkt = in->wkt;
    double *point = array_push(&wkt->points, sizeof(double[2]));
    uint32_t *line = array_push(&wkt->lines, sizeof *line);
    if (!point || !line) {
        return fail_memory(wkt->error);
    }
    point[0] = x + 0.0; /* makes one zero of two */
    point[1] = y + 0.0;
    *line = in->last_line;
    return THRONG_OK;
}

static bool word_is_number(const wkt_parser *in, double *number) {
    char word[LONGEST_NUMERAL + 1];
    size_t length = word_length(in->at);
    if (length >= sizeof word) {
        return false;
    }
    memcpy(word, in->at, length);
    word[length] = '\0';
    return text_to_number(word, number);
}

/* Counts the point's numbers. Those past x and y are a height and a measure, which may be NaN. */
static throng_status read_point(wkt_parser *in, double point[2], unsigned *numbers) {
    for (unsigned axis = 0; axis < 2; axis++) {
        if (!word_is_number(in, &point[axis]) || !range_holds(&any_number, point[axis])) {
            return fail_expected(in, axis == 1 && *in->at == ','
                                         ? "y after x, and decimal points in numbers"
                                         : any_number.text);
        }
        advance(in, word_length(in->at));
    }
    double unused = 0;
    for (*numbers = 2; *numbers < 4; ++*numbers) {
        if (word_is_number(in, &unused)) {
            advance(in, word_length(in->at));
        } else if (!take(in, "NaN")) {
            break;
        }
    }
    return THRONG_OK;
}

/* Leaves out a point that repeats the one before. */
static throng_status read_points(wkt_parser *in, uint32_t first) {
    wkt_text *wkt = in->wkt;
    unsigned usual = 0;
    for (bool has_more = true; has_more;) {
        double point[2];
        unsigned numbers = 0;
        TRY(read_point(in, point, &numbers));
        if (usual > 0 && numbers != usual) {
            return FAIL_WKT(wkt, in->last_line,
                            "not valid WKT: the point (%.12g, %.12g) has %u numbers and the one "
                            "before has %u; is a comma missing?",
                            point[0], point[1], numbers, usual);
        }
        usual = numbers;
        const double(*points)[2] = wkt->points.items;
        size_t count = wkt->points.count;
        if (count == first || points[count - 1][0] != point[0] ||
            points[count - 1][1] != point[1]) {
            TRY(add_point(in, point[0], point[1]));
        }
        if (wkt->points.count - wkt->rings.count > MAX_VERTICES + 1) {
            return FAIL_WKT(wkt, in->last_line, "more vertices than the limit of %d", MAX_VERTICES);
        }
        TRY(end_item(in, &has_more));
    }
    return THRONG_OK;
}

static throng_status read_ring(wkt_parser *in, bool is_hole) {
    wkt_text *wkt = in->wkt;
    if (!take(in, "(")) {
        return fail_expected(in, "\"(\" to open a ring, as in POLYGON ((0 0, 1 0, 1 1))");
    }
    uint32_t first = (uint32_t)wkt->points.count;
    TRY(read_points(in, first));
    const double(*points)[2] = wkt->points.items;
    const double *last = points[wkt->points.count - 1];
    if (last[0] != points[first][0] || last[1] != points[first][1]) {
        TRY(add_point(in, points[first][0], points[first][1]));
    }
    uint32_t count = (uint32_t)wkt->points.count - first;
    if (count < 4) {
        return FAIL_WKT(wkt, in->last_line, "invalid polygon: a ring has fewer than three corners");
    }
    wkt_ring *ring = array_push(&wkt->rings, sizeof *ring);
    if (!ring) {
        return fail_memory(wkt->error);
    }
    *ring = (wkt_ring){first, count, is_hole};
    return THRONG_OK;
}

static throng_status read_polygon(wkt_parser *in) {
    bool has_more = false;
    TRY(begin_list(in, &has_more));
    for (bool is_hole = false; has_more; is_hole = true) {
        TRY(read_ring(in, is_hole));
        TRY(end_item(in, &has_more));
    }
    return THRONG_OK;
}

static throng_status read_geometry(wkt_parser *in, unsigned depth) {
    if (depth == MAX_NESTING) {
        return FAIL_WKT(in->wkt, in->line, "nested deeper than the limit of %d", MAX_NESTING);
    }
    bool is_single = take(in, "POLYGON");
    bool is_multiple = !is_single && take(in, "MULTIPOLYGON");
    if (!is_single && !is_multiple && !take(in, "GEOMETRYCOLLECTION")) {
        return fail_expected(in, "POLYGON, MULTIPOLYGON or GEOMETRYCOLLECTION");
    }
    (void)take(in, "Z");
    (void)take(in, "M");
    if (is_single) {
        return read_polygon(in);
    }
    bool has_more = false;
    TRY(begin_list(in, &has_more));
    while (has_more) {
        TRY(is_multiple ? read_polygon(in) : read_geometry(in, depth + 1));
        TRY(end_item(in, &has_more));
    }
    return THRONG_OK;
}

/* `text` starts on `line`. */
static throng_status read_whole_geometry(wkt_text *wkt, const char *text, uint32_t line) {
    wkt_parser in = {wkt, text, line, line};
    advance(&in, 0);
    bool is_quoted = take(&in, "\"");
    if (take(&in, "SRID=")) {
        advance(&in, strspn(in.at, DECIMAL_DIGITS "-"));
        (void)take(&in, ";");
    }
    TRY(read_geometry(&in, 0));
    if (is_quoted) {
        (void)take(&in, "\"");
    }
    (void)take(&in, ";");
    if (*in.at) {
        return fail_expected(&in, "nothing after the geometry (several polygons go in one "
                                  "MULTIPOLYGON or GEOMETRYCOLLECTION)");
    }
    return THRONG_OK;
}

/* ---- Tables ---------------------------------------------------------------------------------- */

/* The count of the cells if there is none. */
static size_t geometry_column(const csv_row *header) {
    const char *const *names = NAMES("wkt", "wkt_geom", "geometry", "geom", "the_geom");
    for (; *names; names++) {
        for (size_t i = 0; i < header->count; i++) {
            if (strcasecmp(header->cells[i], *names) == 0) {
                return i;
            }
        }
    }
    return header->count;
}

/* The delimiter with which the first line is the header of a table of geometries, or 0. */
static char table_delimiter(const char *text, char *copy, csv_row *row) {
    for (const char *delimiter = "\t;,"; *delimiter; delimiter++) {
        if (csv_peek_row(text, *delimiter, copy, row) && geometry_column(row) < row->count) {
            return *delimiter;
        }
    }
    return 0;
}

static throng_status read_table(wkt_text *wkt, csv_reader csv, csv_row *row) {
    (void)csv_next_row(&csv, row);
    size_t column = geometry_column(row);
    while (csv_next_row(&csv, row)) {
        if (row->problem) {
            return FAIL_WKT(wkt, row->line, "%s", row->problem);
        }
        if (row->count > 0) {
            TRY(read_whole_geometry(wkt, column < row->count ? row->cells[column] : "", row->line));
        }
    }
    return THRONG_OK;
}

throng_status wkt_text_parse(wkt_text *wkt, const char *text) {
    csv_row row;
    csv_reader csv = {.line = 1};
    if (wkt->name) {
        char *copy = memory_allocate(CSV_PEEK_ROOM);
        if (!copy) {
            return fail_memory(wkt->error);
        }
        csv.delimiter = table_delimiter(text, copy, &row);
        memory_release(copy);
    }
    if (!csv.delimiter) {
        return read_whole_geometry(wkt, text, 1);
    }
    csv.at = memory_copy_text(text);
    throng_status status = csv.at ? read_table(wkt, csv, &row) : fail_memory(wkt->error);
    memory_release(csv.at);
    return status;
}

void wkt_text_destroy(wkt_text *wkt) {
    memory_release(wkt->points.items);
    memory_release(wkt->lines.items);
    memory_release(wkt->rings.items);
}
