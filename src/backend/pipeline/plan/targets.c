/* Lists the agents that are targets, and chooses how to find the nearest member of each group that
 * is one. */
#include "backend/pipeline/plan/plan.h"

#include <math.h>
#include <stdlib.h>

/* Up to this many seekers cost less than sorting a group for them, however badly they search. */
#define FEW_SEEKERS 16

uint32_t roster_of(const plan *self, uint32_t group_index) {
    const uint32_t *rosters = self->roster_of_group.data;
    return self->roster_of_group.failed ? NOBODY : rosters[group_index];
}

uint32_t place_among_followed(const plan *self, uint32_t id) {
    return id_list_find((id_list){self->followed.data, sizeof(sought), self->followed.count}, id);
}

static void note_target(plan *self, const scene_target *wanted, uint32_t seekers) {
    if (wanted->kind == TARGET_AGENT) {
        table_append(&self->followed, &(sought){wanted->index, NOBODY}, sizeof(sought));
    }
    if (wanted->kind != TARGET_NEAREST || self->roster_of_group.failed) {
        return;
    }
    uint32_t *index = (uint32_t *)self->roster_of_group.data + wanted->index;
    if (*index == NOBODY) {
        roster team = {.members.item_count = self->survey->group_room[wanted->index]};
        *index = table_append(&self->rosters, &team, sizeof team);
    }
    if (!self->rosters.failed) {
        roster *team = (roster *)self->rosters.data + *index;
        team->seekers = (uint)fmin((double)team->seekers + seekers, UINT32_MAX);
    }
}

static void order_followed(table *followed) {
    sought *list = followed->data;
    if (followed->failed || followed->count == 0) {
        followed->count = 0;
        return;
    }
    qsort(list, followed->count, sizeof *list, compare_ids);
    uint32_t distinct = 1;
    for (uint32_t k = 1; k < followed->count; k++) {
        if (list[k].id != list[distinct - 1].id) {
            list[distinct++] = list[k];
        }
    }
    followed->count = distinct;
}

static void lay_out_roster(plan *self, roster *team) {
    uint32_t room = team->members.item_count;
    team->members.first_item = team->first_recruit = (uint)self->member_count;
    self->member_count += room;
    if (room <= LARGEST_PLAIN_ROSTER) {
        return;
    }
    team->members.first_box = (uint)self->member_box_count;
    team->members.leaves = (uint)power_of_two_from((double)room / LEAF_SIZE);
    self->member_box_count += 2 * (uint64_t)team->members.leaves;
    if (team->seekers <= FEW_SEEKERS && room >= self->survey->capacity / 2) {
        self->has_unsorted_roster = true;
        return;
    }
    team->bits = (uint)(log2(room) / self->scene->dims); /* at most a cell for each member */
    team->first_recruit = (uint)self->member_count;
    self->member_count += room;
}

void plan_targets(plan *self) {
    const throng_scene *scene = self->scene;
    for (uint32_t g = 0; g < scene->group_count; g++) {
        table_append(&self->roster_of_group, &(uint32_t){NOBODY}, sizeof(uint32_t));
    }
    for (uint32_t g = 0; g < scene->group_count; g++) {
        for (uint32_t place = 0; place < scene->groups[g].behaviour_count; place++) {
            const scene_target *targets = scene->groups[g].behaviours[place].targets;
            note_target(self, &targets[0], self->survey->group_room[g]);
            note_target(self, &targets[1], self->survey->group_room[g]);
        }
    }
    order_followed(&self->followed);
    for (uint32_t index = 0; !self->rosters.failed && index < self->rosters.count; index++) {
        lay_out_roster(self, (roster *)self->rosters.data + index);
    }
    self->rosters.failed |= self->followed.failed || self->roster_of_group.failed;
}
