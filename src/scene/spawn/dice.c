#include "scene/spawn/dice.h"

void roll_uniform(dice *from, double numbers[4]) {
    random_draw draw = draw_random(from->seed, from->id, from->rolls++, STREAM_SPAWN + from->use);
    for (int i = 0; i < 4; i++) {
        numbers[i] = draw.word[i] * 0x1p-32;
    }
}

void roll_direction(dice *from, uint32_t dims, double direction[3]) {
    double length = 0;
    while (length < 0.01 || length > 1) {
        double numbers[4];
        roll_uniform(from, numbers);
        for (uint32_t axis = 0; axis < 3; axis++) {
            direction[axis] = axis < dims ? 2 * numbers[axis] - 1 : 0;
        }
        length = sqrt(squared_length(direction));
    }
    for (int axis = 0; axis < 3; axis++) {
        direction[axis] /= length;
    }
}

/* exp(-z²/2), as (1 - x/n)^n with n = 2^20. */
static double bell_curve(double z) {
    double height = 1 - z * z / 2 * 0x1p-20;
    for (int i = 0; i < 20; i++) {
        height *= height;
    }
    return height;
}

double roll_value(dice *from, const distribution *values) {
    double width = values->high - values->low;
    if (width == 0) {
        return values->low;
    }
    double numbers[4];
    do {
        roll_uniform(from, numbers);
    } while (values->sd > 0 && numbers[1] >= bell_curve((numbers[0] - 0.5) * width / values->sd));
    return values->low + numbers[0] * width;
}
