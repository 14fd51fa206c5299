#include "scene/input/table.h"

#include "scene/input/cells.h"
#include "support/memory.h"

#include <string.h>
#include <strings.h>

#define HEADER_WITHIN_LINES 100

static bool is_number(const char *cell) {
    cell_number number;
    return parse_cell(cell, &number);
}

static bool holds_a_number(const csv_row *row) {
    for (size_t i = 0; i < row->count; i++) {
        if (is_number(row->cells[i])) {
            return true;
        }
    }
    return false;
}

static void drop_cell(csv_row *row, size_t place) {
    memmove((void *)&row->cells[place], (void *)&row->cells[place + 1],
            (row->width - place - 1) * sizeof *row->cells);
    row->width--;
    row->count -= place < row->count;
}

/* ---- The header ------------------------------------------------------------------------------ */

/* Between blanks, "x (m)" is one heading, and a blank at the end makes no column. */
static void tidy_header(csv_row *row, char delimiter) {
    if (delimiter != ' ') {
        return;
    }
    size_t kept = 0;
    for (size_t i = 0; i < row->count; i++) {
        if (row->cells[i][0] != '(' && row->cells[i][0] != '[') {
            row->cells[kept++] = row->cells[i];
        }
    }
    row->count = row->width = kept;
}

/* Returns the name of a column that the header has twice, or NULL. */
static const char *find_columns(table_reader *table) {
    const char *repeated = NULL;
    for (size_t c = 0; table->wanted[c]; c++) {
        size_t matches[HEADING_PLAIN + 1] = {0};
        heading_match best = HEADING_OTHER;
        table->columns[c] = NO_COLUMN;
        for (size_t i = 0; i < table->header.count; i++) {
            const char *unit = NULL;
            heading_match match = match_heading(table->header.cells[i], table->wanted[c], &unit);
            matches[match]++;
            if (match > best) {
                best = match;
                table->columns[c] = i;
            }
        }
        repeated = best != HEADING_OTHER && matches[best] > 1 ? table->wanted[c] : repeated;
    }
    return repeated;
}

/* The delimiter with which the row at `at` is a header, or 0. */
static char header_delimiter(table_reader *table, const char *at, char *copy) {
    for (const char *delimiter = ",;\t| "; *delimiter; delimiter++) {
        if (!csv_peek_row(at, *delimiter, copy, &table->header)) {
            break;
        }
        tidy_header(&table->header, *delimiter);
        (void)find_columns(table);
        /* Words make titles too, so with blanks between them many must be columns' names. */
        size_t known = 0;
        for (size_t c = 0; table->wanted[c]; c++) {
            known += table->columns[c] != NO_COLUMN;
        }
        if (table->columns[0] != NO_COLUMN && table->columns[1] != NO_COLUMN &&
            (*delimiter != ' ' || 2 * known >= table->header.count)) {
            return *delimiter;
        }
    }
    return 0;
}

/* A title may look like a header, so it is the last such line above the numbers. A comment counts
 * only if nothing else does. */
static void find_header(table_reader *table, char *at, char *copy) {
    csv_reader *found = &table->csv;
    for (uint32_t line = 1; line <= HEADER_WITHIN_LINES && *at; line++) {
        if (found->at && *at != '#' && csv_peek_row(at, found->delimiter, copy, &table->row) &&
            holds_a_number(&table->row)) {
            return;
        }
        char delimiter = header_delimiter(table, at, copy);
        if (delimiter && (!found->at || *at != '#' || *found->at == '#')) {
            *found = (csv_reader){.at = at, .delimiter = delimiter, .line = line};
        }
        at += strcspn(at, "\n");
        at += *at == '\n';
    }
}

/* Nothing is converted, so the columns must at least agree. */
static throng_status check_unit(table_reader *table, size_t c, const char *text, uint32_t line) {
    if (table->is_trusted) {
        return THRONG_OK;
    }
    if (is_per_hour_or_minute(text)) {
        return FAIL_ON_LINE(table, line, "%s: expected a speed for each second, found \"%s\"",
                            table->wanted[c], excerpt_of(text).text);
    }
    const char *unit = length_unit_in(text);
    if (unit && table->unit && unit != table->unit) {
        return FAIL_ON_LINE(table, line,
                            "%s: is in %s, and another column in %s; give all in the scene's units",
                            table->wanted[c], unit, table->unit);
    }
    table->unit = unit ? unit : table->unit;
    return THRONG_OK;
}

