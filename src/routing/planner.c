#include "routing/planner.h"

#include "routing/export.h"
#include "routing/gaps.h"
#include "routing/goals.h"
#include "routing/spread.h"
#include "scene/doors.h"
#include "scene/geometry/outlines.h"
#include "scene/scene_limits.h"
#include "support/digest.h"
#include "support/error.h"
#include "support/memory.h"

/* Walkers begin to keep clear of a corner from this far. */
#define REACH_IN_RADII 5

/* Gaps that differ by less than this share are taken to be equally wide. */
#define LIKE_WIDTHS 1e-4

typedef struct planned_field {
    uint64_t key;
    const route_field *field;
} planned_field;

typedef struct planned_chart {
    float radius;
    uint64_t key;
    const route_chart *chart;
    mesh mesh; /* made only if some part is missing */
    bool has_mesh;
    LIST(planned_field) fields;
    struct planned_chart *next; /* of the same layout */
} planned_chart;

typedef struct planned_layout {
    uint64_t key;
    barriers walls; /* made when first needed */
    planned_chart *charts;
} planned_layout;

typedef LIST(float) size_list;

static throng_status need_part(route_planner *planner, uint64_t key, scene_part **part) {
    return part_list_need(&planner->scene->parts, planner->earlier, key, part, planner->error);
}

/* ---- Layouts of the doors -------------------------------------------------------------------- */

static uint64_t layout_digest(const throng_scene *scene, uint32_t layout) {
    uint64_t key = digest_word(digest_text(0, "routes"), scene->walls_digest);
    key = digest_bytes(key, scene->origin, sizeof scene->origin);
    for (uint32_t i = 0; i < scene->door_count; i++) {
        if (scene_closed_doors(scene, layout)[i]) {
            key = digest_bytes(key, scene->doors[i].ends, sizeof scene->doors[i].ends);
        }
    }
    return key;
}

static throng_status list_layouts(route_planner *planner) {
    if (planner->layouts) {
        return THRONG_OK;
    }
    planner->layouts = memory_zeroed(scene_layout_count(planner->scene), sizeof *planner->layouts);
    if (!planner->layouts) {
        return fail_memory(planner->error);
    }
    for (uint32_t i = 0; i < scene_layout_count(planner->scene); i++) {
        planner->layouts[i].key = layout_digest(planner->scene, i);
    }
    return THRONG_OK;
}

static throng_status need_walls(route_planner *planner, uint32_t layout, const barriers **walls) {
    TRY(list_layouts(planner));
    barriers *own = &planner->layouts[layout].walls;
    *walls = own;
    return own->scene ? THRONG_OK
                      : barriers_create(planner->scene, scene_closed_doors(planner->scene, layout),
                                        own, planner->error);
}

throng_status planner_admits(route_planner *planner, const double point[3], bool *is_free) {
    const barriers *walls = NULL;
    TRY(need_walls(planner, 0, &walls));
    *is_free = barriers_admit(walls, xy_from_scene(planner->scene, point), 0);
    return THRONG_OK;
}

throng_status planner_reaches(route_planner *planner, uint32_t exit, double radius, bool *is_open) {
    const barriers *walls = NULL;
    TRY(need_walls(planner, 0, &walls));
    root_list roots = {0};
    bool done = exit_roots(walls, &planner->scene->exits[exit], radius, &roots);
    *is_open = roots.count > 0;
    memory_release(roots.at);
    return done ? THRONG_OK : fail_memory(planner->error);
}

/* ---- Sizes of body --------------------------------------------------------------------------- */

static int compare_gaps(const void *left, const void *right) {
    return compare_numbers(((const gap *)left)->width, ((const gap *)right)->width);
}

