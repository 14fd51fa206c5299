#include "viewer/draw/theme.h"

#include "viewer/vec3.h"

static const theme flat_theme = {
    .groups = {10,
               {0x5CC8FF, 0xFF8A5C, 0x7EE0A1, 0xFFD75E, 0xC9A0FF, 0xFF85B5, 0x4FE0D6, 0xE6EAF2,
                0xB9D65A, 0x8F9BFF}},
    .headings = {7, {0xFF8A6B, 0xF2CC5A, 0x7EDB8A, 0x4FD2E0, 0x7FA3FF, 0xE58CE6, 0xFF8A6B}},
    .amounts = {5, {0x5468D4, 0x38A8D8, 0x5ED6A8, 0xF2DC62, 0xFF7A4D}},
    .places = {5, {0x3DDC84, 0x7FA3FF, 0xC9A0FF, 0xFFD75E, 0xFF6B5C}},
    .background = {13, 17, 26, 255},
    .floor = {24, 31, 45, 255},
    .grid = {150, 175, 220, 18},
    .obstacle = {62, 74, 98, 255},
    .outline = {128, 144, 176, 255},
    .guide = {205, 215, 235, 150},
    .panel = {9, 12, 19, 235},
    .text = {232, 237, 246, 255},
    .faint_text = {150, 162, 186, 255},
    .warning = {255, 150, 130, 255},
};

static const theme sky_theme = {
    .groups = {10,
               {0x15131F, 0xC8321E, 0x1257A8, 0x14784A, 0x7B2FA3, 0xB86A00, 0x0A7C8A, 0xB81F6B,
                0x5E6B12, 0x6B4630}},
    .headings = {7, {0xB8322A, 0x96700A, 0x1F7A3A, 0x08748A, 0x2F48B0, 0x8F2A94, 0xB8322A}},
    .amounts = {5, {0x1585A0, 0x23489E, 0x4A1C7A, 0xA3194F, 0xE04A12}},
    .places = {5, {0x14784A, 0x1257A8, 0x7B2FA3, 0xB86A00, 0xC8321E}},
    .obstacle = {150, 146, 166, 255},
    .outline = {72, 68, 96, 170},
    .guide = {60, 56, 84, 150},
    .panel = {252, 249, 248, 190},
    .text = {28, 26, 42, 255},
    .faint_text = {84, 80, 104, 255},
    .warning = {176, 32, 20, 255},
};

const theme *theme_for(uint32_t dims) {
    return dims == 2 ? &flat_theme : &sky_theme;
}

const palette *theme_palette(const theme *look, viewer_colouring colouring) {
    if (colouring == VIEWER_COLOUR_GROUP) {
        return &look->groups;
    }
    return colouring == VIEWER_COLOUR_HEADING ? &look->headings : &look->amounts;
}

colour palette_pick(const palette *colours, size_t index) {
    uint32_t rgb = colours->rgb[index % colours->count];
    return (colour){(uint8_t)(rgb >> 16U), (uint8_t)(rgb >> 8U), (uint8_t)rgb, UINT8_MAX};
}

static uint8_t blend_channel(uint8_t from, uint8_t to, double fraction) {
    return (uint8_t)lround(from + (to - from) * fraction);
}

colour palette_blend(const palette *colours, double fraction) {
    double place = clamp(fraction, 0, 1) * (double)(colours->count - 1);
    colour from = palette_pick(colours, (size_t)place);
    colour to = palette_pick(colours, (size_t)place + 1);
    double rest = place - floor(place);
    return (colour){blend_channel(from.red, to.red, rest),
                    blend_channel(from.green, to.green, rest),
                    blend_channel(from.blue, to.blue, rest), UINT8_MAX};
}

colour theme_agent_colour(const theme *look, viewer_colouring colouring,
                          const throng_instance *agent, double most_neighbours) {
    const palette *colours = theme_palette(look, colouring);
    vec3 facing = vec3_of_floats(agent->facing);
    double turns = atan2(look == &flat_theme ? facing.y : -facing.z, facing.x) / (2 * M_PI);
    switch (colouring) {
    case VIEWER_COLOUR_HEADING:
        return palette_blend(colours, turns - floor(turns));
    case VIEWER_COLOUR_SPEED:
        return palette_blend(colours, agent->max_speed > 0 ? agent->speed / agent->max_speed : 0);
    case VIEWER_COLOUR_DENSITY:
        return palette_blend(colours, agent->neighbours / most_neighbours);
    default:
        return palette_pick(colours, agent->group);
    }
}

colour colour_faded(colour original, double opacity) {
    original.alpha = (uint8_t)lround(original.alpha * clamp(opacity, 0, 1));
    return original;
}
