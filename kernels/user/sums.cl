/* What a user's kernel gathers from its neighbours, in ways that their order cannot change. Each
 * starts as all zeros.
 *
 * The built-in behaviours know how large their terms can be, and a user's kernel does not say. So a
 * sum here is one long integer that spans every float, in units of the smallest. It is exact. */

#define THRONG__DIGITS 9

/* Digits are in base 2^32. Each has room for 2^31 terms before it must carry. */
typedef struct throng_sum {
    long throng__digits[THRONG__DIGITS];
    int throng__spoiled; /* by a term that was not finite */
} throng_sum;

typedef struct throng_vector_sum {
    throng_sum throng__axes[THRONG_DIMS];
} throng_vector_sum;

static inline void throng_add(throng_sum *sum, float term) {
    uint bits = as_uint(term);
    uint exponent = (bits >> 23) & 0xFF;
    long mantissa = (bits & 0x7FFFFF) | (exponent > 0 ? 0x800000 : 0);
    uint place = exponent > 0 ? exponent - 1 : 0;
    long shifted = mantissa << (place % 32);
    shifted = bits >> 31 ? -shifted : shifted;
    sum->throng__digits[place / 32] += shifted & 0xFFFFFFFFL;
    sum->throng__digits[place / 32 + 1] += shifted >> 32;
    sum->throng__spoiled |= exponent == 0xFF;
}

static inline long throng__sign_of(const throng_sum *sum) {
    long carry = 0;
    for (int k = 0; k < THRONG__DIGITS; k++) {
        carry = (carry + sum->throng__digits[k]) >> 32;
    }
    return carry < 0 ? -1 : 1;
}

/* The two leading digits decide the rounding, and those below them can only break a tie. */
static inline float throng_total(const throng_sum *sum) {
    long sign = throng__sign_of(sum);
    long carry = 0;
    ulong leading = 0;
    int place = 0;
    uint previous = 0;
    uint below = 0;
    for (int k = 0; k <= THRONG__DIGITS; k++) {
        carry += k < THRONG__DIGITS ? sign * sum->throng__digits[k] : 0;
        uint digit = (uint)carry;
        carry >>= 32;
        if (digit != 0) {
            leading = (ulong)digit << 32 | previous | (below != 0);
            place = 32 * (k - 1);
        }
        below |= previous;
        previous = digit;
    }
    return sum->throng__spoiled ? NAN : (float)sign * ldexp(convert_float(leading), place - 149);
}

static inline void throng_add_vector(throng_vector_sum *sum, float3 term) {
    throng_add(&sum->throng__axes[0], term.x);
    throng_add(&sum->throng__axes[1], term.y);
#if THRONG_DIMS == 3
    throng_add(&sum->throng__axes[2], term.z);
#endif
}

static inline float3 throng_vector_total(const throng_vector_sum *sum) {
    float3 total = (float3)(0.0F);
    total.x = throng_total(&sum->throng__axes[0]);
    total.y = throng_total(&sum->throng__axes[1]);
#if THRONG_DIMS == 3
    total.z = throng_total(&sum->throng__axes[2]);
#endif
    return total;
}

/* The neighbour with the least key, and a vector that came with it. */
typedef struct throng_choice {
    bool found;
    float key;
    float3 value;
    ulong id;
} throng_choice;

/* The lowest id wins a tie. A key of NaN beats every number, so that it is not lost from sight. */
static inline void throng_choose(throng_choice *choice, const throng_neighbour *other, float key,
                                 float3 value) {
    bool beats = key < choice->key || (isnan(key) && !isnan(choice->key));
    bool ties = key == choice->key || (isnan(key) && isnan(choice->key));
    if (!choice->found || beats || (ties && other->id < choice->id)) {
        throng_choice chosen = {true, key, value, other->id};
        *choice = chosen;
    }
}
