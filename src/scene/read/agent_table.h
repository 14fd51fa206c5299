/* One table of agents, read once for all the groups that name it. */
#ifndef THRONG_SCENE_READ_AGENT_TABLE_H
#define THRONG_SCENE_READ_AGENT_TABLE_H

#include "scene/read/reader.h"

typedef struct table_share {
    listed_agent *agents;
    uint32_t count;
} table_share;

typedef struct agent_table {
    const char *path;
    table_states states;
    table_share *shares; /* by reader */
    bool is_shared_out;  /* else every reader has the same agents */
} agent_table;

typedef struct table_request {
    const group_entry *first_reader;
    uint32_t readers;
    size_t most_rows;
    name_index *groups_by_spelling; /* see row_owners_begin */
    arena *storage;
} table_request;

/* The most bytes that reading takes for each row. */
size_t agent_table_row_size(void);

/* `table` has its path. `text` is split in place. */
throng_status read_agent_table(const scene_reader *reader, const table_request *request, char *text,
                               agent_table *table);

#endif
