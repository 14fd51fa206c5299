#include "output/heat_map/typeface.h"

#include "support/embedded.h"

#include <cairo-ft.h>

extern const embedded_file builtin_fonts[];

static void close_library(void *library) {
    (void)FT_Done_FreeType(library);
}

/* Cairo's caches may outlive the pen, so cairo is told to close FreeType when it is done. */
static cairo_status_t hand_over(cairo_t *pen, FT_Library library, FT_Face face) {
    static const cairo_user_data_key_t key;
    cairo_font_face_t *font = cairo_ft_font_face_create_for_ft_face(face, 0);
    cairo_status_t status = cairo_font_face_set_user_data(font, &key, library, close_library);
    if (status == CAIRO_STATUS_SUCCESS) {
        cairo_set_font_face(pen, font);
    }
    cairo_font_face_destroy(font);
    return status;
}

cairo_status_t use_builtin_font(cairo_t *pen) {
    FT_Library library = NULL;
    if (FT_Init_FreeType(&library)) {
        return CAIRO_STATUS_NO_MEMORY;
    }
    FT_Face face = NULL;
    cairo_status_t status = FT_New_Memory_Face(library, (const FT_Byte *)builtin_fonts[0].text,
                                               (FT_Long)builtin_fonts[0].length, 0, &face)
                                ? CAIRO_STATUS_FREETYPE_ERROR
                                : hand_over(pen, library, face);
    if (status != CAIRO_STATUS_SUCCESS) {
        close_library(library);
    }
    return status;
}
