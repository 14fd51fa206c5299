/* The kernels' text, compiled as C. The build defines DIMS, LANES and the name KERNEL_SET. */
#include "backend/cpu/kernels.h"

#include "backend/cpu/dialect.h"

#include "program.cl"

#define BUFFER(k) arguments[k].value.buffer
#define NUMBER(k) arguments[k].value.number
#define REAL(k) arguments[k].value.real

#define RUNNER(name, ...)                                                                          \
    static void run_##name(const kernel_argument *restrict arguments, size_t first, size_t end) {  \
        for (size_t item = first; item < end; item++) {                                            \
            work_item = item;                                                                      \
            name(__VA_ARGS__);                                                                     \
        }                                                                                          \
    }

RUNNER(probe_arithmetic, NUMBER(0), BUFFER(1), BUFFER(2))
RUNNER(bin_agents, BUFFER(0), BUFFER(1), BUFFER(2), BUFFER(3), BUFFER(4))
RUNNER(sum_tiles, NUMBER(0), BUFFER(1), BUFFER(2))
RUNNER(scan_tiles, NUMBER(0), BUFFER(1), BUFFER(2), BUFFER(3))
RUNNER(reorder_agents, BUFFER(0), BUFFER(1), BUFFER(2), BUFFER(3), BUFFER(4), BUFFER(5), BUFFER(6),
       BUFFER(7), BUFFER(8), BUFFER(9), BUFFER(10), BUFFER(11), BUFFER(12))
RUNNER(locate_agents, BUFFER(0), BUFFER(1), NUMBER(2), BUFFER(3))
RUNNER(exchange_agents, BUFFER(0), NUMBER(1), NUMBER(2), NUMBER(3), BUFFER(4), BUFFER(5), BUFFER(6),
       BUFFER(7), BUFFER(8), BUFFER(9), BUFFER(10), BUFFER(11))
RUNNER(dismiss_agents, BUFFER(0), NUMBER(1), BUFFER(2), BUFFER(3))
RUNNER(enlist_members, BUFFER(0), BUFFER(1), BUFFER(2), BUFFER(3), BUFFER(4))
RUNNER(draw_roster_lines, BUFFER(0), NUMBER(1), BUFFER(2), BUFFER(3), BUFFER(4))
RUNNER(bin_members, BUFFER(0), NUMBER(1), BUFFER(2), BUFFER(3), BUFFER(4), BUFFER(5), BUFFER(6))
RUNNER(place_members, BUFFER(0), NUMBER(1), BUFFER(2), BUFFER(3), BUFFER(4), BUFFER(5))
RUNNER(bound_members, BUFFER(0), NUMBER(1), NUMBER(2), NUMBER(3), BUFFER(4), BUFFER(5), BUFFER(6))
RUNNER(sense, BUFFER(0), BUFFER(1), BUFFER(2), BUFFER(3), BUFFER(4), BUFFER(5), BUFFER(6))
RUNNER(steer, BUFFER(0), NUMBER(1), BUFFER(2), BUFFER(3), BUFFER(4), BUFFER(5), BUFFER(6),
       BUFFER(7), BUFFER(8), BUFFER(9), BUFFER(10), BUFFER(11), BUFFER(12), BUFFER(13), BUFFER(14),
       NUMBER(15), BUFFER(16), BUFFER(17), BUFFER(18), BUFFER(19), BUFFER(20))
RUNNER(tally_jams, BUFFER(0), BUFFER(1), BUFFER(2), BUFFER(3))
RUNNER(publish_jams, BUFFER(0), NUMBER(1), BUFFER(2), BUFFER(3))
RUNNER(announce, BUFFER(0), BUFFER(1), BUFFER(2), BUFFER(3), BUFFER(4), BUFFER(5), BUFFER(6))
RUNNER(avoid, BUFFER(0), BUFFER(1), BUFFER(2), BUFFER(3), BUFFER(4), BUFFER(5), BUFFER(6),
       BUFFER(7))
RUNNER(declare_courses, BUFFER(0), BUFFER(1), BUFFER(2), BUFFER(3), BUFFER(4), BUFFER(5))
RUNNER(walk_pedestrians, BUFFER(0), BUFFER(1), BUFFER(2), BUFFER(3), BUFFER(4), BUFFER(5),
       BUFFER(6), BUFFER(7), BUFFER(8))
