#include "viewer/picture.h"

#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

picture load_picture(const char *path) {
    png_image file = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&file, path));
    file.format = PNG_FORMAT_RGB;
    picture image = {(int)file.width, (int)file.height, malloc(PNG_IMAGE_SIZE(file))};
    assert_true(png_image_finish_read(&file, NULL, image.rgb, 0, NULL));
    return image;
}

void free_picture(picture *image) {
    free(image->rgb);
    *image = (picture){0};
}

picture photograph(const char *format, ...) {
    char words[1024];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(words, sizeof words, format, values);
    va_end(values);
    expect(0,
           "throng view --headless --backend cpu --steps 0 --size " FIELD_SIZE
           " --hide readout,legend --screenshot shot.png %s",
           words);
    return load_picture("shot.png");
}

/* The world fills 86% of the picture, with y up. */
spot field_spot(double x, double y) {
    const double scale = 0.86 * 640 / 20;
    return (spot){320 + scale * (x - 10), 160 - scale * (y - 5)};
}

uint32_t colour_at(const picture *image, spot place) {
    assert_between(place.x, 0, image->width - 0.001);
    assert_between(place.y, 0, image->height - 0.001);
    const uint8_t *pixel = &image->rgb[3 * ((int)place.y * image->width + (int)place.x)];
    return (uint32_t)pixel[0] << 16U | (uint32_t)pixel[1] << 8U | pixel[2];
}

static double channel(uint32_t colour, unsigned index) {
    return colour >> (8 * index) & 0xFFU;
}

static double brightness(uint32_t colour) {
    return channel(colour, 0) + channel(colour, 1) + channel(colour, 2);
}

bool shows(const picture *image, spot place, uint32_t colour) {
    uint32_t found = colour_at(image, place);
    double light = brightness(found) / brightness(colour);
    for (unsigned i = 0; i < 3; i++) {
        if (fabs(channel(found, i) - light * channel(colour, i)) > (colour == CRIMSON ? 45 : 14)) {
            return false;
        }
    }
    return light > 0.5 && light < 1.6;
}

patch find_patch(const picture *image, uint32_t colour) {
    patch found = {0};
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            spot place = {x + 0.5, y + 0.5};
            if (shows(image, place, colour)) {
                found.area++;
                found.centre.x += (place.x - found.centre.x) / found.area;
                found.centre.y += (place.y - found.centre.y) / found.area;
                found.top = found.area == 1 ? place : found.top;
                found.bottom = place;
            }
        }
    }
    return found;
}

/* It has a tip ahead, a notch behind, and a barb on each side of the notch. */
bool shows_arrowhead(const picture *image, uint32_t colour, double x, double y, double dx,
                     double dy) {
    const struct {
        double ahead, left;
        bool is_inside;
    } probes[] = {{0, 0, true},      {0.8, 0, true},     {-0.7, 0, false}, {1.3, 0, false},
                  {-0.5, 0.5, true}, {-0.5, -0.5, true}, {0.5, 0.5, false}};
    for (size_t i = 0; i < COUNT_OF(probes); i++) {
        spot place = field_spot(x + probes[i].ahead * dx - probes[i].left * dy,
                                y + probes[i].ahead * dy + probes[i].left * dx);
        if (shows(image, place, colour) != probes[i].is_inside) {
            return false;
        }
    }
    return true;
}

size_t count_differences(const picture *a, const picture *b) {
    assert_int_equal(a->width, b->width);
    assert_int_equal(a->height, b->height);
    size_t count = 0;
    for (int i = 0; i < a->width * a->height; i++) {
        count += memcmp(&a->rgb[3 * i], &b->rgb[3 * i], 3) != 0;
    }
    return count;
}
