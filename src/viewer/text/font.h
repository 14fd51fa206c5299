/* The embedded typeface. Glyphs go into a texture when they are first needed. */
#ifndef THRONG_VIEWER_FONT_H
#define THRONG_VIEWER_FONT_H

#include "throng.h"

typedef struct font font;

/* All in pixels. */
typedef struct glyph {
    uint32_t character;
    int atlas_x, atlas_y;
    int width, height;
    int left, top; /* of its picture, right of the pen and above the baseline */
    int advance;
} glyph;

throng_status font_create(font **typeface, throng_error *error);
void font_destroy(font *typeface);

void font_set_size(font *typeface, int pixels);
void font_bind(const font *typeface);

/* The glyph of the UTF-8 character at `*text`, which moves past it. Control characters and broken
 * bytes give a replacement mark. */
glyph font_next_glyph(font *typeface, const char **text);

#endif
