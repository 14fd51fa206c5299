/* Most candidates that a search turns up are out of reach of every agent in the packet, and a
 * branch for each would be mispredicted. So wide lanes first sift them into a shortlist, LANES
 * candidates at a time. The sieve errs only towards keeping, so how it rounds changes no result.
 * With one lane, a shortlist is just a run of slots. */

#define SHORTLIST_SIZE 512
#define MOST_STRIPS (SHORTLIST_SIZE / LANES)

typedef struct shortlist {
    uint slots[LANES == 1 ? 1 : SHORTLIST_SIZE];
    uint count;
} shortlist;

ALWAYS_INLINE uint listed(const shortlist *list, uint k) {
    return LANES == 1 ? list->slots[0] + k : list->slots[k];
}

/* Measured from the packet's centre, a candidate q is within reach of agent p if
 * |q|^2 - 2 p.q + |p|^2 - reach^2 < 0. Each agent gives the last three terms' coefficients. */
typedef struct sieve {
    vec centre;
    float_lanes x, y, z, offset;
} sieve;

ALWAYS_INLINE void make_sieve(sieve *mesh, const packet *agents, float reach) {
    mesh->centre = 0.5F * (agents->bounds.low + agents->bounds.high);
    float extent = largest(agents->bounds.high - agents->bounds.low) + reach;
    float reach2 = reach * reach + 1e-5F * extent * extent;
    vecn p = vecn_subtract(agents->position, spread_vec(mesh->centre));
    mesh->x.all = -2.0F * p.x;
    mesh->y.all = -2.0F * p.y;
    mesh->z.all = -2.0F * p.z;
    mesh->offset.all = vecn_dot(p, p) - reach2;
}

/* Which of LANES consecutive candidates some agent may reach. */
ALWAYS_INLINE intn may_reach(const sieve *mesh, vecn q) {
    floatn least[2] = {spread(INFINITY), spread(INFINITY)}; /* two chains, to overlap their waits */
    UNROLLED for (uint lane = 0; lane < LANES; lane++) {
        floatn sum =
            rough_multiply_add(q.x, spread(mesh->x.lane[lane]), spread(mesh->offset.lane[lane]));
        sum = rough_multiply_add(q.y, spread(mesh->y.lane[lane]), sum);
        sum = DIMS == 2 ? sum : rough_multiply_add(q.z, spread(mesh->z.lane[lane]), sum);
        least[lane % 2] = lane < 2 ? sum : lanes_min(least[lane % 2], sum);
    }
    floatn size2 = rough_multiply_add(q.y, q.y, q.x * q.x);
    size2 = DIMS == 2 ? size2 : rough_multiply_add(q.z, q.z, size2);
    return lanes_min(least[0], least[1]) < -size2;
}

/* For each pattern of four bits, the places of those that are set. */
constant int4 SET_BITS[16] = {
    {0, 0, 0, 0}, {0, 0, 0, 0}, {1, 0, 0, 0}, {0, 1, 0, 0}, {2, 0, 0, 0}, {0, 2, 0, 0},
    {1, 2, 0, 0}, {0, 1, 2, 0}, {3, 0, 0, 0}, {0, 3, 0, 0}, {1, 3, 0, 0}, {0, 1, 3, 0},
    {2, 3, 0, 0}, {0, 2, 3, 0}, {1, 2, 3, 0}, {0, 1, 2, 3},
};

/* Runs of slots, cut into strips of at most LANES. */
typedef struct strips {
    int firsts[MOST_STRIPS];
    int remaining[MOST_STRIPS]; /* of the run */
    uint count;
} strips;

ALWAYS_INLINE bool has_room(const strips *cut) {
    return cut->count + 4 <= MOST_STRIPS;
}

/* Cuts up to four strips from a run, and returns where the rest of it begins. */
ALWAYS_INLINE uint cut_strips(strips *cut, uint first, uint end) {
    int4 starts = make_int4(0, LANES, 2 * LANES, 3 * LANES) + (int)first;
    vstore4(starts, 0, cut->firsts + cut->count);
    vstore4((int)end - starts, 0, cut->remaining + cut->count);
    uint taken = end - first < 4 * LANES ? end - first : 4 * LANES;
    cut->count += (taken + LANES - 1) / LANES;
    return first + taken;
}

/* The candidates stand `shift` from where the column says. A strip is read whole even where it runs
 * past the last agent, for which the column has room. */
ALWAYS_INLINE void sift(const sieve *mesh, vec shift, global const float4 *bodies,
                        const strips *cut, shortlist *list) {
    vecn candidates[MOST_STRIPS];
    for (uint k = 0; k < cut->count; k++) {
        vecn position = load_consecutive(bodies + cut->firsts[k]).xyz;
        candidates[k] = vecn_subtract(position, spread_vec(mesh->centre - shift));
    }
    uint passed[MOST_STRIPS];
    for (uint k = 0; k < cut->count; k++) {
        intn in_run = lane_numbers() < spread_int(cut->remaining[k]);
        passed[k] = lane_bits(in_run & may_reach(mesh, candidates[k]));
    }
    uint count = 0;
    for (uint k = 0; k < cut->count; k++) {
        int4 first = make_int4(0, 0, 0, 0) + cut->firsts[k];
        UNROLLED for (int part = 0; part < LANES; part += 4) {
            uint pattern = (passed[k] >> part) & 15;
            vstore4(SET_BITS[pattern] + first + part, 0, (int *)list->slots + count);
            count += popcount(pattern);
        }
    }
    list->count = count;
}
