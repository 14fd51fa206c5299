#include "viewer/text/panel.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

enum {
    PADDING = 10,
    GAP = 16,
    ROUNDING = 7,
    SWATCH_SIZE = 10,
    RAMP_WIDTH = 96,
    MOST_MESSAGE_LINES = 8
};

cell *panel_add(panel *list, colour ink, const char *format, ...) {
    if (list->count < sizeof list->cells / sizeof list->cells[0]) {
        list->count++;
    }
    cell *added = &list->cells[list->count - 1];
    *added = (cell){.ink = ink};
    va_list values;
    va_start(values, format);
    (void)vsnprintf(added->text, sizeof added->text, format, values);
    va_end(values);
    return added;
}

static double indent_of(const cell *item) {
    if (item->ramp) {
        return RAMP_WIDTH + GAP / 2.0;
    }
    return item->swatch.alpha > 0 ? SWATCH_SIZE + 6 : 0;
}

static double width_of(const cell *item, overlay *layer) {
    double pulled_back = item->ramp ? GAP / 2.0 : 0;
    return indent_of(item) - pulled_back + overlay_measure(layer, item->text);
}

/* A ramp sits close to the label before it, which names its low end. */
static void draw_cell(const cell *item, overlay *layer, double x, double y) {
    double top = y + (OVERLAY_LINE_HEIGHT - SWATCH_SIZE) / 2.0;
    if (item->ramp) {
        x -= GAP / 2.0;
        for (int i = 0; i < RAMP_WIDTH; i++) {
            overlay_box(layer, (rectangle){x + i, top, 1, SWATCH_SIZE}, 0,
                        palette_blend(item->ramp, i / (RAMP_WIDTH - 1.0)));
        }
    } else if (item->swatch.alpha > 0) {
        overlay_box(layer, (rectangle){x, top, SWATCH_SIZE, SWATCH_SIZE}, SWATCH_SIZE / 2.0,
                    item->swatch);
    }
    overlay_text(layer, x + indent_of(item), y, layer->width, item->ink, item->text);
}

static rectangle draw_backing(overlay *layer, const theme *look, panel_place place, double width,
                              double height) {
    rectangle box = {PANEL_MARGIN, PANEL_MARGIN, width, height};
    if (place == PANEL_TOP_RIGHT || place == PANEL_BOTTOM_RIGHT) {
        box.x = layer->width - PANEL_MARGIN - width;
    }
    if (place == PANEL_BOTTOM_LEFT || place == PANEL_BOTTOM_RIGHT) {
        box.y = layer->height - PANEL_MARGIN - height;
    } else if (place == PANEL_BELOW_TOP_LEFT) {
        box.y += PANEL_STRIP_HEIGHT + PANEL_MARGIN;
    } else if (place == PANEL_CENTRE) {
        box.x = fmax((layer->width - width) / 2, 0);
        box.y = fmax((layer->height - height) / 2, 0);
        /* A second coat, since this one lies over the agents. */
        overlay_box(layer, box, ROUNDING, look->panel);
    }
    overlay_box(layer, box, ROUNDING, look->panel);
    return box;
}

double panel_draw_strip(const panel *list, overlay *layer, const theme *look, panel_place place,
                        double room) {
    double width = 2 * PADDING - GAP;
    size_t count = 0;
    for (; count < list->count; count++) {
        double wider = width + GAP + width_of(&list->cells[count], layer);
        if (wider > room) {
            break;
        }
        width = wider;
    }
    if (count == 0) {
        return 0;
    }
    rectangle box = draw_backing(layer, look, place, width, PANEL_STRIP_HEIGHT);
    double x = box.x + PADDING;
    for (size_t i = 0; i < count; i++) {
        draw_cell(&list->cells[i], layer, x, box.y + (box.height - OVERLAY_LINE_HEIGHT) / 2);
        x += width_of(&list->cells[i], layer) + GAP;
    }
    return width + PANEL_MARGIN;
}

void panel_draw_table(const panel *list, overlay *layer, const theme *look, panel_place place) {
    double room = layer->height - 2 * PADDING;
    if (place != PANEL_CENTRE) {
        room -= 2 * (PANEL_STRIP_HEIGHT + 2 * PANEL_MARGIN);
    }
    size_t rows = (size_t)fmin((double)list->count / 2, fmax(room / OVERLAY_LINE_HEIGHT, 1));
    double widths[2] = {0};
    for (size_t i = 0; i < 2 * rows; i++) {
        widths[i % 2] = fmax(widths[i % 2], width_of(&list->cells[i], layer));
    }
    rectangle box = draw_backing(layer, look, place, widths[0] + GAP + widths[1] + 2 * PADDING,
                                 (double)rows * OVERLAY_LINE_HEIGHT + 2 * PADDING);
    for (size_t row = 0; row < rows; row++) {
        double y = box.y + PADDING + (double)row * OVERLAY_LINE_HEIGHT;
        draw_cell(&list->cells[2 * row], layer, box.x + PADDING, y);
        draw_cell(&list->cells[2 * row + 1], layer, box.x + PADDING + widths[0] + GAP, y);
    }
}

static const char *after_break(const char *text) {
    return *text == '\n' ? text + 1 : text;
}

void panel_draw_message(const char *text, colour ink, overlay *layer, const theme *look) {
    double room = layer->width - 2 * (PANEL_MARGIN + PADDING);
    double width = 0;
    int lines = 0;
    for (const char *rest = text; *rest && lines < MOST_MESSAGE_LINES; lines++) {
        width = fmax(width, fmin(overlay_measure(layer, rest), room));
        rest = after_break(overlay_text(layer, 0, 0, room, (colour){0}, rest));
    }
    double height = lines * OVERLAY_LINE_HEIGHT + PANEL_STRIP_HEIGHT - OVERLAY_LINE_HEIGHT;
    double y = layer->height - 2 * PANEL_MARGIN - PANEL_STRIP_HEIGHT - height;
    overlay_box(layer, (rectangle){PANEL_MARGIN, y, width + 2 * PADDING, height}, ROUNDING,
                look->panel);
    y += (PANEL_STRIP_HEIGHT - OVERLAY_LINE_HEIGHT) / 2.0;
    for (int line = 0; line < lines; line++) {
        text = after_break(overlay_text(layer, PANEL_MARGIN + PADDING,
                                        y + line * OVERLAY_LINE_HEIGHT, room, ink, text));
    }
}
