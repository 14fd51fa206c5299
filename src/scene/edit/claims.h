/* What each memory and each word of the ledger is for. Where they lie changes from scene to scene,
 * so edits and checkpoints go by their labels. A label is therefore part of the checkpoint format:
 * docs/checkpoints.md lists them, and words that change their meaning need a new one. */
#ifndef THRONG_SCENE_CLAIMS_H
#define THRONG_SCENE_CLAIMS_H

#include "support/array.h"

#include <stdbool.h>
#include <stdint.h>

#define THE_LEDGER UINT32_MAX

/* Claims that are alike in their first three fields are told apart by their order. */
typedef struct state_claim {
    uint32_t owner; /* a group, for memories; else THE_LEDGER */
    const char *label;
    const char *name; /* of the place or the like that it is about, or "" */
    uint32_t first, count;
} state_claim;

/* Start from {0}, and free `claims.items`. */
typedef struct claim_list {
    growing_array claims;
    uint64_t digest; /* equal in two lists that lay the state out alike */
    bool failed;     /* memory ran out */
} claim_list;

/* The strings must outlive the list. */
void claim_list_add(claim_list *list, state_claim claim);

/* A run of memories or words that means the same in two layouts. */
typedef struct state_move {
    uint32_t owner;
    uint32_t from, to, count;
} state_move;

/* Fills an empty array with the moves from one layout to another, in order of owner. False if
 * memory has run out. */
bool match_claims(const claim_list *from, const claim_list *to, growing_array *moves);

#endif
