/* The tables that groups name. All are fetched and their rows counted before any is parsed, so that
 * too many are refused at once. */
#include "scene/read/agent_table.h"

#include "scene/population.h"
#include "scene/scene_limits.h"
#include "support/key_map.h"
#include "support/memory.h"
#include "support/memory_room.h"

#include <string.h>

typedef struct named_table {
    const node *at;
    group_entry *first_reader, *last_reader;
    uint32_t readers;
    uint64_t key;
    scene_part *part;
    const char *path;
    const document_file *file; /* NULL if the part is known */
    size_t rows;
} named_table;

typedef struct table_list {
    named_table *tables;
    uint32_t count;
    name_index groups_by_spelling;
} table_list;

static throng_status add_reader(const scene_reader *reader, group_entry *entry, key_map *by_name,
                                table_list *list) {
    const node *at = node_get(entry->map, "agents");
    if (!names_table(at)) {
        return THRONG_OK;
    }
    uint64_t name = digest_text(0, at->text);
    named_table *table = (named_table *)key_map_get(by_name, name);
    if (table) {
        table->last_reader->next_reader = entry;
    } else {
        table = &list->tables[list->count++];
        *table = (named_table){.at = at, .first_reader = entry, .key = agents_key(reader, at)};
    }
    table->last_reader = entry;
    table->key = digest_text(table->key, entry->group->name);
    entry->first_reader = table->first_reader;
    entry->reader_number = table->readers++;
    return key_map_put(by_name, name, table) ? THRONG_OK : fail_memory(reader->error);
}

static throng_status list_tables(const scene_reader *reader, table_list *list) {
    list->tables =
        arena_allocate(reader->scratch, reader->scene->group_count, sizeof *list->tables);
    throng_status status = list->tables ? THRONG_OK : fail_memory(reader->error);
    key_map by_name = {0};
    for (uint32_t g = 0; g < reader->scene->group_count && status == THRONG_OK; g++) {
        status = add_reader(reader, &reader->entries[g], &by_name, list);
    }
    memory_release(by_name.entries);
    return status;
}

/* The lines that are not empty, but for one header. It stops soon after the limit. */
static size_t count_rows(const document_file *file) {
    size_t lines = 0;
    const char *end = file->text + file->length;
    for (const char *at = file->text; at < end && lines <= MAX_TABLE_ROWS + 1; at++) {
        if (*at != '\n') {
            lines++;
            at = memchr(at, '\n', (size_t)(end - at));
            at = at ? at : end;
        }
    }
    return lines > 0 ? lines - 1 : 0;
}

static throng_status fetch_tables(const scene_reader *reader, table_list *list) {
    size_t rows = 0;
    for (named_table *table = list->tables; table < list->tables + list->count; table++) {
        TRY(reader_part(reader, table->key, &table->part));
        if (table->part->value) {
            continue;
        }
        TRY(find_named_file(reader, table->at, MAX_TABLE_BYTES, &table->path, &table->file));
        table->rows = count_rows(table->file);
        rows += table->rows;
        if (rows > MAX_TABLE_ROWS) {
            return FAIL_AT(reader->error, table->at,
                           "brings the rows of the scene's tables above the limit of %d",
                           MAX_TABLE_ROWS);
        }
        /* The agents will be made while their rows are kept. */
        size_t bytes = rows * (agent_table_row_size() + sizeof(agent_state)) + table->file->length;
        shortage why;
        if (memory_is_short(written_bytes(bytes), &why)) {
            return FAIL_AT(reader->error, table->at, "too large: %zu rows need at least %s", rows,
                           why.text);
        }
    }
    return THRONG_OK;
}

static throng_status parse_table(const scene_reader *reader, table_list *list,
                                 const named_table *named) {
    arena *storage = &named->part->storage;
    table_request request = {named->first_reader, named->readers, named->rows,
                             &list->groups_by_spelling, storage};
    agent_table *table = arena_allocate(storage, 1, sizeof *table);
    const char *path = arena_copy_text(storage, named->path, strlen(named->path));
    char *text = table && path ? memory_copy_text(named->file->text) : NULL;
    if (!text) {
        return fail_memory(reader->error);
    }
    table->path = path;
    throng_status status = read_agent_table(reader, &request, text, table);
    memory_release(text);
    TRY(node_blame(reader->error, named->at, status));
    named->part->value = table;
    return THRONG_OK;
}

/* Agents that several groups take are settled once, by a group whose starts are checked. */
static void hand_out(const named_table *named) {
    const agent_table *table = named->part->value;
    const group_entry *settler = named->first_reader;
    while (settler->group->driven && settler->next_reader) {
        settler = settler->next_reader;
    }
    for (group_entry *entry = named->first_reader; entry; entry = entry->next_reader) {
        table_share share = table->shares[entry->reader_number];
        entry->group->origin->listed = share.agents;
        entry->group->count = share.count;
        entry->table = table->path;
        entry->states = table->states;
        entry->is_settled = !named->file || (!table->is_shared_out && entry != settler);
    }
}

throng_status read_tables(const scene_reader *reader) {
    table_list list = {0};
    TRY(list_tables(reader, &list));
    TRY(fetch_tables(reader, &list));
    for (const named_table *table = list.tables; table < list.tables + list.count; table++) {
        if (table->file) {
            TRY(parse_table(reader, &list, table));
        }
        hand_out(table);
    }
    return THRONG_OK;
}
