/* Which rows of a table are a group's. If the column `group` names any of the groups that read the
 * file, each takes the rows that name it. Otherwise it is a mere label, and each takes all. */
#ifndef THRONG_SCENE_READ_ROW_OWNERS_H
#define THRONG_SCENE_READ_ROW_OWNERS_H

#include "scene/input/tree.h"

typedef struct row_owners {
    const node *own; /* the item of `groups` that is reading */
    name_index by_spelling, by_loose_form;
    arena storage;
    bool is_shared_out, has_own_rows; /* by the rows so far */
    const char *last_name;            /* rows mostly come in runs */
    const node *last_owner;
    name_hint hint; /* among the names that are no group's */
    uint32_t hint_line;
} row_owners;

/* Destroy it whatever the result. */
throng_status row_owners_begin(const node *group, row_owners *owners, throng_error *error);
void row_owners_destroy(row_owners *owners);

/* Whether a row's name, which must outlive `owners`, is the group's own. */
bool row_owners_judge(row_owners *owners, const char *name, uint32_t line);

/* Refuses a group that gets no rows, when those of a name much like its own go unread. */
throng_status row_owners_check(row_owners *owners, const char *table, throng_error *error);

#endif