throng_status table_open(table_reader *table, char *text) {
    char *copy = memory_allocate(CSV_PEEK_ROOM);
    if (!copy) {
        return fail_memory(table->error);
    }
    find_header(table, text, copy);
    memory_release(copy);
    csv_row *header = &table->header;
    if (!table->csv.at || !csv_next_row(&table->csv, header)) {
        return FAIL_ON_LINE(table, 1U, "expected a header row with the columns %s and %s",
                            table->wanted[0], table->wanted[1]);
    }
    if (header->problem) {
        return FAIL_ON_LINE(table, header->line, "%s", header->problem);
    }
    tidy_header(header, table->csv.delimiter);
    const char *repeated = find_columns(table);
    if (repeated) {
        return FAIL_ON_LINE(table, header->line, "duplicate column \"%s\"", repeated);
    }
    for (size_t c = 0; table->wanted[c]; c++) {
        const char *unit = "";
        if (table->columns[c] != NO_COLUMN) {
            (void)match_heading(header->cells[table->columns[c]], table->wanted[c], &unit);
        }
        TRY(check_unit(table, c, unit, header->line));
    }
    return THRONG_OK;
}

/* ---- Rows ------------------------------------------------------------------------------------ */

const char *table_cell(const table_reader *table, size_t place) {
    return place < table->row.count ? table->row.cells[place] : "";
}

static void skip_comments(csv_reader *csv) {
    for (;;) {
        const char *start = csv->at + strspn(csv->at, " ");
        if (start[0] != '#' || start[1] != ' ') {
            return;
        }
        csv->at += strcspn(csv->at, "\n");
        csv->at += *csv->at == '\n';
        csv->line++;
    }
}

/* Whether the row is the header again, where two files were joined. */
static throng_status check_repeated_header(table_reader *table, bool *is_header) {
    csv_row *row = &table->row;
    const char *unit = NULL;
    *is_header = false;
    if (strpbrk(table_cell(table, table->columns[0]), DECIMAL_DIGITS)) {
        return THRONG_OK;
    }
    for (size_t i = 0; i < row->count && !*is_header; i++) {
        *is_header = match_heading(row->cells[i], table->wanted[0], &unit) != HEADING_OTHER;
    }
    *is_header = *is_header && !holds_a_number(row);
    if (!*is_header) {
        return THRONG_OK;
    }
    tidy_header(row, table->csv.delimiter);
    bool is_same = row->count == table->header.count;
    for (size_t i = 0; is_same && i < row->count; i++) {
        is_same = strcasecmp(row->cells[i], table->header.cells[i]) == 0;
    }
    return is_same || table->is_trusted
               ? THRONG_OK
               : FAIL_ON_LINE(table, row->line, "this header differs from the one on line %u",
                              table->header.line);
}

/* A line of dashes, or of units, under the header. */
static throng_status check_subheading(table_reader *table, bool *is_subheading) {
    const char *cell = table_cell(table, table->row.count > 1 ? table->columns[0] : 0);
    bool is_rule = *cell && cell[strspn(cell, "-=:+")] == '\0';
    *is_subheading = (is_rule || length_unit_in(cell)) && !holds_a_number(&table->row);
    for (size_t c = 0; *is_subheading && table->wanted[c]; c++) {
        TRY(check_unit(table, c, table_cell(table, table->columns[c]), table->row.line));
    }
    return THRONG_OK;
}

/* "#1.5,2" is a row that was put out of use. "#7,1.5,2" may be one, or may have a label. */
static bool is_commented_out(table_reader *table) {
    const csv_row *row = &table->row;
    const char *first = row->cells[0];
    if (*first != '#' || row->first_is_quoted) {
        table->has_unhashed = true;
        return false;
    }
    bool is_numbered = is_number(first + 1);
    bool is_remark =
        row->width < table->header.count && !is_number(table_cell(table, table->columns[1]));
    if (is_remark || (is_numbered && (table->columns[0] == 0 || table->columns[1] == 0))) {
        return true;
    }
    if (is_numbered && !table->hashed.line) {
        table->hashed = (noted_cell){.line = row->line, .text = first};
    }
    return false;
}

/* R's header has no cell above its quoted row names, and NumPy's starts with a "#" that is above
 * nothing. */
static void line_up_first_row(table_reader *table) {
    const csv_row *row = &table->row;
    csv_row *header = &table->header;
    table->has_row_names = row->count == header->width + 1 && header->first_is_quoted &&
                           row->first_is_quoted && row->quoted_count < row->count;
    char delimiter = table->csv.delimiter;
    size_t cells = delimiter == ' ' ? row->count : row->width;
    bool starts_comment = strcmp(header->cells[0], "#") == 0 || strcmp(header->cells[0], "%") == 0;
    if (starts_comment && (delimiter == ' ' || delimiter == '\t') && cells + 1 == header->width) {
        drop_cell(header, 0);
        (void)find_columns(table);
    }
}

