/* Looking at what the viewer drew, and the small scene that most tests draw. */
#ifndef THRONG_TESTS_VIEWER_PICTURE_H
#define THRONG_TESTS_VIEWER_PICTURE_H

#include "cli/program.h"

/* The first three groups' colours in 2D, and the second's in 3D. */
enum {
    BLUE = 0x5CC8FF,
    ORANGE = 0xFF8A5C,
    GREEN = 0x7EE0A1,
    CRIMSON = 0xC8321E
};

/* The start of a 2D scene whose world is 20 by 10. In a picture of FIELD_SIZE, field_spot says
 * where its points belong. */
#define FIELD(edges)                                                                               \
    "version: 1\n"                                                                                 \
    "dims: 2\n"                                                                                    \
    "dt: 0.02\n"                                                                                   \
    "world: {min: [0, 0], max: [20, 10], edges: " edges "}\n"
#define FIELD_SIZE "640x320"

typedef struct picture {
    int width, height;
    uint8_t *rgb; /* top row first */
} picture;

/* In pixels from the top left. */
typedef struct spot {
    double x, y;
} spot;

/* The pixels of one colour. */
typedef struct patch {
    int area;
    spot centre;
    spot top, bottom; /* its highest pixel and its lowest */
} patch;

picture load_picture(const char *path);
void free_picture(picture *image);

/* Runs `throng view ARGUMENTS` headless, with no words on the picture, and loads the screenshot. */
__attribute__((format(printf, 1, 2))) picture photograph(const char *format, ...);

spot field_spot(double x, double y);

uint32_t colour_at(const picture *image, spot place);

/* Whether the pixel has that colour, in light or in shade. */
bool shows(const picture *image, spot place, uint32_t colour);
patch find_patch(const picture *image, uint32_t colour);

/* Whether a 2D arrowhead of radius 1 is at the point (x, y) of the field, facing (dx, dy). */
bool shows_arrowhead(const picture *image, uint32_t colour, double x, double y, double dx,
                     double dy);

size_t count_differences(const picture *a, const picture *b);

#endif
