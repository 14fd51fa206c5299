#include "world/selection.h"

#include "support/error.h"
#include "support/memory.h"

#include <inttypes.h>
#include <stdlib.h>

static throng_status fail_absent(throng_world *world, throng_id id, throng_error *error) {
    headcount heads;
    TRY(world_count(world, &heads, error));
    return id < heads.next_id
               ? FAIL(error, THRONG_ERROR_INPUT, "agent %" PRIu64 " has left or been removed", id)
               : FAIL(error, THRONG_ERROR_INPUT, "there is no agent %" PRIu64, id);
}

throng_status check_present(throng_world *world, throng_id id, throng_error *error) {
    id_list everyone;
    TRY(world->backend->ops->list_ids(world->backend, &everyone, error));
    return id_list_find(everyone, id) == NOT_FOUND ? fail_absent(world, id, error) : THRONG_OK;
}

static throng_status put_in_order(selection *chosen, throng_error *error) {
    qsort(chosen->picks, chosen->count, sizeof(pick), compare_ids);
    for (uint32_t k = 1; k < chosen->count; k++) {
        if (chosen->picks[k].id == chosen->picks[k - 1].id) {
            return FAIL(error, THRONG_ERROR_INPUT, "agent %u is named twice", chosen->picks[k].id);
        }
    }
    return THRONG_OK;
}

throng_status select_agents(throng_world *world, const throng_id *ids, size_t count, selection *out,
                            throng_error *error) {
    *out = (selection){0};
    id_list everyone;
    TRY(world->backend->ops->list_ids(world->backend, &everyone, error));
    if (!ids && count != everyone.count) {
        return FAIL(error, THRONG_ERROR_INPUT, "with no ids, expected a count of %u, not %zu",
                    everyone.count, count);
    }
    /* More than there are must hold a stale id or a repeat, and one more is enough to find it. */
    out->count = count > everyone.count ? everyone.count + 1 : (uint32_t)count;
    out->picks = memory_zeroed((size_t)out->count + 1, sizeof(pick));
    if (!out->picks) {
        return fail_memory(error);
    }
    bool rises = true;
    for (uint32_t k = 0; k < out->count; k++) {
        if (ids && id_list_find(everyone, ids[k]) == NOT_FOUND) {
            return fail_absent(world, ids[k], error);
        }
        out->picks[k] = (pick){ids ? (uint32_t)ids[k] : id_list_at(everyone, k), k};
        rises = rises && (k == 0 || out->picks[k].id > out->picks[k - 1].id);
    }
    return rises ? THRONG_OK : put_in_order(out, error);
}

void selection_destroy(selection *chosen) {
    memory_release(chosen->picks);
    *chosen = (selection){0};
}

throng_status fetch_selection(throng_world *world, const selection *chosen, population *some,
                              throng_error *error) {
    TRY(population_create(world->scene, chosen->count, some, error));
    some->extremes = world->extremes;
    for (uint32_t k = 0; k < chosen->count; k++) {
        some->agents[k].id = chosen->picks[k].id;
    }
    return chosen->count > 0 ? world->backend->ops->fetch(world->backend, some, error) : THRONG_OK;
}
