/* The words on the picture: readout, legend, the selected agent's table, help and messages. */
#include "viewer/state.h"

#include "viewer/draw/places.h"
#include "viewer/text/panel.h"

#include <string.h>

typedef struct count_text {
    char text[16];
} count_text;

static count_text with_commas(uint32_t number) {
    count_text written;
    if (number < 1000) {
        (void)snprintf(written.text, sizeof written.text, "%u", number);
    } else {
        (void)snprintf(written.text, sizeof written.text, "%.9s,%03u",
                       with_commas(number / 1000).text, number % 1000);
    }
    return written;
}

static void add_title(panel *strip, const viewer *view, const theme *look) {
    const char *slash = strrchr(view->options.source, '/');
    uint32_t agents = view->progress.agents;
    panel_add(strip, look->text, "%.40s", slash ? slash + 1 : view->options.source);
    panel_add(strip, look->faint_text, "%s agent%s", with_commas(agents).text,
              agents == 1 ? "" : "s");
    if (view->info.exits > 0) {
        panel_add(strip, look->faint_text, "%s exited",
                  with_commas((uint32_t)view->outcome.exited).text);
    }
    panel_add(strip, look->faint_text, "%.2f s", view->progress.time);
    if (view->outcome.state == THRONG_RUN_EMPTIED) {
        panel_add(strip, look->text, "emptied at %.2f s", view->outcome.end_time);
    } else if (view->outcome.state == THRONG_RUN_STALLED) {
        panel_add(strip, look->warning, "stalled at %.2f s", view->outcome.end_time);
    }
    if (view->window && view->clock.paused) {
        panel_add(strip, look->warning, "paused");
    } else if (view->clock.speed != 1) {
        panel_add(strip, look->text, "%.3g\u00D7", view->clock.speed);
    }
}

static void add_timing(panel *strip, colour ink, const char *name, const stopwatch *timer) {
    double ms = 1000 * timer->recent;
    if (timer->timings > 0) {
        panel_add(strip, ink, "%s %.*f ms", name, ms < 1 ? 3 : 1, ms);
    }
}

static void add_machine(panel *strip, const viewer *view, const theme *look) {
    throng_device_info device = THRONG_INIT(throng_device_info);
    throng_world_get_device(view->world, &device);
    bool is_emulated = device.backend == THRONG_BACKEND_OPENCL && !device.is_gpu;
    panel_add(strip, look->text, "%s%s", throng_backend_name(device.backend),
              is_emulated ? " on a CPU" : "");
    panel_add(strip, look->faint_text, "from %s", viewer_sharing_description(view->share.path));
    add_timing(strip, look->faint_text, "step", &view->step_timer);
    add_timing(strip, look->faint_text, "draw", &view->frame_timer);
    panel_add(strip, look->faint_text, "%.64s", device.name);
    if (view->step_timer.recent * view->clock.speed > view->info.dt && view->window) {
        panel_add(strip, look->warning, "cannot keep up");
    }
}

static void add_hints(panel *strip, const viewer *view, const theme *look) {
    if (view->window) {
        panel_add(strip, look->text, "H for help");
    }
    if (view->info.dims == 2) {
        panel_add(strip, look->faint_text, "grid %g", scenery_grid_spacing(&view->crew.cam));
    }
}

static void add_groups(panel *strip, const viewer *view, const theme *look) {
    uint32_t groups = view->info.groups;
    uint32_t named = groups > look->groups.count ? (uint32_t)look->groups.count : groups;
    for (uint32_t i = 0; i < named; i++) {
        cell *entry =
            panel_add(strip, look->text, "%.32s", throng_scene_group_name(view->scene, i));
        entry->swatch = palette_pick(&look->groups, i);
    }
    if (named < groups) {
        panel_add(strip, look->faint_text, "and %u more", groups - named);
    }
}

static void add_headings(panel *strip, const viewer *view, const theme *look) {
    static const char *const flat_names[] = {"\u2192", "\u2191", "\u2190", "\u2193"};
    static const char *const solid_names[] = {"+x", "\u2212z", "\u2212x", "+z"};
    const char *const *names = view->info.dims == 2 ? flat_names : solid_names;
    panel_add(strip, look->text, "heading");
    for (size_t i = 0; i < 4; i++) {
        cell *entry = panel_add(strip, look->faint_text, "%s", names[i]);
        entry->swatch = palette_blend(&look->headings, (double)i / 4);
    }
}

