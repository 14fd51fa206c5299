#include "viewer/text/font.h"

#include "support/embedded.h"
#include "support/error.h"
#include "support/utf8.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include <glad/gl.h>
#include <stdlib.h>

extern const embedded_file builtin_fonts[];

enum {
    ATLAS_SIZE = 1024,
    MOST_GLYPHS = 512,
    REPLACEMENT_MARK = 0xFFFD
};

struct font {
    FT_Library library;
    FT_Face face;
    GLuint atlas;
    int pixels;
    int next_x, next_y; /* the free place in the atlas, which fills row by row */
    size_t count;
    glyph glyphs[MOST_GLYPHS];
};

throng_status font_create(font **typeface, throng_error *error) {
    font *made = calloc(1, sizeof *made);
    *typeface = made;
    if (!made) {
        return fail_memory(error);
    }
    if (FT_Init_FreeType(&made->library) ||
        FT_New_Memory_Face(made->library, (const FT_Byte *)builtin_fonts[0].text,
                           (FT_Long)builtin_fonts[0].length, 0, &made->face)) {
        return FAIL(error, THRONG_ERROR_DEVICE, "FreeType cannot read %s", builtin_fonts[0].path);
    }
    glGenTextures(1, &made->atlas);
    font_bind(made);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, ATLAS_SIZE, ATLAS_SIZE, 0, GL_RED, GL_UNSIGNED_BYTE,
                 NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    return THRONG_OK;
}

void font_destroy(font *typeface) {
    if (typeface) {
        glDeleteTextures(1, &typeface->atlas);
        (void)FT_Done_FreeType(typeface->library);
        free(typeface);
    }
}

void font_set_size(font *typeface, int pixels) {
    if (pixels != typeface->pixels) {
        (void)FT_Set_Pixel_Sizes(typeface->face, 0, (FT_UInt)pixels);
        typeface->pixels = pixels;
        typeface->count = 0;
        typeface->next_x = 0;
        typeface->next_y = 0;
    }
}

void font_bind(const font *typeface) {
    glBindTexture(GL_TEXTURE_2D, typeface->atlas);
}

static uint32_t next_character(const char **text) {
    uint32_t character = 0;
    size_t length = decode_utf8(*text, &character);
    *text += length > 0 ? length : 1;
    return length > 0 && !is_control(character) ? character : REPLACEMENT_MARK;
}

static bool find_room(font *typeface, glyph *entry) {
    if (typeface->next_x + entry->width > ATLAS_SIZE) {
        typeface->next_x = 0;
        typeface->next_y += 2 * typeface->pixels;
    }
    entry->atlas_x = typeface->next_x;
    entry->atlas_y = typeface->next_y;
    typeface->next_x += entry->width;
    return typeface->count < MOST_GLYPHS && entry->atlas_y + entry->height <= ATLAS_SIZE;
}

static glyph load_glyph(font *typeface, uint32_t character) {
    glyph blank = {.character = character, .advance = typeface->pixels / 2};
    if (FT_Load_Char(typeface->face, character, FT_LOAD_RENDER | FT_LOAD_NO_BITMAP)) {
        return blank;
    }
    FT_GlyphSlot slot = typeface->face->glyph;
    glyph entry = {.character = character,
                   .width = (int)slot->bitmap.width,
                   .height = (int)slot->bitmap.rows,
                   .left = slot->bitmap_left,
                   .top = slot->bitmap_top,
                   .advance = (int)((slot->advance.x + 32) / 64)};
    if (!find_room(typeface, &entry)) {
        return blank;
    }
    font_bind(typeface);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, slot->bitmap.pitch);
    glTexSubImage2D(GL_TEXTURE_2D, 0, entry.atlas_x, entry.atlas_y, entry.width, entry.height,
                    GL_RED, GL_UNSIGNED_BYTE, slot->bitmap.buffer);
    typeface->glyphs[typeface->count++] = entry;
    return entry;
}

glyph font_next_glyph(font *typeface, const char **text) {
    uint32_t character = next_character(text);
    for (size_t i = 0; i < typeface->count; i++) {
        if (typeface->glyphs[i].character == character) {
            return typeface->glyphs[i];
        }
    }
    return load_glyph(typeface, character);
}
