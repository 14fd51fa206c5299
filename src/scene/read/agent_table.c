/* Agents from a table, as a spreadsheet, a script or Throng itself saves it. */
#include "scene/read/reader.h"

#include "scene/input/csv.h"
#include "scene/scene_limits.h"
#include "support/cell.h"
#include "support/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* A vector takes three in a row. */
typedef enum column {
    COLUMN_POSITION = 0,
    COLUMN_VELOCITY = 3,
    COLUMN_FACING = 6,
    COLUMN_TARGET = 9,
    COLUMN_OFFSET = 12,
    COLUMN_RADIUS = 15,
    COLUMN_MAX_SPEED,
    COLUMN_ID,
    COLUMN_GROUP,
    COLUMN_COUNT
} column;

static const char *const column_names[COLUMN_COUNT] = {
    "x",        "y",      "z",         "vx",       "vy",       "vz",       "fx",
    "fy",       "fz",     "target_x",  "target_y", "target_z", "offset_x", "offset_y",
    "offset_z", "radius", "max_speed", "id",       "group"};

enum {
    HEADER_WITHIN_LINES = 100,
    LONGEST_HEADER = 65536,
    ABSENT = CSV_MAX_COLUMNS
};

typedef struct table_agent {
    listed_agent agent;
    double id; /* NAN if it has none that is a number */
} table_agent;

typedef struct table_reader {
    const char *name, *group;
    uint32_t dims;
    csv_reader csv;
    csv_row row;
    size_t columns[COLUMN_COUNT]; /* where each is in a row, or ABSENT */
    size_t width;                 /* of the header */
    char decimal_mark;            /* the first that was met, or 0 */
    bool names_group;             /* some row so far is of this group */
    growing_array agents;
    throng_error *error;
} table_reader;

/* ---- The header ------------------------------------------------------------------------------ */

/* Ignores case, spaces and punctuation, and a unit as in "x (m)" or "x/m". */
static bool heading_is(const char *heading, const char *name) {
    for (; *heading && !strchr("([/", *heading); heading++) {
        if (strchr(" _-.#'\n", *heading)) {
            continue;
        }
        name += *name == '_';
        if (tolower((unsigned char)*heading) != *name++) {
            return false;
        }
    }
    return *name == '\0';
}

/* Returns the name of a column that the row has twice, or NULL. */
static const char *find_columns(table_reader *table) {
    const char *repeated = NULL;
    for (int c = 0; c < COLUMN_COUNT; c++) {
        table->columns[c] = ABSENT;
        for (size_t i = 0; i < table->row.count; i++) {
            if (heading_is(table->row.cells[i], column_names[c])) {
                repeated = table->columns[c] == ABSENT ? repeated : column_names[c];
                table->columns[c] = i;
            }
        }
    }
    return repeated;
}

/* Tries each delimiter on a copy of the line, and keeps the one that shows x and y. */
static bool is_header(table_reader *table, char *copy) {
    size_t length = strnlen(table->csv.at, LONGEST_HEADER);
    for (const char *delimiter = ",;\t| "; *delimiter; delimiter++) {
        memcpy(copy, table->csv.at, length);
        copy[length] = '\0';
        csv_reader trial = {.at = copy, .delimiter = *delimiter};
        if (!csv_next_row(&trial, &table->row)) {
            return false;
        }
        (void)find_columns(table);
        /* Words make titles too, so with blanks between them most must be columns' names. */
        size_t known = 0;
        for (int c = 0; c < COLUMN_COUNT; c++) {
            known += table->columns[c] != ABSENT;
        }
        if (table->columns[0] != ABSENT && table->columns[1] != ABSENT &&
            (*delimiter != ' ' || 2 * known > table->row.count)) {
            table->csv.delimiter = *delimiter;
            return true;
        }
    }
    return false;
}

static throng_status skip_to_header(table_reader *table) {
    char *copy = memory_allocate(LONGEST_HEADER + 1);
    if (!copy) {
        return fail_memory(table->error);
    }
    csv_reader *csv = &table->csv;
    for (; csv->line <= HEADER_WITHIN_LINES && !is_header(table, copy); csv->line++) {
        csv->at += strcspn(csv->at, "\n");
        csv->at += *csv->at == '\n';
    }
    memory_release(copy);
    if (!csv->delimiter) {
        return FAIL_INPUT(table->error, "%s:1: expected a header row with the columns %s",
                          table->name, table->dims == 2 ? "x and y" : "x, y and z");
    }
    return THRONG_OK;
}

