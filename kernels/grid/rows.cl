/* Goes through a box of cells a row at a time. Each row is one run of slots, or two if the box
 * folds round the table's end. Rows and layers are counted in entries of the table, and masked only
 * when they are used. */

typedef struct row_sweep {
    global const uint *bounds;
    global const uint *layer; /* the bounds of the present layer */
    uint from_x, to_x;
    uint folded_to_x; /* the entries at the start of each row that a second sweep must take */
    uint y, first_y, end_y;
    uint z, first_z, end_z;
    uint row_size, layer_size, table_size;
    uint next, end; /* the slots left in the present run */
} row_sweep;

/* No entry of the table is visited twice, however large the box. */
ALWAYS_INLINE row_sweep sweep_rows(global const grid *cells, global const uint *bounds, int4 first,
                                   int4 last) {
    int4 span = last - first;
    first &= cells->mask;
    int4 end = first + ((span | (span > cells->mask)) & cells->mask) + 1;
    row_sweep rows;
    rows.bounds = bounds;
    rows.row_size = (uint)X(cells->mask) + 1;
    rows.layer_size = rows.row_size * ((uint)Y(cells->mask) + 1);
    rows.table_size = rows.layer_size * ((uint)Z(cells->mask) + 1);
    rows.from_x = (uint)X(first);
    rows.to_x = (uint)X(end) < rows.row_size ? (uint)X(end) : rows.row_size;
    rows.folded_to_x = (uint)X(end) - rows.to_x;
    rows.y = rows.first_y = (uint)Y(first) * rows.row_size;
    rows.end_y = (uint)Y(end) * rows.row_size;
    rows.z = rows.first_z = (uint)Z(first) * rows.layer_size;
    rows.end_z = (uint)Z(end) * rows.layer_size;
    rows.layer = bounds + rows.z;
    rows.next = rows.end = 0;
    return rows;
}

ALWAYS_INLINE bool next_layer(row_sweep *rows) {
    if (rows->z + rows->layer_size != rows->end_z) {
        rows->z += rows->layer_size;
    } else if (rows->folded_to_x > 0) {
        rows->from_x = 0;
        rows->to_x = rows->folded_to_x;
        rows->folded_to_x = 0;
        rows->z = rows->first_z;
    } else {
        return false;
    }
    rows->layer = rows->bounds + (rows->z & (rows->table_size - 1));
    rows->y = rows->first_y;
    return true;
}

/* The run may be empty. */
ALWAYS_INLINE bool next_run(row_sweep *rows) {
    if (rows->y == rows->end_y && !next_layer(rows)) {
        return false;
    }
    global const uint *row = rows->layer + (rows->y & (rows->layer_size - 1));
    rows->next = cell_start(row, rows->from_x);
    rows->end = cell_start(row, rows->to_x);
    prefetch_beyond(row + rows->to_x, 96);
    rows->y += rows->row_size;
    return true;
}
