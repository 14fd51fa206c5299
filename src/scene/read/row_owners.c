#include "scene/read/row_owners.h"

#include "support/cell.h"

#include <ctype.h>
#include <string.h>

/* A name without what saving a table may change: its letter case, and its blanks and line ends. */
static const char *loose_form(const char *name, normal_name *room) {
    const char *folded = name_in_form(name, FORM_CASELESS, room);
    if (folded == name) {
        return name;
    }
    char *to = (char *)room->codes;
    for (const char *from = folded; *from; from++) {
        if (strncmp(from, NO_BREAK_SPACE, strlen(NO_BREAK_SPACE)) == 0) {
            from += strlen(NO_BREAK_SPACE) - 1;
        } else if (!isspace((unsigned char)*from)) {
            *to++ = *from;
        }
    }
    *to = '\0';
    return folded;
}

static bool add_loosely(row_owners *owners, arena *storage, const char *name,
                        const group_entry *entry) {
    normal_name room;
    const char *loose = loose_form(name, &room);
    loose = arena_copy_text(storage, loose, strlen(loose));
    return loose &&
           (!*loose || name_index_set(&owners->by_loose_form, storage, loose, (void *)entry));
}

/* As a state file spells it. NULL if memory has run out. */
static const char *spelling_of(const char *name, arena *storage) {
    char *spelt = arena_allocate(storage, cell_spell_name(name, NULL) + 1, 1);
    if (spelt) {
        (void)cell_spell_name(name, spelt);
    }
    return spelt;
}

static throng_status list_spellings(const scene_reader *reader, name_index *by_spelling) {
    for (uint32_t g = 0; g < reader->scene->group_count; g++) {
        const char *spelt = spelling_of(reader->scene->groups[g].name, reader->scratch);
        if (!spelt || !name_index_set(by_spelling, reader->scratch, spelt, &reader->entries[g])) {
            return fail_memory(reader->error);
        }
    }
    return THRONG_OK;
}

/* A group goes by its name as a state file spells it and, if it reads the file, as it is typed. */
throng_status row_owners_begin(const scene_reader *reader, const group_entry *first_reader,
                               name_index *by_spelling, row_owners *owners) {
    *owners = (row_owners){.first_reader = first_reader, .by_spelling = by_spelling};
    if (by_spelling->count == 0) {
        TRY(list_spellings(reader, by_spelling));
    }
    for (const group_entry *entry = first_reader; entry; entry = entry->next_reader) {
        const char *name = entry->group->name;
        const char *spelt = spelling_of(name, reader->scratch);
        bool may_spell_another = strpbrk(name, "'\\") != NULL;
        if (!spelt || !add_loosely(owners, reader->scratch, spelt, entry) ||
            !(may_spell_another || add_loosely(owners, reader->scratch, name, entry))) {
            return fail_memory(reader->error);
        }
    }
    return THRONG_OK;
}

static const group_entry *find_owner(const row_owners *owners, const char *name) {
    const group_entry *named = name_index_get(owners->by_spelling, name);
    if (named) {
        return named->first_reader == owners->first_reader ? named : NULL;
    }
    normal_name room;
    return name_index_get(&owners->by_loose_form, loose_form(name, &room));
}

static void note_stray(row_owners *owners, const char *name, uint32_t line) {
    if (owners->stray_count == MOST_STRAYS) {
        return;
    }
    for (uint32_t k = 0; k < owners->stray_count; k++) {
        if (strcmp(owners->strays[k], name) == 0) {
            return;
        }
    }
    owners->strays[owners->stray_count] = name;
    owners->stray_lines[owners->stray_count++] = line;
}

const group_entry *row_owners_judge(row_owners *owners, const char *name, uint32_t line) {
    if (!owners->last_name || strcmp(name, owners->last_name) != 0) {
        owners->last_name = name;
        owners->last_owner = find_owner(owners, name);
        if (!owners->last_owner) {
            note_stray(owners, name, line);
        }
    }
    owners->is_shared_out |= owners->last_owner != NULL;
    return owners->last_owner;
}

throng_status row_owners_check(const row_owners *owners, const group_entry *empty,
                               const char *table, throng_error *error) {
    name_hint hint = {.written = empty->group->name};
    for (uint32_t k = 0; k < owners->stray_count; k++) {
        hint_offer(&hint, owners->strays[k]);
        if (hint.nearest) {
            return FAIL_INPUT(
                error, "%s:%u: group: no row is of \"%s\", and no group reads those of \"%s\"",
                table, owners->stray_lines[k], hint.written, excerpt_of(hint.nearest).text);
        }
    }
    return THRONG_OK;
}
