/* Comparing two back ends bit for bit. */
#include "validate/checks.h"

#include "validate/trial.h"

#include <string.h>

static uint64_t bits_of(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* Keeps the first quantity that differs in `first`. */
static void look_at(quantity *first, const char *name, vec ours, vec twins) {
    for (int axis = 0; axis < 3 && !first->name; axis++) {
        if (bits_of(ours.at[axis]) != bits_of(twins.at[axis]) || isnan(ours.at[axis])) {
            *first = (quantity){.name = name, .expected = twins, .found = ours, .scale = 1};
        }
    }
}

static quantity first_difference(const population *ours, const population *twins, uint32_t index) {
    body a = body_of(&ours->agents[index]);
    body b = body_of(&twins->agents[index]);
    quantity first = {0};
    look_at(&first, "id", vec_of(ours->agents[index].id, 0, 0),
            vec_of(twins->agents[index].id, 0, 0));
    look_at(&first, "velocity", a.velocity, b.velocity);
    look_at(&first, "facing", a.facing, b.facing);
    look_at(&first, "position", a.position, b.position);
    look_at(&first, "radius", vec_of(a.radius, 0, 0), vec_of(b.radius, 0, 0));
    look_at(&first, "max_speed", vec_of(a.max_speed, 0, 0), vec_of(b.max_speed, 0, 0));
    for (size_t i = 0; i < ours->memory_count; i++) {
        size_t slot = (size_t)index * ours->memory_count + i;
        look_at(&first, "memory", vec_load(ours->memories[slot].value),
                vec_load(twins->memories[slot].value));
    }
    return first;
}

void check_same_bits(const population *ours, const population *twins, uint64_t step,
                     throng_check *check) {
    quantity whole = {0};
    look_at(&whole, "agents", vec_of(ours->count, 0, 0), vec_of(twins->count, 0, 0));
    for (uint32_t word = 0; word < ours->ledger_words; word++) {
        look_at(&whole, "ledger", vec_of(ours->ledger[word], word, 0),
                vec_of(twins->ledger[word], word, 0));
    }
    for (uint32_t index = 0; index < ours->count && ours->count == twins->count; index++) {
        quantity first = first_difference(ours, twins, index);
        check->compared++;
        if (first.name) {
            record_failure(check, step, ours->agents[index].id, &first);
        }
    }
    if (whole.name) {
        check->compared++;
        record_failure(check, step, 0, &whole);
    }
}
