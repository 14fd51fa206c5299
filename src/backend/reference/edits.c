/* What a host does to the reference's state between steps. */
#include "backend/reference/engine.h"

#include "support/error.h"

#include <string.h>

throng_status reference_write_ledger(backend *self, const uint32_t *words, throng_error *error) {
    (void)error;
    population *now = &((reference *)self)->now;
    memcpy(now->ledger, words, now->ledger_words * sizeof *words);
    return THRONG_OK;
}

throng_status reference_store(backend *self, const population *some, throng_error *error) {
    (void)error;
    population *now = &((reference *)self)->now;
    for (uint32_t k = 0; k < some->count; k++) {
        uint32_t index = population_find(now, some->agents[k].id);
        population_set(now, index, &some->agents[k], memories_at(some, k));
    }
    return THRONG_OK;
}

throng_status reference_add(backend *self, const population *some, throng_error *error) {
    reference *engine = (reference *)self;
    TRY(reference_make_room(engine, some->count, error));
    for (uint32_t k = 0; k < some->count; k++) {
        population_set(&engine->now, engine->now.count++, &some->agents[k], memories_at(some, k));
    }
    engine->now.next_id += some->count;
    return THRONG_OK;
}

throng_status reference_remove(backend *self, id_list ids, throng_error *error) {
    (void)error;
    population *now = &((reference *)self)->now;
    uint32_t kept = 0;
    for (uint32_t index = 0; index < now->count; index++) {
        if (id_list_find(ids, now->agents[index].id) == NOT_FOUND) {
            population_set(now, kept++, &now->agents[index], memories_at(now, index));
        }
    }
    now->count = kept;
    return THRONG_OK;
}
