/* What each agent makes known before contacts. The vehicle writes it, and contacts read it. */

/* A stride in each lane. */
typedef struct strides_n {
    vecn displacement, heading;
    floatn max_speed; /* NaN, which is in no range, unless it is solid */
    intn id;
    intn settled, driven;
} strides_n;

ALWAYS_INLINE void store_strides(const strides_n *all, uint count, global stride *column) {
    float4n moves = {all->displacement, choose(all->driven, -all->max_speed, all->max_speed)};
    float4n headings = {all->heading, as_floatn(choose_int(all->settled, ~all->id, all->id))};
    float4 entries[2][LANES];
    from_lanes(moves, entries[0]);
    from_lanes(headings, entries[1]);
    UNROLLED for (uint lane = 0; lane < LANES; lane++) {
        if (count == LANES || lane < count) {
            stride made = {entries[0][lane], entries[1][lane]};
            column[lane] = made;
        }
    }
}

ALWAYS_INLINE strides_n gather_strides(global const stride *column, const int_lanes *slots) {
    uint spacing = sizeof(stride) / sizeof(float4);
    float4n moves = gather_listed(&column->displacement, spacing, slots);
    float4n headings = gather_listed(&column->heading, spacing, slots);
    intn name = as_intn(headings.w);
    strides_n all = {moves.xyz,           headings.xyz,         lanes_abs(moves.w),
                     name ^ (name >> 31), name < spread_int(0), moves.w < spread(0.0F)};
    return all;
}
