/* Published floor plans, maps and recordings belong to others, so they are kept beside the
 * repository and not in it. A test that needs them is skipped where they are absent. */
#ifndef THRONG_TESTS_REAL_DATA_H
#define THRONG_TESTS_REAL_DATA_H

#define REAL_DATA SOURCE_DIR "/../shared/data/"

#endif
