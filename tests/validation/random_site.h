/* Seeded scenes in which agents come and go. */
#ifndef THRONG_TESTS_RANDOM_SITE_H
#define THRONG_TESTS_RANDOM_SITE_H

#include <stdint.h>

/* YAML for a small scene with exits, sources, lines and areas, and in 2D with a wall whose gaps
 * have doors. Its groups navigate, walk as pedestrians, use ORCA or are driven. Free the result. */
char *random_site(uint64_t seed, uint32_t dims);

#endif
