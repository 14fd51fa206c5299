#include "scene/read/row_owners.h"

#include "scene/scene_limits.h"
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

static bool add_loosely(row_owners *owners, const char *name, const node *group) {
    normal_name room;
    const char *loose = loose_form(name, &room);
    loose = arena_copy_text(&owners->storage, loose, strlen(loose));
    return loose && (!*loose || name_index_set(&owners->by_loose_form, &owners->storage, loose,
                                               (void *)group));
}

static bool reads_same_file(const row_owners *owners, const node *group) {
    const node *agents = node_get(group, "agents");
    return agents && agents->text &&
           strcmp(agents->text, node_get(owners->own, "agents")->text) == 0;
}

/* A group goes by its name as a state file spells it and, if it reads the file, as it is typed. */
static bool add_group(row_owners *owners, const node *group) {
    const char *name = node_name(group);
    if (!name || strlen(name) > MAX_NAME_BYTES) {
        return true; /* it is refused in its turn */
    }
    char *spelt = arena_allocate(&owners->storage, cell_spell_name(name, NULL) + 1, 1);
    if (!spelt) {
        return false;
    }
    (void)cell_spell_name(name, spelt);
    if (!name_index_set(&owners->by_spelling, &owners->storage, spelt, (void *)group)) {
        return false;
    }
    bool may_spell_another = strpbrk(name, "'\\") != NULL;
    return !reads_same_file(owners, group) ||
           (add_loosely(owners, spelt, group) &&
            (may_spell_another || add_loosely(owners, name, group)));
}

throng_status row_owners_begin(const node *group, row_owners *owners, throng_error *error) {
    *owners = (row_owners){.own = group, .hint.written = node_name(group)};
    for (const node *other = group->parent->first; other; other = other->next) {
        if (!add_group(owners, other)) {
            return fail_memory(error);
        }
    }
    return THRONG_OK;
}

void row_owners_destroy(row_owners *owners) {
    arena_destroy(&owners->storage);
}

/* The group that reads the rows of this name, or NULL. */
static const node *find_owner(const row_owners *owners, const char *name) {
    const node *named = name_index_get(&owners->by_spelling, name);
    if (named) {
        return reads_same_file(owners, named) ? named : NULL;
    }
    normal_name room;
    return name_index_get(&owners->by_loose_form, loose_form(name, &room));
}

bool row_owners_judge(row_owners *owners, const char *name, uint32_t line) {
    if (!owners->last_name || strcmp(name, owners->last_name) != 0) {
        owners->last_name = name;
        owners->last_owner = find_owner(owners, name);
        if (!owners->last_owner && !owners->hint.nearest && !owners->has_own_rows) {
            hint_offer(&owners->hint, name);
            owners->hint_line = line;
        }
    }
    bool is_own = owners->last_owner == owners->own;
    owners->is_shared_out |= owners->last_owner != NULL;
    owners->has_own_rows |= is_own;
    return is_own;
}

throng_status row_owners_check(row_owners *owners, const char *table, throng_error *error) {
    if (!owners->is_shared_out || owners->has_own_rows || !owners->hint.nearest) {
        return THRONG_OK;
    }
    return FAIL_INPUT(
        error, "%s:%u: group: no row is of \"%s\", and no group reads those of \"%s\"", table,
        owners->hint_line, owners->hint.written, excerpt_of(owners->hint.nearest).text);
}