/* A class ends wherever a gap is wide enough for some of the bodies and not for others. */
static void sizes_from_gaps(const route_request *request, gap_list *gaps, size_list *sizes,
                            bool *failed) {
    list_sort(gaps->at, gaps->count, sizeof *gaps->at, compare_gaps);
    for (uint32_t i = 0; i < gaps->count; i++) {
        float size = (float)(gaps->at[i].width / GAP_IN_RADII * (1 - 1e-6));
        bool is_new = sizes->count == 0 ||
                      (double)size > (double)sizes->at[sizes->count - 1] * (1 + LIKE_WIDTHS);
        if (is_new && size >= (float)request->smallest_radius) {
            APPEND(*sizes, size, failed);
        }
    }
    if (sizes->count >= MAX_BODY_SIZES) {
        for (uint32_t i = 0; i < MAX_BODY_SIZES - 1; i++) {
            sizes->at[i] = sizes->at[(uint64_t)i * (sizes->count - 1) / (MAX_BODY_SIZES - 2)];
        }
        sizes->count = MAX_BODY_SIZES - 1;
    }
}

static throng_status find_sizes(route_planner *planner, const route_request *request,
                                arena *storage, route_set *out) {
    gap_list gaps = {0};
    size_list sizes = {0};
    bool failed = false;
    throng_status status = THRONG_OK;
    bool is_mixed = request->smallest_radius < request->largest_radius;
    for (uint32_t i = 0; is_mixed && status == THRONG_OK && i < scene_layout_count(planner->scene);
         i++) {
        const barriers *walls = NULL;
        status = need_walls(planner, i, &walls);
        failed |= status == THRONG_OK && !find_gaps(walls, request->largest_radius, &gaps);
    }
    sizes_from_gaps(request, &gaps, &sizes, &failed);
    APPEND(sizes, (float)request->largest_radius, &failed);
    out->sizes = arena_copy(storage, sizes.at, sizes.count, sizeof *sizes.at);
    out->size_count = sizes.count;
    memory_release(gaps.at);
    memory_release(sizes.at);
    return status == THRONG_OK && (failed || !out->sizes) ? fail_memory(planner->error) : status;
}

static throng_status need_sizes(route_planner *planner, const route_request *request,
                                route_set *out) {
    uint64_t key = digest_number(digest_text(0, "sizes"), request->smallest_radius);
    key = digest_number(key, request->largest_radius);
    for (uint32_t i = 0; i < scene_layout_count(planner->scene); i++) {
        key = digest_word(key, planner->layouts[i].key);
    }
    scene_part *part = NULL;
    TRY(need_part(planner, key, &part));
    if (!part->value) {
        TRY(find_sizes(planner, request, &part->storage, out));
        part->value = arena_copy(&part->storage, out, 1, sizeof *out);
    }
    const route_set *known = part->value;
    if (!known) {
        return fail_memory(planner->error);
    }
    out->sizes = known->sizes;
    out->size_count = known->size_count;
    return THRONG_OK;
}

/* ---- Charts and fields ----------------------------------------------------------------------- */

static throng_status count_bytes(route_planner *planner, size_t bytes) {
    planner->bytes += bytes;
    if (planner->bytes > MAX_ROUTE_BYTES) {
        return FAIL(planner->error, THRONG_ERROR_INPUT,
                    "the routes take more than the limit of %zu MiB; there is one for each "
                    "destination, size of body and layout of the doors",
                    MAX_ROUTE_BYTES / MEBIBYTE);
    }
    return THRONG_OK;
}

static throng_status need_mesh(route_planner *planner, uint32_t layout, planned_chart *chart) {
    if (chart->has_mesh) {
        return THRONG_OK;
    }
    const barriers *walls = NULL;
    TRY(need_walls(planner, layout, &walls));
    chart->has_mesh = true;
    return mesh_create(walls, chart->radius, REACH_IN_RADII * (double)chart->radius, &chart->mesh)
               ? THRONG_OK
               : fail_memory(planner->error);
}

static throng_status need_chart(route_planner *planner, uint32_t layout, float radius,
                                planned_chart **out) {
    planned_layout *doors = &planner->layouts[layout];
    for (*out = doors->charts; *out; *out = (*out)->next) {
        if ((*out)->radius == radius) {
            return THRONG_OK;
        }
    }
    planned_chart *chart = memory_allocate(sizeof *chart);
    if (!chart) {
        return fail_memory(planner->error);
    }
    *chart = (planned_chart){
        .radius = radius, .key = digest_number(doors->key, radius), .next = doors->charts};
    *out = doors->charts = chart;
    scene_part *part = NULL;
    TRY(need_part(planner, chart->key, &part));
    if (!part->value) {
        TRY(need_mesh(planner, layout, chart));
        part->value = export_chart(&chart->mesh, REACH_IN_RADII * (double)radius, &part->storage);
    }
    chart->chart = part->value;
    return chart->chart ? count_bytes(planner, chart_bytes(chart->chart))
                        : fail_memory(planner->error);
}

