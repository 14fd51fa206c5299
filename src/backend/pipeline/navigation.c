/* Routes, doors and jams on the device. */
#include "backend/pipeline/launch.h"
#include "backend/pipeline/simulation.h"
#include "scene/doors.h"
#include "support/error.h"

throng_status simulation_allocate_routes(simulation *self, const plan *needs, throng_error *error) {
    size_t bins = needs->scene->jam_radius > 0 ? (size_t)needs->scene->exit_count * JAM_BINS : 0;
    TRY(extend_buffer(&self->buffers, &self->jam_tallies, bins, 2 * sizeof(uint), error));
    return extend_buffer(&self->buffers, &self->routes, needs->route_bytes, 1, error);
}

/* The plan in use keeps its scene alive, so a block at the same address is the same block. */
static bool is_in_place(const plan *old, uint32_t index, const route_block *block) {
    const route_block *before = old->route_blocks.data;
    return index < old->route_blocks.count && before[index].bytes == block->bytes &&
           before[index].offset == block->offset;
}

throng_status simulation_upload_routes(simulation *self, const plan *needs, throng_error *error) {
    const route_block *blocks = needs->route_blocks.data;
    for (uint32_t k = 0; k < needs->route_blocks.count; k++) {
        if (blocks[k].size > 0 && !is_in_place(&self->plan, k, &blocks[k])) {
            TRY(self->device->ops->write(self->device, self->routes, blocks[k].offset,
                                         blocks[k].size, blocks[k].bytes, error));
        }
    }
    return THRONG_OK;
}

static throng_status write_rules(simulation *self, size_t offset, const void *bytes, size_t size,
                                 throng_error *error) {
    return self->device->ops->write(self->device, self->rules, offset, size, bytes, error);
}

throng_status simulation_move_doors(simulation *self, throng_error *error) {
    plan *needs = &self->plan;
    if (scene_doors_at(needs->scene, self->step).step == needs->rules.layout_step) {
        return THRONG_OK;
    }
    plan_door_state(needs, self->step);
    const door_piece *doors = needs->door_pieces.data;
    for (uint32_t k = 0; k < needs->door_pieces.count; k++) {
        TRY(write_rules(self, needs->rules.pieces + doors[k].index * sizeof(piece),
                        (const piece *)needs->pieces.data + doors[k].index, sizeof(piece), error));
    }
    TRY(write_rules(self, offsetof(rules, door_layout), &needs->rules.door_layout, sizeof(uint),
                    error));
    return write_rules(self, offsetof(rules, layout_step), &needs->rules.layout_step, sizeof(ulong),
                       error);
}

throng_status simulation_measure_jams(simulation *self, throng_error *error) {
    if (self->step % self->plan.rules.review_steps != 0) {
        return THRONG_OK;
    }
    size_t exits = self->plan.scene->exit_count;
    TRY(LAUNCH(self->device, KERNEL_TALLY_JAMS, self->most_slots, error, buffer(self->rules),
               buffer(self->now.identities), buffer(self->memories), buffer(self->jam_tallies)));
    return LAUNCH(self->device, KERNEL_PUBLISH_JAMS, exits, error, buffer(self->rules),
                  number(exits), buffer(self->jam_tallies), buffer(self->ledger));
}
