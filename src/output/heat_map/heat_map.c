#include "output/heat_map/heat_map.h"

#include "output/heat_map/drawing.h"
#include "output/heat_map/typeface.h"
#include "support/utf8.h"

#include <math.h>
#include <stdlib.h>

/* In pixels. */
#define PLAN_WIDTH 1500.0
#define PLAN_HEIGHT 1200.0
#define LEAST_WIDTH 1000.0
#define MARGIN 50.0
#define HEADING_HEIGHT 140.0
#define FOOTING_HEIGHT 210.0
#define LEGEND_WIDTH 520.0

#define PAPER 0xFFFFFFU
#define INK 0x22252BU
#define FAINT_INK 0x60666FU
#define WALL 0xD3D6DBU

#define RAMP_STOPS 7

/* Ever darker, so that the order survives a black-and-white printer. */
static const uint32_t ramp[RAMP_STOPS] = {PAPER,    0xFDE9A0, 0xFBB04E, 0xEC6337,
                                          0xBC2146, 0x701254, 0x230B36};

typedef struct place_style {
    throng_shape_role role;
    uint32_t rgb;
    const char *name;
    double fill; /* its opacity */
} place_style;

static const place_style place_styles[] = {
    {THRONG_ROLE_EXIT, 0x0E8A4A, "exit", 0.35},
    {THRONG_ROLE_SOURCE, 0x1E6FD9, "source", 0},
    {THRONG_ROLE_LINE, 0x0A9BB0, "counting line", 0},
    {THRONG_ROLE_DOOR, 0x7A4FD6, "door", 0},
};
#define PLACE_STYLES (sizeof place_styles / sizeof *place_styles)

typedef struct page {
    cairo_t *pen;
    const throng_scene *scene;
    const density_map *map;
    projection plan;
    double width, height;
    double tick, top; /* of the legend, as densities */
} page;

bool heat_map_is_available(void) {
    return true;
}

/* The greatest of 1, 2, 5, 10, 20 and so on, at any power of ten, that is at most `value`. */
static double round_number_below(double value) {
    double power = pow(10, floor(log10(value)));
    if (value >= 5 * power) {
        return 5 * power;
    }
    return value >= 2 * power ? 2 * power : power;
}

static uint32_t ramp_colour(double fraction) {
    double place = fmin(fmax(fraction, 0), 1) * (RAMP_STOPS - 1);
    size_t stop = (size_t)fmin(place, RAMP_STOPS - 2);
    uint32_t rgb = 0;
    for (unsigned shift = 0; shift < 24; shift += 8) {
        double from = ramp[stop] >> shift & 0xFFU;
        double to = ramp[stop + 1] >> shift & 0xFFU;
        rgb |= (uint32_t)lround(from + (to - from) * (place - (double)stop)) << shift;
    }
    return rgb;
}

/* Cairo finds how much of each cell is free by drawing the walls with a pixel to a cell. */
static float *measure_density(const density_map *map, const throng_scene *scene) {
    cairo_surface_t *walls =
        cairo_image_surface_create(CAIRO_FORMAT_A8, (int)map->columns, (int)map->rows);
    cairo_t *pen = cairo_create(walls);
    projection cells = {map->floor, {0, 0}, {1 / map->cell, 1 / map->cell}};
    cairo_paint(pen);
    cairo_set_operator(pen, CAIRO_OPERATOR_CLEAR);
    trace_floor(pen, &cells);
    cairo_fill(pen);
    cairo_set_operator(pen, CAIRO_OPERATOR_OVER);
    fill_walls(pen, &cells, scene);
    bool is_drawn = cairo_status(pen) == CAIRO_STATUS_SUCCESS;
    cairo_destroy(pen);
    cairo_surface_flush(walls);

    const unsigned char *covered = is_drawn ? cairo_image_surface_get_data(walls) : NULL;
    size_t stride = (size_t)cairo_image_surface_get_stride(walls);
    float *free_share = covered ? calloc(map->columns * map->rows, sizeof *free_share) : NULL;
    for (size_t i = 0; free_share && i < map->columns * map->rows; i++) {
        size_t pixel = i / map->columns * stride + i % map->columns;
        free_share[i] = 1 - (float)covered[pixel] / UINT8_MAX;
    }
    float *density = free_share ? density_smoothed(map, scene, free_share) : NULL;
    free(free_share);
    cairo_surface_destroy(walls);
    return density;
}

