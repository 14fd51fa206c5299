/* Agents from a table, as a spreadsheet, a script or Throng itself saves it. */
#include "scene/read/agent_table.h"

#include "scene/input/cells.h"
#include "scene/input/table.h"
#include "scene/read/row_owners.h"
#include "support/memory.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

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

static const char *const column_names[COLUMN_COUNT + 1] = {
    "x",        "y",      "z",         "vx",       "vy",       "vz",       "fx",
    "fy",       "fz",     "target_x",  "target_y", "target_z", "offset_x", "offset_y",
    "offset_z", "radius", "max_speed", "id",       "group"};

#define STATE_PREFIX "state."

/* What puts a row in its place. */
typedef struct row_key {
    double id; /* NAN if it has none that is a number */
    uint32_t reader, row;
} row_key;

typedef struct agent_reader {
    table_reader table;
    uint32_t dims;
    arena *storage;
    row_owners owners;
    table_states *states;
    listed_agent *agents;
    row_key *keys;
    uint32_t count;
    char doubtful_id_mark; /* of an id such as 1.000, or 0 */
} agent_reader;

/* ---- The header ------------------------------------------------------------------------------ */

static throng_status check_vectors(const agent_reader *in) {
    const table_reader *table = &in->table;
    for (int first = 0; first < COLUMN_RADIUS; first += 3) {
        const size_t *places = &table->columns[first];
        bool is_given = places[0] != NO_COLUMN || places[1] != NO_COLUMN || places[2] != NO_COLUMN;
        for (int axis = 0; is_given && axis < (int)in->dims; axis++) {
            if (places[axis] == NO_COLUMN) {
                return FAIL_ON_LINE(table, table->header.line,
                                    "expected a column \"%s\" too, in %uD",
                                    column_names[first + axis], in->dims);
            }
        }
    }
    return THRONG_OK;
}

static bool holds_state(const char *heading) {
    return strncasecmp(heading, STATE_PREFIX, strlen(STATE_PREFIX)) == 0;
}

static throng_status name_states(agent_reader *in) {
    const table_reader *table = &in->table;
    const csv_row *header = &table->header;
    table_states *states = in->states;
    states->names = (const char **)arena_allocate(in->storage, header->count, sizeof(char *));
    for (size_t i = 0; states->names && i < header->count; i++) {
        if (!holds_state(header->cells[i])) {
            continue;
        }
        const char *name = header->cells[i] + strlen(STATE_PREFIX);
        for (uint32_t k = 0; k < states->count; k++) {
            if (strcmp(states->names[k], name) == 0) {
                return FAIL_ON_LINE(table, header->line, "duplicate column \"%s\"",
                                    excerpt_of(header->cells[i]).text);
            }
        }
        states->names[states->count] = arena_copy_text(in->storage, name, strlen(name));
        if (!states->names[states->count++]) {
            return fail_memory(table->error);
        }
    }
    return states->names ? THRONG_OK : fail_memory(table->error);
}

/* ---- Rows ------------------------------------------------------------------------------------ */

/* R writes NA for an empty cell. */
static bool is_filled(const table_reader *table, size_t place) {
    const char *text = table_cell(table, place);
    return *text && strcmp(text, "NA") != 0;
}

static bool has_cell(const agent_reader *in, int c) {
    return is_filled(&in->table, in->table.columns[c]);
}

static throng_status read_cell(agent_reader *in, int c, const number_range *range, double *number) {
    return table_number(&in->table, in->table.columns[c], column_names[c], range, number);
}

/* A vector other than the position may be left empty. */
static throng_status read_cells(agent_reader *in, int first, double vector[3], bool *is_given) {
    static const number_range flat = {0, 0, "0, as dims is 2"};
    *is_given = first == COLUMN_POSITION || has_cell(in, first) || has_cell(in, first + 1) ||
                (in->dims == 3 && has_cell(in, first + 2));
    for (int axis = 0; *is_given && axis < 3; axis++) {
        bool is_used = axis < (int)in->dims;
        if (is_used || has_cell(in, first + axis)) {
            TRY(read_cell(in, first + axis, is_used ? &any_number : &flat, &vector[axis]));
        }
    }
    return THRONG_OK;
}