static throng_status check_width(const table_reader *table) {
    const csv_row *row = &table->row;
    size_t width = table->header.width;
    char delimiter = table->csv.delimiter;
    /* Between blanks an empty cell cannot be seen, so later ones would slip into its column. */
    bool may_have_slipped = delimiter == ' ' && row->count < width && row->count > 2;
    if (row->count <= width && (!may_have_slipped || table->is_trusted)) {
        return THRONG_OK;
    }
    return FAIL_ON_LINE(table, row->line, "expected %zu cells, as in the header, found %zu; %s",
                        width, row->count,
                        delimiter == ','   ? "decimal commas need semicolons or tabs between cells"
                        : may_have_slipped ? "empty cells need commas or tabs between cells"
                                           : "give every column a heading");
}

static throng_status examine_row(table_reader *table, bool *has_data) {
    csv_row *row = &table->row;
    if (row->problem) {
        return FAIL_ON_LINE(table, row->line, "%s", row->problem);
    }
    if (row->count == 0) {
        return THRONG_OK;
    }
    bool is_filler = false;
    TRY(check_repeated_header(table, &is_filler));
    if (!is_filler && table->rows == 0) {
        TRY(check_subheading(table, &is_filler));
    }
    if (is_filler || is_commented_out(table)) {
        return THRONG_OK;
    }
    if (table->rows++ == 0) {
        line_up_first_row(table);
    }
    if (table->has_row_names) {
        drop_cell(row, 0);
    }
    *has_data = true;
    return check_width(table);
}

static const char *mark_name(char mark) {
    return mark == ',' ? "comma" : "point";
}

char table_decimal_mark(const table_reader *table) {
    if (table->decimal_mark) {
        return table->decimal_mark;
    }
    return table->csv.delimiter == ';' ? ',' : '.';
}

static throng_status check_doubts(const table_reader *table) {
    for (size_t k = 0; k < 2; k++) {
        const noted_cell *doubt = &table->doubts[k];
        char mark = ".,"[k];
        if (doubt->line && mark != table_decimal_mark(table)) {
            return FAIL_ON_LINE(table, doubt->line,
                                "%s: \"%s\" is ambiguous, since its %s may part thousands; write "
                                "numbers with a decimal %s and no thousands separator",
                                doubt->column, excerpt_of(doubt->text).text, mark_name(mark),
                                mark_name(",."[k]));
        }
    }
    if (table->hashed.line && table->has_unhashed) {
        return FAIL_ON_LINE(table, table->hashed.line,
                            "\"%s\" is ambiguous; put a space after the # to leave the row out, or "
                            "the cell in quotes to keep it",
                            excerpt_of(table->hashed.text).text);
    }
    return THRONG_OK;
}

throng_status table_next_row(table_reader *table, bool *has_row) {
    for (*has_row = false; !*has_row;) {
        skip_comments(&table->csv);
        if (!csv_next_row(&table->csv, &table->row)) {
            return table->is_trusted ? THRONG_OK : check_doubts(table);
        }
        TRY(examine_row(table, has_row));
    }
    return THRONG_OK;
}

throng_status table_number(table_reader *table, size_t place, const char *column,
                           const number_range *range, double *number) {
    const char *text = table_cell(table, place);
    uint32_t line = table->row.line;
    if (!*text) {
        return FAIL_ON_LINE(table, line, "%s: expected %s, found nothing", column, range->text);
    }
    cell_number cell;
    if (!parse_cell(text, &cell) || !range_holds(range, cell.value)) {
        return FAIL_ON_LINE(table, line, "%s: expected %s, found \"%s\"", column, range->text,
                            excerpt_of(text).text);
    }
    *number = cell.value;
    if (cell.is_doubtful) {
        noted_cell *doubt = &table->doubts[cell.mark == ','];
        *doubt = doubt->line ? *doubt : (noted_cell){line, column, text};
    } else if (cell.mark && table->decimal_mark && cell.mark != table->decimal_mark) {
        return FAIL_ON_LINE(table, line, "%s: expected a decimal %s, as above, found \"%s\"",
                            column, mark_name(table->decimal_mark), excerpt_of(text).text);
    } else if (cell.mark) {
        table->decimal_mark = cell.mark;
    }
    return THRONG_OK;
}
