#include "routing/planner.h"

#include "routing/export.h"
#include "routing/goals.h"
#include "routing/layouts.h"
#include "routing/sizes.h"
#include "routing/spread.h"
#include "scene/doors.h"
#include "support/digest.h"
#include "support/error.h"
#include "support/memory.h"

/* Walkers begin to keep clear of a corner from this far. */
#define REACH_IN_RADII 5

/* Beyond this many cells, a further mesh is made again whenever it is needed. */
#define MOST_KEPT_CELLS 1000000

typedef struct planned_chart {
    float radius;
    uint64_t key;
    const route_chart *chart;
    mesh mesh; /* made only if some part is missing */
    bool has_mesh;
    struct planned_chart *next; /* of the same layout */
} planned_chart;

static throng_status need_part(route_planner *planner, uint64_t key, scene_part **part) {
    return part_list_need(&planner->scene->parts, planner->earlier, key, part, planner->error);
}

static void begin_search(route_planner *planner) {
    planner->effort = (allowance){SPARE_EFFORT};
}

static throng_status fail_search(const route_planner *planner, double radius) {
    if (!is_spent(&planner->effort)) {
        return fail_memory(planner->error);
    }
    return FAIL(
        planner->error, THRONG_ERROR_INPUT,
        "the walls and exits are too intricate for a body of radius %g: finding its routes "
        "would pass the limit on work; draw curves with fewer vertices, and join walls that "
        "overlap",
        radius);
}

/* ---- Sizes of body --------------------------------------------------------------------------- */

static throng_status list_widths(route_planner *planner, const route_request *request,
                                 width_list *widths) {
    bool is_mixed = request->smallest_radius < request->largest_radius;
    for (uint32_t i = 0; is_mixed && i < scene_layout_count(planner->scene); i++) {
        const barriers *walls = NULL;
        TRY(planner_need_walls(planner, i, &walls));
        begin_search(planner);
        if (!add_gap_widths(walls, request->largest_radius, widths)) {
            return fail_search(planner, request->largest_radius);
        }
    }
    return THRONG_OK;
}

static throng_status find_sizes(route_planner *planner, const route_request *request,
                                scene_part *part) {
    width_list widths = {0};
    throng_status status = list_widths(planner, request, &widths);
    if (status == THRONG_OK) {
        body_sizes sizes =
            sizes_between(&widths, request->smallest_radius, request->largest_radius);
        part->value = arena_copy(&part->storage, &sizes, 1, sizeof sizes);
    }
    memory_release(widths.at);
    return status;
}

static throng_status need_sizes(route_planner *planner, const route_request *request,
                                const body_sizes **sizes) {
    uint64_t key =
        digest_number(digest_text(planner->layouts_key, "sizes"), request->smallest_radius);
    key = digest_number(key, request->largest_radius);
    *sizes = key_map_get(&planner->known, key);
    if (*sizes) {
        return THRONG_OK;
    }
    scene_part *part = NULL;
    TRY(need_part(planner, key, &part));
    if (!part->value) {
        TRY(find_sizes(planner, request, part));
    }
    *sizes = part->value;
    return planner_remember(planner, key, *sizes);
}

/* ---- Charts and fields ----------------------------------------------------------------------- */

static throng_status need_mesh(route_planner *planner, uint32_t layout, planned_chart *chart) {
    if (chart->has_mesh) {
        return THRONG_OK;
    }
    const barriers *walls = NULL;
    TRY(planner_need_walls(planner, layout, &walls));
    begin_search(planner);
    bool done =
        mesh_create(walls, chart->radius, REACH_IN_RADII * (double)chart->radius, &chart->mesh);
    chart->has_mesh = true;
    planner->kept_cells += chart->mesh.cells.count;
    return done ? THRONG_OK : fail_search(planner, chart->radius);
}

static void drop_mesh_if_surplus(route_planner *planner, planned_chart *chart) {
    if (planner->kept_cells > MOST_KEPT_CELLS && planner->kept_cells > chart->mesh.cells.count) {
        planner->kept_cells -= chart->mesh.cells.count;
        mesh_destroy(&chart->mesh);
        chart->mesh = (mesh){0};
        chart->has_mesh = false;
    }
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
    return chart->chart ? forecast_made(&planner->forecast, &planner->forecast.charts,
                                        chart_bytes(chart->chart), planner->error)
                        : fail_memory(planner->error);
}

static uint64_t destination_key(const route_planner *planner, const route_request *request,
                                uint32_t index) {
    const float *point = request->destinations[index].point;
    return request->exits ? planner->exit_keys[request->exits[index]]
                          : digest_bytes(0, point, 2 * sizeof *point);
}

