/* Colours: bright agents on a dark floor in 2D, and dark birds on a light sky in 3D. */
#ifndef THRONG_VIEWER_THEME_H
#define THRONG_VIEWER_THEME_H

#include "throng.h"
#include "viewer/viewer.h"

typedef struct colour {
    uint8_t red, green, blue, alpha;
} colour;

enum {
    PALETTE_CAPACITY = 16
};

/* Either one colour for each group in turn, or the evenly spaced stops of a ramp. */
typedef struct palette {
    size_t count;
    uint32_t rgb[PALETTE_CAPACITY];
} palette;

typedef struct theme {
    palette groups, headings, amounts;
    palette places; /* exits, sources, areas, counting lines and doors */
    colour background, floor, grid, obstacle, outline, guide;
    colour panel, text, faint_text, warning;
} theme;

const theme *theme_for(uint32_t dims);
const palette *theme_palette(const theme *look, viewer_colouring colouring);

colour palette_pick(const palette *colours, size_t index);
colour palette_blend(const palette *colours, double fraction);

/* The colour that shaders/agent.glsl gives an agent. */
colour theme_agent_colour(const theme *look, viewer_colouring colouring,
                          const throng_instance *agent, double most_neighbours);

colour colour_faded(colour original, double opacity);

#endif