/* The kernels are not known yet, so a cell that is no number is only marked. */
static throng_status read_states(agent_reader *in, listed_agent *agent) {
    static const number_range in_float = {-FLT_MAX, FLT_MAX, "a number that a float holds"};
    table_reader *table = &in->table;
    float *next = arena_allocate(in->storage, in->states->count, sizeof *next);
    if (!next) {
        return fail_memory(table->error);
    }
    agent->states = next;
    for (size_t i = 0; i < table->header.count; i++) {
        const char *heading = table->header.cells[i];
        if (!holds_state(heading)) {
            continue;
        }
        cell_number cell;
        double value = is_filled(table, i) ? INFINITY : NAN;
        if (parse_cell(table_cell(table, i), &cell) && range_holds(&in_float, cell.value)) {
            TRY(table_number(table, i, heading, &in_float, &value));
        }
        *next++ = (float)value;
    }
    return THRONG_OK;
}

static throng_status read_agent(agent_reader *in, listed_agent *agent, row_key *key) {
    *agent = (listed_agent){.line = in->table.row.line};
    bool is_given = false;
    TRY(read_cells(in, COLUMN_POSITION, agent->position, &is_given));
    TRY(read_cells(in, COLUMN_VELOCITY, agent->velocity, &is_given));
    TRY(read_cells(in, COLUMN_FACING, agent->facing, &agent->has_facing));
    TRY(read_cells(in, COLUMN_TARGET, agent->target, &agent->has_target));
    TRY(read_cells(in, COLUMN_OFFSET, agent->offset, &agent->has_offset));
    if (has_cell(in, COLUMN_RADIUS)) {
        TRY(read_cell(in, COLUMN_RADIUS, &positive_number, &agent->radius));
    }
    if (has_cell(in, COLUMN_MAX_SPEED)) {
        TRY(read_cell(in, COLUMN_MAX_SPEED, &positive_number, &agent->max_speed));
    }
    cell_number id;
    bool has_id = parse_cell(table_cell(&in->table, in->table.columns[COLUMN_ID]), &id);
    key->id = has_id ? id.value : NAN;
    if (has_id && id.is_doubtful) {
        in->doubtful_id_mark = id.mark;
    }
    return in->states->count > 0 ? read_states(in, agent) : THRONG_OK;
}

static throng_status read_row(agent_reader *in) {
    const table_reader *table = &in->table;
    const group_entry *owner = NULL;
    if (table->columns[COLUMN_GROUP] != NO_COLUMN) {
        bool was_shared_out = in->owners.is_shared_out;
        owner = row_owners_judge(&in->owners, table_cell(table, table->columns[COLUMN_GROUP]),
                                 table->row.line);
        in->count = in->owners.is_shared_out && !was_shared_out ? 0 : in->count;
        if (in->owners.is_shared_out && !owner) {
            return THRONG_OK;
        }
    }
    uint32_t row = in->count++;
    in->keys[row] = (row_key){.reader = owner ? owner->reader_number : 0, .row = row};
    return read_agent(in, &in->agents[row], &in->keys[row]);
}

/* ---- Order ----------------------------------------------------------------------------------- */

static int compare_rows(const row_key *a, const row_key *b) {
    return (a->row > b->row) - (a->row < b->row);
}

static int compare_readers(const void *left, const void *right) {
    const row_key *a = left;
    const row_key *b = right;
    return a->reader != b->reader ? (a->reader > b->reader) - (a->reader < b->reader)
                                  : compare_rows(a, b);
}

static int compare_ids(const void *left, const void *right) {
    const row_key *a = left;
    const row_key *b = right;
    return a->id != b->id ? (a->id > b->id) - (a->id < b->id) : compare_rows(a, b);
}

static void sort_keys(row_key *keys, size_t count, int (*compare)(const void *, const void *)) {
    for (size_t i = 1; i < count; i++) {
        if (compare(&keys[i - 1], &keys[i]) > 0) {
            qsort(keys, count, sizeof *keys, compare);
            return;
        }
    }
}