static throng_status make_field(route_planner *planner, uint32_t layout, planned_chart *chart,
                                const route_request *request, uint32_t index, scene_part *part) {
    const barriers *walls = NULL;
    TRY(planner_need_walls(planner, layout, &walls));
    TRY(need_mesh(planner, layout, chart));
    const float *point = request->destinations[index].point;
    root_list goals = {0};
    bool found = request->exits ? exit_roots(walls, &planner->scene->exits[request->exits[index]],
                                             chart->radius, &goals)
                                : point_roots(walls, (xy){point[0], point[1]}, &goals);
    begin_search(planner);
    lighting light = spread_from(&chart->mesh, goals, &planner->effort);
    part->value =
        found && !light.failed ? export_field(&light, chart->chart, &part->storage) : NULL;
    lighting_destroy(&light);
    return part->value ? THRONG_OK : fail_search(planner, chart->radius);
}

static throng_status need_field(route_planner *planner, uint32_t layout, planned_chart *chart,
                                const route_request *request, uint32_t index,
                                const route_field **out) {
    uint64_t key = digest_word(chart->key, destination_key(planner, request, index));
    *out = key_map_get(&planner->known, key);
    if (*out) {
        return THRONG_OK;
    }
    scene_part *part = NULL;
    TRY(need_part(planner, key, &part));
    if (!part->value) {
        TRY(make_field(planner, layout, chart, request, index, part));
    }
    *out = part->value;
    TRY(planner_remember(planner, key, *out));
    return forecast_made(&planner->forecast, &planner->forecast.fields, field_bytes(*out),
                         planner->error);
}

/* ---- Requests -------------------------------------------------------------------------------- */

static throng_status expect_size(route_planner *planner, const route_request *request,
                                 float radius) {
    route_forecast *forecast = &planner->forecast;
    uint32_t layouts = scene_layout_count(planner->scene);
    uint64_t size_key = digest_number(0, radius);
    TRY(forecast_uses(forecast, (uint64_t)layouts * request->destination_count, planner->error));
    TRY(forecast_expect(forecast, &forecast->charts, size_key, layouts, planner->error));
    for (uint32_t i = 0; i < request->destination_count; i++) {
        uint64_t key = digest_word(size_key, destination_key(planner, request, i));
        TRY(forecast_expect(forecast, &forecast->fields, key, layouts, planner->error));
    }
    return THRONG_OK;
}

/* Smaller sizes of body are known only once the gaps have been measured. */
throng_status planner_expect(route_planner *planner, const route_request *request) {
    if (request->destination_count == 0) {
        return THRONG_OK;
    }
    TRY(planner_list_layouts(planner));
    return expect_size(planner, request, (float)request->largest_radius);
}

static throng_status plan_row(route_planner *planner, const route_request *request, uint32_t layout,
                              float radius, const route_field **fields) {
    planned_chart *chart = NULL;
    TRY(need_chart(planner, layout, radius, &chart));
    for (uint32_t i = 0; i < request->destination_count; i++) {
        TRY(need_field(planner, layout, chart, request, i, &fields[i]));
    }
    drop_mesh_if_surplus(planner, chart);
    return THRONG_OK;
}

/* The first route comes before the gaps of every layout are measured, which it may spare. */
static throng_status plan_sizes(route_planner *planner, const route_request *request,
                                const body_sizes **sizes) {
    planned_chart *chart = NULL;
    const route_field *first = NULL;
    TRY(need_chart(planner, 0, (float)request->largest_radius, &chart));
    TRY(need_field(planner, 0, chart, request, 0, &first));
    TRY(need_sizes(planner, request, sizes));
    for (uint32_t i = 0; i + 1 < (*sizes)->count; i++) {
        TRY(expect_size(planner, request, (*sizes)->radii[i]));
    }
    return THRONG_OK;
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
    const body_sizes *sizes = NULL;
    TRY(plan_sizes(planner, request, &sizes));
    size_t rows = (size_t)scene_layout_count(scene) * sizes->count;
    const route_field **fields = (const route_field **)arena_allocate(
        scene->storage, rows * request->destination_count, sizeof(const route_field *));
    if (!fields) {
        return fail_memory(planner->error);
    }
    *made = (route_set){.sizes = sizes->radii,
                        .destinations = request->destinations,
                        .exits = request->exits,
                        .size_count = sizes->count,
                        .destination_count = request->destination_count,
                        .fields = fields};
    for (size_t row = 0; row < rows; row++) {
        TRY(plan_row(planner, request, (uint32_t)(row / sizes->count),
                     sizes->radii[row % sizes->count], fields + row * request->destination_count));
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
            memory_release(chart);
        }
    }
    for (int k = 0; planner->walls && k < 2; k++) {
        barriers_destroy(&planner->walls[k]);
    }
    memory_release(planner->walls);
    memory_release(planner->exit_keys);
    memory_release(planner->known.entries);
    memory_release(planner->forecast.seen.entries);
    memory_release(planner->layouts);
}