/* `exit` is NULL for a point. */
static route_field *make_field(const barriers *walls, const planned_chart *chart,
                               const scene_zone *exit, const float point[2], arena *storage) {
    root_list goals = {0};
    bool found = exit ? exit_roots(walls, exit, chart->radius, &goals)
                      : point_roots(walls, (xy){point[0], point[1]}, &goals);
    lighting light = spread_from(&chart->mesh, goals);
    route_field *field =
        found && !light.failed ? export_field(&light, chart->chart, storage) : NULL;
    lighting_destroy(&light);
    return field;
}

static throng_status need_field(route_planner *planner, uint32_t layout, planned_chart *chart,
                                const scene_zone *exit, const float point[2],
                                const route_field **out) {
    uint64_t key = exit ? outlines_digest(digest_word(chart->key, exit->kind), &exit->outlines)
                        : digest_bytes(chart->key, point, 2 * sizeof *point);
    for (uint32_t i = 0; i < chart->fields.count; i++) {
        if (chart->fields.at[i].key == key) {
            *out = chart->fields.at[i].field;
            return THRONG_OK;
        }
    }
    scene_part *part = NULL;
    TRY(need_part(planner, key, &part));
    if (!part->value) {
        TRY(need_mesh(planner, layout, chart));
        part->value =
            make_field(&planner->layouts[layout].walls, chart, exit, point, &part->storage);
    }
    *out = part->value;
    bool failed = !*out;
    APPEND(chart->fields, ((planned_field){key, *out}), &failed);
    return failed ? fail_memory(planner->error) : count_bytes(planner, field_bytes(*out));
}

throng_status plan_route_set(route_planner *planner, const route_request *request,
                             const route_set **out) {
    const throng_scene *scene = planner->scene;
    route_set *made = arena_allocate(scene->storage, 1, sizeof *made);
    if (!made) {
        return fail_memory(planner->error);
    }
    *out = made;
    if (request->destination_count == 0) {
        return THRONG_OK;
    }
    TRY(list_layouts(planner));
    TRY(need_sizes(planner, request, made));
    made->destinations = request->destinations;
    made->exits = request->exits;
    made->destination_count = request->destination_count;
    size_t rows = (size_t)scene_layout_count(planner->scene) * made->size_count;
    TRY(count_bytes(planner, rows * made->destination_count * sizeof(route_field)));
    const route_field **next = (const route_field **)arena_allocate(
        scene->storage, rows * made->destination_count, sizeof(const route_field *));
    if (!next) {
        return fail_memory(planner->error);
    }
    made->fields = next;
    for (size_t row = 0; row < rows; row++) {
        uint32_t layout = (uint32_t)(row / made->size_count);
        planned_chart *chart = NULL;
        TRY(need_chart(planner, layout, made->sizes[row % made->size_count], &chart));
        for (uint32_t i = 0; i < made->destination_count; i++) {
            const scene_zone *exit = request->exits ? &scene->exits[request->exits[i]] : NULL;
            TRY(need_field(planner, layout, chart, exit, made->destinations[i].point, next++));
        }
    }
    return THRONG_OK;
}

void planner_destroy(route_planner *planner) {
    for (uint32_t i = 0; planner->layouts && i < scene_layout_count(planner->scene); i++) {
        planned_layout *layout = &planner->layouts[i];
        while (layout->charts) {
            planned_chart *chart = layout->charts;
            layout->charts = chart->next;
            mesh_destroy(&chart->mesh);
            memory_release(chart->fields.at);
            memory_release(chart);
        }
        barriers_destroy(&layout->walls);
    }
    memory_release(planner->layouts);
}