/* Ids that are not all clearly numbers are only labels, and leave the file's order. */
static throng_status order_by_id(const agent_reader *in, row_key *keys, size_t count) {
    if (in->doubtful_id_mark && in->doubtful_id_mark != table_decimal_mark(&in->table)) {
        return THRONG_OK;
    }
    for (size_t i = 0; i < count; i++) {
        if (isnan(keys[i].id)) {
            return THRONG_OK;
        }
    }
    sort_keys(keys, count, compare_ids);
    for (size_t i = 1; i < count; i++) {
        if (keys[i].id == keys[i - 1].id) {
            return FAIL_ON_LINE(&in->table, in->agents[keys[i].row].line,
                                "duplicate id %.15g, given first on line %u; expected one row for "
                                "each agent, so of a trajectory keep one step",
                                keys[i].id, in->agents[keys[i - 1].row].line);
        }
    }
    return THRONG_OK;
}

/* Moves the agents into the order of their keys, one cycle at a time. */
static void follow_keys(const agent_reader *in) {
    for (uint32_t start = 0; start < in->count; start++) {
        listed_agent held = in->agents[start];
        uint32_t place = start;
        while (in->keys[place].row != start) {
            uint32_t next = in->keys[place].row;
            in->agents[place] = in->agents[next];
            in->keys[place].row = place;
            place = next;
        }
        in->agents[place] = held;
        in->keys[place].row = place;
    }
}

static throng_status share_out(const agent_reader *in, const table_request *request,
                               agent_table *out) {
    out->is_shared_out = in->owners.is_shared_out;
    sort_keys(in->keys, in->count, compare_readers);
    uint32_t end = 0;
    for (const group_entry *entry = request->first_reader; entry; entry = entry->next_reader) {
        uint32_t first = end;
        while (end < in->count && in->keys[end].reader == entry->reader_number) {
            end++;
        }
        TRY(order_by_id(in, in->keys + first, end - first));
        table_share own = {in->agents + first, end - first};
        out->shares[entry->reader_number] =
            out->is_shared_out ? own : (table_share){in->agents, in->count};
        if (out->is_shared_out && own.count == 0 && !in->table.is_trusted) {
            TRY(row_owners_check(&in->owners, entry, out->path, in->table.error));
        }
    }
    follow_keys(in);
    return THRONG_OK;
}

/* ---- The whole ------------------------------------------------------------------------------- */

static throng_status read_rows(const scene_reader *reader, const table_request *request, char *text,
                               agent_reader *in) {
    table_reader *table = &in->table;
    TRY(table_open(table, text));
    TRY(check_vectors(in));
    TRY(name_states(in));
    if (table->columns[COLUMN_GROUP] != NO_COLUMN) {
        TRY(row_owners_begin(reader, request->first_reader, request->groups_by_spelling,
                             &in->owners));
    }
    bool has_row = false;
    TRY(table_next_row(table, &has_row));
    while (has_row) {
        TRY(read_row(in));
        TRY(table_next_row(table, &has_row));
    }
    return THRONG_OK;
}

size_t agent_table_row_size(void) {
    return sizeof(listed_agent) + sizeof(row_key);
}

throng_status read_agent_table(const scene_reader *reader, const table_request *request, char *text,
                               agent_table *table) {
    agent_reader in = {
        .table = {.name = table->path,
                  .wanted = column_names,
                  .error = reader->error,
                  .is_trusted = reader->is_sealed},
        .dims = reader->scene->dims,
        .storage = request->storage,
        .states = &table->states,
        .agents = arena_allocate(request->storage, request->most_rows, sizeof(listed_agent)),
        .keys = memory_zeroed(request->most_rows + 1, sizeof(row_key)),
    };
    table->shares = arena_allocate(request->storage, request->readers, sizeof *table->shares);
    throng_status status = in.agents && in.keys && table->shares
                               ? read_rows(reader, request, text, &in)
                               : fail_memory(reader->error);
    if (status == THRONG_OK) {
        status = share_out(&in, request, table);
    }
    memory_release(in.keys);
    return status;
}
