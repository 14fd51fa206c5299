/* Turns the count of each cell into the slot where it starts, in two launches. The table is cut
 * into tiles with a work-group each, and read four cells at a time. */

#define MOST_SCAN_ITEMS 256

/* The sum of `value` over this work-item and those before it. scratch[size - 1] gets the total.
 * This is Brent and Kung's scan: up a binary tree and down again, in two additions an item. */
static inline int sum_so_far(local int *scratch, int value) {
    uint item = (uint)get_local_id(0);
    uint size = (uint)get_local_size(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    scratch[item] = value;
    for (uint hop = 1; hop < size; hop *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        uint node = (item + 1) * 2 * hop - 1;
        if (node < size) {
            scratch[node] += scratch[node - hop];
        }
    }
    for (uint hop = size / 4; hop > 0; hop /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        uint node = (item + 1) * 2 * hop - 1;
        if (node + hop < size) {
            scratch[node + hop] += scratch[node];
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return scratch[item];
}

static inline int group_total(local int *scratch, int value) {
    sum_so_far(scratch, value);
    return scratch[get_local_size(0) - 1];
}

kernel void sum_tiles(ulong tile_size, global const int4 *counts, global int *tile_sums) {
    LOCAL_ARRAY int scratch[MOST_SCAN_ITEMS];
    size_t tile = get_group_id(0);
    int4 sums = make_int4(0, 0, 0, 0);
    for (size_t k = get_local_id(0); k < tile_size; k += get_local_size(0)) {
        sums += counts[tile * tile_size + k];
    }
    int total = group_total(scratch, X(sums) + Y(sums) + Z(sums) + W(sums));
    if (get_local_id(0) == 0) {
        tile_sums[tile] = total;
    }
}

/* Writes where each cell ends, and clears the counts for the next sort. The first four entries of
 * `bounds` stay zero, so that a cell starts where the one before it ends: see cell_start. */
kernel void scan_tiles(ulong tile_size, global int4 *counts, global const int *tile_sums,
                       global int4 *bounds) {
    LOCAL_ARRAY int scratch[MOST_SCAN_ITEMS];
    size_t tile = get_group_id(0);
    int earlier = 0;
    for (size_t k = get_local_id(0); k < tile; k += get_local_size(0)) {
        earlier += tile_sums[k];
    }
    earlier = group_total(scratch, earlier);

    /* Sizes are powers of two, and no work-group is larger than a tile. */
    for (size_t done = 0; done < tile_size; done += get_local_size(0)) {
        size_t k = tile * tile_size + done + get_local_id(0);
        int4 ends = counts[k];
        Y(ends) += X(ends);
        Z(ends) += Y(ends);
        W(ends) += Z(ends);
        int before = sum_so_far(scratch, W(ends)) - W(ends);
        bounds[k + 1] = ends + (earlier + before);
        counts[k] = make_int4(0, 0, 0, 0);
        earlier += scratch[get_local_size(0) - 1];
    }
}

static inline uint cell_start(global const uint *bounds, uint cell) {
    return bounds[(size_t)cell + 3];
}
