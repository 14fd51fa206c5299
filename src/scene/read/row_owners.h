/* Which rows of a table are a group's. If the column `group` names any of the groups that read the
 * file, each takes the rows that name it. Otherwise it is a mere label, and each takes all. */
#ifndef THRONG_SCENE_READ_ROW_OWNERS_H
#define THRONG_SCENE_READ_ROW_OWNERS_H

#include "scene/read/reader.h"

#define MOST_STRAYS 64

typedef struct row_owners {
    const group_entry *first_reader;
    const name_index *by_spelling; /* of every group */
    name_index by_loose_form;      /* of the readers */
    bool is_shared_out;            /* by the rows so far */
    const char *last_name;         /* rows mostly come in runs */
    const group_entry *last_owner;
    /* The first names that are no group's. */
    const char *strays[MOST_STRAYS];
    uint32_t stray_lines[MOST_STRAYS];
    uint32_t stray_count;
} row_owners;

/* `by_spelling` starts empty, and serves all of a scene's tables. */
throng_status row_owners_begin(const scene_reader *reader, const group_entry *first_reader,
                               name_index *by_spelling, row_owners *owners);

/* The group that reads the rows of a name, which must outlive `owners`; or NULL. */
const group_entry *row_owners_judge(row_owners *owners, const char *name, uint32_t line);

/* Refuses a group that has got no rows, when those of a name much like its own go unread. */
throng_status row_owners_check(const row_owners *owners, const group_entry *empty,
                               const char *table, throng_error *error);

#endif
