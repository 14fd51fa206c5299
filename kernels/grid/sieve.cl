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

/* A bit for each of LANES consecutive candidates that some agent may reach. */
ALWAYS_INLINE uint passing_bits(const sieve *mesh, vec centre, global const float4 *candidates) {
    vecn q = vecn_subtract(load_consecutive(candidates).xyz, spread_vec(centre));
    floatn least[2] = {spread(INFINITY), spread(INFINITY)}; /* two chains, to overlap their waits */
    UNROLLED for (uint lane = 0; lane < LANES; lane++) {
        floatn sum =
            rough_multiply_add(q.x, spread(mesh->x.lane[lane]), spread(mesh->offset.lane[lane]));
        sum = rough_multiply_add(q.y, spread(mesh->y.lane[lane]), sum);
        sum = DIMS == 2 ? sum : rough_multiply_add(q.z, spread(mesh->z.lane[lane]), sum);
        least[lane % 2] = lane < 2 ? sum : lanes_min(least[lane % 2], sum);
    }
    return lane_bits(lanes_min(least[0], least[1]) < -vecn_dot(q, q));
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
    int run_ends[MOST_STRIPS];
    uint count;
} strips;

ALWAYS_INLINE bool has_room(const strips *cut) {
    return cut->count + 4 <= MOST_STRIPS;
}

/* Cuts up to four strips from a run, and returns where the rest of it begins. */
ALWAYS_INLINE uint cut_strips(strips *cut, uint first, uint end) {
    vstore4(make_int4(0, LANES, 2 * LANES, 3 * LANES) + (int)first, 0, cut->firsts + cut->count);
    vstore4(make_int4(0, 0, 0, 0) + (int)end, 0, cut->run_ends + cut->count);
    uint taken = end - first < 4 * LANES ? end - first : 4 * LANES;
    cut->count += (taken + LANES - 1) / LANES;
    return first + taken;
}

/* The candidates stand `shift` from where the column says. A strip is read whole even where it runs
 * past the last agent, for which the column has room. */
ALWAYS_INLINE void sift(const sieve *mesh, vec shift, global const float4 *bodies,
                        const strips *cut, shortlist *list) {
    uint passed[MOST_STRIPS];
    for (uint k = 0; k < cut->count; k++) {
        int size = cut->run_ends[k] - cut->firsts[k];
        uint wanted = (1U << (size < LANES ? size : LANES)) - 1;
        passed[k] = wanted & passing_bits(mesh, mesh->centre - shift, bodies + cut->firsts[k]);
    }
    uint count = 0;
    for (uint k = 0; k < cut->count; k++) {
        UNROLLED for (int part = 0; part < LANES; part += 4) {
            uint pattern = (passed[k] >> part) & 15;
            vstore4(SET_BITS[pattern] + (cut->firsts[k] + part), 0, (int *)list->slots + count);
            count += popcount(pattern);
        }
    }
    list->count = count;
}
