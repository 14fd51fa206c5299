#include "routing/sizes.h"

#include "routing/gaps.h"
#include "support/memory.h"

/* Gaps that differ by less than this share are taken to be equally wide. */
#define LIKE_WIDTHS 1e-4

static int compare_widths(const void *left, const void *right) {
    return compare_numbers(*(const double *)left, *(const double *)right);
}

bool add_gap_widths(const barriers *walls, double radius, width_list *widths) {
    gap_list gaps = {0};
    bool failed = !find_gaps(walls, radius, &gaps);
    for (uint32_t i = 0; i < gaps.count; i++) {
        APPEND(*widths, gaps.at[i].width, &failed);
    }
    memory_release(gaps.at);
    list_sort(widths->at, widths->count, sizeof *widths->at, compare_widths);
    uint32_t distinct = 0;
    for (uint32_t i = 0; i < widths->count; i++) {
        if (distinct == 0 || widths->at[i] != widths->at[distinct - 1]) {
            widths->at[distinct++] = widths->at[i];
        }
    }
    widths->count = distinct;
    return !failed;
}

body_sizes sizes_between(width_list *widths, double smallest_radius, double largest_radius) {
    double *radii = widths->at;
    uint64_t count = 0;
    for (uint32_t i = 0; i < widths->count; i++) {
        float radius = (float)(widths->at[i] / GAP_IN_RADII * (1 - 1e-6));
        bool is_new = count == 0 || (double)radius > radii[count - 1] * (1 + LIKE_WIDTHS);
        if (is_new && radius >= (float)smallest_radius) {
            radii[count++] = radius;
        }
    }
    bool are_too_many = count >= MAX_BODY_SIZES;
    body_sizes sizes = {.count = are_too_many ? MAX_BODY_SIZES - 1 : (uint32_t)count};
    for (uint32_t i = 0; i < sizes.count; i++) {
        sizes.radii[i] = (float)radii[are_too_many ? i * (count - 1) / (MAX_BODY_SIZES - 2) : i];
    }
    sizes.radii[sizes.count++] = (float)largest_radius;
    return sizes;
}