static page lay_out(const density_map *map, const throng_scene *scene, const float *density) {
    double across = fmax(map->floor.high.x - map->floor.low.x, map->cell);
    double along = fmax(map->floor.high.y - map->floor.low.y, map->cell);
    double scale = fmin(PLAN_WIDTH / across, PLAN_HEIGHT / along);
    page sheet = {.scene = scene, .map = map};
    sheet.width = ceil(fmax(across * scale, LEAST_WIDTH)) + 2 * MARGIN;
    sheet.height = HEADING_HEIGHT + ceil(along * scale) + FOOTING_HEIGHT;
    corner origin = {(sheet.width - across * scale) / 2, sheet.height - FOOTING_HEIGHT};
    sheet.plan = (projection){map->floor, origin, {scale, -scale}};

    double highest = 0;
    for (size_t i = 0; i < map->columns * map->rows; i++) {
        highest = fmax(highest, density[i]);
    }
    highest = highest > 0 ? highest : 1;
    sheet.tick = round_number_below(highest / 2.5);
    sheet.top = sheet.tick * ceil(highest / sheet.tick);
    return sheet;
}

static void draw_density(const page *sheet, const float *density) {
    const density_map *map = sheet->map;
    cairo_surface_t *cells =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)map->columns, (int)map->rows);
    uint32_t *pixels = (uint32_t *)cairo_image_surface_get_data(cells);
    size_t stride = (size_t)cairo_image_surface_get_stride(cells) / sizeof *pixels;
    for (size_t i = 0; pixels && i < map->columns * map->rows; i++) {
        pixels[i / map->columns * stride + i % map->columns] = ramp_colour(density[i] / sheet->top);
    }
    cairo_surface_mark_dirty(cells);

    cairo_t *pen = sheet->pen;
    cairo_save(pen);
    cairo_translate(pen, sheet->plan.origin.x, sheet->plan.origin.y);
    cairo_scale(pen, sheet->plan.scale.x * map->cell, sheet->plan.scale.y * map->cell);
    cairo_set_source_surface(pen, cells, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(pen), CAIRO_EXTEND_PAD);
    cairo_paint(pen);
    cairo_restore(pen);
    cairo_surface_destroy(cells);
}

/* Strokes the path, after filling it faintly. */
static void paint_place(cairo_t *pen, const place_style *style) {
    set_colour(pen, style->rgb, style->fill);
    cairo_fill_preserve(pen);
    set_colour(pen, style->rgb, 1);
    cairo_set_line_width(pen, 3);
    cairo_stroke(pen);
}

static void draw_plan(const page *sheet, const float *density) {
    cairo_t *pen = sheet->pen;
    cairo_save(pen);
    trace_floor(pen, &sheet->plan);
    cairo_clip(pen);
    draw_density(sheet, density);
    set_colour(pen, WALL, 1);
    fill_walls(pen, &sheet->plan, sheet->scene);

    /* On a large site, bold walls would hide the streets between them. */
    cairo_set_line_width(pen, fmin(fmax(0.15 * sheet->plan.scale.x, 0.35), 2));
    set_colour(pen, INK, 1);
    trace_shapes(pen, &sheet->plan, sheet->scene, THRONG_ROLE_WALKABLE);
    trace_shapes(pen, &sheet->plan, sheet->scene, THRONG_ROLE_OBSTACLE);
    cairo_stroke(pen);
    for (size_t i = 0; i < PLACE_STYLES; i++) {
        trace_shapes(pen, &sheet->plan, sheet->scene, place_styles[i].role);
        paint_place(pen, &place_styles[i]);
    }
    cairo_restore(pen);

    trace_floor(pen, &sheet->plan);
    set_colour(pen, FAINT_INK, 1);
    cairo_set_line_width(pen, 1);
    cairo_stroke(pen);
}

