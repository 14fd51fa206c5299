/* The agents that a host names in a call. */
#ifndef THRONG_WORLD_SELECTION_H
#define THRONG_WORLD_SELECTION_H

#include "world/world.h"

typedef struct pick {
    uint32_t id;
    uint32_t place; /* in the host's arrays */
} pick;

/* In id order. */
typedef struct selection {
    pick *picks;
    uint32_t count;
} selection;

/* Refuses an id that is not present or is given twice. NULL `ids` stands for everyone. Destroy the
 * selection even if the call fails. */
throng_status select_agents(throng_world *world, const throng_id *ids, size_t count, selection *out,
                            throng_error *error);
void selection_destroy(selection *chosen);

static inline id_list selection_ids(const selection *chosen) {
    return (id_list){&chosen->picks->id, sizeof(pick), chosen->count};
}

/* Makes `some` a copy of the chosen agents. Destroy it even if the call fails. */
throng_status fetch_selection(throng_world *world, const selection *chosen, population *some,
                              throng_error *error);

/* Refuses an id that no agent has, and says whether one ever had it. */
throng_status check_present(throng_world *world, throng_id id, throng_error *error);

#endif
