#include "cli/bench/plot.h"

#include "support/utf8.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* In pixels. The legend starts below the frame, and makes the picture as tall as it must be. */
enum {
    WIDTH = 760,
    LEFT = 70,
    RIGHT = 730,
    TOP = 50,
    BOTTOM = 390,
    LEGEND_TOP = 460,
    LEGEND_ROW = 38
};

#define LONGEST_NAME 60

/* Okabe and Ito's colours, which stay distinct to the colour-blind. */
static const char *const colours[] = {"#666666", "#0072b2", "#d55e00", "#009e73",
                                      "#cc79a7", "#e69f00", "#56b4e9"};
static const char *const dashes[] = {"none", "7 4", "2 3"};
#define COLOURS (sizeof colours / sizeof *colours)
#define DASHES (sizeof dashes / sizeof *dashes)

struct plot_point {
    const char *scene; /* NULL for the baseline, which is the same beside every scene */
    number_text label;
    throng_device_info device;
    size_t series;
    double agents, rate;
};

/* From 10 to the power `low` to 10 to the power `high`. */
typedef struct axis {
    int low, high;
    double from, to;
} axis;

typedef struct axes {
    axis x, y;
} axes;

exit_status plot_begin(plot *chart, destinations *outputs, const char *path) {
    if (!path) {
        return STATUS_OK;
    }
    const char *ending = strrchr(path, '.');
    if (!ending || strcasecmp(ending, ".svg") != 0) {
        return FAIL_WITH(STATUS_BAD_INPUT, "--plot takes a file that ends in .svg, not '%s'", path);
    }
    return destination_claim(outputs, &chart->file, path);
}

static size_t series_count(const plot *chart) {
    size_t count = 0;
    for (size_t i = 0; i < chart->count; i++) {
        count += chart->points[i].series == count;
    }
    return count;
}

static void add_point(plot *chart, plot_point point) {
    point.series = series_count(chart);
    for (const plot_point *old = chart->points; old < chart->points + chart->count; old++) {
        if (old->scene == point.scene && strcmp(old->label.text, point.label.text) == 0) {
            if (old->agents == point.agents) {
                return;
            }
            point.series = old->series;
        }
    }
    chart->points[chart->count++] = point;
}

void plot_add(plot *chart, const contest *match) {
    plot_point *roomier = allocate(chart->count + match->count, sizeof(plot_point));
    for (size_t i = 0; i < chart->count; i++) {
        roomier[i] = chart->points[i];
    }
    free(chart->points);
    chart->points = roomier;
    chart->first_step = match->first_step;

    for (size_t i = 0; i < match->count; i++) {
        const contestant *entry = &match->contestants[i];
        double rate = agent_steps_per_second(entry);
        if (rate > 0 && isfinite(rate)) {
            add_point(chart, (plot_point){.scene = entry->flock ? NULL : match->source,
                                          .label = contestant_label(entry),
                                          .device = entry->device,
                                          .agents = entry->agents,
                                          .rate = rate});
        }
    }
}

/* ---- Drawing --------------------------------------------------------------------------------- */

static void write_name(FILE *out, const char *name) {
    caption safe = caption_of(name, LONGEST_NAME);
    for (const char *next = safe.text; *next; next++) {
        const char *entity = *next == '<'   ? "&lt;"
                             : *next == '>' ? "&gt;"
                             : *next == '&' ? "&amp;"
                                            : NULL;
        (void)(entity ? fputs(entity, out) : fputc(*next, out));
    }
}

static axis axis_over(double least, double most, double from, double to) {
    int low = (int)floor(log10(least));
    int high = (int)ceil(log10(most));
    return (axis){low, high > low ? high : low + 1, from, to};
}

static axes axes_of(const plot *chart) {
    plot_point least = chart->points[0];
    plot_point most = least;
    for (size_t i = 1; i < chart->count; i++) {
        least.agents = fmin(least.agents, chart->points[i].agents);
        least.rate = fmin(least.rate, chart->points[i].rate);
        most.agents = fmax(most.agents, chart->points[i].agents);
        most.rate = fmax(most.rate, chart->points[i].rate);
    }
    return (axes){axis_over(least.agents, most.agents, LEFT, RIGHT),
                  axis_over(least.rate, most.rate, BOTTOM, TOP)};
}

static double place_on(axis scale, double value) {
    double fraction = (log10(value) - scale.low) / (scale.high - scale.low);
    return scale.from + fraction * (scale.to - scale.from);
}

/* 1, 10, 100, 1k and so on. */
static number_text decade_text(int power) {
    static const char *const suffixes[] = {"", "k", "M", "G", "T"};
    int thousands = (int)fmax(0, fmin(power, 12)) / 3;
    number_text result;
    (void)snprintf(result.text, sizeof result.text, "%g%s", pow(10, power - 3 * thousands),
                   suffixes[thousands]);
    return result;
}

