#include "scene/edit/claims.h"

#include "support/arena.h"
#include "support/array.h"
#include "support/digest.h"

#include <stdlib.h>

void claim_list_add(claim_list *list, state_claim claim) {
    state_claim *room = array_push(&list->claims, sizeof *room);
    if (!room) {
        list->failed = true;
        return;
    }
    *room = claim;
    const uint32_t numbers[] = {claim.owner, claim.first, claim.count};
    list->digest = digest_bytes(list->digest, numbers, sizeof numbers);
    list->digest = digest_text(digest_text(list->digest, claim.label), claim.name);
}

static int compare_meanings(const state_claim *a, const state_claim *b) {
    if (a->owner != b->owner) {
        return a->owner < b->owner ? -1 : 1;
    }
    int order = strcmp(a->label, b->label);
    return order ? order : strcmp(a->name, b->name);
}

static int compare_claims(const void *left, const void *right) {
    const state_claim *a = left;
    const state_claim *b = right;
    int order = compare_meanings(a, b);
    return order ? order : (a->first > b->first) - (a->first < b->first);
}

static state_claim *sorted_claims(const claim_list *list, arena *scratch) {
    state_claim *copy = arena_copy(scratch, list->claims.items, list->claims.count, sizeof *copy);
    if (copy) {
        qsort(copy, list->claims.count, sizeof *copy, compare_claims);
    }
    return copy;
}

bool match_claims(const claim_list *from, const claim_list *to, growing_array *moves) {
    arena scratch = {0};
    const state_claim *old = sorted_claims(from, &scratch);
    const state_claim *fresh = sorted_claims(to, &scratch);
    bool has_room = old && fresh;
    for (size_t i = 0, k = 0; has_room && i < from->claims.count && k < to->claims.count;) {
        int order = compare_meanings(&old[i], &fresh[k]);
        state_move *move = order == 0 ? array_push(moves, sizeof *move) : NULL;
        if (move) {
            uint32_t count = old[i].count < fresh[k].count ? old[i].count : fresh[k].count;
            *move = (state_move){old[i].owner, old[i].first, fresh[k].first, count};
        }
        has_room = move || order != 0;
        i += order <= 0;
        k += order >= 0;
    }
    arena_destroy(&scratch);
    return has_room;
}
