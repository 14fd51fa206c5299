/* The counting sort that moves agents into cell order. Atomics decide the order within a cell, and
 * nothing that follows depends on it. Agents that have gone are left behind. */

#define FARTHEST_CELL 0x1p29F

/* Searches need only that this never falls as a coordinate rises. */
static inline int4 cell_at(global const grid *cells, vec position) {
    vec scaled = (position - cells->corner) * cells->cells_per_unit;
    return convert_int4(lower(upper(scaled, all_axes(-FARTHEST_CELL)), all_axes(FARTHEST_CELL)));
}

/* The same for each lane. */
typedef struct cells_n {
    intn x, y, z;
} cells_n;

ALWAYS_INLINE intn cells_along(floatn coordinate, float corner, float cells_per_unit) {
    floatn scaled = (coordinate - corner) * cells_per_unit;
    return convert_intn(lanes_clamp(scaled, spread(-FARTHEST_CELL), spread(FARTHEST_CELL)));
}

ALWAYS_INLINE cells_n cells_at(global const grid *cells, vecn position) {
    cells_n at = {cells_along(position.x, X(cells->corner), X(cells->cells_per_unit)),
                  cells_along(position.y, Y(cells->corner), Y(cells->cells_per_unit)),
                  DIMS == 2 ? spread_int(0)
                            : cells_along(position.z, Z(cells->corner), Z(cells->cells_per_unit))};
    return at;
}

/* The table holds rows along x, in layers along y. */
ALWAYS_INLINE intn table_entries(int4 mask, cells_n at) {
    intn row = (at.z & Z(mask)) * (Y(mask) + 1) + (at.y & Y(mask));
    return row * (X(mask) + 1) + (at.x & X(mask));
}

kernel void bin_agents(global rules *scene, global const float4 *bodies,
                       global const identity *identities, global uint *counts,
                       global placing *placings) {
    if (get_global_id(0) == 0) {
        scene->unsorted_count = scene->agent_count;
    }
    share work = share_of(scene->agent_count);
    bool some_have_gone = scene->gone_count > 0;
    int entries[LANES == 1 ? 1 : BLOCK_SIZE];
    for (uint slot = work.next; slot < work.end; slot += LANES) {
        cells_n at = cells_at(&scene->grid, load_consecutive(bodies + slot).xyz);
        store_unaligned(table_entries(scene->grid.mask, at),
                        entries + (LANES == 1 ? 0 : slot - work.next));
    }
    /* A loop of its own, because a CPU overlaps nothing with an atomic. */
    for (uint slot = work.next; slot < work.end; slot++) {
        uint entry = (uint)entries[LANES == 1 ? 0 : slot - work.next];
        bool gone = some_have_gone && identities[slot].group == NOBODY;
        placing place = {entry, gone ? NOBODY : atomic_inc(&counts[entry])};
        placings[slot] = place;
    }
}

kernel void reorder_agents(global rules *scene, global const placing *placings,
                           global const uint *bounds, global const float4 *bodies,
                           global const float4 *motions, global const float4 *facings,
                           global const identity *identities, global const vec *memories,
                           global float4 *sorted_bodies, global float4 *sorted_motions,
                           global float4 *sorted_facings, global identity *sorted_identities,
                           global vec *sorted_memories) {
    if (get_global_id(0) == 0) {
        scene->agent_count -= scene->gone_count;
        scene->gone_count = 0;
    }
    share work = share_of(scene->unsorted_count);
    uint each = scene->memory_count;
    for (size_t from = work.next; from < work.end; from++) {
        placing place = placings[from];
        if (place.rank == NOBODY) {
            continue;
        }
        size_t to = cell_start(bounds, place.cell) + place.rank;
        sorted_bodies[to] = bodies[from];
        sorted_motions[to] = motions[from];
        sorted_facings[to] = facings[from];
        sorted_identities[to] = identities[from];
        for (uint k = 0; k < each; k++) {
            sorted_memories[to * each + k] = memories[from * each + k];
        }
    }
}