RUNNER(integrate, BUFFER(0), BUFFER(1), BUFFER(2), BUFFER(3), BUFFER(4), BUFFER(5), BUFFER(6),
       BUFFER(7), BUFFER(8), BUFFER(9), BUFFER(10), BUFFER(11), BUFFER(12), BUFFER(13))
RUNNER(make_way, BUFFER(0), BUFFER(1), BUFFER(2), BUFFER(3), BUFFER(4), BUFFER(5), BUFFER(6),
       BUFFER(7))
RUNNER(resolve_contacts, BUFFER(0), NUMBER(1), BUFFER(2), BUFFER(3), BUFFER(4), BUFFER(5),
       BUFFER(6), BUFFER(7), BUFFER(8), BUFFER(9), BUFFER(10), BUFFER(11), BUFFER(12))
RUNNER(propose_entries, BUFFER(0), NUMBER(1), BUFFER(2), BUFFER(3))
RUNNER(review_moves, BUFFER(0), NUMBER(1), BUFFER(2), BUFFER(3), BUFFER(4), BUFFER(5), BUFFER(6),
       BUFFER(7), BUFFER(8), BUFFER(9), BUFFER(10), BUFFER(11))
RUNNER(close_step, BUFFER(0), NUMBER(1), BUFFER(2), BUFFER(3), BUFFER(4), BUFFER(5), BUFFER(6),
       BUFFER(7), BUFFER(8), BUFFER(9), BUFFER(10))
RUNNER(measure_overlap, BUFFER(0), BUFFER(1), BUFFER(2), BUFFER(3), BUFFER(4))
RUNNER(count_neighbours, BUFFER(0), REAL(1), BUFFER(2), BUFFER(3), BUFFER(4), BUFFER(5), BUFFER(6))
RUNNER(list_near, BUFFER(0), BUFFER(1), REAL(2), BUFFER(3), BUFFER(4), BUFFER(5), BUFFER(6))
RUNNER(write_instances, BUFFER(0), BUFFER(1), BUFFER(2), BUFFER(3), BUFFER(4), BUFFER(5), NUMBER(6),
       BUFFER(7), BUFFER(8))

const kernel_set KERNEL_SET = {
    .lanes = LANES,
    .runners =
        {
            [KERNEL_PROBE_ARITHMETIC] = run_probe_arithmetic,
            [KERNEL_BIN_AGENTS] = run_bin_agents,
            [KERNEL_SUM_TILES] = run_sum_tiles,
            [KERNEL_SCAN_TILES] = run_scan_tiles,
            [KERNEL_REORDER_AGENTS] = run_reorder_agents,
            [KERNEL_LOCATE_AGENTS] = run_locate_agents,
            [KERNEL_EXCHANGE_AGENTS] = run_exchange_agents,
            [KERNEL_DISMISS_AGENTS] = run_dismiss_agents,
            [KERNEL_ENLIST_MEMBERS] = run_enlist_members,
            [KERNEL_DRAW_ROSTER_LINES] = run_draw_roster_lines,
            [KERNEL_BIN_MEMBERS] = run_bin_members,
            [KERNEL_PLACE_MEMBERS] = run_place_members,
            [KERNEL_BOUND_MEMBERS] = run_bound_members,
            [KERNEL_SENSE] = run_sense,
            [KERNEL_STEER] = run_steer,
            [KERNEL_TALLY_JAMS] = run_tally_jams,
            [KERNEL_PUBLISH_JAMS] = run_publish_jams,
            [KERNEL_ANNOUNCE] = run_announce,
            [KERNEL_AVOID] = run_avoid,
            [KERNEL_DECLARE_COURSES] = run_declare_courses,
            [KERNEL_WALK] = run_walk_pedestrians,
            [KERNEL_INTEGRATE] = run_integrate,
            [KERNEL_MAKE_WAY] = run_make_way,
            [KERNEL_RESOLVE_CONTACTS] = run_resolve_contacts,
            [KERNEL_PROPOSE_ENTRIES] = run_propose_entries,
            [KERNEL_REVIEW_MOVES] = run_review_moves,
            [KERNEL_CLOSE_STEP] = run_close_step,
            [KERNEL_MEASURE_OVERLAP] = run_measure_overlap,
            [KERNEL_COUNT_NEIGHBOURS] = run_count_neighbours,
            [KERNEL_LIST_NEAR] = run_list_near,
            [KERNEL_WRITE_INSTANCES] = run_write_instances,
        },
};
