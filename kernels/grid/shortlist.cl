/* Lists of candidates, and the strips of LANES consecutive slots that they are drawn from. With one
 * lane, a shortlist is just a run of slots. */

#define SHORTLIST_SIZE 480

typedef struct shortlist {
    int slots[LANES == 1 ? 1 : SHORTLIST_SIZE];
    uint count;
} shortlist;

ALWAYS_INLINE uint listed(const shortlist *list, size_t k) {
    return LANES == 1 ? (uint)list->slots[0] + (uint)k : (uint)list->slots[k];
}

/* Which of a strip's entries load_strip puts in a lane. This order takes the fewest shuffles. */
#define STRIP_PLACE(lane) (((lane)&3) * (LANES / 4) + ((lane) >> 2))

ALWAYS_INLINE intn strip_order(void) {
    return STRIP_PLACE(lane_numbers());
}

ALWAYS_INLINE vecn load_strip(global const float4 *column) {
    floatn parts[4];
    transpose_strip(column, parts);
    vecn result = {parts[0], parts[1], parts[2]};
    return result;
}

/* list_slots writes the slots of the lanes whose bits are set, and returns how many they are. It
 * may write up to LANES entries. */
#if LANES == 16 && defined(__AVX512F__)

ALWAYS_INLINE uint list_slots(uint bits, intn first, int *slots) {
    store_unaligned(compress(bits, strip_order() + first), slots);
    return popcount(bits);
}

#elif LANES == 8

/* For each pattern of eight bits, the places of those that are set. Each macro doubles the table:
 * the patterns without its lane, and then those with it. `higher` holds the places so far, in an
 * octal digit each. */
#define DIGITS(n)                                                                                  \
    {                                                                                              \
        (n) & 7, (n) >> 3 & 7, (n) >> 6 & 7, (n) >> 9 & 7, (n) >> 12 & 7, (n) >> 15 & 7,           \
            (n) >> 18 & 7, (n) >> 21                                                               \
    }
#define WITH_LANE(lane, higher) ((higher) << 3 | STRIP_PLACE(lane))
#define UP_TO_0(higher) DIGITS(higher), DIGITS(WITH_LANE(0, higher))
#define UP_TO_1(higher) UP_TO_0(higher), UP_TO_0(WITH_LANE(1, higher))
#define UP_TO_2(higher) UP_TO_1(higher), UP_TO_1(WITH_LANE(2, higher))
#define UP_TO_3(higher) UP_TO_2(higher), UP_TO_2(WITH_LANE(3, higher))
#define UP_TO_4(higher) UP_TO_3(higher), UP_TO_3(WITH_LANE(4, higher))
#define UP_TO_5(higher) UP_TO_4(higher), UP_TO_4(WITH_LANE(5, higher))
#define UP_TO_6(higher) UP_TO_5(higher), UP_TO_5(WITH_LANE(6, higher))
constant intn SET_PLACES[256] = {UP_TO_6(0), UP_TO_6(WITH_LANE(7, 0))};

ALWAYS_INLINE uint list_slots(uint bits, intn first, int *slots) {
    store_unaligned(SET_PLACES[bits] + first, slots);
    return popcount(bits);
}

#else

/* For each pattern of four bits, the places of those that are set. */
constant int4 SET_BITS[16] = {
    {0, 0, 0, 0}, {0, 0, 0, 0}, {1, 0, 0, 0}, {0, 1, 0, 0}, {2, 0, 0, 0}, {0, 2, 0, 0},
    {1, 2, 0, 0}, {0, 1, 2, 0}, {3, 0, 0, 0}, {0, 3, 0, 0}, {1, 3, 0, 0}, {0, 1, 3, 0},
    {2, 3, 0, 0}, {0, 2, 3, 0}, {1, 2, 3, 0}, {0, 1, 2, 3},
};

ALWAYS_INLINE uint list_slots(uint bits, intn first, int *slots) {
    uint count = 0;
    UNROLLED for (int block = 0; block < LANES / 4; block++) {
        uint pattern = (bits >> (4 * block)) & 15;
        vstore4(SET_BITS[pattern] * (LANES / 4) + (int_lane_of(first, 0) + block), 0,
                slots + count);
        count += popcount(pattern);
    }
    return count;
}

#endif
