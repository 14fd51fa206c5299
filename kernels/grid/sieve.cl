/* Most candidates that a search turns up are out of reach of every agent in the packet, and a
 * branch for each would be mispredicted. So wide lanes first sift them into shortlists, LANES
 * candidates at a time. The sieve errs only towards keeping, so how it rounds changes no result. */

/* Measured from the packet's centre, the square of the distance from agent p to candidate q is
 * |q|^2 - 2 p.q + |p|^2. Each agent gives the last two terms' coefficients. */
typedef struct sieve {
    float_lanes x, y, z, offset;
    vec centre;
    float blur; /* more than that form can lose to rounding */
} sieve;

ALWAYS_INLINE void make_sieve(sieve *mesh, const packet *agents, float reach) {
    mesh->centre = 0.5F * (agents->bounds.low + agents->bounds.high);
    float extent = largest(agents->bounds.high - agents->bounds.low) + reach;
    mesh->blur = 1e-5F * extent * extent;
    vecn p = vecn_subtract(spread_vec(mesh->centre), agents->position);
    mesh->x.all = -2.0F * p.x;
    mesh->y.all = -2.0F * p.y;
    mesh->z.all = -2.0F * p.z;
    mesh->offset.all = vecn_dot(p, p);
}

/* The last two terms, for the agent in one lane and each of LANES candidates. */
ALWAYS_INLINE floatn terms_of(const sieve *mesh, uint lane, vecn q) {
    floatn sum =
        rough_multiply_add(q.x, spread(mesh->x.lane[lane]), spread(mesh->offset.lane[lane]));
    sum = rough_multiply_add(q.y, spread(mesh->y.lane[lane]), sum);
    return DIMS == 2 ? sum : rough_multiply_add(q.z, spread(mesh->z.lane[lane]), sum);
}

ALWAYS_INLINE floatn plus_square(floatn sum, vecn q) {
    sum = rough_multiply_add(q.y, q.y, rough_multiply_add(q.x, q.x, sum));
    return DIMS == 2 ? sum : rough_multiply_add(q.z, q.z, sum);
}

#define MOST_STRIPS (SHORTLIST_SIZE / LANES)

/* Runs of slots, cut into strips of at most LANES. Cutting writes whole vectors. */
typedef struct strips {
    int firsts[MOST_STRIPS + LANES];
    int remaining[MOST_STRIPS + LANES]; /* of the run */
    uint count;
} strips;

/* Cuts as many strips as there is room for, up to LANES at a time. */
ALWAYS_INLINE void cut_strips(strips *cut, row_sweep *rows) {
    size_t count = 0;
    for (;;) {
        intn starts = lane_numbers() * LANES + (int)rows->next;
        store_unaligned(starts, cut->firsts + count);
        store_unaligned((int)rows->end - starts, cut->remaining + count);
        uint needed = (rows->end - rows->next + LANES - 1) / LANES;
        if (RARELY(needed > LANES || count + needed > MOST_STRIPS)) {
            uint room = MOST_STRIPS - count < LANES ? (uint)(MOST_STRIPS - count) : LANES;
            count += room;
            rows->next += room * LANES;
            if (count == MOST_STRIPS) {
                break;
            }
            continue;
        }
        count += needed;
        if (!next_run(rows)) {
            rows->next = rows->end;
            break;
        }
    }
    cut->firsts[count] = cut->remaining[count] = 0; /* they are measured in pairs */
    cut->count = (uint)count;
}

/* For each candidate, the square of the distance to the nearest agent, or NaN past its run's end.
 * Two strips at a time share the agents' loads. */
OUT_OF_LINE void measure_strips(const sieve *mesh, vec shift, global const float4 *bodies,
                                const strips *cut, floatn *distances2) {
    vecn centre = spread_vec(mesh->centre - shift);
    size_t count = cut->count;
    for (size_t k = 0; k < count; k += 2) {
        vecn q[2] = {vecn_subtract(centre, load_strip(bodies + cut->firsts[k])),
                     vecn_subtract(centre, load_strip(bodies + cut->firsts[k + 1]))};
        floatn least[2] = {terms_of(mesh, 0, q[0]), terms_of(mesh, 0, q[1])};
        UNROLLED for (uint lane = 1; lane < LANES; lane++) {
            least[0] = lanes_min(least[0], terms_of(mesh, lane, q[0]));
            least[1] = lanes_min(least[1], terms_of(mesh, lane, q[1]));
        }
        UNROLLED for (uint j = 0; j < 2; j++) {
            intn beyond = strip_order() + 1 > spread_int(cut->remaining[k + j]);
            distances2[k + j] = not_a_number_where(beyond, plus_square(least[j], q[j]));
        }
    }
}

/* Lists in `all` those within `reach` of some agent. If there is a list `close`, those within
 * `close_reach` go there instead. The candidates stand `shift` from where the column says. A strip
 * is read whole even where it runs past the last agent, for which the column has room. */
ALWAYS_INLINE void sift(const sieve *mesh, vec shift, global const float4 *bodies,
                        const strips *cut, float reach, shortlist *all, float close_reach,
                        shortlist *close) {
    floatn distances2[MOST_STRIPS];
    measure_strips(mesh, shift, bodies, cut, distances2);
    size_t strip_count = cut->count;
    floatn reach2 = spread(reach * reach + mesh->blur);
    floatn close_reach2 = lanes_min(spread(close_reach * close_reach + mesh->blur), reach2);
    int *next = all->slots;
    int *next_close = close ? close->slots : 0;
    for (size_t k = 0; k < strip_count; k++) {
        intn first = spread_int(cut->firsts[k]);
        uint passed = bits_below(distances2[k], reach2);
        if (close) {
            uint close_by = bits_below(distances2[k], close_reach2);
            next_close += list_slots(close_by, first, next_close);
            passed ^= close_by;
        }
        next += list_slots(passed, first, next);
    }
    all->count = (uint)(next - all->slots);
    if (close) {
        close->count = (uint)(next_close - close->slots);
    }
}
