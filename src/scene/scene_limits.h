/* What a scene may hold. A test checks that docs/limits.md states the same figures. */
#ifndef THRONG_SCENE_LIMITS_H
#define THRONG_SCENE_LIMITS_H

#include <stddef.h>

#define SCENE_VERSION 1

#define MAX_AGENTS 100000000
#define MAX_TABLE_ROWS 20000000 /* of all tables together */
#define MAX_GROUPS 10000
#define MAX_BEHAVIOURS_IN_ALL 100000
#define MAX_PLACES 10000 /* of each kind: exits, sources, areas and doors */
#define MAX_LINES 1000
#define MAX_ENTRIES_PER_STEP 1024 /* that fall due from one source */
#define MAX_ENTRIES_IN_ALL 65536
#define MAX_DELAY_STEPS (1 << 24)
#define MAX_NAME_BYTES 255
#define MAX_OBSTACLES 1000000
#define MAX_VERTICES 4000000     /* of all polygons, plans and maps together */
#define MAX_CROSSINGS 250000     /* between the edges of the parts of one WKT */
#define MAX_LISTED_CORNERS 10000 /* of a polygon that is written as a list */
#define MAX_MAP_SIDE 8192
#define MAX_ORCA_NEIGHBOURS 128
#define MAX_DOOR_CHANGES 100000 /* in all schedules */
#define MAX_DOOR_LAYOUTS 1024   /* distinct sets of closed doors */
#define MAX_ROUTES 1000000      /* counting those that behaviours share once for each */
#define MAX_ROUTED_WALLS 500000 /* edges and discs, in a scene that has routes */
#define MAX_BODY_SIZES 16       /* that one navigate tells apart */
#define MAX_KERNEL_FILES 256
#define MAX_KERNEL_PARAMS 256 /* numbers, in one file */
#define MAX_KERNEL_STATE 32   /* numbers, in all the kernels of a group */

#define MAX_MAGNITUDE 1e9
#define MIN_POSITIVE 1e-9

#define MAX_NESTING 200
#define MAX_DEPTHS 80000000 /* the levels of all the values that are written out, added up */
#define MAX_VALUES 8000000  /* in a YAML document, with aliases expanded */
#define MAX_ANCHORS 1000000
#define MAX_DIRECTIVES 100
#define MAX_MERGED_KEYS 100

#define MEBIBYTE ((size_t)1 << 20)
#define MAX_KERNEL_BYTES MEBIBYTE
#define MAX_TEXT_BYTES (128 * MEBIBYTE)
#define MAX_TABLE_BYTES (1024 * MEBIBYTE)
#define MAX_FILES 10000 /* that a scene names */
#define MAX_FILE_BYTES_IN_ALL (1280 * MEBIBYTE)
#define MAX_SHAPE_BYTES_IN_ALL (256 * MEBIBYTE) /* counting a file as often as it is named */
#define MAX_ROUTE_BYTES (1024 * MEBIBYTE)

#endif
