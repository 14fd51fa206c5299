/* Chooses how to find the nearest member of each group that is a target. */
#include "backend/pipeline/plan.h"

#include <math.h>

/* Trying each member of a group up to this size is quicker than a tree. */
#define LARGEST_PLAIN_ROSTER 24

/* Up to this many seekers cost less than sorting a group for them, however badly they search. */
#define FEW_SEEKERS 16

uint32_t plan_roster(plan *self, const scene_group *members, uint32_t seekers) {
    roster *known = self->rosters.data;
    for (uint32_t index = 0; index < self->rosters.count; index++) {
        if (known[index].first_id == members->first_id && known[index].count == members->count) {
            known[index].seekers = (uint)fmin((double)known[index].seekers + seekers, UINT32_MAX);
            return index;
        }
    }
    roster team = {.first_id = members->first_id, .count = members->count, .seekers = seekers};
    return table_append(&self->rosters, &team, sizeof team);
}

void plan_roster_trees(plan *self) {
    uint32_t everyone = self->rules.agent_count;
    for (uint32_t index = 0; index < self->rosters.count; index++) {
        roster *team = (roster *)self->rosters.data + index;
        if (team->count <= LARGEST_PLAIN_ROSTER) {
            continue;
        }
        bool in_slot_order = team->seekers <= FEW_SEEKERS && team->count >= everyone / 2;
        self->has_roster_in_slot_order |= in_slot_order;
        /* At most a cell for each member. */
        team->bits = in_slot_order ? 0 : (uint)(log2(team->count) / self->scene->dims);
        uint32_t items = in_slot_order ? everyone : team->count;
        team->members = (tree){
            .first_item = self->member_count,
            .item_count = items,
            .first_box = self->member_box_count,
            .leaves = (uint)power_of_two_from((double)items / LEAF_SIZE),
        };
        self->member_count += items;
        self->member_box_count += 2 * team->members.leaves;
    }
}
