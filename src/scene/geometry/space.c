#include "scene/geometry/space.h"

#include <float.h>

void wrap_point(const throng_scene *scene, double point[3]) {
    for (uint32_t axis = 0; axis < scene->dims; axis++) {
        double width = wrap_width(scene, axis);
        double low = scene->min[axis];
        if (width > 0 && (point[axis] < low || point[axis] >= scene->max[axis])) {
            double inside = fmod(point[axis] - low, width);
            inside = low + (inside < 0 ? inside + width : inside);
            point[axis] = inside < scene->max[axis] ? inside : low;
        }
    }
}

double side_of_volume(double volume, uint32_t dims) {
    if (dims == 2 || volume == 0) {
        return sqrt(volume);
    }
    /* cbrt rounds differently from one C library to the next; Newton's method does not. */
    double side = ldexp(1, ilogb(volume) / 3);
    for (int i = 0; i < 10; i++) {
        side -= (side - volume / (side * side)) / 3;
    }
    return side;
}

bool facing_along(const double heading[3], double facing[3]) {
    double length = sqrt(squared_length(heading));
    if (length <= 1e-5) {
        return false;
    }
    /* Normalising again would change the last bits of a facing that was read from a world. */
    double divisor = fabs(length - 1) > 4 * FLT_EPSILON ? length : 1;
    for (int axis = 0; axis < 3; axis++) {
        facing[axis] = heading[axis] / divisor;
    }
    return true;
}
