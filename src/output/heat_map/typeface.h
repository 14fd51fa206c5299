/* The built-in font, for cairo. Looking a font up by name would go through fontconfig, which draws
 * differently from one machine to the next and crashes when memory is short. */
#ifndef THRONG_OUTPUT_TYPEFACE_H
#define THRONG_OUTPUT_TYPEFACE_H

#include <cairo.h>

cairo_status_t use_builtin_font(cairo_t *pen);

#endif