static void add_legend(panel *strip, const viewer *view, const theme *look) {
    switch (view->display.colouring) {
    case VIEWER_COLOUR_HEADING:
        add_headings(strip, view, look);
        break;
    case VIEWER_COLOUR_SPEED:
        panel_add(strip, look->text, "speed");
        panel_add(strip, look->faint_text, "0");
        panel_add(strip, look->faint_text, "max_speed")->ramp = &look->amounts;
        break;
    case VIEWER_COLOUR_DENSITY:
        panel_add(strip, look->text, "neighbours within %g", playback_density_range(view));
        panel_add(strip, look->faint_text, "0");
        panel_add(strip, look->faint_text, "%g", view->style.most_neighbours)->ramp =
            &look->amounts;
        break;
    default:
        add_groups(strip, view, look);
    }
}

static void add_force(panel *table, const throng_force *force, colour swatch, const theme *look) {
    colour ink = force->chosen ? look->text : look->faint_text;
    panel_add(table, ink, "%s", force->behaviour)->swatch = swatch;
    if (!force->evaluated) {
        panel_add(table, ink, "not needed");
    } else if (force->stops) {
        panel_add(table, ink, "stops");
    } else {
        panel_add(table, ink, "%.2f",
                  fabs(force->weight) * vec3_length(vec3_of(force->acceleration)));
    }
}

static void add_selection(panel *table, const viewer *view, const theme *look) {
    const inspector *lens = &view->lens;
    const throng_explanation *agent = &lens->agent;
    panel_add(table, look->text, "agent %u", lens->id);
    panel_add(table, look->text, "%.32s", throng_scene_group_name(view->scene, agent->group));
    panel_add(table, look->faint_text, "position");
    if (view->info.dims == 2) {
        panel_add(table, look->faint_text, "%.2f, %.2f", agent->position[0], agent->position[1]);
    } else {
        panel_add(table, look->faint_text, "%.1f, %.1f, %.1f", agent->position[0],
                  agent->position[1], agent->position[2]);
    }
    panel_add(table, look->faint_text, "speed");
    panel_add(table, look->faint_text, "%.2f of %.3g", vec3_length(vec3_of(agent->velocity)),
              agent->max_speed);
    if (lens->range > 0) {
        panel_add(table, look->faint_text, "neighbours");
        panel_add(table, look->faint_text, "%u within %g", lens->neighbour_count, lens->range);
    }
    panel_add(table, look->text, "acceleration")->swatch = look->text;
    panel_add(table, look->text, "%.2f%s", vec3_length(vec3_of(agent->acceleration)),
              agent->stops ? ", stops" : "");
    for (uint32_t i = 0; i < agent->force_count && table->count < 2 * PANEL_CAPACITY; i++) {
        add_force(table, &agent->forces[i], inspector_force_colour(look, i), look);
    }
}

static void add_help(panel *table, const viewer *view, const theme *look) {
    (void)view;
    for (const control_help *row = controls_help; row->input; row++) {
        panel_add(table, look->text, "%s", row->input);
        panel_add(table, look->faint_text, "%s", row->effect);
    }
}

typedef void panel_filler(panel *list, const viewer *view, const theme *look);

static double draw_strip(viewer *view, panel_filler *fill, panel_place place, double taken) {
    overlay *layer = &view->artist.layer;
    const theme *look = theme_for(view->info.dims);
    panel strip = {0};
    fill(&strip, view, look);
    return panel_draw_strip(&strip, layer, look, place, layer->width - 2 * PANEL_MARGIN - taken);
}

static void draw_table(viewer *view, panel_filler *fill, panel_place place) {
    const theme *look = theme_for(view->info.dims);
    panel table = {0};
    fill(&table, view, look);
    panel_draw_table(&table, &view->artist.layer, look, place);
}

void hud_compose(viewer *view) {
    overlay *layer = &view->artist.layer;
    overlay_begin(layer, view->crew.cam.width, view->crew.cam.height, view->style.pixel_scale);
    if (view->display.legend && view->display.guides) {
        places_label(layer, view->scene, &view->info, &view->crew.cam);
    }
    double title_width = 0;
    if (view->display.readout) {
        title_width = draw_strip(view, add_title, PANEL_TOP_LEFT, 0);
        double machine_width = draw_strip(view, add_machine, PANEL_BOTTOM_LEFT, 0);
        draw_strip(view, add_hints, PANEL_BOTTOM_RIGHT, machine_width);
    }
    if (view->display.legend) {
        draw_strip(view, add_legend, PANEL_TOP_RIGHT, title_width);
    }
    if (view->lens.is_active && view->display.readout && view->display.forces) {
        draw_table(view, add_selection, PANEL_BELOW_TOP_LEFT);
    }
    if (view->note.text[0] && view->window) {
        const theme *look = theme_for(view->info.dims);
        panel_draw_message(view->note.text, view->note.is_error ? look->warning : look->text, layer,
                           look);
    }
    if (view->display.help) {
        draw_table(view, add_help, PANEL_CENTRE);
    }
}
