#include "backend/pipeline/device.h"

const kernel_description kernel_descriptions[KERNEL_COUNT] = {
    [KERNEL_PROBE_ARITHMETIC] = {"probe_arithmetic", SHAPE_LIGHT},
    [KERNEL_BIN_AGENTS] = {"bin_agents", SHAPE_BLOCK},
    [KERNEL_SUM_TILES] = {"sum_tiles", SHAPE_TILE},
    [KERNEL_SCAN_TILES] = {"scan_tiles", SHAPE_TILE},
    [KERNEL_REORDER_AGENTS] = {"reorder_agents", SHAPE_LIGHT},
    [KERNEL_LOCATE_AGENTS] = {"locate_agents", SHAPE_LIGHT},
    [KERNEL_DRAW_ROSTER_LINES] = {"draw_roster_lines", SHAPE_HEAVY},
    [KERNEL_BIN_MEMBERS] = {"bin_members", SHAPE_LIGHT},
    [KERNEL_PLACE_MEMBERS] = {"place_members", SHAPE_LIGHT},
    [KERNEL_BOUND_MEMBERS] = {"bound_members", SHAPE_HEAVY},
    [KERNEL_SENSE] = {"sense", SHAPE_BLOCK},
    [KERNEL_STEER] = {"steer", SHAPE_BLOCK},
    [KERNEL_ANNOUNCE] = {"announce", SHAPE_HEAVY},
    [KERNEL_AVOID] = {"avoid", SHAPE_BLOCK},
    [KERNEL_INTEGRATE] = {"integrate", SHAPE_BLOCK},
    [KERNEL_RESOLVE_CONTACTS] = {"resolve_contacts", SHAPE_BLOCK},
    [KERNEL_MEASURE_OVERLAP] = {"measure_overlap", SHAPE_BLOCK},
    [KERNEL_COUNT_NEIGHBOURS] = {"count_neighbours", SHAPE_BLOCK},
    [KERNEL_WRITE_INSTANCES] = {"write_instances", SHAPE_LIGHT},
};