static throng_status read_header(table_reader *table) {
    TRY(skip_to_header(table));
    (void)csv_next_row(&table->csv, &table->row);
    table->width = table->row.width;
    const char *repeated = find_columns(table);
    if (repeated) {
        return FAIL_INPUT(table->error, "%s:%u: duplicate column \"%s\"", table->name,
                          table->row.line, repeated);
    }
    for (int first = 0; first < COLUMN_RADIUS; first += 3) {
        const size_t *places = &table->columns[first];
        bool is_given = places[0] != ABSENT || places[1] != ABSENT || places[2] != ABSENT;
        for (int axis = 0; is_given && axis < (int)table->dims; axis++) {
            if (places[axis] == ABSENT) {
                return FAIL_INPUT(table->error, "%s:%u: expected a column \"%s\" too, in %uD",
                                  table->name, table->row.line, column_names[first + axis],
                                  table->dims);
            }
        }
    }
    return THRONG_OK;
}

/* ---- Rows ------------------------------------------------------------------------------------ */

static const char *cell_text(const table_reader *table, int c) {
    return table->columns[c] < table->row.count ? table->row.cells[table->columns[c]] : "";
}

static throng_status fail_cell(const table_reader *table, int c, const char *expected) {
    const char *text = cell_text(table, c);
    const char *quote = *text ? "\"" : "";
    return FAIL_INPUT(table->error, "%s:%u: %s: expected %s, found %s%.80s%s", table->name,
                      table->row.line, column_names[c], expected, quote, *text ? text : "nothing",
                      quote);
}

/* Takes a decimal comma and a typeset minus. `mark` is the decimal mark that it met, if any. */
static bool parse_cell(const char *text, double *number, char *mark) {
    static const char minus[] = "\xE2\x88\x92";
    char plain[400];
    size_t length = 0;
    text += strspn(text, " '");
    if (strncmp(text, minus, strlen(minus)) == 0) {
        plain[length++] = '-';
        text += strlen(minus);
    }
    for (; *text && *text != ' ' && length + 1 < sizeof plain; text++) {
        plain[length++] = *text;
        if (*text == ',' || *text == '.') {
            *mark = *text;
            plain[length - 1] = '.';
        }
    }
    plain[length] = '\0';
    return text[strspn(text, " ")] == '\0' && text_to_number(plain, number);
}

/* As "1,234", which is a thousand times more to some than to others. */
static bool may_be_thousands(const char *text) {
    text += strspn(text, "+-");
    size_t lead = strspn(text, "0123456789");
    return lead >= 1 && lead <= 3 && *text != '0' && text[lead] == ',' &&
           strlen(text + lead + 1) == 3;
}

static throng_status read_cell(table_reader *table, int c, const number_range *range,
                               double *number) {
    const char *text = cell_text(table, c);
    char mark = 0;
    if (!parse_cell(text, number, &mark) || !range_holds(range, *number)) {
        return fail_cell(table, c, range->text);
    }
    if (!table->decimal_mark && table->csv.delimiter == ',' && may_be_thousands(text)) {
        return fail_cell(table, c, "a decimal point and no thousands separator");
    }
    if (mark && table->decimal_mark && mark != table->decimal_mark) {
        return fail_cell(table, c,
                         mark == ',' ? "a decimal point, as above, and no thousands separator"
                                     : "a decimal comma, as above, and no thousands separator");
    }
    if (mark) {
        table->decimal_mark = mark;
    }
    return THRONG_OK;
}

/* A vector other than the position may be left empty. */
static throng_status read_cells(table_reader *table, int first, double vector[3], bool *is_given) {
    static const number_range flat = {0, 0, "0, as dims is 2"};
    *is_given = first == COLUMN_POSITION || *cell_text(table, first) ||
                *cell_text(table, first + 1) || (table->dims == 3 && *cell_text(table, first + 2));
    for (int axis = 0; *is_given && axis < 3; axis++) {
        bool is_used = axis < (int)table->dims;
        if (is_used || *cell_text(table, first + axis)) {
            TRY(read_cell(table, first + axis, is_used ? &any_number : &flat, &vector[axis]));
        }
    }
    return THRONG_OK;
}

