#include "scene/input/names.h"

#include "support/spelling.h"

#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

static const char *in_british(const char *key) {
    static const char *const spellings[][2] = {
        {"behaviors", "behaviours"},
        {"center", "centre"},
        {"max_neighbors", "max_neighbours"},
    };
    for (size_t i = 0; i < sizeof spellings / sizeof spellings[0]; i++) {
        if (strcmp(key, spellings[i][0]) == 0) {
            return spellings[i][1];
        }
    }
    return key;
}

bool same_key(const char *a, const char *b) {
    return a[0] == b[0] && (strcmp(a, b) == 0 || strcmp(in_british(a), in_british(b)) == 0);
}

static bool is_ascii(const char *text) {
    while (*text && (unsigned char)*text < 0x80) {
        text++;
    }
    return !*text;
}

const char *name_in_form(const char *name, name_form form, normal_name *room) {
    static const utf8proc_option_t options[] = {
        [FORM_JOINED] = UTF8PROC_COMPOSE,
        [FORM_APART] = UTF8PROC_DECOMPOSE,
        [FORM_CASELESS] = UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD,
    };
    const size_t most = sizeof room->codes / sizeof room->codes[0] - 1; /* and a NUL */
    size_t length = strnlen(name, most);
    if (length == most || (form != FORM_CASELESS && is_ascii(name))) {
        return name;
    }
    utf8proc_ssize_t count = utf8proc_decompose((const uint8_t *)name, (utf8proc_ssize_t)length,
                                                room->codes, (utf8proc_ssize_t)most, options[form]);
    bool fits = count >= 0 && (size_t)count <= most;
    return fits && utf8proc_reencode(room->codes, count, options[form]) >= 0
               ? (const char *)room->codes
               : name;
}

bool same_name(const char *a, const char *b) {
    normal_name rooms[2];
    return strcmp(a, b) == 0 || strcmp(name_in_form(a, FORM_APART, &rooms[0]),
                                       name_in_form(b, FORM_APART, &rooms[1])) == 0;
}

void hint_offer(name_hint *hint, const char *name) {
    size_t length = strlen(hint->written);
    size_t distance = edit_distance(hint->written, length, name, strlen(name));
    bool is_near = distance <= (length + 2) / 3 && distance < length;
    bool is_part = length >= 4 && strstr(name, hint->written);
    if ((is_near || is_part) && (!hint->nearest || distance < hint->distance)) {
        hint->nearest = name;
        hint->distance = distance;
    }
    size_t used = strlen(hint->list);
    (void)snprintf(hint->list + used, sizeof hint->list - used, "%s%s", used ? ", " : "", name);
    hint->offered++;
}

const char *hint_text(name_hint *hint) {
    bool list_is_whole = strlen(hint->list) + 1 < sizeof hint->list;
    if (hint->nearest) {
        (void)snprintf(hint->text, sizeof hint->text, "; did you mean \"%.255s\"?", hint->nearest);
    } else if (hint->offered > 0 && list_is_whole) {
        (void)snprintf(hint->text, sizeof hint->text, "; expected %s%s",
                       hint->offered > 1 ? "one of " : "", hint->list);
    }
    return hint->text;
}

typedef struct name_entry {
    const char *name;
    void *value;
} name_entry;

/* The entry that holds `name`, or the empty one where it belongs. */
static name_entry *find_entry(const name_index *index, const char *name) {
    uint64_t hash = 0xCBF29CE484222325U; /* FNV-1a */
    normal_name room;
    for (const char *at = name_in_form(name, FORM_APART, &room); *at; at++) {
        hash = (hash ^ (unsigned char)*at) * 0x100000001B3U;
    }
    for (hash ^= hash >> 32;; hash++) {
        name_entry *entry = &index->entries[hash & (index->capacity - 1)];
        if (!entry->name || same_name(entry->name, name)) {
            return entry;
        }
    }
}

static bool grow_index(name_index *index, arena *storage) {
    name_index grown = {.count = index->count};
    grown.capacity = index->capacity ? 2 * index->capacity : 16;
    grown.entries = arena_allocate(storage, grown.capacity, sizeof *grown.entries);
    if (!grown.entries) {
        return false;
    }
    for (size_t i = 0; i < index->capacity; i++) {
        if (index->entries[i].name) {
            *find_entry(&grown, index->entries[i].name) = index->entries[i];
        }
    }
    *index = grown;
    return true;
}

bool name_index_set(name_index *index, arena *storage, const char *name, void *value) {
    if (2 * index->count >= index->capacity && !grow_index(index, storage)) {
        return false;
    }
    name_entry *entry = find_entry(index, name);
    index->count += !entry->name;
    *entry = (name_entry){name, value};
    return true;
}

void *name_index_get(const name_index *index, const char *name) {
    return index->capacity ? find_entry(index, name)->value : NULL;
}
