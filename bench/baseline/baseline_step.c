/* Compiled once for each instruction set, with BASELINE_STEP naming the result. */
#include "baseline_step.h"

#include <math.h>
#include <string.h>

#define DT 0.02f
#define SEPARATION_RANGE 1.3f
#define RADIUS 0.3f
#define MAX_SPEED 3.0f
#define MAX_ACCEL 4.0f
#define TIME_TO_TARGET 0.1f

typedef struct neighbour_sums {
    vec centre, heading, push;
    int seen, ahead;
} neighbour_sums;

static float dot(vec a, vec b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static vec unit(vec a) {
    float length = sqrtf(dot(a, a));
    return length > 1e-5f ? a / length : (vec){0};
}

static vec limit(vec a, float most) {
    return dot(a, a) > most * most ? unit(a) * most : a;
}

static int axis_cell(float x, float side, int cells) {
    int cell = (int)(x / side * (float)cells);
    return cell < cells ? cell : cells - 1;
}

static int cell_of(vec position, float side, int cells) {
    int x = axis_cell(position[0], side, cells);
    int y = axis_cell(position[1], side, cells);
    int z = axis_cell(position[2], side, cells);
    return (z * cells + y) * cells + x;
}

/* Adds the birds of one cell, as seen from `origin`, which is bird i or one of its images. */
static void add_cell(const baseline *flock, int cell, int i, vec origin, neighbour_sums *sums) {
    const bird *all = flock->sorted;
    vec facing = all[i].facing;
    int end = flock->cell_start[cell + 1];
    for (int j = flock->cell_start[cell]; j < end; j++) {
        vec offset = all[j].position - origin;
        float squared = dot(offset, offset);
        if (squared >= BASELINE_RANGE * BASELINE_RANGE || j == i) {
            continue;
        }
        float distance = sqrtf(squared);
        float along = dot(offset, facing);
        if (along >= -0.5f * distance) {
            sums->centre += offset;
            sums->seen++;
        }
        if (along >= 0) {
            sums->heading += all[j].velocity;
            sums->ahead++;
        }
        if (distance < SEPARATION_RANGE && distance > 1e-5f) {
            float strength = 20 * (SEPARATION_RANGE - distance) / (SEPARATION_RANGE - 2 * RADIUS);
            sums->push -= offset * (strength / distance);
        }
    }
}

static neighbour_sums sense(const baseline *flock, int i) {
    vec position = flock->sorted[i].position;
    float side = flock->side;
    int cells = flock->cells;
    int home[3];
    for (int k = 0; k < 3; k++) {
        home[k] = axis_cell(position[k], side, cells);
    }
    neighbour_sums sums = {0};
    for (int n = 0; n < 27; n++) {
        int cell[3] = {home[0] + n % 3 - 1, home[1] + n / 3 % 3 - 1, home[2] + n / 9 - 1};
        vec origin = position;
        for (int k = 0; k < 3; k++) {
            if (cell[k] < 0) {
                cell[k] += cells;
                origin[k] += side;
            } else if (cell[k] >= cells) {
                cell[k] -= cells;
                origin[k] -= side;
            }
        }
        add_cell(flock, (cell[2] * cells + cell[1]) * cells + cell[0], i, origin, &sums);
    }
    return sums;
}

static vec steer(neighbour_sums sums, vec velocity) {
    vec acceleration = 2 * sums.push;
    if (sums.seen > 0) {
        vec centre = sums.centre / (float)sums.seen;
        float distance = sqrtf(dot(centre, centre));
        if (distance >= 0.005f) {
            vec wanted = unit(centre) * MAX_SPEED * fminf(1, distance);
            acceleration += 1.5f * limit((wanted - velocity) / TIME_TO_TARGET, MAX_ACCEL);
        }
    }
    if (sums.ahead > 0) {
        vec wanted = sums.heading / (float)sums.ahead;
        acceleration += limit((wanted - velocity) / TIME_TO_TARGET, MAX_ACCEL);
    }
    return acceleration;
}

static bird move(bird self, vec acceleration, float side) {
    self.velocity = limit(self.velocity + acceleration * DT, MAX_SPEED);
    if (dot(self.velocity, self.velocity) > 1e-10f) {
        self.facing = unit(self.facing + 0.4f * (unit(self.velocity) - self.facing));
    }
    self.position += self.velocity * DT;
    for (int k = 0; k < 3; k++) {
        self.position[k] -= side * floorf(self.position[k] / side);
    }
    return self;
}

/* Counts are kept two places up, so that placing the birds leaves each cell's start in its own. */
static void sort_into_cells(baseline flock) {
    int *start = flock.cell_start;
    int slots = flock.cells * flock.cells * flock.cells + 2;
    memset(start, 0, sizeof(int) * (size_t)slots);
    for (int i = 0; i < flock.count; i++) {
        start[cell_of(flock.birds[i].position, flock.side, flock.cells) + 2]++;
    }
    for (int slot = 2; slot < slots; slot++) {
        start[slot] += start[slot - 1];
    }
    for (int i = 0; i < flock.count; i++) {
        int cell = cell_of(flock.birds[i].position, flock.side, flock.cells);
        flock.sorted[start[cell + 1]++] = flock.birds[i];
    }
}

void BASELINE_STEP(baseline *flock) {
    sort_into_cells(*flock);
#pragma omp parallel for schedule(dynamic, 256) num_threads(flock->threads)
    for (int i = 0; i < flock->count; i++) {
        vec acceleration = steer(sense(flock, i), flock->sorted[i].velocity);
        flock->birds[i] = move(flock->sorted[i], acceleration, flock->side);
    }
}