static throng_status read_agent(table_reader *table, table_agent *out) {
    listed_agent *agent = &out->agent;
    agent->line = table->row.line;
    bool is_given = false;
    TRY(read_cells(table, COLUMN_POSITION, agent->position, &is_given));
    TRY(read_cells(table, COLUMN_VELOCITY, agent->velocity, &is_given));
    TRY(read_cells(table, COLUMN_FACING, agent->facing, &agent->has_facing));
    TRY(read_cells(table, COLUMN_TARGET, agent->target, &agent->has_target));
    TRY(read_cells(table, COLUMN_OFFSET, agent->offset, &agent->has_offset));
    if (*cell_text(table, COLUMN_RADIUS)) {
        TRY(read_cell(table, COLUMN_RADIUS, &positive_number, &agent->radius));
    }
    if (*cell_text(table, COLUMN_MAX_SPEED)) {
        TRY(read_cell(table, COLUMN_MAX_SPEED, &positive_number, &agent->max_speed));
    }
    char mark = 0;
    if (!parse_cell(cell_text(table, COLUMN_ID), &out->id, &mark)) {
        out->id = NAN;
    }
    return THRONG_OK;
}

static bool row_names_group(const table_reader *table) {
    return cell_names(cell_text(table, COLUMN_GROUP), table->group);
}

/* Blank, a comment, or the header again where two files were joined. */
static bool row_is_filler(const table_reader *table) {
    const csv_row *row = &table->row;
    return row->count == 0 || heading_is(cell_text(table, COLUMN_POSITION), "x") ||
           (row->cells[0][0] == '#' && row->count < table->width &&
            !*cell_text(table, COLUMN_POSITION + 1));
}

static throng_status read_row(table_reader *table) {
    const csv_row *row = &table->row;
    if (row->problem) {
        return FAIL_INPUT(table->error, "%s:%u: %s", table->name, row->line, row->problem);
    }
    if (row_is_filler(table)) {
        return THRONG_OK;
    }
    if (row->count > table->width) {
        return FAIL_INPUT(table->error,
                          "%s:%u: expected %zu cells, as in the header, found %zu; decimal commas "
                          "need semicolons or tabs between cells",
                          table->name, row->line, table->width, row->count);
    }
    /* If any row names the group, only those that do are its agents. */
    bool is_ours = row_names_group(table);
    if (is_ours && !table->names_group) {
        table->names_group = true;
        table->agents.count = 0;
    }
    if (!is_ours && table->names_group) {
        return THRONG_OK;
    }
    if (table->agents.count == MAX_AGENTS) {
        return FAIL_INPUT(table->error, "%s:%u: more agents than the limit of %d", table->name,
                          row->line, MAX_AGENTS);
    }
    table_agent *agent = array_push(&table->agents, sizeof *agent);
    return agent ? read_agent(table, agent) : fail_memory(table->error);
}

static int compare_ids(const void *left, const void *right) {
    const table_agent *a = left;
    const table_agent *b = right;
    if (a->id != b->id) {
        return a->id < b->id ? -1 : 1;
    }
    return (a->agent.line > b->agent.line) - (a->agent.line < b->agent.line);
}

/* Ids that are not all numbers are only labels, and leave the file's order. */
static throng_status order_by_id(const table_reader *table) {
    table_agent *agents = table->agents.items;
    size_t count = table->agents.count;
    bool in_order = true;
    for (size_t i = 0; i < count; i++) {
        if (isnan(agents[i].id)) {
            return THRONG_OK;
        }
        in_order &= i == 0 || agents[i - 1].id < agents[i].id;
    }
    if (in_order) {
        return THRONG_OK;
    }
    qsort(agents, count, sizeof *agents, compare_ids);
    for (size_t i = 1; i < count; i++) {
        if (agents[i].id == agents[i - 1].id) {
            return FAIL_INPUT(table->error,
                              "%s:%u: duplicate id %.15g, given first on line %u; expected one "
                              "row for each agent",
                              table->name, agents[i].agent.line, agents[i].id,
                              agents[i - 1].agent.line);
        }
    }
    return THRONG_OK;
}

static throng_status read_table(table_reader *table, arena *storage, scene_group *group) {
    TRY(read_header(table));
    while (csv_next_row(&table->csv, &table->row)) {
        TRY(read_row(table));
    }
    TRY(order_by_id(table));
    const table_agent *agents = table->agents.items;
    group->count = (uint32_t)table->agents.count;
    group->origin->listed = arena_allocate(storage, group->count, sizeof(listed_agent));
    if (!group->origin->listed) {
        return fail_memory(table->error);
    }
    for (uint32_t i = 0; i < group->count; i++) {
        group->origin->listed[i] = agents[i].agent;
    }
    return THRONG_OK;
}

throng_status read_agent_table(const scene_reader *reader, group_entry *entry, char *text,
                               arena *storage) {
    table_reader table = {.name = entry->table,
                          .group = entry->group->name,
                          .dims = reader->scene->dims,
                          .csv = {.line = 1},
                          .error = reader->error};
    table.csv.at = text;
    throng_status status = read_table(&table, storage, entry->group);
    memory_release(table.agents.items);
    return status;
}