static void draw_grid(FILE *out, axes scale) {
    for (int power = scale.y.low; power <= scale.y.high; power++) {
        for (int times = 2; times < 10 && power < scale.y.high; times++) {
            print_to(out, "<path d=\"M%d %.1fH%d\" stroke=\"#eee\"/>\n", LEFT,
                     place_on(scale.y, times * pow(10, power)), RIGHT);
        }
        double y = place_on(scale.y, pow(10, power));
        print_to(out, "<path d=\"M%d %.1fH%d\" stroke=\"#bbb\"/>\n", LEFT, y, RIGHT);
        print_to(out, "<text x=\"%d\" y=\"%.1f\" text-anchor=\"end\">%s</text>\n", LEFT - 10, y + 4,
                 decade_text(power).text);
    }
    for (int power = scale.x.low; power <= scale.x.high; power++) {
        double x = place_on(scale.x, pow(10, power));
        print_to(out, "<path d=\"M%.1f %dV%d\" stroke=\"#bbb\"/>\n", x, TOP, BOTTOM);
        print_to(out, "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">%s</text>\n", x,
                 BOTTOM + 20, decade_text(power).text);
    }
    print_to(out, "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">Agents</text>\n",
             (LEFT + RIGHT) / 2, BOTTOM + 42);
}

static void draw_legend(FILE *out, const plot_point *first) {
    size_t y = LEGEND_TOP + first->series * LEGEND_ROW;
    const throng_device_info *device = &first->device;
    print_to(out, "<path d=\"M%d %zuh30\"/>\n", LEFT, y - 4);
    print_to(out, "<text x=\"%d\" y=\"%zu\" stroke=\"none\" font-weight=\"bold\">", LEFT + 40, y);
    write_name(out, first->label.text);
    if (first->scene) {
        print_to(out, ": ");
        write_name(out, first->scene);
    }
    print_to(out,
             "</text>\n<text x=\"%d\" y=\"%zu\" stroke=\"none\" fill=\"#444\" font-size=\"11\">",
             LEFT + 40, y + 15);
    write_name(out, device->name);
    print_to(out, "; ");
    write_name(out, device->driver);
    print_to(out, "; %" PRIu32 " %s%s</text>\n", device->compute_units,
             device->is_gpu ? "compute unit" : "thread", plural(device->compute_units));
}

static void draw_series(FILE *out, const plot *chart, axes scale, size_t series) {
    const char *colour = colours[series % COLOURS];
    print_to(out, "<g fill=\"%s\" stroke=\"%s\" stroke-width=\"2\" stroke-dasharray=\"%s\">\n",
             colour, colour, dashes[series / COLOURS % DASHES]);
    const plot_point *last = NULL;
    for (const plot_point *point = chart->points; point < chart->points + chart->count; point++) {
        if (point->series != series) {
            continue;
        }
        double x = place_on(scale.x, point->agents);
        double y = place_on(scale.y, point->rate);
        if (last) {
            print_to(out, "<path d=\"M%.1f %.1fL%.1f %.1f\"/>\n", place_on(scale.x, last->agents),
                     place_on(scale.y, last->rate), x, y);
        } else {
            draw_legend(out, point);
        }
        print_to(
            out,
            "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"4\" stroke=\"none\"><title>%s</title></circle>\n",
            x, y, abbreviated(point->rate).text);
        last = point;
    }
    print_to(out, "</g>\n");
}

static void draw(FILE *out, const plot *chart) {
    size_t count = series_count(chart);
    size_t height = LEGEND_TOP + count * LEGEND_ROW;
    print_to(out,
             "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%zu\" "
             "viewBox=\"0 0 %d %zu\" font-family=\"sans-serif\" font-size=\"13\">\n"
             "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n"
             "<text x=\"%d\" y=\"%d\" font-size=\"16\">Agent-steps per second",
             WIDTH, height, WIDTH, height, LEFT, TOP - 20);
    if (chart->first_step > 0) {
        print_to(out, ", from step %s", grouped(chart->first_step).text);
    }
    print_to(out, "</text>\n");
    axes scale = axes_of(chart);
    draw_grid(out, scale);
    for (size_t series = 0; series < count; series++) {
        draw_series(out, chart, scale, series);
    }
    print_to(out, "</svg>\n");
}

static exit_status write_plot(plot *chart, bool is_cut_short) {
    REQUIRE(destination_start(&chart->file));
    draw(chart->file.stream, chart);
    return destination_commit(&chart->file, is_cut_short);
}

exit_status plot_end(plot *chart, bool is_cut_short) {
    bool is_wanted = chart->file.stream && chart->count > 0;
    exit_status status = is_wanted ? write_plot(chart, is_cut_short) : STATUS_OK;
    output_file_discard(&chart->file);
    free(chart->points);
    return status;
}