/* The name goes just above the exit, and stays on the page. */
static void name_exit(const page *sheet, const throng_shape *shape) {
    extent box = extent_of_nothing();
    for (size_t k = 0; k < outline_corner_count(shape); k++) {
        extent_include(&box, project(&sheet->plan, outline_corner(shape, k)));
    }
    cairo_t *pen = sheet->pen;
    caption name = caption_of(
        throng_scene_place_name(sheet->scene, THRONG_PLACE_EXIT, (uint32_t)shape->place), 24);
    double half = text_width(pen, name.text) / 2 + 6;
    double x = fmin(fmax((box.low.x + box.high.x) / 2, half), sheet->width - half);
    double y = fmin(fmax(box.low.y, HEADING_HEIGHT), sheet->plan.origin.y) - 17;
    cairo_rectangle(pen, x - half, y - 13, 2 * half, 26);
    set_colour(pen, PAPER, 0.8);
    cairo_fill(pen);
    set_colour(pen, place_styles[0].rgb, 1);
    draw_text(pen, x, y, 0.5, name.text);
}

static void name_exits(const page *sheet) {
    throng_shape shape = THRONG_INIT(throng_shape);
    size_t named = SIZE_MAX;
    for (size_t i = 0; throng_scene_get_shape(sheet->scene, i, &shape); i++) {
        if (shape.role == THRONG_ROLE_EXIT && shape.place != named) {
            name_exit(sheet, &shape);
            named = shape.place;
        }
    }
}

static void draw_heading(const page *sheet, const char *title) {
    cairo_t *pen = sheet->pen;
    set_colour(pen, INK, 1);
    cairo_set_font_size(pen, 32);
    draw_text(pen, MARGIN, 46, 0, caption_of(title, 48).text);
    char period[128];
    (void)snprintf(period, sizeof period, "Mean density from %g to %g s", sheet->map->first_time,
                   sheet->map->last_time);
    set_colour(pen, FAINT_INK, 1);
    cairo_set_font_size(pen, 21);
    draw_text(pen, MARGIN, 86, 0, period);
}

static void draw_tick(cairo_t *pen, double x, double y, double value, const char *unit) {
    char number[64];
    (void)snprintf(number, sizeof number, "%g%s", value, unit);
    cairo_rectangle(pen, round(x) - 1, y, 2, 8);
    cairo_fill(pen);
    draw_text(pen, x, y + 24, 0.5, number);
}

static void draw_legend(const page *sheet, double y) {
    cairo_t *pen = sheet->pen;
    for (int x = 0; x < (int)LEGEND_WIDTH; x++) {
        set_colour(pen, ramp_colour((x + 0.5) / LEGEND_WIDTH), 1);
        cairo_rectangle(pen, MARGIN + x, y, 1, 24);
        cairo_fill(pen);
    }
    set_colour(pen, INK, 1);
    cairo_rectangle(pen, MARGIN - 0.5, y - 0.5, LEGEND_WIDTH + 1, 25);
    cairo_set_line_width(pen, 1);
    cairo_stroke(pen);
    draw_text(pen, MARGIN, y - 20, 0, "People per m\u00B2");
    long ticks = lround(sheet->top / sheet->tick);
    for (long i = 0; i <= ticks; i++) {
        double value = (double)i * sheet->tick;
        draw_tick(pen, MARGIN + LEGEND_WIDTH * value / sheet->top, y + 24, value, "");
    }
}

