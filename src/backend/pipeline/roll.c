/* The list of everyone's id, which puts answers in id order and tells a stale id from a live one.
 */
#include "backend/pipeline/simulation.h"
#include "support/error.h"
#include "support/memory.h"

#include <string.h>

#define DIGIT_BITS 8
#define DIGITS (1 << DIGIT_BITS)

_Static_assert(sizeof(sought) == sizeof(identity), "identities are read into the roll");

static bool reserve(roll *everyone, size_t count) {
    if (count >= everyone->room) {
        size_t room = count + count / 4 + 1;
        sought *list = memory_resize(everyone->list, room * sizeof *list);
        if (!list) {
            return false;
        }
        everyone->list = list;
        everyone->room = room;
    }
    return true;
}

/* A radix sort, with each entry's slot as the spare room. */
static void sort_by_id(sought *list, uint32_t count, uint32_t next_id) {
    for (uint32_t shift = 0; shift < 32 && next_id >> shift != 0; shift += DIGIT_BITS) {
        uint32_t starts[DIGITS + 1] = {0};
        for (uint32_t k = 0; k < count; k++) {
            starts[(list[k].id >> shift) % DIGITS + 1]++;
        }
        for (uint32_t digit = 1; digit < DIGITS; digit++) {
            starts[digit] += starts[digit - 1];
        }
        for (uint32_t k = 0; k < count; k++) {
            list[starts[(list[k].id >> shift) % DIGITS]++].slot = list[k].id;
        }
        for (uint32_t k = 0; k < count; k++) {
            list[k].id = list[k].slot;
        }
    }
}

static throng_status call_roll(simulation *self, throng_error *error) {
    roll *everyone = &self->roll;
    TRY(simulation_count(self, error));
    uint32_t used = self->slots.used;
    if (!reserve(everyone, used)) {
        return fail_memory(error);
    }
    if (used > 0) {
        TRY(self->device->ops->read(self->device, self->now.identities, 0, used * sizeof(identity),
                                    everyone->list, error));
    }
    everyone->count = 0;
    for (uint32_t slot = 0; slot < used; slot++) {
        identity who;
        memcpy(&who, &everyone->list[slot], sizeof who);
        everyone->list[everyone->count].id = who.id;
        everyone->count += who.group != NOBODY;
    }
    sort_by_id(everyone->list, everyone->count, self->slots.next_id);
    everyone->next_id = self->slots.next_id;
    everyone->is_listed = true;
    everyone->is_uploaded = false;
    return THRONG_OK;
}

/* With no new id given out, the same number of agents are the same agents. */
throng_status simulation_list_ids(simulation *self, id_list *ids, throng_error *error) {
    roll *everyone = &self->roll;
    TRY(simulation_count(self, error));
    if (!everyone->is_listed || everyone->next_id != self->slots.next_id ||
        everyone->count != self->slots.used - self->slots.gone) {
        TRY(call_roll(self, error));
    }
    *ids = (id_list){&everyone->list->id, sizeof(sought), everyone->count};
    return THRONG_OK;
}

throng_status simulation_upload_roll(simulation *self, throng_error *error) {
    roll *everyone = &self->roll;
    id_list ids;
    TRY(simulation_list_ids(self, &ids, error));
    if (!everyone->is_uploaded) {
        TRY(need_buffer(&self->buffers, &everyone->buffer, everyone->room, sizeof(sought), error));
        TRY(fill_buffer(&self->buffers, &everyone->buffer, everyone->list,
                        ids.count * sizeof(sought), error));
        everyone->is_uploaded = true;
    }
    return THRONG_OK;
}

void roll_add(roll *everyone, id_list ids) {
    everyone->is_uploaded = false;
    everyone->is_listed = everyone->is_listed && everyone->next_id == id_list_at(ids, 0) &&
                          reserve(everyone, (size_t)everyone->count + ids.count);
    for (uint32_t k = 0; everyone->is_listed && k < ids.count; k++) {
        everyone->list[everyone->count++] = (sought){id_list_at(ids, k), NOBODY};
        everyone->next_id++;
    }
}

void roll_remove(roll *everyone, id_list ids) {
    uint32_t kept = 0;
    uint32_t removed = 0;
    for (uint32_t k = 0; k < everyone->count; k++) {
        bool goes = removed < ids.count && everyone->list[k].id == id_list_at(ids, removed);
        everyone->list[kept] = everyone->list[k];
        removed += goes;
        kept += !goes;
    }
    everyone->count = kept;
    everyone->is_uploaded = false;
}
