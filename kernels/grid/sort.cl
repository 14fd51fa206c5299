/* The counting sort that moves agents into cell order. Atomics decide the order within a cell, and
 * nothing that follows depends on it. Agents that have gone are left behind. */

#define FARTHEST_CELL 0x1p29F

/* Searches need only that this never falls as a coordinate rises. */
static inline int4 cell_at(global const grid *cells, vec position) {
    vec scaled = (position - cells->corner) * cells->cells_per_unit;
    return convert_int4(lower(upper(scaled, all_axes(-FARTHEST_CELL)), all_axes(FARTHEST_CELL)));
}

/* The table entry of the first cell in a row along x. */
static inline uint row_entry(int4 mask, int y, int z) {
    return (uint)(((z & Z(mask)) * (Y(mask) + 1) + (y & Y(mask))) * (X(mask) + 1));
}

kernel void bin_agents(global rules *scene, global const float4 *bodies,
                       global const identity *identities, global uint *counts,
                       global placing *placings) {
    if (get_global_id(0) == 0) {
        scene->unsorted_count = scene->agent_count;
    }
    share work = share_of(scene->agent_count);
    bool some_have_gone = scene->gone_count > 0;
    int4 mask = scene->grid.mask;
    uint entries[LANES == 1 ? 1 : BLOCK_SIZE];
    for (uint slot = work.next; slot < work.end; slot++) {
        int4 cell = cell_at(&scene->grid, xyz(bodies[slot]));
        entries[LANES == 1 ? 0 : slot - work.next] =
            row_entry(mask, Y(cell), Z(cell)) + (uint)(X(cell) & X(mask));
    }
    /* A loop of its own, because a CPU overlaps nothing with an atomic. */
    for (uint slot = work.next; slot < work.end; slot++) {
        uint entry = entries[LANES == 1 ? 0 : slot - work.next];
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
    size_t from = get_global_id(0);
    if (from == 0) {
        scene->agent_count -= scene->gone_count;
        scene->gone_count = 0;
    }
    if (from >= scene->unsorted_count || placings[from].rank == NOBODY) {
        return;
    }
    placing place = placings[from];
    size_t to = cell_start(bounds, place.cell) + place.rank;
    sorted_bodies[to] = bodies[from];
    sorted_motions[to] = motions[from];
    sorted_facings[to] = facings[from];
    sorted_identities[to] = identities[from];
    uint each = scene->memory_count;
    for (uint k = 0; k < each; k++) {
        sorted_memories[to * each + k] = memories[from * each + k];
    }
}
