#include "viewer/text/overlay.h"

#include <math.h>

enum {
    FONT_POINTS = 13,
    BASELINE = 15
};

typedef struct overlay_item {
    float box[4], atlas_corner[2];
    float rounding; /* negative for a glyph */
    colour fill;
} overlay_item;

static const item_layout overlay_layout = {
    .size = sizeof(overlay_item),
    .instanced = true,
    .attributes = {{4, GL_FLOAT, offsetof(overlay_item, box)},
                   {2, GL_FLOAT, offsetof(overlay_item, atlas_corner)},
                   {1, GL_FLOAT, offsetof(overlay_item, rounding)},
                   {4, GL_UNSIGNED_BYTE, offsetof(overlay_item, fill)}},
};

throng_status overlay_create(overlay *layer, throng_error *error) {
    *layer = (overlay){.items = {.layout = &overlay_layout}};
    return font_create(&layer->typeface, error);
}

void overlay_destroy(overlay *layer) {
    batch_destroy(&layer->items);
    font_destroy(layer->typeface);
}

void overlay_begin(overlay *layer, int width, int height, double scale) {
    batch_clear(&layer->items);
    font_set_size(layer->typeface, (int)lround(FONT_POINTS * scale));
    layer->scale = scale;
    layer->width = width / scale;
    layer->height = height / scale;
}

/* Whole pixels keep edges and text crisp. */
static int to_pixels(const overlay *layer, double points) {
    return (int)lround(points * layer->scale);
}

void overlay_box(overlay *layer, rectangle box, double rounding, colour fill) {
    int left = to_pixels(layer, box.x);
    int top = to_pixels(layer, box.y);
    overlay_item item = {
        .box = {(float)left, (float)top, (float)(to_pixels(layer, box.x + box.width) - left),
                (float)(to_pixels(layer, box.y + box.height) - top)},
        .rounding = (float)(rounding * layer->scale),
        .fill = fill,
    };
    batch_add(&layer->items, &item);
}

static bool ends_line(const char *text) {
    return *text == '\0' || *text == '\n';
}

double overlay_measure(overlay *layer, const char *text) {
    double pixels = 0;
    while (!ends_line(text)) {
        pixels += font_next_glyph(layer->typeface, &text).advance;
    }
    return pixels / layer->scale;
}

const char *overlay_text(overlay *layer, double x, double y, double width, colour ink,
                         const char *text) {
    int pen = to_pixels(layer, x);
    int end = pen + to_pixels(layer, width);
    int baseline = to_pixels(layer, y + BASELINE);
    while (!ends_line(text)) {
        const char *next = text;
        glyph shape = font_next_glyph(layer->typeface, &next);
        if (pen + shape.advance > end) {
            break;
        }
        overlay_item item = {
            .box = {(float)(pen + shape.left), (float)(baseline - shape.top), (float)shape.width,
                    (float)shape.height},
            .atlas_corner = {(float)shape.atlas_x, (float)shape.atlas_y},
            .rounding = -1,
            .fill = ink,
        };
        batch_add(&layer->items, &item);
        pen += shape.advance;
        text = next;
    }
    return text;
}

void overlay_draw(overlay *layer, const programs *shaders) {
    programs_use(shaders, PROGRAM_OVERLAY);
    font_bind(layer->typeface);
    batch_draw(&layer->items);
}