static void draw_scale_bar(const page *sheet, double y) {
    double length = round_number_below(360 / sheet->plan.scale.x);
    double right = sheet->width - MARGIN - 20;
    double left = right - length * sheet->plan.scale.x;
    set_colour(sheet->pen, INK, 1);
    cairo_rectangle(sheet->pen, round(left) - 1, y + 18, right - round(left) + 2, 6);
    cairo_fill(sheet->pen);
    draw_tick(sheet->pen, left, y + 24, 0, "");
    draw_tick(sheet->pen, right, y + 24, length, " m");
}

static bool has_shape(const throng_scene *scene, throng_shape_role role) {
    throng_shape shape = THRONG_INIT(throng_shape);
    for (size_t i = 0; throng_scene_get_shape(scene, i, &shape); i++) {
        if (shape.role == role) {
            return true;
        }
    }
    return false;
}

/* Returns where the next entry goes. */
static double draw_key_entry(cairo_t *pen, double x, double y, const place_style *style) {
    bool is_line = style->role == THRONG_ROLE_LINE || style->role == THRONG_ROLE_DOOR;
    double height = is_line ? 0 : 16;
    cairo_rectangle(pen, x, y - height / 2, 28, height);
    paint_place(pen, style);
    set_colour(pen, INK, 1);
    draw_text(pen, x + 38, y, 0, style->name);
    return x + 74 + text_width(pen, style->name);
}

static void draw_key(const page *sheet, double y) {
    double x = MARGIN;
    if (has_shape(sheet->scene, THRONG_ROLE_WALKABLE) ||
        has_shape(sheet->scene, THRONG_ROLE_OBSTACLE)) {
        x = draw_key_entry(sheet->pen, x, y,
                           &(place_style){THRONG_ROLE_OBSTACLE, WALL, "not walkable", 1});
    }
    for (size_t i = 0; i < PLACE_STYLES; i++) {
        if (has_shape(sheet->scene, place_styles[i].role)) {
            x = draw_key_entry(sheet->pen, x, y, &place_styles[i]);
        }
    }
}

static cairo_status_t draw_page(const page *sheet, const float *density, const char *title) {
    cairo_status_t status = use_builtin_font(sheet->pen);
    if (status != CAIRO_STATUS_SUCCESS) {
        return status;
    }
    set_colour(sheet->pen, PAPER, 1);
    cairo_paint(sheet->pen);
    draw_heading(sheet, title);
    draw_plan(sheet, density);
    name_exits(sheet);
    draw_legend(sheet, sheet->height - FOOTING_HEIGHT + 64);
    draw_scale_bar(sheet, sheet->height - FOOTING_HEIGHT + 64);
    draw_key(sheet, sheet->height - 46);
    return cairo_status(sheet->pen);
}

static cairo_status_t write_bytes(void *stream, const unsigned char *bytes, unsigned count) {
    return fwrite(bytes, 1, count, stream) == count ? CAIRO_STATUS_SUCCESS
                                                    : CAIRO_STATUS_WRITE_ERROR;
}

bool heat_map_write(output_file *file, const density_map *map, const throng_scene *scene,
                    const char *title, output_error *error) {
    float *density = measure_density(map, scene);
    if (!density) {
        return OUTPUT_FAIL(error, "cannot write %s: out of memory", file->path);
    }
    page sheet = lay_out(map, scene, density);
    cairo_surface_t *picture =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)sheet.width, (int)sheet.height);
    sheet.pen = cairo_create(picture);
    cairo_status_t status = draw_page(&sheet, density, title);
    if (status == CAIRO_STATUS_SUCCESS) {
        status = cairo_surface_write_to_png_stream(picture, write_bytes, file->stream);
    }
    cairo_destroy(sheet.pen);
    cairo_surface_destroy(picture);
    free(density);
    if (ferror(file->stream)) {
        return output_file_fail(file, error);
    }
    return status == CAIRO_STATUS_SUCCESS ||
           OUTPUT_FAIL(error, "cannot write %s: %s", file->path, cairo_status_to_string(status));
}
