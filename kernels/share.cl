/* How agents are shared out among work-items. */

/* The slots that are still to be served by this work-item. */
typedef struct share {
    uint next, end;
} share;

static inline share share_of(uint total) {
    size_t size = LANES == 1 ? 1 : BLOCK_SIZE;
    size_t first = get_global_id(0) * size;
    share work = {(uint)first, first + size < total ? (uint)(first + size) : total};
    return work;
}

/* How many of the share's next slots fit in the lanes. */
static inline uint lanes_to_fill(share work) {
    return LANES == 1 || work.end - work.next > LANES ? LANES : work.end - work.next;
}

/* With one lane nothing remains. A compiler that sees so keeps far fewer registers busy. */
static inline void serve(share *work, uint count) {
    work->next = LANES == 1 ? work->end : work->next + count;
}
